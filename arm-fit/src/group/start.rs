//! Where a subject's chains begin: on the peaks of its likelihood, among values that are likely beforehand.

use arm_std::group::{Hierarchy, standard_normal};
use nalgebra::{DMatrix, DVector};
use rand::Rng;

use super::Likelihood;
use super::bell::Bell;
use super::draw::Standing;
use super::member::Member;
use super::sketch::Form;
use crate::Range;
use crate::search::{Objective, Peak, climb};

/// The climbs, and the most starts that are tried for them.
const CLIMBS: usize = 3;
const STARTS: usize = 200;
/// A climb keeps within this many spreads of the likely values.
const REACH: f64 = 6.0;

/// The log-likelihood, less a penalty on distance from the likely values.
struct Penalised<'a, L> {
    likelihood: &'a mut L,
    ranges: Vec<Range>,
}

impl<L> Penalised<'_, L> {
    fn point(&self, positions: &[f64]) -> DVector<f64> {
        DVector::from_fn(positions.len(), |axis, _| self.ranges[axis].value(positions[axis]))
    }
}

impl<L: Likelihood> Objective for Penalised<'_, L> {
    fn free(&self) -> &[Range] {
        &self.ranges
    }

    fn evaluate(&mut self, positions: &[f64]) -> f64 {
        let penalty: f64 = positions.iter().map(|position| (REACH * (2.0 * position - 1.0)).powi(2)).sum();
        self.likelihood.at(&self.point(positions)) - penalty
    }

    fn terms(&self) -> &[f64] {
        self.likelihood.terms()
    }
}

/// The subject's first bell, and the peaks that are worth a chain. There are none if its responses are impossible.
pub fn start(
    hierarchy: &Hierarchy,
    likelihood: &mut impl Likelihood,
    rng: &mut impl Rng,
) -> Option<(Member, Vec<DVector<f64>>)> {
    let likely = || hierarchy.coordinates.iter().map(|it| it.likely);
    let ranges = Vec::from_iter(likely().map(|(mean, sd)| Range::new("", mean - REACH * sd, mean + REACH * sd)));
    let (length, mut objective, mut peaks) = (ranges.len(), Penalised { likelihood, ranges }, Vec::<Peak>::new());
    for tried in 0..STARTS {
        // Later starts go further, in case the likely values are impossible.
        let scatter = 0.04 * libm::log1p(2.0 * tried as f64);
        let from = standard_normal(length, rng).map(|it| (0.5 + scatter * it).clamp(0.0, 1.0));
        let peak = climb(&mut objective, from.as_slice(), 0.1, &peaks);
        peaks.extend(Some(peak).filter(|peak| peak.log_likelihood.is_finite()));
        if peaks.len() == CLIMBS {
            break;
        }
    }
    peaks.sort_by(|a, b| b.log_likelihood.total_cmp(&a.log_likelihood));
    let lowest = peaks.first()?.log_likelihood - length as f64;
    let points =
        Vec::from_iter(peaks.iter().filter(|it| it.log_likelihood > lowest).map(|it| objective.point(&it.positions)));

    // The curvature is the summed outer products of the terms' gradients, as in a climb.
    let (likelihood, spreads) = (objective.likelihood, DVector::from_iterator(length, likely().map(|it| it.1)));
    let mut terms = |point: DVector<f64>| {
        Standing::at(point, likelihood)
            .log_likelihood
            .is_finite()
            .then(|| DVector::from_column_slice(likelihood.terms()))
    };
    let here = terms(points[0].clone())?;
    let scores = DMatrix::from_columns(&Vec::from_iter((0..length).map(|axis| {
        let step = DVector::from_fn(length, |it, _| if it == axis { -1e-3 * spreads[axis] } else { 0.0 });
        (terms(&points[0] + &step).unwrap_or(here.clone()) - &here) / step[axis]
    })));
    let bell = Bell::through(&points[0], scores.row_sum_tr(), scores.tr_mul(&scores));
    let sketch = Form::new(length).of_bell(&bell, &points[0]);
    Some((Member::new(bell, sketch, hierarchy.varying()), points))
}
