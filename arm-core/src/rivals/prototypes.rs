//! The prototype model: each category is the running mean of its stimuli.

use crate::{Domain, Error, Kernel, Learner, Parameter, Real, Target, Trial};

/// Moves a `prototype`, which is its mass and then its mean, toward a stimulus that has this `share` of the target.
/// The mean's sums shrink by `retention^share`, and then gain that share of the stimulus.
#[inline(always)]
pub fn absorb<T: Real>(prototype: &mut [T], stimulus: &[T], share: T, retention: T) {
    let Some((mass, mean)) = prototype.split_first_mut() else { return };
    *mass = *mass * if share == T::ONE { retention } else { retention.pow(share) } + share;
    let step = share / *mass;
    mean.iter_mut().zip(stimulus).for_each(|(mean, &value)| *mean += step * (value - *mean));
}

/// A learner whose evidence is `output_gain · K(the category's mean, stimulus)`, and 0 before it is first taught.
///
/// ```
/// use arm_core::rivals::Prototypes;
/// use arm_core::{Learner, Similarity, Trial};
///
/// let mut learner = Prototypes::new(Similarity::exponential([0.1_f32])?, 1.0, 2.0, [0.0; 2 * 2])?;
/// learner.learn(&Trial::unanswered(&[30.0], Some(0)))?;
/// learner.learn(&Trial::unanswered(&[50.0], Some(0)))?;
/// let mut evidence = [0.0; 2];
/// learner.predict(&[40.0], &mut evidence)?;
/// assert_eq!(evidence, [2.0, 0.0]);
/// # Ok::<(), arm_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Prototypes<K: Kernel, S> {
    kernel: K,
    retention: K::Real,
    gain: K::Real,
    /// Each category's mass and mean.
    storage: S,
}

impl<T: Real, K: Kernel<Real = T> + Clone, S: AsRef<[T]> + AsMut<[T]>> Prototypes<K, S> {
    /// A learner that knows nothing yet. `storage` holds D + 1 numbers for each category.
    pub fn new(kernel: K, retention: T, output_gain: T, mut storage: S) -> Result<Self, Error> {
        let fits = storage.as_ref().len().is_multiple_of(kernel.dimensions() + 1);
        Error::require(fits, "the storage", "D + 1 numbers for each category")?;
        storage.as_mut().fill(T::ZERO);
        let mut learner = Self { kernel: kernel.clone(), retention, gain: output_gain, storage };
        learner.retune(kernel, retention, output_gain).map(|()| learner)
    }

    /// Goes on with these. The means stay as they are.
    pub fn retune(&mut self, kernel: K, retention: T, output_gain: T) -> Result<(), Error> {
        Error::require_length("the specificity", self.kernel.dimensions(), kernel.dimensions())?;
        (self.retention, self.gain, self.kernel) =
            (Parameter::Retention.check(retention)?, Domain::CAPPED.check("output_gain", output_gain)?, kernel);
        Ok(())
    }

    /// Each category's mean, once it has one.
    pub fn means(&self) -> impl ExactSizeIterator<Item = Option<&[T]>> {
        self.storage.as_ref().chunks_exact(self.kernel.dimensions() + 1).map(|it| (it[0] > T::ZERO).then(|| &it[1..]))
    }

    fn step(&mut self, stimulus: &[T], target: Option<Target>) -> Result<(), Error> {
        let categories = self.means().len();
        Error::require_finite("the stimulus", self.kernel.dimensions(), stimulus)?;
        Error::require_category(target.map(Target::category), categories)?;
        for (category, prototype) in self.storage.as_mut().chunks_exact_mut(stimulus.len() + 1).enumerate() {
            if let Some(share) = target.and_then(|target| target.weight(category, categories)) {
                absorb(prototype, stimulus, share, self.retention);
            }
        }
        Ok(())
    }
}

impl<T: Real, K: Kernel<Real = T> + Clone, S: AsRef<[T]> + AsMut<[T]>> Learner<T> for Prototypes<K, S> {
    fn predict(&self, stimulus: &[T], evidence: &mut [T]) -> Result<(), Error> {
        Error::require_finite("the stimulus", self.kernel.dimensions(), stimulus)?;
        Error::require_length("the evidence", self.means().len(), evidence.len())?;
        for (evidence, mean) in evidence.iter_mut().zip(self.means()) {
            *evidence = mean.map_or(T::ZERO, |mean| self.gain * self.kernel.similarity(mean.iter().copied(), stimulus));
        }
        Ok(())
    }

    fn learn(&mut self, trial: &Trial<'_, T>) -> Result<(), Error> {
        self.step(trial.stimulus, trial.feedback.map(Target::Only))
    }

    fn learn_wrong(&mut self, trial: &Trial<'_, T>, response: usize) -> Result<(), Error> {
        self.step(trial.stimulus, Some(Target::AllBut(response)))
    }
}
