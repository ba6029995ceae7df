//! One subject in the chains, and its moves while the population stands still.

use arm_std::VectorLevel;
use arm_std::group::standard_normal;
use libm::exp;
use nalgebra::{DMatrix, DVector};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use rand_distr::StandardNormal;
use serde::{Deserialize, Serialize};

use super::Likelihood;
use super::bell::{Bell, Conditional};
use super::draw::Standing;
use super::ellipse::Ellipse;
use super::sketch::{Form, Sketch};
use crate::uncertainty::Mixture;

/// A subject moves until it has gone about this far in every coordinate, as a squared distance in its own SDs.
const WANTED: f64 = 0.4;
const MOST_MOVES: f64 = 12.0;
/// The least share of those moves that it makes, however far it leaps.
const FEWEST: f64 = 0.25;
/// The variance that all the sketches together may get wrong on a leap, and the least pace.
const MISSES: f64 = 3.0;
const SLOWEST: f64 = 0.05;
const MOST_REFUSALS: usize = 1000;

#[derive(Clone, Copy)]
enum Move {
    /// A draw from its distribution under the bell, which keeps this share of where it was (Cotter et al., 2013).
    Bell(f64),
    /// A random step of this size, in the same distribution's units.
    Step(f64),
    /// A draw from a mixture that is fitted to its past, which can cross between peaks.
    Jump,
    /// One coordinate drawn from the population, which can cross a plateau.
    Redraw,
}

/// The first two are those that owe nothing to where the subject is.
const MOVES: [Move; 7] =
    [Move::Bell(0.0), Move::Jump, Move::Bell(0.8), Move::Step(2.0), Move::Step(0.6), Move::Step(0.15), Move::Redraw];

/// What has been learned of how to move a subject.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub bell: Bell,
    pub sketch: Sketch,
    /// How fast it moves along a trajectory, up to 1. One whose sketch is poor is slow, so as not to spoil every leap.
    pub pace: f64,
    /// Where leaps that were refused would have taken it, since its sketch was last fitted.
    refused: Vec<Standing>,
    /// For each kind of move, how often it was tried, and the summed squares of its changes to each coordinate.
    tries: [f64; MOVES.len()],
    #[serde(with = "arm_std::matrix")]
    travelled: DMatrix<f64>,
}

/// How a subject moves for one round.
pub struct Plan {
    pub(super) mixture: Option<Mixture>,
    moves: Vec<(usize, f64)>,
    /// How many moves it makes at each step of a chain.
    pub count: usize,
    /// How much better jumps do than draws under the bell, from 0 to 1.
    pub jumpiness: f64,
}

/// The population that a subject moves in.
pub struct Surroundings<'a> {
    pub mean: DVector<f64>,
    pub precision: &'a DMatrix<f64>,
}

impl Surroundings<'_> {
    /// How hard it pulls `point` back in each coordinate that varies, and the log density there but for a constant.
    pub fn at(&self, point: &DVector<f64>) -> (DVector<f64>, f64) {
        let offset = point.rows(0, self.precision.nrows()) - self.mean.rows(0, self.precision.nrows());
        let pull = self.precision * &offset;
        let ln_density = -0.5 * pull.dot(&offset);
        (pull, ln_density)
    }
}

impl Member {
    pub fn new(bell: Bell, sketch: Sketch, varying: usize) -> Self {
        Self {
            bell,
            sketch,
            pace: 1.0,
            refused: vec![],
            tries: [0.0; MOVES.len()],
            travelled: DMatrix::zeros(varying, MOVES.len()),
        }
    }

    /// Learns from the `past`, and chooses the moves by how far each has carried the coordinates that are slowest.
    pub fn plan(&mut self, past: &[&Standing], form: &Form, level: VectorLevel, rng: &mut impl Rng) -> Plan {
        let mut plan =
            Plan { mixture: None, moves: (0..MOVES.len()).map(|it| (it, 1.0)).collect(), count: 4, jumpiness: 0.5 };
        if past.is_empty() {
            return plan;
        }
        self.refit(past, form, level);
        let points = DMatrix::from_fn(self.travelled.nrows(), past.len(), |row, column| past[column].point[row]);
        let variances = points.column_variance().add_scalar(f64::MIN_POSITIVE);
        let gains = self.travelled.map_with_location(|row, it, sum| sum / (self.tries[it] + 1.0) / variances[row]);
        let mut shares = DVector::repeat(MOVES.len(), 1.0 / MOVES.len() as f64);
        // These are the EM steps toward the shares with the greatest product of the coordinates' gains.
        for _ in 0..8 {
            let worth = gains.tr_mul(&(&gains * &shares).map(|gain| 1.0 / gain.max(1e-9))).add_scalar(1e-9);
            shares = shares.component_mul(&worth) / shares.dot(&worth);
        }
        shares = shares.add_scalar(0.02) / (1.0 + 0.02 * MOVES.len() as f64);
        let slowest = (&gains * &shares).iter().copied().fold(f64::MAX, f64::min);
        plan.count = (WANTED / slowest).clamp(1.0, MOST_MOVES).round() as usize;
        plan.moves = shares.iter().copied().enumerate().collect();
        plan.jumpiness = shares[1] / (shares[0] + shares[1]);
        plan.mixture = Mixture::fitted_to(&points, plan.count.min(past.len() / 100).min(4), rng);
        self.tries.iter_mut().for_each(|tries| *tries *= 0.3);
        self.travelled *= 0.3;
        plan
    }

    /// Slows it if what its sketch got wrong on a leap, the `miss`, is more than its share among so many `subjects`.
    pub fn tune_pace(&mut self, miss: f64, subjects: usize, rate: f64) {
        let excess = (miss * miss / (MISSES / subjects as f64).min(0.5) - 1.0).min(20.0);
        self.pace = (self.pace * exp(-0.3 * rate * excess)).clamp(SLOWEST, 1.0);
    }

    /// Keeps where a leap that was refused would have taken it.
    pub fn note_refusal(&mut self, standing: Standing) {
        self.refused.extend(Some(standing).filter(|it| it.log_likelihood.is_finite()));
        if self.refused.len() > MOST_REFUSALS {
            crate::posterior::halve(&mut self.refused);
        }
    }

    /// Fits the bell to the `past`, and the sketch to that and to where it has misled.
    fn refit(&mut self, past: &[&Standing], form: &Form, level: VectorLevel) -> Option<()> {
        let refused = std::mem::take(&mut self.refused);
        let all = Vec::from_iter(past.iter().copied().chain(refused.iter().rev().take(past.len() / 2)));
        let points = DMatrix::from_fn(self.bell.slope.len(), all.len(), |row, column| all[column].point[row]);
        // How far below all else a point is does not matter, and would spoil the fit.
        let floor = past.iter().map(|it| it.log_likelihood).fold(f64::MAX, f64::min) - 10.0;
        let values = DVector::from_fn(all.len(), |it, _| all[it].log_likelihood.max(floor));
        let visited = points.columns(0, past.len()).into_owned();
        let ellipse = Ellipse::fitted_to(&visited, 1.0)?;
        self.bell = self.bell.refitted(&visited, &ellipse, &values.rows(0, past.len()).into(), level)?;
        let sketch = form.refitted(&self.sketch, &points, &values, level);
        self.sketch = sketch.unwrap_or_else(|| form.of_bell(&self.bell, &ellipse.centre));
        Some(())
    }

    /// Makes one step's moves, each by Metropolis and Hastings's rule. `leap` is the length of the trajectories.
    pub fn advance(
        &mut self,
        here: &mut Standing,
        (plan, leap): (&Plan, f64),
        around: &Surroundings<'_>,
        likelihood: &mut impl Likelihood,
        rng: &mut impl Rng,
    ) -> Option<()> {
        let varying = Some(around.precision.nrows()).filter(|&varying| varying > 0)?;
        let conditional = self.bell.given(around.mean.clone(), around.precision)?;
        // A subject that leaps far needs few moves of its own.
        let needed = (1.0 - (leap * self.pace).powi(2)).max(FEWEST);
        for _ in 0..(plan.count as f64 * needed + rng.random::<f64>()) as usize {
            let (kind, _) = *plan.moves.choose_weighted(rng, |it| it.1).ok()?;
            let Some((point, correction)) = MOVES[kind].propose(&here.point, &conditional, plan, around, rng) else {
                continue;
            };
            let there = Standing::at(point, likelihood);
            let gain =
                there.log_likelihood - here.log_likelihood + around.at(&there.point).1 - around.at(&here.point).1;
            let chance = if there.log_likelihood.is_finite() { exp((gain + correction).min(0.0)) } else { 0.0 };
            self.tries[kind] += 1.0;
            (0..varying)
                .for_each(|it| self.travelled[(it, kind)] += chance * (there.point[it] - here.point[it]).powi(2));
            if rng.random::<f64>() < chance {
                *here = there;
            }
        }
        Some(())
    }
}

impl Move {
    /// A point to try, and the log of the chance of the reverse move over that of this one.
    fn propose(
        self,
        here: &DVector<f64>,
        conditional: &Conditional,
        plan: &Plan,
        around: &Surroundings<'_>,
        rng: &mut impl Rng,
    ) -> Option<(DVector<f64>, f64)> {
        let (from, mut there) = (conditional.standardised(here), here.clone());
        Some(match self {
            Self::Bell(kept) => {
                let to = &from * kept + standard_normal(from.len(), rng) * (1.0 - kept * kept).sqrt();
                let correction = 0.5 * (to.norm_squared() - from.norm_squared());
                (conditional.point(to), correction)
            }
            Self::Step(size) => {
                (conditional.point(standard_normal(from.len(), rng) * (size / (from.len() as f64).sqrt()) + from), 0.0)
            }
            Self::Jump => {
                let mixture = plan.mixture.as_ref()?;
                let to = mixture.draw(rng);
                there.rows_mut(0, to.len()).copy_from(&to);
                (there, mixture.ln_density(&here.rows(0, to.len()).into()) - mixture.ln_density(&to))
            }
            Self::Redraw => {
                let (axis, (pull, before)) = (rng.random_range(0..from.len()), around.at(here));
                let precision = around.precision[(axis, axis)];
                there[axis] += rng.sample::<f64, _>(StandardNormal) / precision.sqrt() - pull[axis] / precision;
                let correction = before - around.at(&there).1;
                (there, correction)
            }
        })
    }
}
