//! The tables of `arm sample`.

use arm_std::Subject;
use arm_std::results::{Table, TableBuilder};

use crate::posterior::{CrossValidation, Elpd, Posterior};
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
pub fn draws(posteriors: &[Posterior]) -> Table<'_> {
    let mut table = Table::of("draws", posteriors.iter().flat_map(each_draw));
    add_draw(&mut table, |&draw| draw);
    for name in Posterior::parameter_names(posteriors) {
        table.column(name, move |&(posterior, chain, draw)| Some(posterior.marginal(name)?.chains[chain][draw]));
    }
    table.column("log_likelihood", |&(posterior, chain, draw)| posterior.log_likelihoods[chain][draw]);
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
pub fn posterior(posteriors: &[Posterior]) -> Table<'_> {
    let rows = posteriors.iter().flat_map(|posterior| {
        let each = posterior.marginals.iter().zip(&posterior.priors);
        each.map(move |(marginal, prior)| {
            (posterior, marginal, prior, marginal.quantiles([0.025, 0.05, 0.5, 0.95, 0.975]))
        })
    });
    let mut table = Table::of("posterior", rows);
    add_names(&mut table, |row| row.0);
    table
        .column("parameter", |(_, marginal, ..)| &marginal.name)
        .column("prior", |(.., prior, _)| prior.to_string())
        .column("low", |(_, marginal, ..)| marginal.limits.0)
        .column("high", |(_, marginal, ..)| marginal.limits.1)
        .column("mean", |(_, marginal, ..)| marginal.mean())
        .column("sd", |(_, marginal, ..)| marginal.sd());
    for (index, name) in ["q2.5", "q5", "median", "q95", "q97.5"].into_iter().enumerate() {
        table.column(name, move |(.., quantiles)| quantiles[index]);
    }
    table
        .column("r_hat", |(_, marginal, ..)| marginal.diagnostics.r_hat)
        .column("ess_bulk", |(_, marginal, ..)| marginal.diagnostics.ess_bulk)
        .column("ess_tail", |(_, marginal, ..)| marginal.diagnostics.ess_tail);
    table.into()
}

/// `criteria`: each subject's WAIC and PSIS-LOO.
pub fn criteria(posteriors: &[Posterior]) -> Table<'_> {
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
    table.into()
}

/// `loo`: each scored trial's share of PSIS-LOO and WAIC, from which two models can be compared.
pub fn loo(posteriors: &[Posterior]) -> Table<'_> {
    let mut table =
        Table::of("loo", posteriors.iter().flat_map(|it| it.prediction.trials.iter().map(move |each| (it, each))));
    add_names(&mut table, |row| row.0);
    table
        .column("trial", |(_, each)| each.trial + 1)
        .column("elpd_loo", |(_, each)| each.loo)
        .column("pareto_k", |(_, each)| each.pareto_k)
        .column("elpd_waic", |(_, each)| each.waic);
    table.into()
}
