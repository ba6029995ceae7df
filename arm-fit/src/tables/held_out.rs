//! `held_out.csv` and `held_out_variants.csv`.

use std::io::{self, Write};

use arm_std::results::{Table, number, text};

use crate::compare::HeldOutComparison;

/// Writes `held_out.csv`: a row for each subject and model.
pub fn write_held_out(comparison: &HeldOutComparison, out: impl Write) -> io::Result<()> {
    let mut table = Table::new(out, ["subject", "variant", "trials", "log_likelihood"])?;
    for each in comparison.subjects.iter().flatten() {
        table.row([
            text(&each.subject),
            text(&each.model),
            each.pointwise.len().to_string(),
            number(each.log_likelihood()),
        ])?;
    }
    table.finish()
}

/// Writes `held_out_variants.csv`: a row for each model, best first.
pub fn write_held_out_variants(comparison: &HeldOutComparison, out: impl Write) -> io::Result<()> {
    let header =
        "variant,subjects,wins,log_likelihood,below_best,se_below_best,expected_frequency,protected_exceedance";
    let mut table = Table::new(out, header.split(','))?;
    for group in &comparison.ranking {
        let mut row = vec![text(&group.model), comparison.subjects.len().to_string(), group.wins.to_string()];
        row.extend([group.log_likelihood, group.below_best, group.standard_error].map(number));
        row.extend([group.expected_frequency, group.protected_exceedance].map(number));
        table.row(row)?;
    }
    table.finish()
}
