//! A hierarchical model's marginal likelihood.
//!
//! The subjects are integrated out of a population's density by importance sampling (Tran et al., 2021), and that
//! estimate is bridged to a normal distribution. In a draw from the posterior, each subject's own point is one of its
//! particles. That makes it a draw of the estimate's random numbers too, so the bridge is exact for any number of them.

use arm_std::group::{Hierarchy, Population, standard_normal};
use arm_std::stream;
use libm::log;
use nalgebra::{DMatrix, DVector};
use rand::{Rng, RngExt};
use rayon::prelude::*;

use super::chains::Chains;
use super::draw::Standing;
use super::ellipse::Ellipse;
use super::member::{Member, Plan, Surroundings};
use super::plans::Plans;
use super::{Likelihood, unconstrained};
use crate::posterior::MarginalLikelihood;
use crate::uncertainty::LogSum;

/// The particles take about one likelihood for this many that the chains took.
const SHARE: usize = 8;
/// The fewest and most populations on each side of the bridge.
const POPULATIONS: [usize; 2] = [60, 400];
/// The share of particles that come from a bell widened so many times.
const WIDE: (f64, f64) = (0.15, 1.6);

pub fn marginal_likelihood(
    hierarchy: &Hierarchy,
    likelihoods: &mut [impl Likelihood],
    (chains, plans): (&Chains, &Plans),
    seed: u64,
) -> Option<MarginalLikelihood> {
    // The normal is fitted to other draws than those that it is judged on.
    let (fitted, judged) = chains.draws.split_at(chains.draws.len() / 2);
    let numbers = Vec::from_iter(fitted.iter().flatten().map(|it| unconstrained::numbers(hierarchy, &it.population)));
    let normal = Ellipse::fitted_to(&DMatrix::from_columns(&numbers), 2.0 * numbers[0].len() as f64)?;

    // The noise of a product grows with its subjects, and so must each one's particles.
    let budget = chains.steps * chains.draws.len() / SHARE;
    let count = (2 * budget / likelihoods.len()).clamp(POPULATIONS[0], POPULATIONS[1]);
    let (judged, mut rng) = (Vec::from_iter(judged.iter().flatten()), stream(seed, "bridge"));
    let judged = Vec::from_iter(judged.iter().step_by(judged.len().div_ceil(count)));
    let fresh = judged.iter().map(|_| normal.point(&standard_normal(normal.centre.len(), &mut rng)));
    let fresh = Vec::from_iter(fresh.map(|numbers| unconstrained::population(hierarchy, &numbers)));
    let populations = Vec::from_iter(judged.iter().map(|draw| &draw.population).chain(&fresh));
    let precisions = Vec::from_iter(populations.iter().map(|it| it.precision()));

    let each = (likelihoods, &chains.members, &plans.subjects).into_par_iter().enumerate();
    let subjects = each.with_max_len(1).map(|(subject, (likelihood, member, plan))| {
        let mut rng = stream(seed, &format!("particles {subject}"));
        let particles =
            if hierarchy.varying() == 0 { 1 } else { (budget * (1 + plan.count) / populations.len()).max(2) };
        Vec::from_iter(populations.iter().zip(&precisions).enumerate().map(|(place, (population, precision))| {
            let around = Surroundings { mean: hierarchy.mean(population, subject), precision };
            let own = judged.get(place).map(|draw| &draw.subjects[subject]);
            integral((member, plan), likelihood, &around, own, particles, &mut rng).unwrap_or(f64::NEG_INFINITY)
        }))
    });
    let subjects: Vec<_> = subjects.collect();
    let ratio = |(place, population): (usize, &&Population)| {
        let ln_volume = super::ellipse::ln_normal(
            &DVector::zeros(hierarchy.varying()),
            population.factor.diagonal().map(log).sum(),
        );
        let data: f64 = subjects.iter().map(|own| own[place] + ln_volume).sum();
        let prior = unconstrained::ln_prior(hierarchy, population, None).0;
        data + prior - normal.ln_density(&unconstrained::numbers(hierarchy, population))
    };
    let ratios = Vec::from_iter(populations.iter().enumerate().map(ratio));
    MarginalLikelihood::bridged(&ratios[..judged.len()], &ratios[judged.len()..])
}

/// The log of an estimate of a subject's likelihood, integrated over the population but for its normalising constant.
fn integral(
    (member, plan): (&Member, &Plan),
    likelihood: &mut impl Likelihood,
    around: &Surroundings<'_>,
    own: Option<&Standing>,
    particles: usize,
    rng: &mut impl Rng,
) -> Option<f64> {
    let (conditional, varying) = (member.bell.given(around.mean.clone(), around.precision)?, around.precision.nrows());
    let jumps = plan.mixture.as_ref().map(|mixture| (mixture, plan.jumpiness.clamp(0.1, 0.8)));
    let mut draw = || match jumps {
        Some((mixture, share)) if rng.random_bool(share) => {
            let mut point = around.mean.clone();
            point.rows_mut(0, varying).copy_from(&mixture.draw(rng));
            point
        }
        _ => conditional.point(standard_normal(varying, rng) * if rng.random_bool(WIDE.0) { WIDE.1 } else { 1.0 }),
    };
    let fresh = std::iter::repeat_with(|| Standing::at(draw(), likelihood));
    let mut sum = LogSum::EMPTY;
    for Standing { point, log_likelihood } in own.cloned().into_iter().chain(fresh).take(particles) {
        let (standard, rest, mut density) =
            (conditional.standardised(&point), 1.0 - jumps.map_or(0.0, |it| it.1), LogSum::EMPTY);
        density.add(log(rest * (1.0 - WIDE.0)) + conditional.ln_density(&standard, 1.0));
        density.add(log(rest * WIDE.0) + conditional.ln_density(&standard, WIDE.1));
        if let Some((mixture, share)) = jumps {
            density.add(log(share) + mixture.ln_density(&point.rows(0, varying).into()) + mixture.ln_constant());
        }
        sum.add(log_likelihood + around.at(&point).1 - density.ln());
    }
    Some(sum.ln() - log(particles as f64))
}
