//! Results, as text for a terminal.

mod extensions;
mod held_out;
mod posterior;

use std::io::{self, Write};

use arm_fit::Comparison;
use arm_fit::compare::{probabilities, winner};
pub use extensions::{caveats, write_gains};
pub use posterior::{MARGINAL_HEADER, doubt_about_loo, marginal_row, posterior_conclusion, write_posteriors};

/// Beyond this many subjects, only the files list them.
const LISTED_SUBJECTS: usize = 30;

pub fn write_summary(comparison: &Comparison, mut out: impl Write) -> io::Result<()> {
    let (ranking, subjects) = (comparison.ranking(), comparison.fits.len());
    let best = ranking[0];
    writeln!(out, "{} has the lowest summed BIC, and is best for {} of {subjects} subjects.\n", best.model, best.wins)?;
    writeln!(
        out,
        "variant  parameters  log-likelihood         AIC         BIC  above best  wins  frequency  exceedance"
    )?;
    for group in ranking {
        let (aic, bic, gap) = (group.aic, group.bic, group.bic - best.bic);
        let (name, parameters, log_likelihood) = (&group.model, group.parameters, group.log_likelihood);
        writeln!(
            out,
            "{name:<8}{parameters:>11}{log_likelihood:>16.1}{aic:>12.1}{bic:>12.1}{gap:>12.1}{:>6}{:>11.3}{:>12.3}",
            group.wins, group.expected_frequency, group.protected_exceedance
        )?;
    }
    writeln!(out, "\nFrequency: the share of the population expected to use a variant, if subjects may differ.")?;
    writeln!(out, "Exceedance: the protected probability that it is the most frequent.")?;
    comparison.held_out.iter().try_for_each(|held_out| held_out::write_held_out(held_out, &mut out))?;
    if !comparison.mechanisms.is_empty() {
        writeln!(out, "\nmechanism             change in BIC (negative: it helps)")?;
    }
    for contrast in &comparison.mechanisms {
        writeln!(out, "{:<22}{:>+13.1}", contrast.mechanism, contrast.bic_difference)?;
    }
    if subjects <= LISTED_SUBJECTS {
        let width = comparison.fits.iter().map(|fits| fits[0].subject.chars().count()).fold(7, usize::max);
        writeln!(out, "\n{:<width$}  best    probability", "subject")?;
        for fits in &comparison.fits {
            let index = winner(fits).unwrap_or(0);
            writeln!(
                out,
                "{:<width$}  {:<8}{:>11.3}",
                fits[index].subject,
                fits[index].model,
                probabilities(fits)[index]
            )?;
        }
    }
    let fits = || comparison.fits.iter().flatten();
    let limited = fits().filter(|fit| fit.estimates.iter().any(|estimate| estimate.limit.is_some())).count();
    let unconverged = fits().filter(|fit| !fit.converged).count();
    writeln!(
        out,
        "\nOf {} fits, {limited} have an estimate on a limit and {unconverged} did not converge.",
        fits().count()
    )
}

/// A table whose first column is set to the left, and the others to the right.
fn write_columns<const N: usize>(
    header: [&str; N],
    rows: impl Iterator<Item = Vec<String>>,
    mut out: impl Write,
) -> io::Result<()> {
    let rows: Vec<_> = [header.map(String::from).into()].into_iter().chain(rows).collect();
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    rows.iter().try_for_each(|row| {
        write!(out, "{:<1$}", row[0], width(0))?;
        (1..N).try_for_each(|column| write!(out, "  {:>1$}", row[column], width(column)))?;
        writeln!(out)
    })
}
