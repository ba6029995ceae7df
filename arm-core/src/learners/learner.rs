//! What every learner does.

use crate::{Error, Real, Trial};

/// Anything that learns categories trial by trial.
pub trait Learner<T: Real> {
    /// Writes the evidence for each category into `evidence`.
    fn predict(&self, stimulus: &[T], evidence: &mut [T]) -> Result<(), Error>;

    /// Learns from a finished trial.
    fn learn(&mut self, trial: &Trial<'_, T>) -> Result<(), Error>;

    /// Learns from a trial whose feedback said only that the `response` was wrong.
    ///
    /// With two categories, `trial.feedback` is the other one, and by default that is learned. With more, a learner
    /// that does not say what it makes of such feedback refuses it.
    fn learn_wrong(&mut self, trial: &Trial<'_, T>, _response: usize) -> Result<(), Error> {
        let expected = "a category for this learner, and with more than two categories \"wrong\" names none";
        Error::require(trial.feedback.is_some(), "the feedback", expected).and_then(|()| self.learn(trial))
    }

    /// Goes on with these values of its parameters, and keeps what it has learned. Effects need it, and it is called
    /// before each trial with the values in the order in which the learner was made from them.
    fn tune(&mut self, _values: &[T]) -> Result<(), Error> {
        Err(Error::Invalid {
            name: "this learner's parameters",
            expected: "constant, since it does not implement `tune`",
        })
    }
}

/// Lets learners of different types stand in one list, as `&mut dyn Learner<T>`.
impl<T: Real, L: Learner<T> + ?Sized> Learner<T> for &mut L {
    fn predict(&self, stimulus: &[T], evidence: &mut [T]) -> Result<(), Error> {
        L::predict(self, stimulus, evidence)
    }

    fn learn(&mut self, trial: &Trial<'_, T>) -> Result<(), Error> {
        L::learn(self, trial)
    }

    fn learn_wrong(&mut self, trial: &Trial<'_, T>, response: usize) -> Result<(), Error> {
        L::learn_wrong(self, trial, response)
    }

    fn tune(&mut self, values: &[T]) -> Result<(), Error> {
        L::tune(self, values)
    }
}
