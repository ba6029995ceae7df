//! The tables of `arm sample`.

use std::io::{self, Write};

use arm_std::Subject;
use arm_std::results::{Table, number, text};

use crate::posterior::{Posterior, parameter_names};
use crate::{Model, Settings, Surface};

/// A row for each draw of a posterior: its subject, chain and draw counted from 1, and then `rest`.
fn write_each_draw(
    table: &mut Table<impl Write>,
    posterior: &Posterior,
    mut rest: impl FnMut(usize, usize) -> io::Result<Vec<String>>,
) -> io::Result<()> {
    for chain in 0..posterior.chains() {
        for draw in 0..posterior.draws() {
            let leading = [text(&posterior.fit.subject), (chain + 1).to_string(), (draw + 1).to_string()];
            table.row(leading.into_iter().chain(rest(chain, draw)?))?;
        }
    }
    Ok(())
}

fn draw_header(rest: impl IntoIterator<Item = String>) -> impl Iterator<Item = String> {
    ["subject", "chain", "draw"].map(String::from).into_iter().chain(rest)
}

/// Writes `draws.csv`: a row for each draw, and a column for each free parameter.
pub fn write_draws(posteriors: &[Posterior], out: impl Write) -> io::Result<()> {
    let names = parameter_names(posteriors);
    let mut table = Table::new(out, draw_header(names.iter().map(|name| text(name)).chain(["log_likelihood".into()])))?;
    for posterior in posteriors {
        let columns: Vec<_> = names.iter().map(|name| posterior.marginal(name)).collect();
        write_each_draw(&mut table, posterior, |chain, draw| {
            let values = columns.iter().map(|marginal| marginal.map(|marginal| marginal.chains[chain][draw]));
            Ok(values.chain([Some(posterior.log_likelihoods[chain][draw])]).map(number).collect())
        })?;
    }
    table.finish()
}

/// Writes `pointwise.csv`: a row for each draw, and a column for each trial. Each row is worked out as it is written,
/// so `subjects`, `model` and `settings` must be those that were sampled.
pub fn write_pointwise(
    posteriors: &[Posterior],
    subjects: &[&Subject],
    model: &dyn Model,
    settings: &Settings,
    out: impl Write,
) -> io::Result<()> {
    let trials = subjects.iter().map(|subject| subject.len()).max().unwrap_or(0);
    let mut table = Table::new(out, draw_header((1..=trials).map(|trial| format!("trial_{trial}"))))?;
    for (posterior, subject) in posteriors.iter().zip(subjects) {
        let mut surface = Surface::new(model, subject, settings).map_err(io::Error::other)?;
        let is_scored = |trial: usize| subject.records().get(trial).is_some_and(|record| record.outcome.is_scored());
        write_each_draw(&mut table, posterior, |chain, draw| {
            surface.log_likelihood(&posterior.values(chain, draw)).map_err(io::Error::other)?;
            Ok((0..trials).map(|trial| number(is_scored(trial).then(|| surface.pointwise()[trial]))).collect())
        })?;
    }
    table.finish()
}

/// Writes `posterior.csv`: a row for each subject and free parameter.
pub fn write_marginals(posteriors: &[Posterior], out: impl Write) -> io::Result<()> {
    let header = "subject,variant,parameter,prior,low,high,mean,sd,q2.5,q5,median,q95,q97.5,r_hat,ess_bulk,ess_tail";
    let mut table = Table::new(out, header.split(','))?;
    for Posterior { fit, marginals, priors, .. } in posteriors {
        for (marginal, prior) in marginals.iter().zip(priors) {
            let mut row = vec![text(&fit.subject), text(&fit.model), text(&marginal.name), prior.to_string()];
            row.extend([marginal.limits.0, marginal.limits.1, marginal.mean(), marginal.sd()].map(number));
            row.extend(marginal.quantiles([0.025, 0.05, 0.5, 0.95, 0.975]).map(number));
            let found = marginal.diagnostics;
            row.extend([found.r_hat, found.ess_bulk, found.ess_tail].map(number));
            table.row(row)?;
        }
    }
    table.finish()
}

/// Writes `criteria.csv`: each subject's WAIC and PSIS-LOO.
pub fn write_criteria(posteriors: &[Posterior], out: impl Write) -> io::Result<()> {
    let header =
        "subject,variant,trials,chains,draws,steps,doubtful_trials,elpd_loo,se_loo,p_loo,elpd_waic,se_waic,p_waic";
    let mut table = Table::new(out, header.split(','))?;
    for posterior in posteriors {
        let Posterior { fit, prediction, steps, .. } = posterior;
        let mut row = vec![text(&fit.subject), text(&fit.model)];
        row.extend(
            [fit.trials, posterior.chains(), posterior.draws(), *steps, prediction.doubtful()]
                .map(|count| count.to_string()),
        );
        for criterion in [prediction.loo(), prediction.waic()] {
            row.extend([criterion.elpd, criterion.standard_error, criterion.parameters].map(number));
        }
        table.row(row)?;
    }
    table.finish()
}

/// Writes `loo.csv`: each scored trial's share of PSIS-LOO and WAIC, from which two variants can be compared.
pub fn write_loo(posteriors: &[Posterior], out: impl Write) -> io::Result<()> {
    let mut table = Table::new(out, ["subject", "variant", "trial", "elpd_loo", "pareto_k", "elpd_waic"])?;
    for Posterior { fit, prediction, .. } in posteriors {
        for each in &prediction.trials {
            let leading = [text(&fit.subject), text(&fit.model), (each.trial + 1).to_string()];
            table.row(leading.into_iter().chain([number(each.loo), number(each.pareto_k), number(each.waic)]))?;
        }
    }
    table.finish()
}
