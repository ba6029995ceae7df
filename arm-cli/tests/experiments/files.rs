//! Files in the form of a lab's, which need a flag to be fitted as they were run.

use crate::lab::{Lab, column, log_likelihood, numbers};

const VALUES: &str =
    "--variant SE --set specificity=0.1,retention=0.9,learning_rate=0.5,baseline=0.3,threshold=1.3,non_decision=0.2";

/// `table` with each row's cell in one place rewritten, from all the row's cells.
fn rewritten(table: &str, place: usize, cell: impl Fn(&[&str]) -> String) -> String {
    let row = |line: &str| {
        let cells = Vec::from_iter(line.split(','));
        [&cells[..place], &[&cell(&cells)], &cells[place + 1..]].concat().join(",") + "\n"
    };
    let (header, rows) = table.split_once('\n').unwrap();
    format!("{header}\n{}", String::from_iter(rows.lines().map(row)))
}

#[test]
fn each_problem_is_learned_as_by_a_new_subject() {
    let lab = Lab::with("experiments/new-problem.csv");
    lab.write("apart.csv", rewritten(&lab.read("new-problem.csv"), 0, |cells| cells[1].into()));
    let [reset, apart, unbroken] = ["new-problem.csv --reset-by problem", "apart.csv", "new-problem.csv"]
        .map(|input| lab.arm(&format!("score {input} {VALUES}")));
    assert_eq!(column(&reset, "log_likelihood"), column(&apart, "log_likelihood"));
    assert!((log_likelihood(&reset) - log_likelihood(&unbroken)).abs() > 1e-3);

    lab.arm("fit new-problem.csv --reset-by problem --variants SE --out fits");
    let fits = lab.read("fits/fits.csv");
    assert!(numbers(&fits, "trials") == [48.0] && log_likelihood(&fits) > log_likelihood(&reset));
    assert!(lab.ends(2, "fit new-problem.csv --reset-by task")[1].contains("task"));
}

#[test]
fn a_circle_has_the_same_maximum_wherever_its_seam_is() {
    let lab = Lab::with("experiments/circular.csv");
    let turned =
        rewritten(&lab.read("circular.csv"), 1, |cells| ((cells[1].parse::<u32>().unwrap() + 90) % 180).to_string());
    lab.write("turned.csv", turned);
    let maximum = |input: &str| {
        lab.arm(&format!("fit {input} --variants SG --out fits --overwrite"));
        log_likelihood(&lab.read("fits/fits.csv"))
    };
    let circular = maximum("circular.csv --period 180");
    // Once turned, the stimuli lie within half a period of each other, so the line gives the circle's distances.
    for same in ["turned.csv --period 180", "turned.csv --anchors off"] {
        assert!((maximum(same) - circular).abs() < 1e-3, "{same}");
    }
    assert!((maximum("circular.csv --anchors off") - circular).abs() > 0.01);

    for flags in ["--period 180,0", "--period=-180", "--period 180 --variants ALCOVE", "--period 180 --anchors on"] {
        assert!(lab.ends(2, &format!("fit circular.csv {flags}"))[1].contains("error: "), "{flags}");
    }
}

#[track_caller]
fn assert_refuses_groups(command: &str) {
    for flag in ["--threshold-by group", "--effect retention~group"] {
        let [_, notes] = Lab::with("experiments/groups.csv").ends(2, &format!("{command} groups.csv {flag}"));
        assert!(notes.contains("`group` varies only between subjects"), "{command} {flag}: {notes}");
    }
}

#[test]
fn a_column_that_varies_only_between_subjects_is_not_fitted_or_sampled() {
    assert_refuses_groups("fit --variants ICM2");
    assert_refuses_groups("sample --variant ICM2");
}

#[test]
fn a_column_that_varies_only_between_subjects_is_not_recovered() {
    assert_refuses_groups("recover --variants ICM2 --subjects 2");
}
