//! The tables of `arm sample`.

use arm_std::Subject;
use arm_std::results::{Table, TableBuilder};

use crate::posterior::{CrossValidation, Elpd, Marginal, Posterior};
use crate::{Model, Settings, Surface};

/// A posterior, a chain and a draw.
type Draw<'a> = (&'a Posterior, usize, usize);

fn each_draw(posterior: &Posterior) -> impl Iterator<Item = Draw<'_>> {
    (0..posterior.chains()).flat_map(move |chain| (0..posterior.draws()).map(move |draw| (posterior, chain, draw)))
}

fn add_draw<'a, R: 'a>(table: &mut TableBuilder<'a, R>, of: fn(&R) -> Draw<'a>) {
    table
        .column("subject", move |row| &of(row).0.fit.subject)
        .column("chain", move |row| of(row).1 + 1)
        .column("draw", move |row| of(row).2 + 1);
}

fn add_names<'a, R: 'a>(table: &mut TableBuilder<'a, R>, of: fn(&R) -> &'a Posterior) {
    table.column("subject", move |row| &of(row).fit.subject).column("variant", move |row| &of(row).fit.model);
}

/// `draws`: a row for each draw, and a column for each free parameter.
pub fn draws(posteriors: Vec<&Posterior>) -> Table<'_> {
    let mut table = Table::of("draws", posteriors.clone().into_iter().flat_map(each_draw));
    add_draw(&mut table, |&draw| draw);
    for name in Posterior::parameter_names(posteriors.iter().copied()) {
        table.column(name, move |&(posterior, chain, draw)| Some(posterior.marginal(name)?.chains[chain][draw]));
    }
    table.column("log_likelihood", |&(posterior, chain, draw)| posterior.log_likelihoods[chain][draw]);
    if posteriors.iter().any(|it| it.fit.model != posteriors[0].fit.model) {
        table.column("variant", |row| &row.0.fit.model);
    }
    table.into()
}

/// `pointwise`: a row for each draw, and a column for each trial. Each row is worked out as it is read, so `subjects`,
/// `model` and `settings` must be those that were sampled.
pub fn pointwise<'a>(
    posteriors: &'a [Posterior],
    subjects: &'a [Subject],
    model: &'a dyn Model,
    settings: &'a Settings,
) -> Table<'a> {
    let rows = posteriors.iter().zip(subjects).flat_map(move |(posterior, subject)| {
        let mut prepared = None;
        each_draw(posterior).map(move |draw| {
            let surface = match &mut prepared {
                Some(surface) => surface,
                None => prepared.insert(Surface::new(model, subject, settings)?),
            };
            surface.log_likelihood(&posterior.values(draw.1, draw.2))?;
            Ok((
                draw,
                Vec::from_iter(surface.scored().zip(surface.pointwise()).map(|(scored, &it)| scored.then_some(it))),
            ))
        })
    });
    let mut table = Table::of_fallible("pointwise", rows);
    add_draw(&mut table, |row| row.0);
    for trial in 0..subjects.iter().map(Subject::len).max().unwrap_or(0) {
        table.column(format!("trial_{}", trial + 1), move |(_, terms)| *terms.get(trial)?);
    }
    table.into()
}

/// `posterior`: a row for each subject and free parameter.
pub fn posterior(posteriors: Vec<&Posterior>) -> Table<'_> {
    let rows = posteriors.into_iter().flat_map(|posterior| {
        posterior.marginals.iter().enumerate().map(move |(place, it)| (posterior, it, posterior.priors.get(place)))
    });
    let mut table = Table::of("posterior", rows);
    add_names(&mut table, |row| row.0);
    table
        .column("parameter", |(_, marginal, _)| &marginal.name)
        .column("prior", |(.., prior)| prior.map_or("group".into(), ToString::to_string))
        .column("low", |(_, marginal, prior)| prior.and(Some(marginal.limits.0)))
        .column("high", |(_, marginal, prior)| prior.and(Some(marginal.limits.1)));
    add_summary(&mut table, |row| row.1);
    add_diagnostics(&mut table, |row| row.1);
    table.into()
}

/// The name and share of each quantile that is given.
pub(super) const QUANTILES: [(&str, f64); 5] =
    [("q2.5", 0.025), ("q5", 0.05), ("median", 0.5), ("q95", 0.95), ("q97.5", 0.975)];

pub(super) fn add_summary<'a, R: 'a>(table: &mut TableBuilder<'a, R>, of: fn(&R) -> &'a Marginal) {
    table.column("mean", move |row| of(row).mean()).column("sd", move |row| of(row).sd());
    for (name, share) in QUANTILES {
        table.column(name, move |row| of(row).quantiles([share])[0]);
    }
}

pub(super) fn add_diagnostics<'a, R: 'a>(table: &mut TableBuilder<'a, R>, of: fn(&R) -> &'a Marginal) {
    table
        .column("r_hat", move |row| of(row).diagnostics.r_hat)
        .column("ess_bulk", move |row| of(row).diagnostics.ess_bulk)
        .column("ess_tail", move |row| of(row).diagnostics.ess_tail);
}

/// `criteria`: each subject's WAIC, PSIS-LOO and marginal likelihood.
pub fn criteria(posteriors: Vec<&Posterior>) -> Table<'_> {
    let mut table = Table::of("criteria", posteriors);
    add_names(&mut table, |&posterior| posterior);
    table
        .column("trials", |posterior| posterior.fit.trials)
        .column("chains", |posterior| posterior.chains())
        .column("draws", |posterior| posterior.draws())
        .column("steps", |posterior| posterior.steps)
        .column("doubtful_trials", |posterior| posterior.prediction.doubtful());
    for (name, of) in [("loo", CrossValidation::loo as fn(&CrossValidation) -> Elpd), ("waic", CrossValidation::waic)] {
        table
            .column(format!("elpd_{name}"), move |posterior| of(&posterior.prediction).elpd)
            .column(format!("se_{name}"), move |posterior| of(&posterior.prediction).standard_error)
            .column(format!("p_{name}"), move |posterior| of(&posterior.prediction).parameters);
    }
    table
        .column("log_marginal_likelihood", |posterior| Some(posterior.evidence?.log))
        .column("mc_error", |posterior| Some(posterior.evidence?.error));
    table.into()
}

/// `loo`: each scored trial's share of PSIS-LOO and WAIC, from which two models can be compared.
pub fn loo(posteriors: Vec<&Posterior>) -> Table<'_> {
    let mut table =
        Table::of("loo", posteriors.into_iter().flat_map(|it| it.prediction.trials.iter().map(move |each| (it, each))));
    add_names(&mut table, |row| row.0);
    table
        .column("trial", |(_, each)| each.trial + 1)
        .column("elpd_loo", |(_, each)| each.loo)
        .column("pareto_k", |(_, each)| each.pareto_k)
        .column("elpd_waic", |(_, each)| each.waic);
    table.into()
}
