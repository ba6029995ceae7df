//! The parameters that a formula makes.

use arm_core::Variant;
use arm_std::model::Constraints;
use arm_std::{Arm, Extensions, Feedback, Record, Subject};

use crate::{crossed, free_names, trials, with_effect};

/// What follows `learning_rate` in each of its names, or `-` for nothing.
fn endings(subject: &Subject, terms: &str) -> String {
    let names = free_names(&with_effect(subject, &format!("learning_rate ~ {terms}")).unwrap(), "learning_rate");
    let endings = names.iter().map(|name| name.strip_prefix("learning_rate").unwrap());
    Vec::from_iter(endings.map(|ending| if ending.is_empty() { "-" } else { ending })).join(" ")
}

#[test]
fn levels_and_coefficients_are_named_after_their_terms() {
    for (terms, expected) in [
        ("1", "-"),
        ("0 + phase", "_study _test"),
        ("phase + log(trial)", "- .phase_test .log_trial"),
        ("phase * pace", "- .phase_test .pace_speed .phase_test:pace_speed"),
        ("phase:load + scale(trial)", "- .scale_trial .phase_test:load .phase_study:load"),
        ("0 + phase:pace", "_study_accuracy _study_speed _test_accuracy _test_speed"),
        ("0 + load", ".load"),
    ] {
        let sorted = |names: &str| std::collections::BTreeSet::from_iter(names.split(' ').map(String::from));
        assert_eq!(sorted(&endings(&crossed(), terms)), sorted(expected), "{terms}");
    }
}

#[test]
fn the_reference_is_first_in_the_alphabet_or_the_least_number() {
    let subject = trials(&[("cue", "Red blue green"), ("list size", "10 9 100")]);
    assert_eq!(endings(&subject, "cue"), "- .cue_green .cue_Red");
    assert_eq!(endings(&subject, "factor(`list size`)"), "- .list_size_10 .list_size_100");
    assert_eq!(endings(&subject, "`list size`"), "- .list_size");
}

#[test]
fn threshold_by_is_a_formula_without_an_intercept() {
    let (subject, by) = (crossed(), Extensions { threshold_by: Some("pace".into()), ..Extensions::default() });
    let flagged = Arm::new(Variant::SE).extended(by).on(&subject, &Constraints::default()).unwrap();
    let written = with_effect(&subject, "threshold ~ 0 + pace").unwrap();
    assert_eq!(free_names(&flagged, "threshold"), ["threshold_accuracy", "threshold_speed"]);
    assert!(flagged.names().eq(written.names()));
}

#[test]
fn what_the_trials_cannot_inform_is_not_freed() {
    let subject = trials(&[("phase", "study study test test"), ("block", "1 1 2 2"), ("dose", "5 5 5 5")]);
    assert_eq!(endings(&subject, "phase + block + dose"), "- .phase_test");

    let untaught = |(trial, &record): (usize, &Record)| match trial {
        0 | 1 => record,
        _ => Record { feedback: Feedback::None, ..record },
    };
    let subject = subject.with_records(subject.records().iter().enumerate().map(untaught)).unwrap();
    let model = with_effect(&subject, "learning_rate ~ 0 + phase").unwrap();
    assert_eq!(free_names(&model, "learning_rate"), ["learning_rate_study"]);
    assert_eq!(model.idle(), ["learning_rate_test".into()]);
    // Memory fades with or without feedback.
    assert_eq!(free_names(&with_effect(&subject, "retention ~ 0 + phase").unwrap(), "retention").len(), 2);
}
