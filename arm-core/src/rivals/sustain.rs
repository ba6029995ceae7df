//! SUSTAIN (Love, Medin & Gureckis, 2004), supervised: clusters that are recruited by errors. Equation numbers are theirs.

use crate::{Domain, Error, Learner, Real, Scalar, Target, Trial};

/// The least log activation, which `f32` can still hold the exponential of.
const FAINTEST: f64 = -69.0;

/// SUSTAIN's parameters of learning.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SustainRates<T> {
    focus: T,
    competition: T,
    learning_rate: T,
}

impl<T: Real> SustainRates<T> {
    /// The attentional focus r, the cluster competition β and the learning rate η.
    #[inline]
    pub fn new(attention_focus: T, cluster_competition: T, learning_rate: T) -> Result<Self, Error> {
        Ok(Self {
            focus: Domain::CAPPED.check("attention_focus", attention_focus)?,
            competition: Domain::CAPPED.check("cluster_competition", cluster_competition)?,
            learning_rate: Domain::SHARE.check("learning_rate", learning_rate)?,
        })
    }

    /// A cluster's inhibition `activation^β` (Eq. 6), from the logarithm of its activation.
    #[inline(always)]
    pub fn inhibition<V: Scalar<Lane = T>>(&self, log_activation: V) -> V {
        (log_activation * log_activation.splat(self.competition)).exp()
    }
}

/// The cluster that a stimulus activates most.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Winner<T> {
    cluster: usize,
    log_activation: T,
    /// The inhibition of all clusters, as a multiple of its own.
    inhibition: T,
    /// Eq. 6.
    output: T,
}

impl<T: Real> Winner<T> {
    /// Clusters whose log activations are this close are tied, since only rounding parts them. The newest then wins.
    pub const TIE: f64 = 1e-10;

    /// The `cluster` in this place, given the [inhibition](SustainRates::inhibition) of all as a multiple of its own.
    #[inline(always)]
    pub fn new(cluster: usize, log_activation: T, inhibition: T) -> Self {
        Self { cluster, log_activation, inhibition, output: log_activation.exp() / inhibition }
    }
}

/// SUSTAIN, whose evidence is its outputs (Eq. 7); [`Softmax`](crate::Softmax) is its choice rule (Eq. 8).
///
/// Each dimension of a stimulus runs from 0 to 1, and its distance from a cluster is their difference. For a binary
/// feature that is Eq. 4.
///
/// ```
/// use arm_core::rivals::{Sustain, SustainRates};
/// use arm_core::{Learner, Trial};
///
/// // Three features, two categories, and room for eight clusters.
/// let mut learner = Sustain::new(SustainRates::new(9.0_f32, 1.25, 0.09)?, 3, 2, [0.0; 6 + 8 * 5])?;
/// for (stimulus, category) in [([0.0, 0.0, 0.0], 0), ([0.0, 0.0, 1.0], 0), ([1.0, 0.0, 1.0], 1)] {
///     learner.learn(&Trial::unanswered(&stimulus, Some(category)))?;
/// }
/// assert_eq!(learner.clusters(), 2);
/// # Ok::<(), arm_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Sustain<T, S> {
    rates: SustainRates<T>,
    dimensions: usize,
    categories: usize,
    clusters: usize,
    room: usize,
    /// The tunings λ and their shares of `λ^r`. Then a row over the clusters for each dimension, and for each category.
    storage: S,
}

impl<T: Real, S: AsRef<[T]> + AsMut<[T]>> Sustain<T, S> {
    /// A learner with no clusters. `storage` holds `2 D` numbers, and `D + C` for each cluster that there is room for.
    pub fn new(rates: SustainRates<T>, dimensions: usize, categories: usize, mut storage: S) -> Result<Self, Error> {
        Error::require(dimensions > 0 && categories > 0, "the numbers of dimensions and categories", "at least 1")?;
        let room =
            storage.as_ref().len().saturating_sub(dimensions.saturating_mul(2)) / dimensions.saturating_add(categories);
        Error::require(room > 0, "the storage", "long enough for one cluster")?;
        storage.as_mut().fill(T::ZERO);
        storage.as_mut()[..dimensions].fill(T::ONE);
        storage.as_mut()[dimensions..2 * dimensions].fill(T::ONE / T::from_count(dimensions));
        Ok(Self { rates, dimensions, categories, clusters: 0, room, storage })
    }

    /// Goes on with these rates. The clusters and tunings stay as they are.
    pub fn retune(&mut self, rates: SustainRates<T>) {
        self.rates = rates;
        self.share_attention();
    }

    /// Its rates.
    pub fn rates(&self) -> &SustainRates<T> {
        &self.rates
    }

    /// How many clusters it has recruited.
    pub fn clusters(&self) -> usize {
        self.clusters
    }

    /// The tuning λ of each dimension.
    pub fn tunings(&self) -> &[T] {
        &self.storage.as_ref()[..self.dimensions]
    }

    /// Every cluster's position on one dimension, and then 0 for the room that is left.
    #[inline(always)]
    pub fn positions(&self, dimension: usize) -> &[T] {
        &self.storage.as_ref()[self.place(dimension, 0)..][..self.room]
    }

    #[inline(always)]
    fn place(&self, row: usize, cluster: usize) -> usize {
        2 * self.dimensions + row * self.room + cluster
    }

    /// The logarithm of Eq. 5, for a cluster or a vector of them with this `position` on each dimension.
    #[inline(always)]
    pub fn log_activation<V: Scalar<Lane = T>>(&self, stimulus: &[T], position: impl Fn(usize) -> V) -> V {
        let (tunings, shares) = self.storage.as_ref().split_at(self.dimensions);
        let v = position(0);
        let mut log = -v.splat(tunings[0]) * (v - v.splat(stimulus[0])).abs();
        if self.dimensions > 1 {
            let mut sum = log.exp() * v.splat(shares[0]);
            for dimension in 1..self.dimensions {
                let distance = (position(dimension) - v.splat(stimulus[dimension])).abs();
                sum = (-v.splat(tunings[dimension]) * distance).exp().mul_add(v.splat(shares[dimension]), sum);
            }
            log = sum.ln();
        }
        log.max(v.lit(FAINTEST))
    }

    fn winner(&self, stimulus: &[T]) -> Option<Winner<T>> {
        let logs = (0..self.clusters).map(|cluster| self.log_activation(stimulus, |it| self.positions(it)[cluster]));
        let greatest = logs.clone().reduce(T::max)?;
        let cluster = logs.clone().rposition(|log| log >= greatest - T::from_f64(Winner::<T>::TIE))?;
        let inhibition = logs.fold(T::ZERO, |sum, log| sum + self.rates.inhibition(log - greatest));
        Some(Winner::new(cluster, greatest, inhibition))
    }

    #[inline(always)]
    fn weight(&self, category: usize, cluster: usize) -> T {
        self.storage.as_ref()[self.place(self.dimensions + category, cluster)]
    }

    /// Writes Eq. 7 for each category, given the `winner`.
    #[inline(always)]
    pub fn write_outputs(&self, winner: Option<Winner<T>>, outputs: &mut [T]) {
        let (cluster, output) = winner.map_or((0, T::ZERO), |winner| (winner.cluster, winner.output));
        (0..self.categories).zip(outputs).for_each(|(category, own)| *own = output * self.weight(category, cluster));
    }

    /// Whether a cluster favours a category other than the one taught, or the very response that was wrong (Eq. 10).
    #[inline(always)]
    fn errs(&self, cluster: usize, target: Target) -> bool {
        let own = self.weight(target.category(), cluster);
        let mut others = (0..self.categories).filter(|&it| it != target.category()).map(|it| self.weight(it, cluster));
        match target {
            Target::Only(_) => others.any(|other| other > own),
            Target::AllBut(_) => others.all(|other| other < own),
        }
    }

    /// Learns a target, given the `winner` for the stimulus. Neither is checked.
    #[inline(always)]
    pub fn teach(&mut self, stimulus: &[T], target: Target, winner: Option<Winner<T>>) -> Result<(), Error> {
        let winner = match winner {
            Some(winner) if !self.errs(winner.cluster, target) => winner,
            _ => self.recruit(stimulus, winner)?,
        };
        let (rate, output) = (self.rates.learning_rate, winner.output);
        for category in 0..self.categories {
            let (place, own) = (
                self.place(self.dimensions + category, winner.cluster),
                output * self.weight(category, winner.cluster),
            );
            // The humble teacher of Eq. 9, of whom "wrong" speaks only of the response.
            let taught = match (target, target.category() == category) {
                (Target::Only(_), true) => own.max(T::ONE),
                (Target::AllBut(_), false) => own,
                _ => own.min(T::ZERO),
            };
            self.storage.as_mut()[place] += rate * (taught - own) * output; // Eq. 14
        }
        for (dimension, &value) in stimulus.iter().enumerate() {
            let (place, storage) = (self.place(dimension, winner.cluster), self.storage.as_mut());
            let (gap, tuning) = (value - storage[place], storage[dimension]);
            let reach = tuning * gap.abs();
            storage[place] += rate * gap; // Eq. 12
            storage[dimension] = (tuning + rate * (-reach).exp() * (T::ONE - reach)).max(rate.lit(1e-6)); // Eq. 13
        }
        if self.dimensions > 1 {
            self.share_attention();
        }
        Ok(())
    }

    /// A new cluster at the stimulus, which wins over the `former` winner.
    fn recruit(&mut self, stimulus: &[T], former: Option<Winner<T>>) -> Result<Winner<T>, Error> {
        let cluster = Some(self.clusters).filter(|&count| count < self.room).ok_or(Error::StoreFull)?;
        for (dimension, &value) in stimulus.iter().enumerate() {
            let place = self.place(dimension, cluster);
            self.storage.as_mut()[place] = value;
        }
        self.clusters += 1;
        let others = former.map_or(T::ZERO, |it| it.inhibition * self.rates.inhibition(it.log_activation));
        Ok(Winner::new(cluster, T::ZERO, T::ONE + others))
    }

    #[inline(always)]
    fn share_attention(&mut self) {
        let (tunings, shares) = self.storage.as_mut()[..2 * self.dimensions].split_at_mut(self.dimensions);
        // Relative to the sharpest, so that no power overflows.
        let (sharpest, mut total) = (tunings.iter().copied().fold(T::ZERO, T::max), T::ZERO);
        for (share, &tuning) in shares.iter_mut().zip(&*tunings) {
            *share = if tuning < sharpest { (self.rates.focus * (tuning / sharpest).ln()).exp() } else { T::ONE };
            total += *share;
        }
        shares.iter_mut().for_each(|share| *share /= total);
    }

    fn step(&mut self, stimulus: &[T], target: Option<Target>) -> Result<(), Error> {
        Error::require_finite("the stimulus", self.dimensions, stimulus)?;
        Error::require_category(target.map(Target::category), self.categories)?;
        target.map_or(Ok(()), |target| self.teach(stimulus, target, self.winner(stimulus)))
    }
}

impl<T: Real, S: AsRef<[T]> + AsMut<[T]>> Learner<T> for Sustain<T, S> {
    fn predict(&self, stimulus: &[T], outputs: &mut [T]) -> Result<(), Error> {
        Error::require_finite("the stimulus", self.dimensions, stimulus)?;
        Error::require_length("the evidence", self.categories, outputs.len())?;
        self.write_outputs(self.winner(stimulus), outputs);
        Ok(())
    }

    fn learn(&mut self, trial: &Trial<'_, T>) -> Result<(), Error> {
        self.step(trial.stimulus, trial.feedback.map(Target::Only))
    }

    fn learn_wrong(&mut self, trial: &Trial<'_, T>, response: usize) -> Result<(), Error> {
        self.step(trial.stimulus, Some(Target::AllBut(response)))
    }
}
