//! One design file, through every command.

use crate::lab::{Lab, column, log_likelihood, numbers};

const SET: &str = "--set retention.phase_misled=-1,threshold.load=0.1";
const AS_RUN: &str = "--reset-by problem --period 360 --effect retention~phase --effect threshold~load";

/// A lab with the design, and with one subject's `trials.csv`.
fn simulated() -> Lab {
    let lab = Lab::with("experiments/design.toml");
    lab.write("trials.csv", lab.arm(&format!("simulate --design design.toml --variant ICM2 {SET}")));
    lab
}

#[test]
fn simulated_trials_have_the_design_s_columns_and_feedback() {
    let [trials, notes] = Lab::with("experiments/design.toml").ends(0, "simulate --design design.toml --subjects 10");
    assert!(notes.contains("--reset-by problem --period 360") && notes.contains("retention.phase_misled=0"), "{notes}");
    assert!(numbers(&trials, "stimulus").iter().all(|stimulus| (0.0..360.0).contains(stimulus)));
    let [phase, load, problem, category, response, told] =
        ["phase", "load", "problem", "category", "response", "feedback_correct"].map(|name| column(&trials, name));
    assert_eq!(told.len(), 1800);

    let (mut untold, mut misled) = ([0; 3], [0; 3]);
    for (row, block) in (0..told.len()).map(|row| (row, row / 60 % 3)) {
        let expected = [["honest", "1", "1"], ["misled", "2", "1"], ["honest", "3", "2"]];
        assert_eq!([phase[row], load[row], problem[row]], expected[block]);
        untold[block] += i32::from(told[row].is_empty());
        misled[block] += i32::from(told[row] == if category[row] == response[row] { "0" } else { "1" });
    }
    assert_eq!([untold[0], untold[1], misled[0], misled[2]], [0; 4]);
    // Of 600 trials, the binomial counts have standard deviations of 12.2 and 11.2; these are 4 of them.
    assert!((untold[2] - 300).abs() <= 49 && (misled[1] - 180).abs() <= 45, "{untold:?}, {misled:?}");
}

#[test]
fn a_fit_s_settings_score_the_same_trials_under_another_name() {
    let lab = simulated();
    lab.arm(&format!("fit trials.csv --variants ICM2 {AS_RUN} --out fits"));
    let fits = lab.read("fits/fits.csv");
    assert_eq!(["retention.phase_misled", "threshold.load"].map(|name| numbers(&fits, name).len()), [1; 2]);
    assert!(lab.read("fits/report.html").contains("retention.phase_misled"));

    lab.write("renamed.csv", lab.read("trials.csv"));
    lab.write("trials.csv", "no longer trials");
    let gap = |flags: &str| {
        (log_likelihood(&lab.arm(&format!("score renamed.csv --fits fits{flags}"))) - log_likelihood(&fits)).abs()
    };
    assert!(gap("") < 1e-9);
    for changed in [" --reset-by none", " --period 0", " --feedback-correct none", " --set threshold.load=0.5"] {
        assert!(gap(changed) > 1e-3, "{changed} changes nothing");
    }
}

#[test]
fn a_posterior_has_each_coefficient() {
    let lab = simulated();
    lab.arm(&format!("sample trials.csv --variant ICM2 {AS_RUN} --out posterior"));
    let posterior = lab.read("posterior/posterior.csv");
    let names = "specificity retention retention.phase_misled baseline threshold threshold.load non_decision";
    assert_eq!(column(&posterior, "parameter").join(" "), names);
    assert!(lab.read("posterior/report.html").contains("period 360"));
}

#[test]
fn recovery_takes_the_effects_from_the_design_or_from_a_fit() {
    let lab = simulated();
    lab.arm(&format!("recover --design design.toml --variants ICM2 --subjects 2 {SET} --out designed"));
    lab.arm(&format!("fit trials.csv --variants ICM2 {AS_RUN} --out fits"));
    lab.arm("recover trials.csv --fits fits --subjects 2 --out fitted");

    let estimate = numbers(&lab.read("fits/fits.csv"), "retention.phase_misled")[0];
    for (folder, truth) in [("designed", -1.0), ("fitted", estimate)] {
        let recovery = lab.read(&format!("{folder}/recovery.csv"));
        assert_eq!(numbers(&recovery, "true_retention.phase_misled"), [truth; 2]);
        assert_eq!(numbers(&recovery, "threshold.load").len(), 2);
        let report = lab.read(&format!("{folder}/report.html"));
        for phrase in ["period 360", "afresh 2 times", "right or wrong", "feedback was false"] {
            assert!(report.contains(phrase), "{folder}: {phrase}");
        }
    }
}

#[test]
fn a_wrong_key_is_refused_with_its_line() {
    let lab = Lab::with("experiments/design.toml");
    for (right, wrong, cause) in [
        ("period = 360", "period = -1", "line 4"),
        ("period = 360", "period = [360, 0]", "line 4"),
        ("right_or_wrong = true", "", "`false_feedback` needs"),
        ("retention ~ phase", "retention ~ sqrt(load)", "line 6"),
        ("retention ~ phase", "retention ~ mood", "`mood`"),
        ("false_feedback = 0.3", "false_feedback = 3", "line 20"),
        ("phase = \"misled\", ", "", "line 17"),
        ("load = 1", "rt = 1", "line 15"),
    ] {
        lab.write("wrong.toml", lab.read("design.toml").replace(right, wrong));
        let [_, notes] = lab.ends(2, "simulate --design wrong.toml");
        assert!(notes.contains(cause), "{wrong}: {notes}");
    }
}

#[test]
fn an_effect_that_the_model_lacks_is_not_dropped_in_silence() {
    let lab = Lab::with("experiments/design.toml");
    lab.write("misspelt.toml", lab.read("design.toml").replace("retention ~", "retension ~"));
    let notes = String::from_utf8(lab.command("simulate --design misspelt.toml").output().unwrap().stderr).unwrap();
    assert!(notes.contains("retension"), "{notes}");
}
