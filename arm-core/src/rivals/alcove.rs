//! ALCOVE (Kruschke, 1992): exemplar nodes, with weights and attention learned by gradient descent.

use crate::{Domain, Error, Learner, Real, Scalar, Target, Trial};

/// Weights and attention stop here, so that rates at which learning diverges still give finite outputs.
const CAP: f64 = 1e6;

/// ALCOVE's learning parameters, and its formulas.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct AlcoveRates<T> {
    sensitivity: T,
    weight_rate: T,
    attention_rate: T,
}

impl<T: Real> AlcoveRates<T> {
    /// The parameters c, λ_w and λ_a.
    pub fn new(sensitivity: T, weight_rate: T, attention_rate: T) -> Result<Self, Error> {
        Ok(Self {
            sensitivity: Domain::CAPPED.check("sensitivity", sensitivity)?,
            weight_rate: Domain::CAPPED.check("weight_rate", weight_rate)?,
            attention_rate: Domain::CAPPED.check("attention_rate", attention_rate)?,
        })
    }

    /// A node's activation `h = exp(-c distance)`, where the distance is `Σ a_d |x_d - node_d|`.
    #[inline(always)]
    pub fn activation<V: Scalar<Lane = T>>(&self, distance: V) -> V {
        (distance * distance.splat(-self.sensitivity)).exp()
    }

    /// `t - o` for a category, with a humble teacher, for whom an output beyond ±1 on the right side is no error.
    /// "Wrong" teaches against the response alone.
    #[inline(always)]
    pub fn error(output: T, category: usize, target: Target) -> T {
        match (target, target.category() == category) {
            (Target::Only(_), true) => output.max(T::ONE) - output,
            (Target::AllBut(_), false) => T::ZERO,
            _ => output.min(-T::ONE) - output,
        }
    }

    /// A weight after `Δw = λ_w (t - o) h`.
    #[inline(always)]
    pub fn next_weight<V: Scalar<Lane = T>>(&self, weight: V, error: T, activation: V) -> V {
        activation.mul_add(weight.splat(self.weight_rate * error), weight).min(weight.lit(CAP)).max(weight.lit(-CAP))
    }

    /// Attention after `Δa_d = -λ_a c blame`, where the blame is `Σ_j (Σ_k (t_k - o_k) w_kj) h_j |x_d - node_jd|`.
    #[inline(always)]
    pub fn next_attention(&self, attention: T, blame: T) -> T {
        (attention - self.attention_rate * self.sensitivity * blame).max(T::ZERO).min(attention.lit(CAP))
    }
}

/// ALCOVE, whose evidence is its outputs `o_k = Σ w_kj h_j`; [`Softmax`](crate::Softmax) turns them into a choice.
///
/// It adds a node at each new stimulus that it learns from, unless [`Alcove::with_nodes`] has fixed them.
///
/// ```
/// use arm_core::rivals::{Alcove, AlcoveRates};
/// use arm_core::{Learner, Trial};
///
/// // Two dimensions, two categories, and room for ten nodes.
/// let mut learner = Alcove::new(AlcoveRates::new(0.75_f32, 0.1, 0.005)?, 2, 2, [0.0; 6 + 10 * 5])?;
/// learner.learn(&Trial::unanswered(&[1.0, 2.0], Some(0)))?;
/// let mut outputs = [0.0; 2];
/// learner.predict(&[1.0, 2.0], &mut outputs)?;
/// assert_eq!(outputs, [0.1, -0.1]);
/// # Ok::<(), arm_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Alcove<T, S> {
    rates: AlcoveRates<T>,
    dimensions: usize,
    categories: usize,
    nodes: usize,
    grows: bool,
    /// Attention, a trial's blames and errors, and then each node's coordinates, weights and activation.
    storage: S,
}

impl<T: Real, S: AsRef<[T]> + AsMut<[T]>> Alcove<T, S> {
    /// A learner with no nodes and attention 1/D. `storage` holds `2 D + C` numbers, and `D + C + 1` for each node.
    pub fn new(rates: AlcoveRates<T>, dimensions: usize, categories: usize, mut storage: S) -> Result<Self, Error> {
        Error::require(dimensions > 0 && categories > 0, "the numbers of dimensions and categories", "at least 1")?;
        let needed = dimensions.saturating_mul(3).saturating_add(categories.saturating_mul(2));
        Error::require(storage.as_ref().len() > needed, "the storage", "long enough for one node")?;
        storage.as_mut().fill(T::ZERO);
        storage.as_mut()[..dimensions].fill(T::ONE / T::from_count(dimensions));
        Ok(Self { rates, dimensions, categories, nodes: 0, grows: true, storage })
    }

    /// Adds nodes at these coordinates, one stimulus after another, and no others from then on.
    pub fn with_nodes(mut self, coordinates: &[T]) -> Result<Self, Error> {
        for node in coordinates.chunks(self.dimensions) {
            Error::require_finite("a node", self.dimensions, node)?;
            self.add_node(node)?;
        }
        Ok(Self { grows: false, ..self })
    }

    /// Goes on with these rates. The weights and attention stay as they are.
    pub fn retune(&mut self, rates: AlcoveRates<T>) {
        self.rates = rates;
    }

    /// The attention to each dimension.
    pub fn attention(&self) -> &[T] {
        &self.storage.as_ref()[..self.dimensions]
    }

    /// Each node's coordinates, and its weight for each category.
    pub fn nodes(&self) -> impl Iterator<Item = (&[T], &[T])> {
        let nodes = self.storage.as_ref()[self.head()..].chunks_exact(self.stride()).take(self.nodes);
        nodes.map(|node| node[..node.len() - 1].split_at(self.dimensions))
    }

    fn head(&self) -> usize {
        2 * self.dimensions + self.categories
    }

    fn stride(&self) -> usize {
        self.dimensions + self.categories + 1
    }

    fn add_node(&mut self, stimulus: &[T]) -> Result<(), Error> {
        let (start, stride) = (self.head() + self.nodes * self.stride(), self.stride());
        let node = self.storage.as_mut().get_mut(start..start + stride).ok_or(Error::StoreFull)?;
        node[..stimulus.len()].copy_from_slice(stimulus);
        self.nodes += 1;
        Ok(())
    }

    fn step(&mut self, stimulus: &[T], target: Option<Target>) -> Result<(), Error> {
        Error::require_finite("the stimulus", self.dimensions, stimulus)?;
        Error::require_category(target.map(Target::category), self.categories)?;
        let Some(target) = target else { return Ok(()) };
        if self.grows && self.nodes().all(|(node, _)| node != stimulus) {
            self.add_node(stimulus)?;
        }
        let (rates, dimensions, stride) = (self.rates, self.dimensions, self.stride());
        let (attention, rest) = self.storage.as_mut().split_at_mut(dimensions);
        let (scratch, nodes) = rest.split_at_mut(dimensions + self.categories);
        let nodes = &mut nodes[..self.nodes * stride];
        scratch.fill(T::ZERO);
        let (blames, errors) = scratch.split_at_mut(dimensions);

        for node in nodes.chunks_exact_mut(stride) {
            node[stride - 1] = rates.activation(weighted_sum(attention, gaps(stimulus, node)));
            add_scaled(errors, node[stride - 1], node[dimensions..].iter().copied());
        }
        for (category, output) in errors.iter_mut().enumerate() {
            *output = AlcoveRates::error(*output, category, target);
        }
        for node in nodes.chunks_exact_mut(stride) {
            let (activation, weights) = (node[stride - 1], node[dimensions..].iter().copied());
            add_scaled(blames, weighted_sum(errors, weights) * activation, gaps(stimulus, node));
            for (weight, &error) in node[dimensions..].iter_mut().zip(&*errors) {
                *weight = rates.next_weight(*weight, error, activation);
            }
        }
        for (attention, &blame) in attention.iter_mut().zip(&*blames) {
            *attention = rates.next_attention(*attention, blame);
        }
        Ok(())
    }
}

fn gaps<T: Real>(stimulus: &[T], node: &[T]) -> impl Iterator<Item = T> {
    stimulus.iter().zip(node).map(|(&value, &coordinate)| (value - coordinate).abs())
}

fn weighted_sum<T: Real>(weights: &[T], values: impl Iterator<Item = T>) -> T {
    weights.iter().zip(values).fold(T::ZERO, |sum, (&weight, value)| sum + weight * value)
}

fn add_scaled<T: Real>(sums: &mut [T], scale: T, values: impl Iterator<Item = T>) {
    sums.iter_mut().zip(values).for_each(|(sum, value)| *sum += scale * value);
}

impl<T: Real, S: AsRef<[T]> + AsMut<[T]>> Learner<T> for Alcove<T, S> {
    fn predict(&self, stimulus: &[T], evidence: &mut [T]) -> Result<(), Error> {
        Error::require_finite("the stimulus", self.dimensions, stimulus)?;
        Error::require_length("the evidence", self.categories, evidence.len())?;
        evidence.fill(T::ZERO);
        for (node, weights) in self.nodes() {
            let activation = self.rates.activation(weighted_sum(self.attention(), gaps(stimulus, node)));
            add_scaled(evidence, activation, weights.iter().copied());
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
