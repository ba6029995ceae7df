//! The extensions and the combined variants, from simulation through a fit to scores.

use std::collections::BTreeMap;

use crate::{Lab, assert_refused, assert_says, said};

const DESIGN: &str = r#"
    version = 1
    categories = ["low", "high"]
    decimals = 0
    stimuli.apart = [{ normal = { mean = 40, sd = 7 } }, { normal = { mean = 60, sd = 7 } }]
    stimuli.nested = [{ normal = { mean = 50, sd = 3 } }, { normal = { mean = 50, sd = 12 } }]
    block = [{ trials = 150, stimuli = "apart", condition = "speed" }, { trials = 150, stimuli = "apart", condition = "take care" }]
"#;

fn printed(lab: &Lab, arguments: &str) -> String {
    let output = lab.command(arguments).output().unwrap();
    said(&output, 0);
    String::from_utf8(output.stdout).unwrap()
}

fn simulated(design: &str, flags: &str) -> Lab {
    let lab = Lab::new("");
    std::fs::write(lab.path("design.toml"), design).unwrap();
    std::fs::write(lab.path("trials.csv"), printed(&lab, &format!("simulate --design design.toml {flags}"))).unwrap();
    lab
}

/// The numbers in each column of a table.
fn columns(table: &str) -> BTreeMap<String, Vec<f64>> {
    let cells = |index| table.lines().skip(1).filter_map(move |row| row.split(',').nth(index)?.parse().ok());
    let header = table.lines().next().unwrap().split(',');
    header.enumerate().map(|(index, name)| (name.into(), cells(index).collect())).collect()
}

/// Fits one variant, checks that its stored estimates score the same, and returns the summary and `fits.csv`.
fn fitted(lab: &Lab, flags: &str) -> (String, BTreeMap<String, Vec<f64>>) {
    let summary = printed(lab, &format!("fit trials.csv {flags}"));
    let fits = columns(&lab.read("arm-results/fits.csv"));
    let scored: f64 = columns(&printed(lab, "score trials.csv --fits arm-results"))["log_likelihood"].iter().sum();
    assert!(fits["log_likelihood"].iter().any(|fitted| (fitted - scored).abs() < 1e-8), "{scored}: {fits:?}");
    (summary, fits)
}

#[test]
fn thresholds_by_condition_are_reported_with_their_gain() {
    let lab = simulated(DESIGN, "--variant SE --threshold-by condition --set threshold_speed=0.7");
    let (summary, fits) = fitted(&lab, "--variants SE --threshold-by condition");
    assert_says(&summary, &["BIC without extensions", "threshold_speed", "threshold_take_care"]);
    assert!(fits["threshold_take_care"][0] > 1.5 * fits["threshold_speed"][0]);
    assert!(columns(&lab.read("arm-results/extensions.csv"))["bic_gain"][0] > 20.0);
}

#[test]
fn all_extensions_combine() {
    let flags = "--threshold-by condition --non-decision-by condition --baseline-by condition --response-bias \
                 --start-variability --normalised";
    let (_, fits) = fitted(&simulated(DESIGN, &format!("--variant ICM2 {flags}")), &format!("--variants ICM2 {flags}"));
    assert_eq!(fits["parameters"], [13.0]);
    assert!(fits.contains_key("threshold_speed_response_low"));
}

#[test]
fn choices_fit_at_the_defaults() {
    let lab = simulated(DESIGN, "--variant SE --choices-only");
    assert!(!columns(&lab.read("trials.csv")).contains_key("rt"));
    let (summary, fits) = fitted(&lab, "--variants ICM2,SE");
    assert_says(&summary, &["counted once: ICM2 and SE"]);
    assert_says(&lab.read("arm-results/run.json"), &["counted once: ICM2 and SE"]);
    assert_eq!((&fits["parameters"], fits["threshold"][1]), (&vec![4.0, 4.0], 1.0));
    assert!(!fits.contains_key("non_decision"));
}

#[test]
fn a_grid_qualifies_the_learning_rate_contrast() {
    let lab = Lab::new(crate::CLEAN);
    for (flags, applies) in [("ICM2,SE --grid 5", true), ("ICM2,SE", false), ("SE --grid 5", false)] {
        assert_eq!(
            printed(&lab, &format!("fit trials.csv --variants {flags}")).contains("SE does not contain ICM2"),
            applies
        );
    }
}

#[test]
fn times_and_time_outs_can_be_ignored() {
    let lab = simulated(&format!("deadline = 1.0\n{DESIGN}"), "--variant SE");
    let answered = columns(&lab.read("trials.csv"))["rt"].len();
    let (_, fits) = fitted(&lab, "--variants SE --deadline deadline --choices-only");
    assert!(answered < 300 && fits["trials"] == [answered as f64]);
}

#[test]
fn a_missing_condition_is_refused() {
    assert_refused(crate::CLEAN, "--threshold-by instruction", &["`instruction` is not in the trials"]);
}

#[test]
fn mechanisms_combine_beyond_the_ten() {
    let (_, fits) = fitted(&simulated(DESIGN, "--variant SGPL"), "--variants SGPL,SGP,SGL,ICM1G");
    assert_eq!(fits["parameters"], [8.0, 7.0, 7.0, 5.0]);
    assert!(fits["log_likelihood"][0] >= fits["log_likelihood"][1].max(fits["log_likelihood"][2]));
}

#[test]
fn anchors_turn_off_where_categories_share_a_mean() {
    let lab = simulated(&DESIGN.replace("stimuli = \"apart\"", "stimuli = \"nested\""), "--variant SE");
    assert_says(&lab.run("fit trials.csv --variants ICM2", 0), &["Anchors are on for 0 of 1"]);
}
