//! ARM's learning over all of a subject's trials at once.

use arm_core::{Parameter, Variant};

use super::ArmOptions;
use super::even::EvenBackground;
use super::knowledge::Knowledge;
use super::lessons::Lessons;
use super::parameters::ByRole;
use super::power::PowerDecay;
use super::setup::Setup;
use super::strengths::Recursion;
use crate::model::{Course, Evidence, VectorLearner};
use crate::{Result, Stretch, Subject, VectorLevel};

enum Engine {
    Power(PowerDecay),
    Recursion(Box<Recursion>),
    /// These add to what the engine before them wrote.
    Even(EvenBackground),
    Known(Knowledge),
}

pub(super) struct Vectorised {
    variant: Variant,
    practised: bool,
    level: VectorLevel,
    /// Those of each stretch of trials.
    engines: Vec<Engine>,
    /// The last two runs and the values that gave them, latest first: a gradient keeps returning to its base point.
    recent: [(Vec<f64>, Evidence); 2],
    key: Vec<f64>,
}

impl Vectorised {
    pub fn new(
        variant: Variant,
        options: &ArmOptions,
        subject: &Subject,
        courses: &[Course],
        level: VectorLevel,
    ) -> Result<Self> {
        arm_core::Error::require(!subject.is_empty(), "the number of trials", "at least 1")?;
        let practised = options.prior_knowledge;
        let (courses, is_power) = (ByRole::new(variant, practised, courses), variant.uses(Parameter::Forgetting));
        let shared = !(courses.specificity.iter().any(Course::varies) || is_power && courses.decay.varies());
        let mut engines = vec![];
        for stretch in Stretch::all(subject) {
            let setup = Setup::new(variant, options, &stretch)?;
            let lessons = Lessons::new(&stretch, &setup, shared)?;
            // By Appendix B, exponentially decaying instances are strengths with α = 1.
            engines.push(match is_power {
                true => Engine::Power(PowerDecay::new(&stretch, &setup, &lessons, variant.shape)),
                false => Engine::Recursion(Recursion::new(&stretch, &setup, lessons, variant.shape).into()),
            });
            let stimuli = Vec::from_iter(stretch.iter().map(|(_, stimulus, _)| setup.project(stimulus)));
            if is_power {
                engines.extend(Knowledge::new(&stretch, &setup, variant.shape, &stimuli.concat()).map(Engine::Known));
            }
            if let Some(spread) = &setup.spread {
                engines.push(Engine::Even(EvenBackground::new(spread, stretch.trials, &stimuli, is_power)));
            }
        }
        let blank = (vec![], Evidence::new(subject.len(), subject.categories()));
        Ok(Self { variant, practised, level, engines, recent: [blank.clone(), blank], key: vec![] })
    }
}

fn run(engines: &mut [Engine], level: VectorLevel, courses: &ByRole<'_, Course>, evidence: &mut Evidence) {
    for engine in engines {
        match engine {
            Engine::Power(engine) => engine.run(level, courses, evidence),
            Engine::Recursion(engine) => engine.run(level, courses, evidence),
            Engine::Even(engine) => engine.add(level, courses, evidence),
            Engine::Known(engine) => engine.add(level, courses, evidence),
        }
    }
}

impl VectorLearner for Vectorised {
    /// A constant α scales all weights once ω is replaced by αω and prior knowledge divided by α, so learning runs at
    /// α = 1 and recent runs are reused.
    fn evidence(&mut self, all: &[Course], evidence: &mut Evidence) -> Result<()> {
        let courses = ByRole::new(self.variant, self.practised, all);
        let scale = courses.learning_rate.map_or(1.0, |rate| rate.at(0));
        if scale < 1e-100 || all.iter().any(Course::varies) {
            run(&mut self.engines, self.level, &courses, evidence);
            return Ok(());
        }
        let known = courses.prior_knowledge.map(|amount| Course::Constant(amount.at(0) / scale));
        let error_weight = courses.error_weight.map(|weight| Course::Constant(weight.at(0) * scale));
        let courses = ByRole {
            learning_rate: None,
            error_weight: error_weight.as_ref(),
            prior_knowledge: known.as_ref(),
            ..courses
        };

        let rates = [Some(courses.decay), courses.error_weight, courses.inhibition, courses.prior_knowledge];
        self.key.clear();
        self.key.extend(courses.specificity.iter().chain(rates.into_iter().flatten()).map(|course| course.at(0)));
        if self.recent[0].0 != self.key {
            self.recent.swap(0, 1);
        }
        let (key, unscaled) = &mut self.recent[0];
        if *key != self.key {
            key.clone_from(&self.key);
            run(&mut self.engines, self.level, &courses, unscaled);
        }
        evidence.values.iter_mut().zip(&unscaled.values[..]).for_each(|(scaled, value)| *scaled = scale * value);
        Ok(())
    }
}
