//! The tables of `arm fit --held-out`.

use arm_std::results::Table;

use crate::compare::HeldOutComparison;

/// `held_out`: a row for each subject and model.
pub fn held_out(comparison: &HeldOutComparison) -> Table<'_> {
    let mut table = Table::of("held_out", comparison.subjects.iter().flatten());
    table
        .column("subject", |each| &each.subject)
        .column("variant", |each| &each.model)
        .column("trials", |each| each.pointwise.len())
        .column("log_likelihood", |each| each.log_likelihood());
    table.into()
}

/// `held_out_variants`: a row for each model, best first.
pub fn held_out_variants(comparison: &HeldOutComparison) -> Table<'_> {
    let mut table = Table::of("held_out_variants", &comparison.ranking);
    let compared = |value: f64| (comparison.ranking.len() > 1).then_some(value);
    table
        .column("variant", |group| &group.model)
        .column("subjects", |_| comparison.subjects.len())
        .column("wins", |group| group.wins)
        .column("log_likelihood", |group| group.log_likelihood)
        .column("below_best", |group| group.below_best)
        .column("se_below_best", |group| group.standard_error)
        .column("expected_frequency", move |group| compared(group.expected_frequency))
        .column("protected_exceedance", move |group| compared(group.protected_exceedance));
    table.into()
}
