//! A linear bound that learns, by the normalised delta rule (Widrow & Hoff, 1960).

use crate::{Domain, Error, Learner, Real, Target, Trial};

/// Above 2, each lesson overshoots by more than the error that it corrects, and the weights grow without limit.
const STABLE: Domain = Domain::new(0.0, 2.0, "from 0 to 2");

/// A learner with the outputs `o = W x`, where x is 1 and then the stimulus, and `ΔW = weight_rate (y - o) xᵀ / xᵀx`.
/// Give it stimuli that are centred and of about unit size. [`Linked`](super::Linked) joins it to a race.
///
/// ```
/// use arm_core::rivals::LinearNetwork;
/// use arm_core::{Learner, Trial};
///
/// let mut learner = LinearNetwork::new(0.5_f32, 1, [0.0; 2 * 2])?;
/// learner.learn(&Trial::unanswered(&[1.0], Some(1)))?;
/// let mut outputs = [0.0; 2];
/// learner.predict(&[1.0], &mut outputs)?;
/// assert_eq!(outputs, [0.0, 0.5]);
/// # Ok::<(), arm_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct LinearNetwork<T, S> {
    weight_rate: T,
    dimensions: usize,
    /// Each category's bias and weights.
    storage: S,
}

impl<T: Real, S: AsRef<[T]> + AsMut<[T]>> LinearNetwork<T, S> {
    /// A learner whose weights are 0. `storage` holds D + 1 numbers for each category.
    pub fn new(weight_rate: T, dimensions: usize, mut storage: S) -> Result<Self, Error> {
        let fits = storage.as_ref().len().is_multiple_of(dimensions.saturating_add(1));
        Error::require(fits, "the storage", "D + 1 numbers for each category")?;
        storage.as_mut().fill(T::ZERO);
        let mut learner = Self { weight_rate, dimensions, storage };
        learner.retune(weight_rate).map(|()| learner)
    }

    /// Goes on with this rate. The weights stay as they are.
    #[inline]
    pub fn retune(&mut self, weight_rate: T) -> Result<(), Error> {
        STABLE.check("weight_rate", weight_rate).map(|rate| self.weight_rate = rate)
    }

    /// Each category's bias, and then its weight on each dimension.
    pub fn weights(&self) -> impl ExactSizeIterator<Item = &[T]> {
        self.storage.as_ref().chunks_exact(self.dimensions + 1)
    }

    /// Shows `see` each category's output, and learns any target. The stimulus and target are not checked.
    #[inline(always)]
    pub fn step(&mut self, stimulus: &[T], target: Option<Target>, categories: usize, mut see: impl FnMut(usize, T)) {
        let rate = self.weight_rate / stimulus.iter().fold(T::ONE, |sum, &value| sum + value * value);
        for category in 0..categories {
            let weights = &mut self.storage.as_mut()[category * (self.dimensions + 1)..][..=self.dimensions];
            let output = output(weights, stimulus);
            see(category, output);
            if let Some(target) = target {
                let change = rate * (target.weight(category, categories).unwrap_or(T::ZERO) - output);
                weights[0] += change;
                weights[1..].iter_mut().zip(stimulus).for_each(|(weight, &value)| *weight += change * value);
            }
        }
    }

    fn teach(&mut self, stimulus: &[T], target: Option<Target>) -> Result<(), Error> {
        let categories = self.weights().len();
        Error::require_finite("the stimulus", self.dimensions, stimulus)?;
        Error::require_category(target.map(Target::category), categories)?;
        self.step(stimulus, target, categories, |_, _| ());
        Ok(())
    }
}

#[inline(always)]
fn output<T: Real>(weights: &[T], stimulus: &[T]) -> T {
    weights[1..].iter().zip(stimulus).fold(weights[0], |sum, (&weight, &value)| sum + weight * value)
}

impl<T: Real, S: AsRef<[T]> + AsMut<[T]>> Learner<T> for LinearNetwork<T, S> {
    fn predict(&self, stimulus: &[T], outputs: &mut [T]) -> Result<(), Error> {
        Error::require_finite("the stimulus", self.dimensions, stimulus)?;
        Error::require_length("the evidence", self.weights().len(), outputs.len())?;
        outputs.iter_mut().zip(self.weights()).for_each(|(own, weights)| *own = output(weights, stimulus));
        Ok(())
    }

    fn learn(&mut self, trial: &Trial<'_, T>) -> Result<(), Error> {
        self.teach(trial.stimulus, trial.feedback.map(Target::Only))
    }

    fn learn_wrong(&mut self, trial: &Trial<'_, T>, response: usize) -> Result<(), Error> {
        self.teach(trial.stimulus, Some(Target::AllBut(response)))
    }
}
