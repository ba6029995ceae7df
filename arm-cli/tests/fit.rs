//! `arm fit`, `arm score` and `arm simulate`, as a user runs them.

use std::fs;
use std::path::Path;
use std::process::Command;

/// Runs `arm` in `folder`, and returns its exit code, output and notes.
fn arm(folder: &Path, arguments: &str) -> (i32, String, String) {
    let output =
        Command::new(env!("CARGO_BIN_EXE_arm")).current_dir(folder).args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn succeed(folder: &Path, arguments: &str) -> String {
    let (code, output, notes) = arm(folder, arguments);
    assert_eq!(code, 0, "{notes}");
    output
}

fn column(table: &str, name: &str) -> Vec<String> {
    let index = table.lines().next().unwrap().split(',').position(|cell| cell == name).unwrap();
    table.lines().skip(1).map(|line| line.split(',').nth(index).unwrap().to_owned()).collect()
}

fn with_trials(arguments: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("trials.csv"), succeed(folder.path(), &format!("simulate {arguments}"))).unwrap();
    folder
}

#[test]
fn the_demo_gives_the_same_bytes_at_any_thread_count() {
    let folder = tempfile::tempdir().unwrap();
    let summary = succeed(folder.path(), "fit --demo --threads 1");
    assert!(summary.contains("lateral inhibition"));
    assert_eq!(succeed(folder.path(), "fit --demo --threads 3"), summary);
    for name in ["fits.csv", "variants.csv", "mechanisms.csv", "run.json"] {
        let [first, second] =
            ["arm-results", "arm-results-2"].map(|run| fs::read(folder.path().join(run).join(name)).unwrap());
        assert_eq!(first, second, "{name}");
    }
}

#[test]
fn stored_fits_score_to_their_log_likelihoods_under_their_own_settings() {
    let folder = with_trials("--design frequency-shift --variant SEL --subjects 1");
    succeed(
        folder.path(),
        "fit trials.csv --variants IBM1,SGP --seed 7 --lapse 0.05 --grid 30 --anchors off --out fit",
    );
    let fits = fs::read_to_string(folder.path().join("fit/fits.csv")).unwrap();
    for (variant, stored) in column(&fits, "variant").iter().zip(column(&fits, "log_likelihood")) {
        let scores = succeed(folder.path(), &format!("score trials.csv --fits fit --variant {variant}"));
        let total: f64 = column(&scores, "log_likelihood").iter().map(|cell| cell.parse::<f64>().unwrap()).sum();
        assert!((total - stored.parse::<f64>().unwrap()).abs() < 1e-9, "{variant}");
    }
}

#[test]
fn score_prints_what_the_equations_give_by_hand() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("s.csv"), "stimulus,category,response,rt\n1,a,b,1\n3,b,,\n1,a,a,1\n").unwrap();
    let values = "specificity=0,retention=0.5,learning_rate=1,error_weight=0.25,baseline=1,threshold=1,non_decision=0";
    let scores = succeed(folder.path(), &format!("score s.csv --variant SEP --set {values}"));
    assert_eq!(column(&scores, "activation_a"), ["1", "2", "1.25"]);
    assert_eq!(column(&scores, "activation_b"), ["1", "1", "2"]);
    assert_eq!(column(&scores, "prediction_error"), ["1", "1", "0.9375"]);
    assert_eq!(column(&scores, "log_likelihood")[1], "");
}

#[test]
fn a_subject_is_fitted_the_same_alone() {
    let folder = with_trials("--subjects 3");
    let trials = fs::read_to_string(folder.path().join("trials.csv")).unwrap();
    let third: Vec<_> = trials.lines().filter(|line| line.starts_with(['s', '3'])).collect();
    fs::write(folder.path().join("third.csv"), third.join("\n")).unwrap();
    let [all, alone] = ["trials", "third"].map(|name| {
        succeed(folder.path(), &format!("fit {name}.csv --out {name}"));
        fs::read_to_string(folder.path().join(name).join("fits.csv")).unwrap()
    });
    assert!(all.lines().skip(21).eq(alone.lines().skip(1)));
}

#[test]
fn a_wrong_call_exits_with_2_and_names_the_cause() {
    let folder = with_trials("--subjects 1");
    fs::write(folder.path().join("bad.csv"), "stimulus,category,response,rt\n1,a,a,0.5\nten,b,b,0.5\n").unwrap();
    for (arguments, cause) in [
        ("fit bad.csv", "bad.csv, line 3"),
        ("fit absent.csv", "absent.csv"),
        ("fit trials.csv --variants SX", "SX"),
        ("fit trials.csv --variants SE,SE", "twice"),
        ("fit trials.csv --fix retention=2", "retention must be from 0 to 1"),
        ("fit trials.csv --variants SE --fix inhibition=0", "no parameter inhibition"),
        ("fit trials.csv --range threshold=2:1", "runs backward"),
        ("fit trials.csv --lapse 1", "lapse must be"),
        ("score trials.csv --variant SE --set retention=0.9", "no value is given for specificity"),
        ("simulate --design nothing", "mean-shift"),
        ("simulate --variant SE --set error_weight=1", "no parameter error_weight"),
    ] {
        let (code, _, notes) = arm(folder.path(), arguments);
        assert!(code == 2 && notes.contains(cause), "{arguments}: {code}, {notes}");
    }
    assert!(!folder.path().join("arm-results").exists());
}
