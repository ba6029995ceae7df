//! The probability of each response in each span of time, on every trial, from a rule's densities alone.
//!
//! Time is cut into pieces, even in its logarithm. A piece's whole probability is exact, being the difference of two
//! time-outs'. Gauss-Legendre quadrature shares it among the responses, and the piece is halved until the quadrature's
//! own total agrees with it.

use arm_core::Outcome;
use libm::{exp, log};

use crate::{Result, Surface};

/// The logarithms of the least and the greatest time, in seconds. A response after months counts as none.
const ENDS: [f64; 2] = [-16.0, 16.0];
/// The four-point rule on 0 to 1, as (node, weight).
const GAUSS_LEGENDRE: [(f64, f64); 4] = [
    (0.069_431_844_202_973_71, 0.173_927_422_568_726_93),
    (0.330_009_478_207_571_87, 0.326_072_577_431_273_07),
    (0.669_990_521_792_428_1, 0.326_072_577_431_273_07),
    (0.930_568_155_797_026_3, 0.173_927_422_568_726_93),
];
/// The most by which the quadrature may miss a piece's probability on any trial.
const TOLERANCE: f64 = 1e-6;
/// The most probability in a piece, averaged over trials, so that a histogram can be made of the pieces.
const COARSEST: f64 = 0.15;
/// The narrowest piece, at which a density that jumps is left.
const NARROWEST: f64 = 1e-4;

/// The responses in one piece of time.
pub(super) struct Piece {
    /// The logarithms of the times at which it begins and ends.
    pub span: (f64, f64),
    /// For each node, category and trial, its share of the probability of a response before the trial's deadline.
    pub shares: Vec<Vec<Vec<f64>>>,
}

impl Piece {
    /// The log time of each node.
    pub fn log_times(&self) -> [f64; 4] {
        GAUSS_LEGENDRE.map(|(node, _)| self.span.0 + node * (self.span.1 - self.span.0))
    }

    /// In proportion to the density at `log_time` of what has these `amounts` at the nodes: the cubic through them.
    pub fn profile(&self, amounts: [f64; 4], log_time: f64) -> f64 {
        let nodes = self.log_times();
        let term = |own: usize| {
            let others =
                (0..4).filter(|&other| other != own).map(|it| (log_time - nodes[it]) / (nodes[own] - nodes[it]));
            amounts[own] / GAUSS_LEGENDRE[own].1 * others.product::<f64>()
        };
        (0..4).map(term).sum::<f64>().max(0.0)
    }
}

/// A model's response times on each trial, at the values of its surface's last log-likelihood.
pub(super) struct Times<'a> {
    surface: &'a Surface<'a>,
    /// The logarithm of each trial's deadline.
    deadlines: Vec<f64>,
    /// The probability of a response before it.
    pub in_time: Vec<f64>,
}

impl<'a> Times<'a> {
    pub fn new(surface: &'a Surface<'a>) -> Result<Self> {
        let records = surface.model().subject().records().iter();
        let deadlines = records.map(|it| it.deadline.map_or(ENDS[1], log).clamp(ENDS[0], ENDS[1])).collect();
        let mut times = Self { surface, deadlines, in_time: vec![] };
        times.in_time = times.waiting(ENDS[1])?.into_iter().map(|waiting| 1.0 - waiting).collect();
        Ok(times)
    }

    fn probabilities(&self, outcomes: impl Iterator<Item = Outcome<f64>>) -> Result<Vec<f64>> {
        let logarithms = self.surface.log_probabilities(&Vec::from_iter(outcomes))?;
        Ok(logarithms[..self.deadlines.len()].iter().copied().map(exp).collect())
    }

    /// Each trial's probability of no response by this log time, or by its deadline if that is sooner.
    fn waiting(&self, log_time: f64) -> Result<Vec<f64>> {
        let shared = exp(log_time);
        let time = |&deadline: &f64| if deadline < log_time { exp(deadline) } else { shared };
        self.probabilities(self.deadlines.iter().map(|it| Outcome::TimedOut { deadline: time(it) }))
    }

    /// The time by which this `share` of each trial's responses have come, by bisection.
    pub fn quantiles(&self, share: f64) -> Result<Vec<f64>> {
        let mut bounds = Vec::from_iter(self.deadlines.iter().map(|&deadline| [ENDS[0], deadline]));
        let middle = |[low, high]: [f64; 2]| low.midpoint(high);
        for _ in 0..45 {
            let waiting =
                self.probabilities(bounds.iter().map(|&it| Outcome::TimedOut { deadline: exp(middle(it)) }))?;
            for ((bounds, waiting), in_time) in bounds.iter_mut().zip(waiting).zip(&self.in_time) {
                bounds[usize::from(1.0 - waiting >= share * in_time)] = middle(*bounds);
            }
        }
        Ok(bounds.into_iter().map(middle).map(exp).collect())
    }

    /// Calls `visit` with every piece of time, from the earliest on.
    pub fn integrate(&self, mut visit: impl FnMut(&Piece)) -> Result<()> {
        let last = self.deadlines.iter().copied().fold(ENDS[0], f64::max);
        let (mut from, mut before, mut ends) = (ENDS[0], self.waiting(ENDS[0])?, vec![(last, self.waiting(last)?)]);
        while let Some((to, after)) = ends.pop() {
            let masses = Vec::from_iter(before.iter().zip(&after).map(|(before, after)| (before - after).max(0.0)));
            let is_narrow = to - from < NARROWEST;
            let is_light = is_narrow || masses.iter().sum::<f64>() <= COARSEST * self.in_time.iter().sum::<f64>();
            let nodes = is_light.then(|| self.nodes(from, to)).transpose()?;
            let totals = |nodes: &[Vec<Vec<f64>>]| {
                Vec::from_iter((0..masses.len()).map(|trial| nodes.iter().flatten().map(|it| it[trial]).sum::<f64>()))
            };
            let is_right = |totals: &[f64]| {
                is_narrow || totals.iter().zip(&masses).all(|(total, mass)| (total - mass).abs() <= TOLERANCE)
            };
            let Some((totals, mut shares)) = nodes.map(|it| (totals(&it), it)).filter(|it| is_right(&it.0)) else {
                ends.extend([(to, after), (from.midpoint(to), self.waiting(from.midpoint(to))?)]);
                continue;
            };
            let scales =
                masses.iter().zip(totals).zip(&self.in_time).map(|((mass, total), in_time)| mass / total / in_time);
            let scales = Vec::from_iter(scales.map(|it| if it.is_finite() { it } else { 0.0 }));
            shares
                .iter_mut()
                .flatten()
                .for_each(|own| own.iter_mut().zip(&scales).for_each(|(share, scale)| *share *= scale));
            visit(&Piece { span: (from, to), shares });
            (from, before) = (to, after);
        }
        Ok(())
    }

    /// For each node of a piece, each category's term on each trial. A trial's piece ends at its deadline.
    fn nodes(&self, from: f64, to: f64) -> Result<Vec<Vec<Vec<f64>>>> {
        let at_node = |(node, weight): (f64, f64)| {
            let place = |end: f64| (exp(from + node * (end - from)), weight * (end - from).max(0.0));
            let shared = place(to);
            let places = Vec::from_iter(self.deadlines.iter().map(|&it| if it < to { place(it) } else { shared }));
            let terms = |choice: usize| {
                let densities =
                    self.probabilities(places.iter().map(|&(time, _)| Outcome::Response { choice, time }))?;
                Ok(densities.into_iter().zip(&places).map(|(density, (time, width))| density * time * width).collect())
            };
            (0..self.surface.model().subject().categories()).map(terms).collect()
        };
        GAUSS_LEGENDRE.into_iter().map(at_node).collect()
    }
}
