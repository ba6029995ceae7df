//! The strength learner (Eq. 9, 19, 22).

use super::{Anchors, Kernel, Learner, Points, Progress, Rates, Rehearsal, Update};
use crate::{Domain, Error, Parameter, Real, Target, Trial};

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
    rehearsal: Rehearsal,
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
        Ok(Self {
            kernel,
            points,
            rates,
            baseline: T::ZERO,
            categories,
            anchors: None,
            rehearsal: Rehearsal::Together,
            storage,
        })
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

    /// Rehearses any anchors in this way.
    pub fn with_rehearsal(self, rehearsal: Rehearsal) -> Self {
        Self { rehearsal, ..self }
    }

    /// Learns with this kernel and these rates from now on. The weights stay as they are.
    pub fn retune(&mut self, kernel: K, rates: Rates<T>) -> Result<(), Error> {
        Error::require_length("a point", kernel.dimensions(), self.points.dimensions())?;
        (self.kernel, self.rates) = (kernel, rates);
        Ok(())
    }

    /// The weights: for each category, a row over the points.
    pub fn weights(&self) -> impl Iterator<Item = &[T]> {
        self.storage.as_ref().chunks_exact(self.points.count()).take(self.categories)
    }

    /// Adds a background exemplar. With α = 1 and ω = β = 0 the learner is then IBM2 on its points, in fixed memory
    /// (Appendices B and C).
    pub fn add_exemplar(&mut self, stimulus: &[T], category: usize) -> Result<(), Error> {
        self.add_knowledge(stimulus, category, self.rates.learning_rate)
    }

    /// Adds `amount K(point, stimulus)` to a category's weights. A practised subject starts with `prior_knowledge / N`
    /// for each of N trials.
    pub fn add_knowledge(&mut self, stimulus: &[T], category: usize, amount: T) -> Result<(), Error> {
        Domain::NOT_NEGATIVE.check("an amount of knowledge", amount)?;
        self.admit(stimulus, Some(category))?;
        let count = self.points.count();
        let (weights, scratch) = self.storage.as_mut().split_at_mut(self.categories * count);
        self.points.similarities(&self.kernel, stimulus, &mut scratch[..count]);
        for (weight, &similarity) in weights[category * count..][..count].iter_mut().zip(&*scratch) {
            *weight += amount * similarity;
        }
        Ok(())
    }

    /// Sets one of [`Strengths::weights`], to restore a saved learner.
    pub fn set_weight(&mut self, category: usize, point: usize, weight: T) -> Result<(), Error> {
        Error::require_category(Some(category), self.categories)?;
        Error::require(point < self.points.count(), "a weight's point", "one of the learner's")?;
        Error::require(weight >= T::ZERO && weight.is_finite(), "a weight", "finite and at least 0")?;
        self.storage.as_mut()[category * self.points.count() + point] = weight;
        Ok(())
    }

    /// Sets the anchors as they were at `progress`, to restore a saved learner.
    pub fn resume(&mut self, progress: Progress<T>) -> Result<(), Error> {
        self.anchors.as_mut().map_or(Ok(()), |anchors| anchors.resume(progress))
    }

    fn admit(&self, stimulus: &[T], category: Option<usize>) -> Result<(), Error> {
        Error::require_finite("the stimulus", self.kernel.dimensions(), stimulus)?;
        Error::require_category(category, self.categories)
    }

    fn step(&mut self, stimulus: &[T], target: Option<Target>) -> Result<(), Error> {
        self.admit(stimulus, target.map(Target::category))?;
        self.update(stimulus, target);
        if let Some(extremes) = self.anchors.as_mut().and_then(|anchors| anchors.observe(stimulus[0])) {
            match self.rehearsal {
                Rehearsal::Together => self.rehearse(extremes),
                Rehearsal::InTurn => extremes.into_iter().for_each(|(at, it)| self.update(&[at], Some(it.into()))),
            }
        }
        Ok(())
    }

    /// Eq. 9 for one trial.
    fn update(&mut self, stimulus: &[T], target: Option<Target>) {
        let Rates { retention, learning_rate, error_weight, inhibition } = self.rates;
        let count = self.points.count();
        let (weights, scratch) = self.storage.as_mut().split_at_mut(self.categories * count);
        let (similarities, totals) = scratch.split_at_mut(count);
        match target {
            Some(_) => self.points.similarities(&self.kernel, stimulus, similarities),
            None => similarities.fill(T::ZERO),
        }
        let update =
            Update { retention, error_weight: Some(error_weight), inhibition: Some(inhibition), floor: T::ZERO };
        let stays_positive = K::BOUNDED && inhibition == T::ZERO && update.kept(learning_rate) >= T::ZERO;
        if stays_positive && let Some(Target::Only(category)) = target {
            // The same bits in half the instructions: there is no floor to test, and all categories keep one share.
            let (before, rest) = weights.split_at_mut(category * count);
            let (taught, after) = rest.split_at_mut(count);
            for (weight, slot) in taught.iter_mut().zip(&mut *similarities) {
                let lesson = learning_rate * *slot;
                *slot = update.kept(lesson);
                *weight = Update::learned(*weight, *slot, Some(lesson));
            }
            for row in before.chunks_exact_mut(count).chain(after.chunks_exact_mut(count)) {
                for (weight, &kept) in row.iter_mut().zip(&*similarities) {
                    *weight = Update::learned(*weight, kept, None);
                }
            }
            return;
        }
        totals.fill(T::ZERO);
        for row in weights.chunks_exact(count) {
            totals.iter_mut().zip(row).for_each(|(total, &weight)| *total += weight);
        }
        for (category, row) in weights.chunks_exact_mut(count).enumerate() {
            let share = target.and_then(|target| target.weight::<T>(category, self.categories));
            for ((weight, &similarity), &total) in row.iter_mut().zip(&*similarities).zip(&*totals) {
                let lesson = learning_rate * similarity;
                let taught = share.map(|share| share * lesson);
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
        self.step(trial.stimulus, trial.feedback.map(Target::Only))
    }

    fn learn_wrong(&mut self, trial: &Trial<'_, T>, response: usize) -> Result<(), Error> {
        self.step(trial.stimulus, Some(Target::AllBut(response)))
    }
}
