//! Held-out prediction, as text for a terminal and for the page.

use std::io::{self, Write};

use arm_fit::compare::{HeldOutComparison, HeldOutGroup};

use super::write_columns;
use crate::report::counted;

pub const HELD_OUT_HEADER: [&str; 7] =
    ["variant", "log-likelihood", "below best", "its error", "wins", "frequency", "exceedance"];

pub fn held_out_row(group: &HeldOutGroup) -> Vec<String> {
    let mut row = vec![group.model.clone()];
    row.extend([group.log_likelihood, group.below_best, group.standard_error].map(|value| format!("{value:.1}")));
    row.push(group.wins.to_string());
    row.extend([group.expected_frequency, group.protected_exceedance].map(|value| format!("{value:.3}")));
    row
}

pub fn held_out_conclusion(comparison: &HeldOutComparison) -> String {
    let (best, subjects) = (&comparison.ranking[0], counted(comparison.subjects.len(), "subject"));
    format!("{} predicts held-out responses best in sum, and for {} of {subjects}.", best.model, best.wins)
}

pub(super) fn write_held_out(comparison: &HeldOutComparison, mut out: impl Write) -> io::Result<()> {
    writeln!(out, "\n{}\n", held_out_conclusion(comparison))?;
    write_columns(HELD_OUT_HEADER, comparison.ranking.iter().map(held_out_row), out)
}
