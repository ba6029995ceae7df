//! `reference/matrices.txt`: a formula has the columns that R gives it.

use std::collections::BTreeMap;

use arm_std::{Subject, Values};

use crate::{are_close, free_names, trials, with_effect};

/// Small enough to keep the baseline within its domain.
const STEP: f64 = 1.0 / 16.0;

/// Each free parameter's column, from the log of the baseline where that parameter alone is a [`STEP`] from 0.
fn matrix(subject: &Subject, terms: &str) -> Vec<(String, Vec<f64>)> {
    let model = with_effect(subject, &format!("baseline ~ {terms}")).unwrap();
    let column = |own: String| {
        let value = |name: &str| match (name.contains('.'), STEP * f64::from(name == own)) {
            (true, linked) => linked,
            (false, linked) => linked.exp(),
        };
        let names = model.names().filter(|name| name.stem() == "baseline");
        let set: Values = names.map(|name| (name.clone(), value(name.as_str()))).collect();
        let schedule = model.schedule(&model.typical_values().updated_by(&set)).unwrap();
        (own, (0..subject.len()).map(|trial| schedule.baseline().at(trial).ln() / STEP).collect())
    };
    free_names(&model, "baseline").into_iter().map(column).collect()
}

/// The formulas that `are_wanted` and whose columns are not R's, with both sets of names.
fn differing(are_wanted: impl Fn(&str) -> bool) -> Vec<String> {
    let text = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../reference/matrices.txt")).unwrap();
    let mut formulas = BTreeMap::<_, Vec<_>>::new();
    for (formula, column) in text.lines().map(|line| line.split_once('\t').unwrap()) {
        formulas.entry(formula).or_default().push(column.split_once('\t').unwrap());
    }
    let subject = trials(&formulas.remove("").unwrap());
    formulas.retain(|formula, _| are_wanted(formula));
    assert!(formulas.len() >= NESTED.len());

    let differs = |(formula, expected): (&str, Vec<(&str, &str)>)| {
        let found = matrix(&subject, formula);
        let is_found = |(_, cells): &(&str, &str)| {
            let cells = Vec::from_iter(cells.split('\t').map(|cell| cell.parse().unwrap()));
            found.iter().any(|(_, column)| are_close(column, &cells))
        };
        let (ours, theirs) =
            (Vec::from_iter(found.iter().map(|it| &it.0)), Vec::from_iter(expected.iter().map(|it| it.0)));
        (found.len() != expected.len() || !expected.iter().all(is_found))
            .then(|| format!("{formula} gives {ours:?}, and R {theirs:?}"))
    };
    formulas.into_iter().filter_map(differs).collect()
}

/// Interactions in which one factor has contrasts, and the other has a column for each level.
const NESTED: [&str; 4] =
    ["phase * pace:load", "phase + phase:pace", "0 + phase + phase:pace", "phase:load + phase:pace:load"];

#[test]
fn main_effects_and_crossed_terms_have_r_s_columns() {
    assert_eq!(differing(|formula| !NESTED.contains(&formula)), [""; 0]);
}

#[test]
fn nested_factors_keep_their_reference_level() {
    assert_eq!(differing(|formula| NESTED.contains(&formula)), [""; 0]);
}
