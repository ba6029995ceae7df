//! ALCOVE's trajectory.

use arm_core::bound::{Bound, Point};
use arm_core::rivals::AlcoveRates;
use arm_core::{DecisionRule, Softmax};

use super::Network;
use crate::trajectory::{Mover, Task};
use crate::vector::{Column, Vector, column, on_vectors, zeros};
use crate::{Generator, Result, VectorLevel};

/// Ell & Ashby's Table 3: c, φ, λ_w and λ_a.
pub const PARAMETER_SETS: [[f64; 4]; 8] = [
    [0.75, 4.5, 0.01, 0.005],
    [4.5, 4.5, 0.01, 0.005],
    [4.5, 4.5, 0.1, 0.005],
    [0.75, 4.5, 0.1, 0.005],
    [0.75, 4.5, 0.01, 0.16],
    [4.5, 4.5, 0.01, 0.16],
    [4.5, 4.5, 0.1, 0.16],
    [0.75, 4.5, 0.1, 0.16],
];

/// ALCOVE as a mover, on coordinates in standard deviations within a category. It is [`Task::tracking`], with the
/// outputs for the whole stimulus set worked out at once.
pub struct Tracked<'a> {
    task: &'a Task,
    network: Network,
    rule: Softmax<f64>,
    /// The stimulus set: a padded column for each dimension.
    set: Vec<Column>,
    /// The output for A minus that for B, at each stimulus of the set.
    leads: Column,
    /// In one dimension, the set from the least to the greatest stimulus.
    chain: Option<Chain>,
}

impl<'a> Tracked<'a> {
    /// A mover with the parameters c, φ, λ_w and λ_a.
    pub fn new(task: &'a Task, [sensitivity, sharpness, weight_rate, attention_rate]: [f64; 4]) -> Result<Self> {
        let (rates, dimensions) =
            (AlcoveRates::new(sensitivity, weight_rate, attention_rate)?, task.space().dimensions());
        let scaled = |d: usize| column(task.items().iter().map(|item| item.point[d] / task.spread()[d]), 0.0);
        let (set, count): (Vec<_>, _) = ((0..dimensions).map(scaled).collect(), task.items().len());
        Ok(Self {
            task,
            network: Network::new(rates, dimensions, 2, VectorLevel::best()),
            rule: Softmax::new(sharpness)?,
            leads: zeros(count),
            chain: (dimensions == 1).then(|| Chain::new(&set[0][..count])),
            set,
        })
    }

    /// A mover with this row of [`PARAMETER_SETS`], counted from 1.
    pub fn paper(task: &'a Task, set: usize) -> Result<Self> {
        arm_core::Error::require((1..=PARAMETER_SETS.len()).contains(&set), "ALCOVE's parameter set", "from 1 to 8")?;
        Self::new(task, PARAMETER_SETS[set - 1])
    }

    /// The learner.
    pub fn network(&self) -> &Network {
        &self.network
    }
}

impl Mover for Tracked<'_> {
    fn trial(&mut self, stimulus: Point, feedback: Option<usize>, rng: &mut Generator) -> Result<Option<usize>> {
        let (spread, mut outputs) = (self.task.spread(), [0.0; 2]);
        self.network.step(&[0, 1].map(|d| stimulus[d] / spread[d])[..self.set.len()], feedback, &mut outputs)?;
        Ok(self.rule.draw(&outputs, rng)?.choice())
    }

    fn bound(&mut self) -> Result<Option<Bound>> {
        let Self { network, set, leads, .. } = self;
        // A node that is not of the set has no place in the chain.
        match self.chain.as_mut().and_then(|chain| chain.place_nodes(network)) {
            Some(chain) => on_vectors!(network.level, 4, |v| sweep(v, network, chain, leads)),
            None => on_vectors!(network.level, 4, |v| survey(v, network, set, leads)),
        }
        Ok(self.task.plane(&self.leads[..self.task.items().len()]))
    }
}

/// Sums over every node for every stimulus.
#[inline(always)]
fn survey<V: Vector>(v: V, network: &Network, set: &[Column], leads: &mut [f64]) {
    for start in (0..leads.len()).step_by(V::WIDTH) {
        let mut lead = v.lit(0.0);
        for node in 0..network.nodes {
            let activation = network.activation(v, |dimension| network.coordinates[dimension][node], set, start);
            lead = activation.mul_add(v.lit(network.weights[0][node] - network.weights[1][node]), lead);
        }
        lead.store(leads, start);
    }
}

/// Stimuli of one dimension, in order.
struct Chain {
    /// Each one's value, and its index in the set.
    links: Vec<(f64, usize)>,
    /// The distance from each to the one before.
    gaps: Column,
    /// The link of each node.
    nodes: Vec<usize>,
    /// Room for the activation across each gap, and for the weights at each link.
    decays: Column,
    weights: Vec<f64>,
}

impl Chain {
    fn new(values: &[f64]) -> Self {
        let mut links: Vec<_> = values.iter().copied().zip(0..).collect();
        links.sort_by(|a, b| a.0.total_cmp(&b.0));
        let gaps = column([0.0].into_iter().chain(links.windows(2).map(|pair| pair[1].0 - pair[0].0)), 0.0);
        Self { nodes: vec![], decays: gaps.clone(), weights: vec![0.0; links.len()], links, gaps }
    }

    fn place_nodes(&mut self, network: &Network) -> Option<&mut Self> {
        for value in &network.coordinates[0][self.nodes.len()..network.nodes] {
            self.nodes.push(self.links.binary_search_by(|link| link.0.total_cmp(value)).ok()?);
        }
        Some(self)
    }
}

/// The same sums in one pass up the chain and one down, since an activation is the product of those across the gaps.
#[inline(always)]
fn sweep<V: Vector>(
    v: V,
    network: &Network,
    Chain { links, gaps, nodes, decays, weights }: &mut Chain,
    leads: &mut [f64],
) {
    for start in (0..gaps.len()).step_by(V::WIDTH) {
        network.rates.activation(v.load(gaps, start) * v.lit(network.attention[0])).store(decays, start);
    }
    for (&link, (a, b)) in nodes.iter().zip(network.weights[0].iter().zip(network.weights[1].iter())) {
        weights[link] = a - b;
    }
    let steps = links.iter().zip(decays.iter()).zip(weights.iter());
    let (mut from_below, mut from_above) = (0.0, 0.0);
    for ((link, decay), weight) in steps.clone() {
        from_below = from_below * decay + weight;
        leads[link.1] = from_below;
    }
    for ((link, decay), weight) in steps.rev() {
        leads[link.1] += from_above;
        from_above = (from_above + weight) * decay;
    }
}
