//! ARM's variants as models to fit, with vectorised learning.

mod kernel;
mod lessons;
mod power;
mod strengths;

use arm_core::{DecayLaw, Parameter, Representation, Shape, Variant};
use arm_std::{Arm, ArmOptions, Background, Placement, Setup, Subject};
use power::PowerDecay;
use strengths::Recursion;

use crate::likelihood::{Evidence, Learning};
use crate::{Model, Range, Result, VectorLevel};

/// The parameters of learning, but for the specificities, in the order of [`Model::ranges`].
const RATES: [Parameter; 5] = [
    Parameter::Retention,
    Parameter::Forgetting,
    Parameter::LearningRate,
    Parameter::ErrorWeight,
    Parameter::Inhibition,
];

fn rate_ranges() -> [Range; 5] {
    let [retention, forgetting, learning_rate, error_weight, inhibition] = RATES;
    [
        Range::of(retention, 0.0, 1.0).logarithmic_from(1.001),
        Range::of(forgetting, 0.0, 5.0).logarithmic_from(-0.1),
        Range::of(learning_rate, 1e-4, 50.0).logarithmic().plausible(0.01, 5.0).neutral_at(1.0),
        Range::of(error_weight, 0.0, 10.0).logarithmic_from(-0.03).plausible(0.1, 3.0).neutral_at(0.0),
        Range::of(inhibition, 0.0, 1.0).logarithmic_from(-1e-3).neutral_at(0.0),
    ]
}

impl Model for Arm {
    fn name(&self) -> String {
        self.variant.to_string()
    }

    fn ranges(&self, subject: &Subject) -> Result<Vec<Range>> {
        let specificities = Arm::specificities(subject).into_iter().map(|(name, span)| {
            let at = |width: f64| self.variant.shape.specificity(width * span);
            Range::of(Parameter::Specificity, at(100.0), at(0.001))
                .renamed(name)
                .logarithmic()
                .plausible(at(3.0), at(0.01))
        });
        let rates = RATES.into_iter().zip(rate_ranges()).filter(|&(parameter, _)| self.variant.uses(parameter));
        Ok(specificities.chain(rates.map(|(_, range)| range)).collect())
    }

    fn prepare<'a>(&'a self, subject: &'a Subject, level: VectorLevel) -> Result<Box<dyn Learning + 'a>> {
        let variant = self.variant;
        let points =
            if variant.uses(Parameter::LearningRate) { self.options.points.clone() } else { Placement::Stimuli };
        let options = ArmOptions { points, ..self.options.clone() };
        let mut setup = Setup::new(subject, &options)?;
        if !variant.has_background() {
            setup.background.clear();
        }
        let engine = match variant.representation {
            Representation::Instances { decay: DecayLaw::Power, .. } => {
                Engine::Power(PowerDecay::new(subject, &setup, variant.shape)?)
            }
            // By Appendix B, exponentially decaying instances are strengths with α = 1.
            _ => Engine::Recursion(Recursion::new(subject, &setup, variant.shape, &options.points)?),
        };
        let blank = (vec![], Evidence::new(subject.len(), subject.categories()));
        let (dimensions, varying) = (setup.dimensions.len(), subject.varying_dimensions().len());
        Ok(Box::new(Prepared {
            variant,
            engine,
            level,
            dimensions,
            varying,
            recent: [blank.clone(), blank],
            key: vec![],
        }))
    }

    fn has_baseline(&self) -> bool {
        self.variant.uses(Parameter::Baseline)
    }

    fn is_unit_free(&self) -> bool {
        // Rounding would move a stimulus that is midway between two points of a grid.
        self.options.points == Placement::Stimuli && matches!(self.options.background, Background::Drawn(_))
    }

    fn extensions(&self) -> arm_std::Extensions {
        self.options.extensions.clone()
    }

    fn precursors(&self) -> Vec<Box<dyn Model>> {
        let model = |variant| Box::new(Arm { variant, ..self.clone() }) as Box<dyn Model>;
        one_mechanism_fewer(self.variant).into_iter().map(model).collect()
    }
}

/// The variants that are one step nearer to ICM2. Those that `variant` contains are among them, or precede them.
fn one_mechanism_fewer(variant: Variant) -> Vec<Variant> {
    use Representation::{Instances, Strengths};
    let simpler = match variant.representation {
        Instances { background, decay } => {
            vec![Instances { background: false, decay }, Instances { background, decay: DecayLaw::Exponential }]
        }
        Strengths { .. } if variant == Variant::SE => vec![Variant::ICM2.representation],
        Strengths { prediction_error, inhibition } => {
            vec![Strengths { prediction_error: false, inhibition }, Strengths { prediction_error, inhibition: false }]
        }
    };
    let simpler = simpler.into_iter().map(|representation| Variant { representation, ..variant });
    simpler.chain([Variant { shape: Shape::Exponential, ..variant }]).filter(|&other| other != variant).collect()
}

enum Engine {
    Power(PowerDecay),
    Recursion(Recursion),
}

/// α scales all weights once ω is replaced by αω, so learning runs at α = 1 and recent runs are reused.
struct Prepared {
    variant: Variant,
    engine: Engine,
    level: VectorLevel,
    dimensions: usize,
    varying: usize,
    /// The last two runs and the values that gave them, latest first: a gradient keeps returning to its base point.
    recent: [(Vec<f64>, Evidence); 2],
    key: Vec<f64>,
}

impl Learning for Prepared {
    fn evidence(&mut self, values: &[f64], evidence: &mut Evidence) -> Result<()> {
        let (specificity, rates) = values.split_at(self.varying);
        let mut rates = rates.iter().copied();
        let [retention, forgetting, learning_rate, error_weight, inhibition] =
            RATES.map(|parameter| if self.variant.uses(parameter) { rates.next() } else { None });
        let scale = learning_rate.unwrap_or(1.0);
        let rates = [retention.or(forgetting), error_weight.map(|weight| weight * scale), inhibition]
            .map(Option::unwrap_or_default);

        specificity.clone_into(&mut self.key);
        self.key.resize(self.dimensions, 0.0);
        self.key.extend(rates);
        if self.recent[0].0 != self.key {
            self.recent.swap(0, 1);
        }
        let (key, unscaled) = &mut self.recent[0];
        if *key != self.key {
            key.clone_from(&self.key);
            let specificity = &key[..self.dimensions];
            match &mut self.engine {
                Engine::Power(engine) => engine.run(self.level, specificity, rates[0], unscaled),
                Engine::Recursion(engine) => engine.run(self.level, specificity, rates, unscaled),
            }
        }
        evidence.values.iter_mut().zip(&unscaled.values[..]).for_each(|(scaled, value)| *scaled = scale * value);
        Ok(())
    }
}
