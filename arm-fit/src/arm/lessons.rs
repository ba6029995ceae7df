//! What is learned and when, which no parameter changes.

use arm_core::learning::Anchors;
use arm_std::model::Distinct;
use arm_std::{Setup, Subject};

use crate::Result;

/// A stimulus, by its number in [`Lessons::stimuli`], taught as a category.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lesson {
    pub stimulus: usize,
    pub category: usize,
}

/// What one trial teaches.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub feedback: Option<Lesson>,
    pub rehearsal: Option<[Lesson; 2]>,
    /// How many distinct stimuli have been taught by the end of this trial.
    pub stimuli_so_far: usize,
}

pub(super) struct Lessons {
    /// The distinct stimuli that are taught, in order of first use.
    pub stimuli: Distinct,
    pub background: Vec<Lesson>,
    pub steps: Vec<Step>,
}

impl Lessons {
    pub fn new(subject: &Subject, setup: &Setup) -> Result<Self> {
        let mut stimuli = Distinct::default();
        let lesson =
            |stimuli: &mut Distinct, stimulus: &[f64], category| Lesson { stimulus: stimuli.index(stimulus), category };
        let background =
            setup.background.iter().map(|(stimulus, category)| lesson(&mut stimuli, stimulus, *category)).collect();
        let mut anchors =
            setup.anchors.map(|(low, high)| Anchors::new(low, high, subject.categories(), 1)).transpose()?;
        let steps = subject.trials().map(|trial| {
            let stimulus = setup.project(trial.stimulus);
            let feedback = trial.feedback.map(|category| lesson(&mut stimuli, &stimulus, category));
            let extremes = anchors.as_mut().and_then(|anchors| anchors.observe(stimulus[0]));
            let rehearsal =
                extremes.map(|pair| pair.map(|(extreme, category)| lesson(&mut stimuli, &[extreme], category)));
            Step { feedback, rehearsal, stimuli_so_far: stimuli.count() }
        });
        let steps = steps.collect();
        Ok(Self { stimuli, background, steps })
    }
}
