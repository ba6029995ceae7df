//! How ARM turns trials into evidence: kernels, strengths, instances and anchors.

mod anchors;
mod background;
mod instances;
mod kernel;
mod points;
mod rates;
mod store;
mod strengths;

pub use anchors::{Anchors, Progress};
pub use background::{BACKGROUND_EXEMPLARS, draw_background};
pub use instances::{Decay, Instances, log_age, power_decay};
pub use kernel::{Kernel, Shape, Similarity};
pub use points::{Axis, Grid, Listed, Points};
pub use rates::{Rates, Update};
pub use store::{Ring, Store, Trace, WhenFull};
pub use strengths::Strengths;

use crate::{Error, Real, Trial};

/// Anything that learns categories trial by trial.
pub trait Learner<T: Real> {
    /// Writes the evidence for each category into `evidence`.
    fn predict(&self, stimulus: &[T], evidence: &mut [T]) -> Result<(), Error>;

    /// Learns from a finished trial.
    fn learn(&mut self, trial: &Trial<'_, T>) -> Result<(), Error>;
}

/// Lets learners of different types stand in one list, as `&mut dyn Learner<T>`.
impl<T: Real, L: Learner<T> + ?Sized> Learner<T> for &mut L {
    fn predict(&self, stimulus: &[T], evidence: &mut [T]) -> Result<(), Error> {
        L::predict(self, stimulus, evidence)
    }

    fn learn(&mut self, trial: &Trial<'_, T>) -> Result<(), Error> {
        L::learn(self, trial)
    }
}
