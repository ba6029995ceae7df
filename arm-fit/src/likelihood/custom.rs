//! A user's own learner as a model to fit.

use arm_core::Learner;
use arm_std::Subject;

use super::{Evidence, Learning, Model, Range};
use crate::{Result, VectorLevel};

/// Any [`Learner`] as a [`Model`], so that it is fitted and ranked beside ARM's variants.
pub struct Custom<F> {
    name: String,
    ranges: Vec<Range>,
    build: F,
}

impl<L: Learner<f64>, F: Fn(&Subject, &[f64]) -> Result<L> + Send + Sync> Custom<F> {
    /// `build` makes a learner that knows nothing yet, from a subject and a value for each of `ranges`.
    pub fn new(name: impl Into<String>, ranges: impl Into<Vec<Range>>, build: F) -> Self {
        Self { name: name.into(), ranges: ranges.into(), build }
    }
}

impl<L: Learner<f64>, F: Fn(&Subject, &[f64]) -> Result<L> + Send + Sync> Model for Custom<F> {
    fn name(&self) -> String {
        self.name.clone()
    }

    fn ranges(&self, _: &Subject) -> Result<Vec<Range>> {
        Ok(self.ranges.clone())
    }

    fn prepare<'a>(&'a self, subject: &'a Subject, _: VectorLevel) -> Result<Box<dyn Learning + 'a>> {
        Ok(Box::new(Replay { build: &self.build, subject }))
    }
}

/// Steps a fresh learner through the trials.
struct Replay<'a, F> {
    build: &'a F,
    subject: &'a Subject,
}

impl<L: Learner<f64>, F: Fn(&Subject, &[f64]) -> Result<L> + Sync> Learning for Replay<'_, F> {
    fn evidence(&mut self, values: &[f64], evidence: &mut Evidence) -> Result<()> {
        let mut learner = (self.build)(self.subject, values)?;
        let mut predicted = vec![0.0; self.subject.categories()];
        for (index, trial) in self.subject.trials().enumerate() {
            learner.predict(trial.stimulus, &mut predicted)?;
            arm_core::Error::require_finite("the evidence", predicted.len(), &predicted)?;
            evidence.set_trial(index, &predicted);
            learner.learn(&trial)?;
        }
        Ok(())
    }
}
