//! Effects: what a formula means, what its parameters are called, and what is refused.

mod links;
mod matrices;
mod names;
mod refusals;

use arm_core::{Outcome, Variant};
use arm_std::model::{Constraints, SubjectModel};
use arm_std::{Anchoring, Arm, ArmOptions, Extensions, Record, Result, Subject};

/// Answered trials with these columns, whose cells are separated by white space. `_` is an empty cell.
fn trials(columns: &[(&str, &str)]) -> Subject {
    let cells = |text: &str| Vec::from_iter(text.split_whitespace().map(|cell| cell.trim_matches('_').to_owned()));
    let mut subject = Subject::new("s", ["A", "B"], 1).unwrap();
    for trial in 0..cells(columns[0].1).len() {
        let outcome = Outcome::Response { choice: trial % 2, time: 0.6 };
        subject.push(&[trial as f64], Record::new(trial % 2, outcome)).unwrap();
    }
    columns.iter().for_each(|(name, text)| subject.set_column(*name, cells(text)).unwrap());
    subject
}

/// Eight trials with two factors and a covariate.
fn crossed() -> Subject {
    trials(&[
        ("phase", "test test study study test test study study"),
        ("pace", "speed accuracy speed accuracy speed accuracy speed accuracy"),
        ("load", "1 4 2 8 5 7 3 3"),
    ])
}

/// SE and the race, with one effect and no anchors.
fn with_effect<'a>(subject: &'a Subject, formula: &str) -> Result<SubjectModel<'a>> {
    let options = ArmOptions { anchors: Anchoring::Off, ..ArmOptions::default() };
    let extensions = Extensions { effect: vec![formula.parse()?], ..Extensions::default() };
    Arm { variant: Variant::SE, options }.extended(extensions).on(subject, &Constraints::default())
}

/// The names of the free parameters that stand for `stem`.
fn free_names(model: &SubjectModel<'_>, stem: &str) -> Vec<String> {
    let own = model.ranges().iter().filter(|range| range.name.stem() == stem && range.is_free());
    own.map(|range| range.name().into()).collect()
}

fn are_close(found: &[f64], expected: &[f64]) -> bool {
    found.len() == expected.len() && found.iter().zip(expected).all(|(a, b)| (a - b).abs() < 1e-12)
}
