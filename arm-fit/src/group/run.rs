//! Running a hierarchy's chains until they converge.

use arm_std::group::{Hierarchy, Quantity};
use arm_std::text::listed;
use rayon::prelude::*;

use super::Likelihood;
use super::chains::Chains;
use super::draw::Draw;
use super::evidence::marginal_likelihood;
use super::plans::Plans;
use crate::posterior::{Marginal, MarginalLikelihood, Sampling};
use crate::{Error, Result, Settings};

/// The steps of the first round.
const FIRST_ROUND: usize = 24;
/// The chains learn from their past whenever their steps have grown so many times, and are judged in between.
const GROWTH: f64 = 1.5;
const JUDGEMENTS: usize = 4;

/// Chains that met the standards for every quantity of the group.
pub struct GroupDraws {
    /// Each quantity, with its draws.
    pub quantities: Vec<(Quantity, Marginal)>,
    pub(super) chains: Chains,
    plans: Plans,
}

impl GroupDraws {
    /// Each chain's draws of the population and of every subject.
    pub fn draws(&self) -> &[Vec<Draw>] {
        &self.chains.draws
    }

    /// The marginal likelihood, given the `hierarchy` and `likelihoods` that were sampled.
    pub fn marginal_likelihood(
        &self,
        hierarchy: &Hierarchy,
        likelihoods: &mut [impl Likelihood],
        seed: u64,
    ) -> Option<MarginalLikelihood> {
        marginal_likelihood(hierarchy, likelihoods, (&self.chains, &self.plans), seed)
    }
}

/// Where unfinished chains are kept, so that an interrupted run can go on. `()` keeps nothing.
pub trait Checkpoint {
    /// The chains that were last kept.
    fn recall(&mut self) -> Result<Option<Chains>> {
        Ok(None)
    }

    /// Keeps them, if it is time to. The `shortfall` says how far they are from converging.
    fn keep(&mut self, _chains: &Chains, _shortfall: &str) -> Result<()> {
        Ok(())
    }
}

impl Checkpoint for () {}

/// Samples the posterior of `hierarchy`, given a likelihood for each of its subjects, whose `names` are for messages.
/// Only the counts of `sampling` are used, and the seed and vector level of `settings`.
/// The subjects run in parallel, and the result depends only on the seed.
pub fn run_group(
    hierarchy: &Hierarchy,
    (likelihoods, names): (&mut [impl Likelihood], &[&str]),
    sampling: &Sampling,
    &Settings { seed, level, .. }: &Settings,
    checkpoint: &mut impl Checkpoint,
) -> Result<GroupDraws> {
    sampling.check_counts()?;
    arm_core::Error::require_length("the likelihoods", hierarchy.subjects(), likelihoods.len())?;
    let impossible = |subject: usize| {
        let name = names.get(subject).unwrap_or(&"");
        Error::Invalid(format!("a response of subject {name} is impossible at the values tried; allow for lapses"))
    };
    let mut chains = match checkpoint.recall()? {
        Some(chains) => chains,
        None => Chains::new(hierarchy, likelihoods, sampling.chains, seed).map_err(impossible)?,
    };
    let (quantities, mut slowest) = (hierarchy.quantities(), 0);
    loop {
        let (plans, round) =
            (chains.plan(hierarchy, level, seed), ((chains.steps as f64 * (GROWTH - 1.0)) as usize).max(FIRST_ROUND));
        for _ in 0..JUDGEMENTS {
            let steps = (round / JUDGEMENTS).min(sampling.max_steps - chains.steps);
            chains.advance(hierarchy, likelihoods, &plans, (steps, 12 * sampling.ess), seed);
            let exhausted = chains.steps >= sampling.max_steps;
            // While the quantity that was slowest falls short, the others need not be judged.
            if !exhausted && marginal(&quantities[slowest], &chains).shortfall(sampling.ess).is_some() {
                continue;
            }
            let marginals: Vec<_> = quantities.par_iter().map(|quantity| marginal(quantity, &chains)).collect();
            let mut short = Vec::from_iter(
                marginals.iter().enumerate().filter_map(|(at, it)| Some((at, it.shortfall(sampling.ess)?))),
            );
            short.sort_by(|a, b| marginals[b.0].diagnostics.r_hat.total_cmp(&marginals[a.0].diagnostics.r_hat));
            match short.first() {
                None => {
                    return Ok(GroupDraws {
                        quantities: quantities.into_iter().zip(marginals).collect(),
                        chains,
                        plans,
                    });
                }
                Some(_) if exhausted => {
                    return Err(Error::Unconverged {
                        steps: chains.steps,
                        shortfall: listed(short.iter().map(|it| &it.1)),
                    });
                }
                Some(&(place, _)) => slowest = place,
            }
        }
        checkpoint
            .keep(&chains, &marginal(&quantities[slowest], &chains).shortfall(sampling.ess).unwrap_or_default())?;
    }
}

fn marginal(quantity: &Quantity, chains: &Chains) -> Marginal {
    let values = |chain: &Vec<Draw>| chain.iter().map(|draw| quantity.measure.of(&draw.population)).collect();
    Marginal::within(quantity.name(), (f64::MIN, f64::MAX), chains.draws.iter().map(values).collect())
}
