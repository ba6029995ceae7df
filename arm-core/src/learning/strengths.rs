//! The strength learner (Eq. 9, 19, 22).

use super::{Anchors, Kernel, Learner, Points, Rates, Update};
use crate::{Error, Parameter, Real, Trial};

/// A learner that keeps one weight for each category and representation point, in fixed memory.
///
/// The evidence for a category is its weight at the point nearest to the stimulus, plus the baseline. See
/// [`Update`] for how weights change, and the crate's front page for an example.
#[derive(Clone, Debug)]
pub struct Strengths<K: Kernel, P, S> {
    kernel: K,
    points: P,
    rates: Rates<K::Real>,
    baseline: K::Real,
    categories: usize,
    anchors: Option<Anchors<K::Real>>,
    /// A row of weights for each category, then two rows of scratch.
    storage: S,
}

impl<T, K, P, S> Strengths<K, P, S>
where
    T: Real,
    K: Kernel<Real = T>,
    P: Points<T>,
    S: AsRef<[T]> + AsMut<[T]>,
{
    /// A learner that knows nothing yet. `storage` must hold `(categories + 2) * points.count()` numbers.
    pub fn new(kernel: K, rates: Rates<T>, points: P, categories: usize, mut storage: S) -> Result<Self, Error> {
        Error::require(categories > 0, "the number of categories", "at least 1")?;
        Error::require_length("a point", kernel.dimensions(), points.dimensions())?;
        let needed = categories.saturating_add(2).saturating_mul(points.count());
        Error::require_length("the storage", needed, storage.as_ref().len())?;
        storage.as_mut().fill(T::ZERO);
        Ok(Self { kernel, points, rates, baseline: T::ZERO, categories, anchors: None, storage })
    }

    /// Adds the constant input I₀ to all evidence.
    pub fn with_baseline(self, baseline: T) -> Result<Self, Error> {
        Ok(Self { baseline: Parameter::Baseline.check(baseline)?, ..self })
    }

    /// Turns on [`Anchors`] for the categories with the lowest and the highest stimuli.
    pub fn with_anchors(self, low: usize, high: usize) -> Result<Self, Error> {
        Ok(Self { anchors: Some(Anchors::new(low, high, self.categories, self.kernel.dimensions())?), ..self })
    }

    /// The weights: for each category, a row over the points.
    pub fn weights(&self) -> impl Iterator<Item = &[T]> {
        self.storage.as_ref().chunks_exact(self.points.count()).take(self.categories)
    }

    /// One trial's update.
    fn step(&mut self, stimulus: &[T], feedback: Option<usize>) {
        let Rates { retention, learning_rate, error_weight, inhibition } = self.rates;
        let count = self.points.count();
        let (weights, scratch) = self.storage.as_mut().split_at_mut(self.categories * count);
        let (similarities, totals) = scratch.split_at_mut(count);
        match feedback {
            Some(_) => self.points.similarities(&self.kernel, stimulus, similarities),
            None => similarities.fill(T::ZERO),
        }
        totals.fill(T::ZERO);
        for row in weights.chunks_exact(count) {
            totals.iter_mut().zip(row).for_each(|(total, &weight)| *total += weight);
        }
        let update =
            Update { retention, error_weight: Some(error_weight), inhibition: Some(inhibition), floor: T::ZERO };
        for (category, row) in weights.chunks_exact_mut(count).enumerate() {
            for ((weight, &similarity), &total) in row.iter_mut().zip(&*similarities).zip(&*totals) {
                let lesson = learning_rate * similarity;
                let taught = (feedback == Some(category)).then_some(lesson);
                *weight = update.apply(*weight, update.kept(lesson), total - *weight, taught);
            }
        }
    }

    /// Teaches both anchors at once, with no decay and no inhibition.
    fn rehearse(&mut self, [(least, low), (greatest, high)]: [(T, usize); 2]) {
        let Rates { learning_rate, error_weight, .. } = self.rates;
        let count = self.points.count();
        let (weights, scratch) = self.storage.as_mut().split_at_mut(self.categories * count);
        let (to_least, to_greatest) = scratch.split_at_mut(count);
        self.points.similarities(&self.kernel, &[least], to_least);
        self.points.similarities(&self.kernel, &[greatest], to_greatest);
        let update = Update { retention: T::ONE, error_weight: Some(error_weight), inhibition: None, floor: T::ZERO };
        for (category, row) in weights.chunks_exact_mut(count).enumerate() {
            for ((weight, &to_least), &to_greatest) in row.iter_mut().zip(&*to_least).zip(&*to_greatest) {
                let (as_low, as_high) = (learning_rate * to_least, learning_rate * to_greatest);
                let taught = (category == low).then_some(as_low).or((category == high).then_some(as_high));
                *weight = update.apply(*weight, update.kept(as_low + as_high), T::ZERO, taught);
            }
        }
    }
}

impl<T, K, P, S> Learner<T> for Strengths<K, P, S>
where
    T: Real,
    K: Kernel<Real = T>,
    P: Points<T>,
    S: AsRef<[T]> + AsMut<[T]>,
{
    fn predict(&self, stimulus: &[T], evidence: &mut [T]) -> Result<(), Error> {
        Error::require_finite("the stimulus", self.kernel.dimensions(), stimulus)?;
        Error::require_length("the evidence", self.categories, evidence.len())?;
        let nearest = self.points.nearest(stimulus);
        for (evidence, row) in evidence.iter_mut().zip(self.weights()) {
            *evidence = row[nearest] + self.baseline;
        }
        Ok(())
    }

    fn learn(&mut self, trial: &Trial<'_, T>) -> Result<(), Error> {
        Error::require_finite("the stimulus", self.kernel.dimensions(), trial.stimulus)?;
        Error::require_category(trial.feedback, self.categories)?;
        self.step(trial.stimulus, trial.feedback);
        if let Some(extremes) = self.anchors.as_mut().and_then(|anchors| anchors.observe(trial.stimulus[0])) {
            self.rehearse(extremes);
        }
        Ok(())
    }
}
