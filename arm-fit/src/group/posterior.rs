//! One model's posterior for a whole group.

use arm_std::group::{Cell, GroupModel, Quantity};
use arm_std::stream;
use rayon::prelude::*;
use serde::{Deserialize, Serialize};

use super::checks::{GroupCheck, Measured, checks};
use super::subject::OnCoordinates;
use super::{Checkpoint, Draw, GroupDraws, run_group};
use crate::posterior::{Elpd, Marginal, MarginalLikelihood, Posterior, Sampling};
use crate::{Estimate, Fit, Result, Settings, Surface};

/// About how many draws are replicated for the checks.
const REPLICATES: usize = 80;
/// Beyond this, a Bayes factor would rest on a part of the posterior that has no draws.
pub const GREATEST_BAYES_FACTOR: f64 = 1000.0;
/// The least difference in log marginal likelihood that is strong evidence (Kass & Raftery, 1995).
const STRONG: f64 = 3.0;

/// One model's posterior for a group. It exists only if the chains converged.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct GroupPosterior {
    /// The model's name.
    pub model: String,
    /// The intercepts, coefficients, SDs and correlations, on the link scale.
    pub quantities: Vec<(Quantity, Marginal)>,
    /// The median subject's parameters in each cell, in natural units.
    pub cells: Vec<(Cell, Marginal)>,
    /// Each subject's posterior, in some of the same draws.
    pub subjects: Vec<Posterior>,
    /// The posterior predictive checks.
    pub checks: Vec<GroupCheck>,
    /// The marginal likelihood, unless it could not be estimated.
    pub evidence: Option<MarginalLikelihood>,
}

impl GroupPosterior {
    /// The draws of the quantity of this [name](Quantity::name), such as `learning_rate.group_old`.
    pub fn marginal(&self, name: &str) -> Option<&Marginal> {
        self.quantities.iter().map(|(_, marginal)| marginal).find(|marginal| marginal.name == name)
    }

    /// PSIS-LOO of single trials, summed over the subjects.
    pub fn loo(&self) -> Elpd {
        let each = || self.subjects.iter().map(|subject| subject.prediction.loo());
        Elpd {
            elpd: each().map(|it| it.elpd).sum(),
            standard_error: each().map(|it| it.standard_error.powi(2)).sum::<f64>().sqrt(),
            parameters: each().map(|it| it.parameters).sum(),
        }
    }

    /// Whether the evidence against it and for `best` is strong, even two Monte Carlo errors nearer to none.
    pub fn is_ruled_out_by(&self, best: &Self) -> bool {
        let both = self.evidence.zip(best.evidence);
        both.is_some_and(|(own, best)| best.log - own.log - 2.0 * libm::hypot(own.error, best.error) > STRONG)
    }
}

/// For a coefficient, Savage and Dickey's Bayes factor for its being other than 0, up to [`GREATEST_BAYES_FACTOR`].
pub fn bayes_factor((quantity, marginal): &(Quantity, Marginal)) -> Option<f64> {
    Some((quantity.prior_at_zero? / marginal.density(0.0).max(f64::MIN_POSITIVE)).min(GREATEST_BAYES_FACTOR))
}

/// Only the draws of `group`'s posterior, with each subject's likelihood.
pub(crate) fn draw_group<'a>(
    group: &'a GroupModel<'a>,
    settings: &Settings,
    sampling: &Sampling,
    checkpoint: &mut impl Checkpoint,
) -> Result<(GroupDraws, Vec<OnCoordinates<'a>>)> {
    let likelihoods = group.subjects.iter().map(|subject| OnCoordinates::new(group, subject, settings));
    let (mut likelihoods, names) =
        (likelihoods.collect::<Result<Vec<_>>>()?, Vec::from_iter(group.subjects.iter().map(|it| it.name())));
    Ok((run_group(&group.hierarchy, (&mut likelihoods, &names), sampling, settings, checkpoint)?, likelihoods))
}

/// Samples `group`'s posterior, and checks it in each cell of the columns `by`. `settings` must be those that gave the
/// group its constraints.
pub fn sample_group(
    group: &GroupModel<'_>,
    settings: &Settings,
    sampling: &Sampling,
    by: &[String],
    checkpoint: &mut impl Checkpoint,
) -> Result<GroupPosterior> {
    let (found, mut likelihoods) = draw_group(group, settings, sampling, checkpoint)?;
    let evidence = found.marginal_likelihood(&group.hierarchy, &mut likelihoods, settings.seed);

    // A subject mixes faster than its group, and every draw of it costs a likelihood.
    let stride = (found.draws().len() * found.draws()[0].len() / (3 * sampling.ess / 2)).max(1);
    let thinned = Vec::from_iter(found.draws().iter().map(|chain| Vec::from_iter(chain.iter().step_by(stride))));
    let subjects = likelihoods.par_iter_mut().enumerate().map(|(place, likelihood)| {
        let values = |draw: &&Draw| likelihood.values(&draw.subjects[place].point);
        let values = Vec::from_iter(thinned.iter().map(|chain| chain.iter().map(values).collect()));
        of_subject(group, &mut likelihood.surface, (&values, found.chains.steps), by, settings.seed)
    });
    let (subjects, measured): (Vec<_>, Vec<_>) = subjects.collect::<Result<Vec<_>>>()?.into_iter().unzip();

    let cells = group.cells.iter().map(|cell| {
        let values = |chain: &Vec<Draw>| chain.iter().map(|draw| cell.value(&draw.population)).collect();
        (
            cell.clone(),
            Marginal::within(&cell.parameter, (f64::MIN, f64::MAX), found.draws().iter().map(values).collect()),
        )
    });
    let (cells, checks) = (cells.collect(), checks(measured.into_iter().flatten().collect()));
    Ok(GroupPosterior { model: group.name(), quantities: found.quantities, cells, subjects, checks, evidence })
}

/// A subject's posterior and statistics, from the `values` of its parameters in each chain and draw.
fn of_subject(
    group: &GroupModel<'_>,
    surface: &mut Surface<'_>,
    (values, steps): (&[Vec<Vec<f64>>], usize),
    by: &[String],
    seed: u64,
) -> Result<(Posterior, Vec<Measured>)> {
    let (subject, mut marginals, mut estimates) = (surface.model().subject(), vec![], vec![]);
    for (place, range) in surface.ranges().iter().enumerate() {
        let chains = values.iter().map(|chain| chain.iter().map(|draw| draw[place]).collect()).collect();
        let limits = (range.domain.least.max(f64::MIN), range.domain.greatest.min(f64::MAX));
        let marginal = Marginal::within(range.name(), limits, chains);
        let ([value], name, free) = (marginal.quantiles([0.5]), range.name().into(), range.is_free());
        estimates.push(Estimate { name, value, free, limit: None, standard_error: None, column: range.column });
        marginals.extend(free.then_some(marginal));
    }
    let fit = Fit {
        subject: subject.name().into(),
        model: group.name(),
        trials: surface.scored().filter(|&scored| scored).count(),
        timed: surface.model().is_timed(),
        log_likelihood: surface.log_likelihood(&Vec::from_iter(estimates.iter().map(|it| it.value)))?,
        choice_log_likelihood: None,
        estimates,
        converged: true,
        rugged: false,
        same_as: None,
        base: None,
    };

    let (mut measured, mut rng) = (Measured::cells(subject, by), stream(seed, &format!("checks {}", subject.name())));
    let observed = Vec::from_iter(subject.records().iter().map(|record| surface.model().outcome(record)));
    measured.iter_mut().for_each(|cell| cell.add(subject, &observed));
    let mut turns = (0..(values.len() * values[0].len()).div_ceil(REPLICATES)).cycle();
    let posterior = Posterior::scored(fit, marginals, steps, surface, |surface| {
        if turns.next() == Some(0) {
            let outcomes = surface.replicate(&mut rng)?;
            measured.iter_mut().for_each(|cell| cell.add(subject, &outcomes));
        }
        Ok(())
    })?;
    Ok((posterior, measured))
}
