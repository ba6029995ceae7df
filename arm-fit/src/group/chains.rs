//! The chains of a hierarchical model. They step together, so that each subject's likelihood is prepared only once.

use arm_std::group::{Hierarchy, Population};
use arm_std::{VectorLevel, stream};
use libm::{exp, log, pow};
use nalgebra::{DMatrix, DVector};
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::Likelihood;
use super::draw::{Draw, Standing};
use super::leap::MOST_STEPS;
use super::member::Member;
use super::plans::Plans;
use super::slide::Slide;
use super::start::start;
use super::step::Step;

/// The shares of trajectories that the sketches should accept, and of those that the true likelihoods should.
const ACCEPTED: [f64; 2] = [0.8, 0.4];
/// The longest trajectory, in SDs of the posterior.
const LONGEST: f64 = 2.5;
/// Once the sketches have had so many steps to settle, slides are tried wherever leaps are shorter than this.
const SLIDING: (usize, f64) = (200, 0.3);
/// One draw in this many is dropped as warm-up.
const WARM_UP: usize = 5;

/// All that is needed to go on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chains {
    /// Each chain's draws since warm-up. The last is where it is.
    pub(super) draws: Vec<Vec<Draw>>,
    /// The steps that each has taken, and those from one draw to the next.
    pub(super) steps: usize,
    thinning: usize,
    pub(super) members: Vec<Member>,
    slides: Vec<Slide>,
    /// The logarithms of a trajectory's step and of its length.
    tuning: [f64; 2],
}

impl Chains {
    /// So many chains, with each subject on its own peaks; or else the place of a subject that has none.
    pub(super) fn new(
        hierarchy: &Hierarchy,
        likelihoods: &mut [impl Likelihood],
        count: usize,
        seed: u64,
    ) -> Result<Self, usize> {
        let starts = likelihoods.par_iter_mut().enumerate().map(|(subject, likelihood)| {
            start(hierarchy, likelihood, &mut stream(seed, &format!("start {subject}"))).ok_or(subject)
        });
        let (members, peaks): (Vec<_>, Vec<_>) = starts.collect::<Vec<_>>().into_iter().collect::<Result<_, _>>()?;
        let draw = |chain: usize| {
            let points =
                DMatrix::from_columns(&Vec::from_iter(peaks.iter().map(|it: &Vec<_>| it[chain % it.len()].clone())));
            let (means, varying) = (points.column_mean(), hierarchy.varying());
            let coefficients =
                hierarchy.coefficients.iter().map(|it| if it.is_mean() { means[it.coordinate] } else { 0.0 });
            let population = Population {
                coefficients: Vec::from_iter(coefficients).into(),
                factor: DMatrix::from_diagonal(&DVector::from_fn(varying, |it, _| {
                    hierarchy.coordinates[it].likely.1 / 2.0
                })),
            };
            let subjects = likelihoods.iter_mut().enumerate().map(|(subject, likelihood)| {
                let mut point = hierarchy.mean(&population, subject);
                point.rows_mut(0, varying).copy_from(&points.view((0, subject), (varying, 1)));
                Some(Standing::at(point, likelihood)).filter(|it| it.log_likelihood.is_finite()).ok_or(subject)
            });
            Ok(vec![Draw { subjects: subjects.collect::<Result<_, _>>()?, population }])
        };
        let draws = (0..count).map(draw).collect::<Result<_, usize>>()?;
        Ok(Self { draws, steps: 0, thinning: 1, members, slides: Slide::all(hierarchy), tuning: [log(0.2), log(0.2)] })
    }

    /// The steps that each chain has taken.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// Learns from the draws so far how to move.
    pub(super) fn plan(&mut self, hierarchy: &Hierarchy, level: VectorLevel, seed: u64) -> Plans {
        let past = if self.steps == 0 { &[][..] } else { &self.draws };
        Plans::new(hierarchy, &mut self.members, past, level, |it| stream(seed, &format!("plan {} {it}", self.steps)))
    }

    /// Takes about so many more steps, and keeps at most so many draws in all.
    pub(super) fn advance(
        &mut self,
        hierarchy: &Hierarchy,
        likelihoods: &mut [impl Likelihood],
        plans: &Plans,
        (steps, most): (usize, usize),
        seed: u64,
    ) {
        let streams =
            |of: &str, count| Vec::from_iter((0..count).map(|it| stream(seed, &format!("{of} {} {it}", self.steps))));
        let mut step = Step {
            here: self.draws.iter().filter_map(|chain| chain.last().cloned()).collect(),
            streams: [streams("chain", self.draws.len()), streams("subject", likelihoods.len())],
            hierarchy,
            likelihoods,
            plans,
        };
        for _ in 0..steps.div_ceil(self.thinning) {
            for _ in 0..self.thinning {
                self.steps += 1;
                let rate = pow(self.steps as f64 + 10.0, -0.7);
                let chances = step.leap(&mut self.members, self.tuning.map(exp), rate);
                // The tuning dies away, so the chains have the posterior as their limit (Andrieu & Thoms, 2008).
                for ((tuning, chance), wanted) in self.tuning.iter_mut().zip(chances).zip(ACCEPTED) {
                    let change = chance.map_or(0.0, |chance| 4.0 * (chance - wanted) * rate);
                    *tuning = (*tuning + change).clamp(-14.0, log(LONGEST));
                }
                let leap = exp(self.tuning[1]).min(MOST_STEPS * exp(self.tuning[0]));
                if self.steps > SLIDING.0 && leap < SLIDING.1 {
                    step.slide(&mut self.slides);
                }
                step.move_each(&mut self.members, leap);
            }
            self.draws.iter_mut().zip(&step.here).for_each(|(chain, here)| chain.push(here.clone()));
        }
        let kept = (self.steps - self.steps / WARM_UP) / self.thinning;
        self.draws.iter_mut().for_each(|chain| _ = chain.drain(..chain.len().saturating_sub(kept)));
        if self.draws.len() * self.draws[0].len() > most {
            self.draws.iter_mut().for_each(crate::posterior::halve);
            self.thinning *= 2;
        }
    }
}
