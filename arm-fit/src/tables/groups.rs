//! The tables of hierarchical models.

use arm_std::group::Quantity;
use arm_std::results::{Table, TableBuilder};
use arm_std::text::distinct;

use super::posteriors::{QUANTILES, add_diagnostics, add_summary};
use crate::group::{GroupPosterior, Power, Recovered, bayes_factor};
use crate::parameter_names;
use crate::posterior::Marginal;

type Row<'a> = (&'a GroupPosterior, &'a (Quantity, Marginal));

fn quantities<'a>(name: &'static str, all: &'a [GroupPosterior], correlations: bool) -> TableBuilder<'a, Row<'a>> {
    let rows = all.iter().flat_map(|posterior| posterior.quantities.iter().map(move |it| (posterior, it)));
    let mut table = Table::of(name, rows.filter(move |(_, it)| it.0.is_correlation() == correlations));
    table
        .column("variant", |row| &row.0.model)
        .column("parameter", |(_, it)| &it.0.parameter)
        .column(if correlations { "other" } else { "term" }, |(_, it)| &it.0.term);
    add_summary(&mut table, |(_, it)| &it.1);
    add_diagnostics(&mut table, |(_, it)| &it.1);
    table.column("p_positive", move |(_, it)| {
        (correlations || it.0.prior_at_zero.is_some()).then(|| 1.0 - it.1.share_below(0.0))
    });
    table
}

/// `group`: each intercept, coefficient and SD, on the link scale.
pub fn group(all: &[GroupPosterior]) -> Table<'_> {
    let mut table = quantities("group", all, false);
    table
        .column("bayes_factor", |(_, it)| bayes_factor(it))
        .column("prior", |(_, it)| it.0.prior.map(|prior| prior.to_string()));
    table.into()
}

/// `correlations`: each pair of parameters.
pub fn correlations(all: &[GroupPosterior]) -> Table<'_> {
    quantities("correlations", all, true).into()
}

/// `cells`: the median subject's value of each parameter in each cell, in natural units.
pub fn cells(all: &[GroupPosterior]) -> Table<'_> {
    let mut table =
        Table::of("cells", all.iter().flat_map(|posterior| posterior.cells.iter().map(move |it| (posterior, it))));
    table
        .column("variant", |row| &row.0.model)
        .column("parameter", |(_, it)| &it.0.parameter)
        .column("cell", |(_, it)| if it.0.levels.is_empty() { "all" } else { &it.0.levels });
    add_summary(&mut table, |(_, it)| &it.1);
    table.into()
}

/// `group_draws`: a row for each draw, and a column for each quantity.
pub fn group_draws(all: &[GroupPosterior]) -> Table<'_> {
    let rows = all.iter().flat_map(|posterior| {
        let chains = posterior.quantities[0].1.chains.iter().enumerate();
        chains.flat_map(move |(chain, draws)| (0..draws.len()).map(move |draw| (posterior, chain, draw)))
    });
    let mut table = Table::of("group_draws", rows);
    table.column("variant", |row| &row.0.model).column("chain", |row| row.1 + 1).column("draw", |row| row.2 + 1);
    for name in distinct(all.iter().flat_map(|it| &it.quantities).map(|it| &it.1.name)) {
        table.column(name, move |&(posterior, chain, draw)| Some(posterior.marginal(name)?.chains[chain][draw]));
    }
    table.into()
}

/// `evidence`: each variant's marginal likelihood and LOO. The first of `all` is the best.
pub fn evidence(all: &[GroupPosterior]) -> Table<'_> {
    let mut table = Table::of("evidence", all);
    table
        .column("variant", |it| &it.model)
        .column("log_marginal_likelihood", |it| Some(it.evidence?.log))
        .column("mc_error", |it| Some(it.evidence?.error))
        .column("supported", |it| !it.is_ruled_out_by(&all[0]))
        .column("elpd_loo", |it| it.loo().elpd)
        .column("se_loo", |it| it.loo().standard_error)
        .column("p_loo", |it| it.loo().parameters);
    table.into()
}

/// `estimates`: each subject's posterior medians, and the values that were fixed.
pub fn estimates(all: &[GroupPosterior]) -> Table<'_> {
    let fits = || all.iter().flat_map(|posterior| &posterior.subjects).map(|subject| &subject.fit);
    let mut table = Table::of("estimates", fits());
    table.column("subject", |fit| &fit.subject).column("variant", |fit| &fit.model);
    for name in parameter_names(fits().flat_map(|fit| &fit.estimates)) {
        table.column(name, move |fit| Some(fit.estimate(name)?.value));
    }
    table.into()
}

/// `group_checks`: each posterior predictive check.
pub fn group_checks(all: &[GroupPosterior]) -> Table<'_> {
    let mut table = Table::of(
        "group_checks",
        all.iter().flat_map(|posterior| posterior.checks.iter().map(move |it| (posterior, it))),
    );
    table
        .column("variant", |row| &row.0.model)
        .column("cell", |(_, it)| if it.cell.is_empty() { "all" } else { &it.cell })
        .column("statistic", |(_, it)| &it.statistic)
        .column("observed", |(_, it)| it.observed)
        .column("predicted", |(_, it)| it.predicted.0)
        .column("sd", |(_, it)| it.predicted.1)
        .column("p", |(_, it)| it.p);
    table.into()
}

/// `group_recovery`: each quantity of each simulated study.
pub fn group_recovery(studies: &[(usize, Vec<Recovered>)]) -> Table<'_> {
    let mut table =
        Table::of("group_recovery", studies.iter().flat_map(|(study, all)| all.iter().map(move |it| (*study, it))));
    table
        .column("study", |row| row.0)
        .column("quantity", |(_, it)| it.quantity.name())
        .column("truth", |(_, it)| it.truth);
    for (place, (name, _)) in QUANTILES.into_iter().enumerate() {
        table.column(name, move |(_, it)| it.quantiles[place]);
    }
    table.column("rank", |(_, it)| it.rank);
    table.into()
}

/// `power`: how each quantity fares over those studies.
pub fn power(studies: &[(usize, Vec<Recovered>)]) -> Table<'_> {
    let mut table = Table::of("power", Power::of(studies));
    table
        .column("parameter", |it| &it.quantity.parameter)
        .column("term", |it| &it.quantity.term)
        .column("studies", |it| it.studies)
        .column("truth", |it| it.means.0)
        .column("estimate", |it| it.means.1)
        .column("coverage", |it| it.coverage)
        .column("detected", |it| it.detected);
    table.into()
}
