//! ALCOVE with its nodes in vector lanes.

use arm_core::rivals::AlcoveRates;
use arm_core::{Error, Learner, Target, Trial};

use crate::VectorLevel;
use crate::vector::{Column, MAX_WIDTH, REGISTER, Vector, on_vectors, sum_in, zeros};

/// Up to this many nodes, a trial mostly waits for its sums.
const FEW: usize = 96;

/// The core's [`Alcove`](arm_core::rivals::Alcove), with a node at each new stimulus, on storage that grows and on
/// the CPU's vector instructions.
#[derive(Clone, Debug)]
pub struct Network {
    pub(super) rates: AlcoveRates<f64>,
    pub(super) level: VectorLevel,
    pub(super) attention: Vec<f64>,
    pub(super) nodes: usize,
    /// A padded column over the nodes for each dimension.
    pub(super) coordinates: Vec<Column>,
    /// The same for each category.
    pub(super) weights: Vec<Column>,
    /// 1 for a node, and 0 for padding.
    present: Column,
    activations: Column,
    /// What each node added to the last error: `h_j Σ_k (t_k - o_k) w_kj`.
    blames: Column,
}

impl Network {
    /// A learner with no nodes, and attention 1/D.
    pub fn new(rates: AlcoveRates<f64>, dimensions: usize, categories: usize, level: VectorLevel) -> Self {
        Self {
            rates,
            level,
            attention: vec![1.0 / dimensions as f64; dimensions],
            nodes: 0,
            coordinates: vec![zeros(0); dimensions],
            weights: vec![zeros(0); categories],
            present: zeros(0),
            activations: zeros(0),
            blames: zeros(0),
        }
    }

    /// [`Learner::predict`] and then [`Learner::learn`], for about the cost of one.
    pub fn step(&mut self, stimulus: &[f64], feedback: Option<usize>, outputs: &mut [f64]) -> Result<(), Error> {
        self.teach(stimulus, feedback.map(Target::Only), outputs)
    }

    fn teach(&mut self, stimulus: &[f64], feedback: Option<Target>, outputs: &mut [f64]) -> Result<(), Error> {
        self.check(stimulus, outputs)?;
        Error::require_category(feedback.map(Target::category), outputs.len())?;
        if feedback.is_some() && !self.has_node(stimulus) {
            self.add_node(stimulus);
        }
        self.advance(stimulus, feedback, outputs);
        Ok(())
    }

    /// The same for a trial that has been checked, and has its node.
    pub(super) fn advance(&mut self, stimulus: &[f64], feedback: Option<Target>, outputs: &mut [f64]) {
        match self.nodes <= FEW {
            true => on_vectors!(self.level, 1, |v| step::<REGISTER, _, _>(
                v.of_four_registers(),
                v,
                self,
                stimulus,
                feedback,
                outputs
            )),
            false => on_vectors!(self.level, 4, |v| step::<MAX_WIDTH, _, _>(v, v, self, stimulus, feedback, outputs)),
        }
    }

    /// The attention to each dimension.
    pub fn attention(&self) -> &[f64] {
        &self.attention
    }

    fn check(&self, stimulus: &[f64], outputs: &[f64]) -> Result<(), Error> {
        Error::require_finite("the stimulus", self.attention.len(), stimulus)?;
        Error::require_length("the evidence", self.weights.len(), outputs.len())
    }

    fn has_node(&self, stimulus: &[f64]) -> bool {
        let is_at = |node: usize| self.coordinates.iter().zip(stimulus).all(|(column, &value)| column[node] == value);
        // One pass over the first dimension, which is quick, settles most cases.
        let first = self.coordinates.iter().zip(stimulus).take(1).all(|(column, value)| column.contains(value));
        first && (0..self.nodes).any(is_at)
    }

    pub(super) fn add_node(&mut self, stimulus: &[f64]) {
        if self.nodes == self.present.len() {
            let others = [&mut self.present, &mut self.activations, &mut self.blames];
            for column in self.coordinates.iter_mut().chain(&mut self.weights).chain(others) {
                column.resize(self.nodes + MAX_WIDTH, 0.0);
            }
        }
        self.coordinates.iter_mut().zip(stimulus).for_each(|(column, &value)| column[self.nodes] = value);
        self.present[self.nodes] = 1.0;
        self.nodes += 1;
    }

    /// Each category's output, given the nodes' `activations`.
    #[inline(always)]
    fn write_outputs<const SUMS: usize, A: Vector>(&self, adder: A, activations: &[f64], outputs: &mut [f64]) {
        for (output, weights) in outputs.iter_mut().zip(&self.weights) {
            *output = sum_in::<SUMS, A>(
                adder,
                self.nodes.next_multiple_of(SUMS),
                #[inline(always)]
                |start| adder.load(weights, start) * adder.load(activations, start),
            );
        }
    }

    /// The activation between one point and the points of `columns` from `start` on.
    #[inline(always)]
    pub(super) fn activation<V: Vector>(
        &self,
        v: V,
        point: impl Fn(usize) -> f64,
        columns: &[Column],
        start: usize,
    ) -> V {
        let mut distance = v.lit(0.0);
        for (dimension, column) in columns.iter().enumerate() {
            let gap = (v.load(column, start) - v.lit(point(dimension))).abs();
            distance = gap.mul_add(v.lit(self.attention[dimension]), distance);
        }
        self.rates.activation(distance)
    }
}

/// The nodes are worked on with `v`, and summed with `adder`.
#[inline(always)]
fn step<const SUMS: usize, V: Vector, A: Vector>(
    v: V,
    adder: A,
    network: &mut Network,
    stimulus: &[f64],
    feedback: Option<Target>,
    outputs: &mut [f64],
) {
    let length = network.nodes.next_multiple_of(SUMS);
    for start in (0..length).step_by(V::WIDTH) {
        let activation = network.activation(v, |dimension| stimulus[dimension], &network.coordinates, start);
        (activation * v.load(&network.present, start)).store(&mut network.activations, start);
    }
    network.write_outputs::<SUMS, A>(adder, &network.activations, outputs);
    let Some(target) = feedback else { return };

    for start in (0..length).step_by(V::WIDTH) {
        let (activation, mut blame) = (v.load(&network.activations, start), v.lit(0.0));
        for (category, weights) in network.weights.iter_mut().enumerate() {
            let (error, weight) = (AlcoveRates::error(outputs[category], category, target), v.load(weights, start));
            blame = weight.mul_add(v.lit(error), blame);
            network.rates.next_weight(weight, error, activation).store(weights, start);
        }
        (blame * activation).store(&mut network.blames, start);
    }
    for (dimension, column) in network.coordinates.iter().enumerate() {
        let blame = sum_in::<SUMS, A>(
            adder,
            length,
            #[inline(always)]
            |start| {
                (adder.load(column, start) - adder.lit(stimulus[dimension])).abs() * adder.load(&network.blames, start)
            },
        );
        network.attention[dimension] = network.rates.next_attention(network.attention[dimension], blame);
    }
}

#[inline(always)]
fn predict<const SUMS: usize, V: Vector, A: Vector>(
    v: V,
    adder: A,
    network: &Network,
    stimulus: &[f64],
    outputs: &mut [f64],
) {
    let mut activations = zeros(network.nodes);
    for start in (0..activations.len()).step_by(V::WIDTH) {
        let activation = network.activation(v, |dimension| stimulus[dimension], &network.coordinates, start);
        activation.store(&mut activations, start);
    }
    network.write_outputs::<SUMS, A>(adder, &activations, outputs);
}

impl Learner<f64> for Network {
    fn predict(&self, stimulus: &[f64], outputs: &mut [f64]) -> Result<(), Error> {
        self.check(stimulus, outputs)?;
        match self.nodes <= FEW {
            true => on_vectors!(self.level, 1, |v| predict::<REGISTER, _, _>(
                v.of_four_registers(),
                v,
                self,
                stimulus,
                outputs
            )),
            false => on_vectors!(self.level, 4, |v| predict::<MAX_WIDTH, _, _>(v, v, self, stimulus, outputs)),
        }
        Ok(())
    }

    fn learn(&mut self, trial: &Trial<'_, f64>) -> Result<(), Error> {
        self.step(trial.stimulus, trial.feedback, &mut vec![0.0; self.weights.len()])
    }

    fn learn_wrong(&mut self, trial: &Trial<'_, f64>, response: usize) -> Result<(), Error> {
        self.teach(trial.stimulus, Some(Target::AllBut(response)), &mut vec![0.0; self.weights.len()])
    }
}
