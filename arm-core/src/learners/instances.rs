//! The instance learner (Eq. 1, 17, 21, 22).

use super::{Anchors, Kernel, Learner, Progress, Store, Trace};
use crate::{DecayLaw, Error, Parameter, Real, Scalar, Target, Trial};

/// `ln(age + 1)`. The `+ 1` gives the newest trace strength 1.
pub fn log_age<T: Real>(age: usize) -> T {
    (T::from_count(age) + T::ONE).ln()
}

/// `(age + 1)^-η`, from the [`log_age`].
#[inline(always)]
pub fn power_decay<T: Scalar>(forgetting: T, log_age: T) -> T {
    (-forgetting * log_age).exp()
}

/// How a trace's strength falls with its age in trials.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct Decay<T> {
    law: DecayLaw,
    rate: T,
}

impl<T: Real> Decay<T> {
    /// `(age + 1)^-forgetting`: the paper's M1.
    pub fn power(forgetting: T) -> Result<Self, Error> {
        Ok(Self { law: DecayLaw::Power, rate: Parameter::Forgetting.check(forgetting)? })
    }

    /// `retention^age`: the paper's M2.
    pub fn exponential(retention: T) -> Result<Self, Error> {
        Ok(Self { law: DecayLaw::Exponential, rate: Parameter::Retention.check(retention)? })
    }

    /// The strength of a trace of this age.
    pub fn strength(&self, age: usize) -> T {
        match self.law {
            DecayLaw::Power => power_decay(self.rate, log_age(age)),
            DecayLaw::Exponential => self.rate.pow(T::from_count(age)),
        }
    }
}

/// A learner that stores a trace of every trial with feedback, and of every rehearsed anchor.
///
/// The evidence for a category is `I₀ + Σ strength(age) K(trace, stimulus) y`, where y is its weight in a trace's
/// [`Target`].
///
/// ```
/// use arm_core::{Decay, Instances, Learner, Ring, Similarity, Trial, WhenFull};
///
/// let store = Ring::<f64, 1, 100>::new(WhenFull::Refuse);
/// let mut learner = Instances::new(Similarity::exponential([0.1])?, Decay::power(0.5)?, 2, store)?;
/// learner.learn(&Trial::unanswered(&[40.0], Some(1)))?;
///
/// let mut evidence = [0.0; 2];
/// learner.predict(&[40.0], &mut evidence)?;
/// assert_eq!(evidence, [0.0, 1.0]);
/// # Ok::<(), arm_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Instances<K: Kernel, S> {
    kernel: K,
    decay: Decay<K::Real>,
    baseline: K::Real,
    categories: usize,
    anchors: Option<Anchors<K::Real>>,
    trials: usize,
    store: S,
}

impl<T: Real, K: Kernel<Real = T>, S: Store<T>> Instances<K, S> {
    /// A learner that knows nothing yet, over an empty store.
    pub fn new(kernel: K, decay: Decay<T>, categories: usize, store: S) -> Result<Self, Error> {
        Error::require((1..=u16::MAX.into()).contains(&categories), "the number of categories", "from 1 to 65535")?;
        let fits = store.traces().next().is_none() && store.accepts(0, kernel.dimensions());
        Error::require(fits, "the store", "empty, with the kernel's number of dimensions")?;
        Ok(Self { kernel, decay, baseline: T::ZERO, categories, anchors: None, trials: 0, store })
    }

    /// Adds the constant input I₀ to all evidence.
    pub fn with_baseline(mut self, baseline: T) -> Result<Self, Error> {
        self.set_baseline(baseline).map(|()| self)
    }

    /// [`Self::with_baseline`] in place, which spares a small stack a copy of the learner.
    pub fn set_baseline(&mut self, baseline: T) -> Result<(), Error> {
        Parameter::Baseline.check(baseline).map(|baseline| self.baseline = baseline)
    }

    /// Turns on [`Anchors`] for the categories with the lowest and the highest stimuli.
    pub fn with_anchors(mut self, low: usize, high: usize) -> Result<Self, Error> {
        self.set_anchors(low, high).map(|()| self)
    }

    /// [`Self::with_anchors`] in place.
    pub fn set_anchors(&mut self, low: usize, high: usize) -> Result<(), Error> {
        Anchors::new(low, high, self.categories, self.kernel.dimensions()).map(|anchors| self.anchors = Some(anchors))
    }

    /// Adds a background exemplar, which has age 0 on the next trial.
    pub fn with_exemplar(mut self, stimulus: &[T], category: usize) -> Result<Self, Error> {
        self.add_trace(stimulus, category, 0).map(|()| self)
    }

    /// Every trace's stimulus, target and age.
    pub fn traces(&self) -> impl Iterator<Item = (&[T], Target, usize)> {
        self.store.traces().map(|(stimulus, trace)| (stimulus, trace.target(), self.trials.wrapping_sub(trace.born)))
    }

    /// Adds a trace that has this `age` on the next trial: one of [`Instances::traces`], to restore a saved learner.
    pub fn add_trace(&mut self, stimulus: &[T], target: impl Into<Target>, age: usize) -> Result<(), Error> {
        let target = target.into();
        self.admit(stimulus, Some(target), 1)?;
        self.store.push(stimulus, Trace::new(target, self.trials.wrapping_sub(age)));
        Ok(())
    }

    /// Sets the anchors as they were at `progress`, to restore a saved learner.
    pub fn resume(&mut self, progress: Progress<T>) -> Result<(), Error> {
        self.anchors.as_mut().map_or(Ok(()), |anchors| anchors.resume(progress))
    }

    fn admit(&self, stimulus: &[T], target: Option<Target>, traces: usize) -> Result<(), Error> {
        Error::require_finite("the stimulus", self.kernel.dimensions(), stimulus)?;
        Error::require_category(target.map(Target::category), self.categories)?;
        if self.store.accepts(traces, stimulus.len()) { Ok(()) } else { Err(Error::StoreFull) }
    }

    fn step(&mut self, stimulus: &[T], target: Option<Target>) -> Result<(), Error> {
        let mut anchors = self.anchors;
        let rehearsed = anchors.as_mut().and_then(|anchors| anchors.observe(*stimulus.first()?));
        let traces = usize::from(target.is_some()) + rehearsed.map_or(0, |extremes| extremes.len());
        self.admit(stimulus, target, traces)?;

        self.anchors = anchors;
        self.trials = self.trials.wrapping_add(1);
        if let Some(target) = target {
            self.store.push(stimulus, Trace::new(target, self.trials));
        }
        for (stimulus, category) in rehearsed.into_iter().flatten() {
            self.store.push(&[stimulus], Trace::new(Target::Only(category), self.trials));
        }
        Ok(())
    }
}

impl<T: Real, K: Kernel<Real = T>, S: Store<T>> Learner<T> for Instances<K, S> {
    fn predict(&self, stimulus: &[T], evidence: &mut [T]) -> Result<(), Error> {
        Error::require_finite("the stimulus", self.kernel.dimensions(), stimulus)?;
        Error::require_length("the evidence", self.categories, evidence.len())?;
        evidence.fill(self.baseline);
        for (stored, target, age) in self.traces() {
            let activation = self.decay.strength(age) * self.kernel.similarity(stored.iter().copied(), stimulus);
            target.spread(activation, evidence);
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
