//! Posteriors, as text for a terminal and for the page.

use std::io::{self, Write};

use arm_fit::posterior::{Marginal, Posterior};

use super::{LISTED_SUBJECTS, write_columns};
use crate::report::{counted, significant};

pub const MARGINAL_HEADER: [&str; 9] =
    ["parameter", "mean", "sd", "2.5%", "median", "97.5%", "R-hat", "bulk ESS", "tail ESS"];

pub fn marginal_row(marginal: &Marginal) -> Vec<String> {
    let (mut row, found, sd) = (vec![marginal.name.clone()], marginal.diagnostics, marginal.sd());
    // To the second digit of the spread, which even a retention just below 1 then shows.
    let digits = |value: f64| (value.abs().log10().floor() - sd.log10().floor()).clamp(0.0, 6.0) as usize + 2;
    let [low, median, high] = marginal.quantiles([0.025, 0.5, 0.975]);
    row.extend([marginal.mean(), sd, low, median, high].map(|value| significant(value, digits(value))));
    row.extend([format!("{:.4}", found.r_hat), format!("{:.0}", found.ess_bulk), format!("{:.0}", found.ess_tail)]);
    row
}

/// `skipped` counts the subjects with no posterior.
pub fn posterior_conclusion(posteriors: &[Posterior], skipped: usize) -> String {
    let all = || posteriors.iter().flat_map(|posterior| &posterior.marginals).map(|marginal| marginal.diagnostics);
    format!(
        "{} has a converged posterior for {} of {}: R-hat is at most {:.4}, and the effective sample size at least {:.0}.",
        posteriors[0].fit.model,
        posteriors.len(),
        counted(posteriors.len() + skipped, "subject"),
        all().map(|found| found.r_hat).fold(0.0, f64::max),
        all().map(|found| found.ess()).fold(f64::INFINITY, f64::min).floor(),
    )
}

pub fn doubt_about_loo(posteriors: &[Posterior]) -> Option<String> {
    let doubtful = || posteriors.iter().map(|posterior| posterior.prediction.doubtful()).filter(|&trials| trials > 0);
    doubtful().next().map(|_| {
        format!(
            "LOO and WAIC are doubtful for {}: the Pareto k is too high on {} (see loo.csv). arm fit --held-out refits instead.",
            counted(doubtful().count(), "subject"),
            counted(doubtful().sum(), "trial"),
        )
    })
}

pub fn write_posteriors(posteriors: &[Posterior], skipped: usize, mut out: impl Write) -> io::Result<()> {
    writeln!(out, "{}", posterior_conclusion(posteriors, skipped))?;
    for Posterior { fit, marginals, prediction, .. } in
        posteriors.iter().filter(|_| posteriors.len() <= LISTED_SUBJECTS)
    {
        let (loo, waic) = (prediction.loo(), prediction.waic().elpd);
        writeln!(
            out,
            "\nSubject {}: elpd {:.1} by LOO (standard error {:.1}), {waic:.1} by WAIC",
            fit.subject, loo.elpd, loo.standard_error
        )?;
        write_columns(MARGINAL_HEADER, marginals.iter().map(marginal_row), &mut out)?;
    }
    doubt_about_loo(posteriors).map_or(Ok(()), |doubt| writeln!(out, "\n{doubt}"))
}
