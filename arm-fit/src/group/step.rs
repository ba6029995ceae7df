//! One step of all the chains.

use arm_std::Generator;
use arm_std::group::Hierarchy;
use arm_std::statistics::mean;
use libm::exp;
use rand::RngExt;
use rayon::prelude::*;

use super::draw::{Draw, Standing};
use super::leap::{Leap, Trajectories};
use super::member::{Member, Surroundings};
use super::plans::Plans;
use super::slide::Slide;
use super::{Likelihood, gibbs};

/// The chains within a round.
pub struct Step<'a, L> {
    pub hierarchy: &'a Hierarchy,
    pub likelihoods: &'a mut [L],
    pub plans: &'a Plans,
    pub here: Vec<Draw>,
    /// One for each chain, and one for each subject.
    pub streams: [Vec<Generator>; 2],
}

/// What came of a [`Leap`].
struct Verdict {
    /// Its chance of being accepted.
    chance: f64,
    /// What each subject's log-likelihood gained beyond what was expected.
    misses: Vec<f64>,
    /// Where it would have led, if it was refused.
    refused: Vec<Standing>,
}

impl<L: Likelihood> Step<'_, L> {
    /// Redraws each chain's population, and then tries a leap. Returns the mean chances that the sketches and then the
    /// true likelihoods accepted one. The subjects' paces are tuned at this `rate`.
    pub fn leap(&mut self, members: &mut [Member], [step, length]: [f64; 2], rate: f64) -> [Option<f64>; 2] {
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
        let (sketched, leaps): (Vec<f64>, _) = leaps.unzip();
        let (verdicts, count) = (self.judge(leaps), members.len());
        let exact = mean(verdicts.iter().map(|it| it.chance));
        for Verdict { misses, refused, .. } in verdicts {
            members.iter_mut().zip(misses).for_each(|(member, miss)| member.tune_pace(miss, count, rate));
            members.iter_mut().zip(refused).for_each(|(member, standing)| member.note_refusal(standing));
        }
        [mean(sketched), exact]
    }

    /// Tries one of the `slides` in every chain.
    pub fn slide(&mut self, slides: &mut [Slide]) {
        let slide = Slide::choose(slides, &mut self.streams[0][0]);
        let each = self.here.iter().zip(&mut self.streams[0]);
        let leaps =
            each.map(|(here, rng)| Some(slide.propose(self.hierarchy, &self.plans.metric, here, rng))).collect();
        slide.tune(mean(self.judge(leaps).iter().map(|it| it.chance)).unwrap_or_default());
    }

    /// Accepts or refuses each chain's leap, if it has one.
    fn judge(&mut self, leaps: Vec<Option<Leap>>) -> Vec<Verdict> {
        let reached = self.likelihoods.par_iter_mut().enumerate().map(|(subject, likelihood)| {
            Vec::from_iter(
                leaps.iter().map(|leap| leap.as_ref().map_or(0.0, |it| likelihood.at(&it.subjects[subject].0))),
            )
        });
        let (reached, mut verdicts): (Vec<_>, _) = (reached.collect(), vec![]);
        for (chain, leap) in leaps.into_iter().enumerate() {
            let Some(Leap { population, subjects, gain }) = leap else { continue };
            let each = subjects.into_iter().zip(&reached).zip(&self.here[chain].subjects).map(
                |(((point, expected), reached), here)| {
                    (
                        Standing { point, log_likelihood: reached[chain] },
                        reached[chain] - here.log_likelihood - expected,
                    )
                },
            );
            let (mut refused, misses): (Vec<_>, Vec<f64>) = each.unzip();
            let gain = gain + misses.iter().sum::<f64>();
            let chance = if gain.is_finite() { exp(gain.min(0.0)) } else { 0.0 };
            if self.streams[0][chain].random::<f64>() < chance {
                self.here[chain] = Draw { population, subjects: std::mem::take(&mut refused) };
            }
            verdicts.push(Verdict { chance, misses, refused });
        }
        verdicts
    }

    /// Moves each subject within each chain's population.
    pub fn move_each(&mut self, members: &mut [Member], leap: f64) {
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
