//! A simulated experiment.

use arm_core::{
    Decay, DecayLaw, DecisionRule, Error, Instances, Learner, Listed, Outcome, Parameter, Rates, Real,
    RepresentationKind, Ring, Shape, Similarity, Strengths, Trial, Variant, WhenFull, score_trial, simulate_trial,
};
use rand_core::SeedableRng;
use rand_distr::{Distribution, StandardNormal, StandardUniform};
use rand_xoshiro::Xoshiro256PlusPlus;
use response_box::{CATEGORIES, Recipe, Task};

/// The task of [`simulated_trials`]. Its grid has a point at every whole number.
pub const TASK: Task = Task { range: (0.0, 99.0), anchors: Some((0, 1)), lapse: 0.02, seed: 1 };

/// The deadline of [`simulated_trials`] in seconds, short enough that some trials time out.
pub const DEADLINE: f32 = 1.5;

/// A trial, and what the subject will do in it.
#[derive(Clone, Copy, Debug)]
pub struct Planned {
    /// A whole number.
    pub stimulus: f32,
    /// The true category.
    pub category: usize,
    /// Whether the subject is told it.
    pub shown: bool,
    /// The choice and its microseconds, unless the trial times out.
    pub press: Option<(usize, u32)>,
}

impl Planned {
    /// Has a model score the trial and learn from it. Returns the log-likelihood and the activations.
    pub fn score<T: Real>(
        &self,
        learner: &mut dyn Learner<T>,
        rule: &impl DecisionRule<T>,
    ) -> (f64, [f64; CATEGORIES]) {
        let outcome = match self.press {
            Some((choice, micros)) => Outcome::Response { choice, time: T::from_f64(f64::from(micros) / 1e6) },
            None => Outcome::TimedOut { deadline: T::from_f64(DEADLINE.into()) },
        };
        let stimulus = &[T::from_f64(self.stimulus.into())];
        let trial = Trial { stimulus, feedback: self.shown.then_some(self.category), outcome };
        let mut evidence = [T::ZERO; CATEGORIES];
        let log_likelihood = score_trial(learner, rule, &trial, &mut evidence).expect("a planned trial is valid");
        (log_likelihood.to_f64(), evidence.map(T::to_f64))
    }
}

/// `variant` with parameters like a person's.
pub fn recipe(variant: Variant) -> Recipe {
    let value = |parameter| match parameter {
        Parameter::Specificity if variant.shape == Shape::Gaussian => 0.01,
        Parameter::Specificity => 0.15,
        Parameter::Retention => 0.9,
        Parameter::Forgetting => 0.8,
        Parameter::LearningRate => 0.8,
        Parameter::ErrorWeight => 0.3,
        Parameter::Inhibition => 0.05,
        Parameter::Baseline => 0.5,
        Parameter::Threshold => 1.2,
        _ => 0.2,
    };
    Recipe::new(variant, variant.parameters().map(|parameter| (parameter, value(parameter))))
        .expect("the values are in their domains")
}

/// Endless trials of a simulated SGP subject. The categories are normal, with means 40 and 60 and SD 6.67, and one
/// trial in ten has no feedback.
pub fn simulated_trials(seed: u64) -> impl Iterator<Item = Planned> {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let mut subject = recipe(Variant::SGP).build::<f32>(&TASK).expect("the task is valid");
    std::iter::repeat_with(move || {
        let (second, share, noise): (bool, f32, f32) =
            (StandardUniform.sample(&mut rng), StandardUniform.sample(&mut rng), StandardNormal.sample(&mut rng));
        let (category, shown) = (usize::from(second), share < 0.9);
        let stimulus = ([40.0, 60.0][category] + 6.67 * noise).round().clamp(TASK.range.0, TASK.range.1);
        let (stimuli, evidence) = (&[stimulus], &mut [0.0; CATEGORIES]);
        let trial = Trial::unanswered(stimuli, shown.then_some(category));
        let outcome = simulate_trial(&mut subject.learner, &subject.rule, &trial, Some(DEADLINE), evidence, &mut rng)
            .expect("the trial is valid");
        // Nobody presses within a millisecond of the onset.
        let press = outcome.choice().zip(outcome.time().map(|time| (time.max(0.001) * 1e6) as u32));
        Planned { stimulus, category, shown, press }
    })
}

/// `recipe` on [`TASK`] in `f64`, by the plainest route: instances keep up to 2,000 traces, and strengths compute
/// every similarity by itself.
pub fn exact(recipe: Recipe) -> Result<(Box<dyn Learner<f64>>, impl DecisionRule<f64>), Error> {
    let value = |parameter| recipe.value(parameter).unwrap_or(0.0);
    let kernel = Similarity::new(recipe.variant().shape, [value(Parameter::Specificity)])?;
    let learner: Box<dyn Learner<f64>> =
        if let RepresentationKind::Instances { decay, .. } = recipe.variant().representation {
            let decay = match decay {
                DecayLaw::Power => Decay::power(value(Parameter::Forgetting)),
                DecayLaw::Exponential => Decay::exponential(value(Parameter::Retention)),
            };
            let learner = Instances::new(kernel, decay?, CATEGORIES, Ring::<_, 1, 2000>::new(WhenFull::Refuse))?;
            let mut learner = learner.with_baseline(value(Parameter::Baseline))?.with_anchors(0, 1)?;
            if recipe.variant().has_background() {
                TASK.background(|stimulus, category| learner.add_trace(&[stimulus], category, 0))?;
            }
            Box::new(learner)
        } else {
            let rates = Rates::new(value(Parameter::Retention), value(Parameter::LearningRate))?
                .with_error_weight(value(Parameter::ErrorWeight))?
                .with_inhibition(value(Parameter::Inhibition))?;
            let points = Listed::new((0..100).map(f64::from).collect::<Vec<_>>(), 1)?;
            let learner = Strengths::new(kernel, rates, points, CATEGORIES, vec![0.0; (CATEGORIES + 2) * 100])?;
            Box::new(learner.with_baseline(value(Parameter::Baseline))?.with_anchors(0, 1)?)
        };
    Ok((learner, recipe.build(&TASK)?.rule))
}
