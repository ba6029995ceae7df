//! The chains of a hierarchical model. They step together, so that each subject's likelihood is prepared only once.

use arm_std::group::{Hierarchy, Population};
use arm_std::{Generator, VectorLevel, stream};
use libm::{exp, log, pow};
use nalgebra::{DMatrix, DVector};
use rand::RngExt;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::ellipse::Ellipse;
use super::landscape::Sketches;
use super::leap::{Leap, MOST_STEPS, Trajectories};
use super::member::{Member, Plan, Standing, Surroundings};
use super::sketch::Form;
use super::start::start;
use super::{Likelihood, gibbs, unconstrained};

/// The shares of trajectories that the bells should accept, and of those that the true likelihoods should.
const ACCEPTED: [f64; 2] = [0.8, 0.4];
/// The longest trajectory, in SDs of the posterior.
const LONGEST: f64 = 2.5;
/// One draw in this many is dropped as warm-up.
const WARM_UP: usize = 5;

/// Where one chain is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draw {
    /// The population.
    pub population: Population,
    /// Each subject.
    pub subjects: Vec<Standing>,
}

/// All that is needed to go on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chains {
    /// Each chain's draws since warm-up. The last is where it is.
    pub(super) draws: Vec<Vec<Draw>>,
    /// The steps that each has taken, and those from one draw to the next.
    pub(super) steps: usize,
    thinning: usize,
    pub(super) members: Vec<Member>,
    /// The logarithms of a trajectory's step, and of how loose the subjects' tethers are.
    tuning: [f64; 2],
}

/// How the chains move until they next learn from their past.
pub struct Plans {
    pub subjects: Vec<Plan>,
    sketches: Sketches,
    metric: DMatrix<f64>,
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
            let coefficients = hierarchy.coefficients.iter().map(|it| it.centre.map_or(means[it.coordinate], |_| 0.0));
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
        Ok(Self { draws, steps: 0, thinning: 1, members, tuning: [log(0.2), log(0.2)] })
    }

    /// The steps that each chain has taken.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// At most so many of the draws, evenly spaced.
    fn some(&self, most: usize) -> Vec<&Draw> {
        let stride = (self.draws.len() * self.draws[0].len()).div_ceil(most);
        self.draws.iter().flat_map(|chain| chain.iter().rev().step_by(stride)).collect()
    }

    /// Refits the bells, the mixtures and the metric to the draws so far.
    pub(super) fn plan(&mut self, hierarchy: &Hierarchy, level: VectorLevel, seed: u64) -> Plans {
        let (mut members, form) = (std::mem::take(&mut self.members), Form::new(hierarchy.coordinates.len()));
        let past = if self.steps == 0 { vec![] } else { self.some(form.points()) };
        let subjects = members.par_iter_mut().enumerate().map(|(subject, member)| {
            let own = Vec::from_iter(past.iter().map(|draw| &draw.subjects[subject]));
            member.plan(&own, &form, level, &mut stream(seed, &format!("plan {} {subject}", self.steps)))
        });
        let subjects = subjects.collect();
        self.members = members;

        let numbers =
            Vec::from_iter(self.some(2000).iter().map(|it| unconstrained::numbers(hierarchy, &it.population)));
        let ellipse = Ellipse::fitted_to(&DMatrix::from_columns(&numbers), 5.0 * numbers[0].len() as f64);
        let metric = ellipse.filter(|_| self.steps > 0).map(|it| it.factor).unwrap_or_else(|| {
            let scale = |place| {
                hierarchy
                    .coefficients
                    .get(place)
                    .map_or(1.0, |it: &arm_std::group::Coefficient| it.prior.1.min(1.0) / 4.0)
            };
            DMatrix::from_diagonal(&DVector::from_fn(numbers[0].len(), |it, _| scale(it)))
                / (hierarchy.subjects() as f64).sqrt()
        });
        let sketches = Sketches::new(form, &self.members, level);
        Plans { subjects, sketches, metric }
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
                let chances = step.move_all(&mut self.members, self.tuning.map(exp), rate);
                // The tuning dies away, so the chains have the posterior as their limit (Andrieu & Thoms, 2008).
                for ((tuning, chance), wanted) in self.tuning.iter_mut().zip(chances).zip(ACCEPTED) {
                    let change = chance.map_or(0.0, |chance| 4.0 * (chance - wanted) * rate);
                    *tuning = (*tuning + change).clamp(-14.0, log(LONGEST));
                }
                step.move_each(&mut self.members, exp(self.tuning[1]).min(MOST_STEPS * exp(self.tuning[0])));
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

/// The chains within a round.
struct Step<'a, L> {
    hierarchy: &'a Hierarchy,
    likelihoods: &'a mut [L],
    plans: &'a Plans,
    here: Vec<Draw>,
    /// One for each chain, and one for each subject.
    streams: [Vec<Generator>; 2],
}

impl<L: Likelihood> Step<'_, L> {
    /// Redraws each chain's population, and then tries a leap. Returns the mean chances that the bells and then the
    /// true likelihoods accepted one.
    fn move_all(&mut self, members: &mut [Member], [step, length]: [f64; 2], rate: f64) -> [Option<f64>; 2] {
        let (hierarchy, Plans { sketches, metric, .. }) = (self.hierarchy, self.plans);
        let trajectories = Trajectories { hierarchy, members, sketches, metric, step, length };
        let leaps = self.here.par_iter_mut().zip(&mut self.streams[0]).map(|(here, rng)| {
            gibbs::redraw(
                hierarchy,
                &mut here.population,
                &Vec::from_iter(here.subjects.iter().map(|it| &it.point)),
                rng,
            );
            trajectories.leap(here, rng)
        });
        let (smooth, leaps): (Vec<f64>, Vec<Option<Leap>>) = leaps.unzip();
        let reached = self.likelihoods.par_iter_mut().enumerate().map(|(subject, likelihood)| {
            Vec::from_iter(
                leaps.iter().map(|leap| leap.as_ref().map_or(0.0, |it| likelihood.at(&it.subjects[subject].0))),
            )
        });
        let (reached, mut exact): (Vec<_>, _) = (reached.collect(), vec![]);
        let count = members.len();
        for (chain, leap) in leaps.into_iter().enumerate() {
            let Some(Leap { population, subjects }) = leap else { continue };
            let (mut gain, mut there) = (0.0, Draw { population, subjects: vec![] });
            for (subject, (point, expected)) in subjects.into_iter().enumerate() {
                let log_likelihood = reached[subject][chain];
                let miss = log_likelihood - self.here[chain].subjects[subject].log_likelihood - expected;
                members[subject].tune_pace(miss, count, rate);
                gain += miss;
                there.subjects.push(Standing { point, log_likelihood });
            }
            exact.push(if gain.is_finite() { exp(gain.min(0.0)) } else { 0.0 });
            if exact.last() > Some(&self.streams[0][chain].random()) {
                self.here[chain] = there;
            } else {
                members.iter_mut().zip(there.subjects).for_each(|(member, standing)| member.note_refusal(standing));
            }
        }
        [smooth, exact].map(arm_std::statistics::mean)
    }

    /// Moves each subject within each chain's population.
    fn move_each(&mut self, members: &mut [Member], leap: f64) {
        let (mut populations, mut subjects) = (vec![], Vec::from_iter(members.iter().map(|_| vec![])));
        for Draw { population, subjects: standings } in &mut self.here {
            populations.push((&*population, population.precision()));
            subjects.iter_mut().zip(standings).for_each(|(own, standing)| own.push(standing));
        }
        let each =
            (members, &mut *self.likelihoods, subjects, &self.plans.subjects, &mut self.streams[1]).into_par_iter();
        each.enumerate().with_max_len(1).for_each(|(subject, (member, likelihood, standings, plan, rng))| {
            for (here, (population, precision)) in standings.into_iter().zip(&populations) {
                let around = Surroundings { mean: self.hierarchy.mean(population, subject), precision };
                member.advance(here, (plan, leap), &around, likelihood, rng);
            }
        });
    }
}
