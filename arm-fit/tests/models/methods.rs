//! The methods paragraphs describe the models that were fitted, and not the settings that were given.

use serde_json::{Value, json};

use crate::analyses::{analysis, workplace};

/// Checks that the methods of a fit have each of the phrases `said`, and none of those `unsaid`.
#[track_caller]
fn check(variant: &str, mut settings: Value, said: &[&str], unsaid: &[&str]) {
    let folder = workplace();
    settings["input"]["files"] = json!([folder.path().join("trials.csv")]);
    settings["variants"] = json!([variant]);
    let methods = analysis("fit", settings).run().unwrap().log.methods.join("\n");
    said.iter().for_each(|phrase| assert!(methods.contains(phrase), "`{phrase}` is missing from\n{methods}"));
    unsaid.iter().for_each(|phrase| assert!(!methods.contains(phrase), "`{phrase}` is in\n{methods}"));
}

#[test]
fn alcove_has_no_anchors_strengths_or_normalisation() {
    let settings = json!({ "model": { "extensions": { "normalised": true } } });
    check("ALCOVE", settings, &["Kruschke", "race"], &["anchor", "rehears", "strength", "normalis", "Turner, 2019"]);
}

#[test]
fn only_strengths_have_a_grid() {
    let settings = json!({ "model": { "grid": 5 } });
    check("ICM1", settings.clone(), &["a power of its age"], &["grid", "strength", "ω"]);
    check("SE", settings, &["grid of 5 points"], &["ω"]);
}

#[test]
fn the_free_weight_the_rehearsals_and_the_ranges_are_stated() {
    let settings = json!({ "search": { "range": [["retention", [0.5, 0.99]]], "fix": { "threshold": 1.25 } } });
    let said = [
        "ω",
        "error_weight was searched from 0 to 10",
        "retention was searched from 0.5 to 0.99",
        "threshold was held at 1.25",
        "rehearsal of the two extreme stimuli so far, both at once",
    ];
    check("SEP", settings, &said, &["grid", "circular", "afresh"]);
}

#[test]
fn the_source_of_the_teaching_signal_is_stated() {
    let said = ["whether the response was right or wrong", "column `feedback_correct`", "feedback was false"];
    check("ICM2", json!({}), &said, &["the true category"]);
    let said = ["the true category on 200 trials", "column `category`"];
    check("ICM2", json!({ "input": { "feedback_correct": "none" } }), &said, &["right or wrong", "false"]);
}

#[test]
fn resets_circles_and_only_the_effects_that_apply_are_stated() {
    let model = json!({ "extensions": { "effect": ["retention ~ log(trial)"], "baseline_by": "pace" } });
    let settings = json!({ "input": { "reset_by": "problem", "period": [120] }, "model": model });
    let said = ["afresh 2 times", "period 120", "retention ~ log(trial) on the logit scale", "no anchors", "softmax"];
    check("ICM2+softmax", settings, &said, &["baseline", " race", "their times were"]);
}
