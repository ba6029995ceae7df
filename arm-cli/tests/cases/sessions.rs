//! Several files.

use crate::*;

const RUNS: [&str; 2] = ["sub-01_task-sort_run-1_events.tsv", "sub-01_task-sort_run-2_events.tsv"];

#[test]
fn bids_runs_are_one_subject() {
    let said = cases().assert_same(&RUNS.join(" "), "bids-runs.clean.csv");
    assert_says(&said, &["1 subject and 40 trials", "in the order in which they were given"]);
}

/// `format-1` holds the fits and the record that version 0.1.0 wrote for these runs, as two subjects.
#[test]
fn bids_runs_that_format_1_kept_apart_stay_apart() {
    let (lab, runs) = (cases(), RUNS.join(" "));
    let fits = fs::read_to_string(fixture("cases/format-1/fits.csv")).unwrap();
    let with_fits = |command: &str| {
        let output = lab.command(&format!("{command} {runs} --fits")).arg(fixture("cases/format-1")).output().unwrap();
        assert!(!said(&output, 0).contains("Skipped"));
        String::from_utf8(output.stdout).unwrap()
    };
    let scores = with_fits("score");
    assert_eq!(arm_std::text::distinct(column(&scores, "subject")), column(&fits, "subject"));
    assert!((log_likelihood(&scores) - log_likelihood(&fits)).abs() < 1e-8);
    with_fits("recover --subjects 2");
    assert_eq!(numbers(&lab.read("arm-results/recovery.csv"), "true_threshold"), numbers(&fits, "threshold"));
    assert_says(&lab.fit(&format!("{runs} --whole-file-names")).1, &["2 subjects and 40 trials"]);
}

/// Saves the rows of [`PLAIN`] as `a.csv` and `b.csv`, with more columns before the others.
fn split(lab: &Lab, columns: &str, is_first: impl Fn(usize) -> bool, cells: impl Fn(usize) -> String) {
    for (file, first) in [("a.csv", true), ("b.csv", false)] {
        let row = |index, row: &[&str]| format!("{},{}", cells(index), row.join(","));
        let own = |index, cells: &[&str]| if is_first(index) == first { row(index, cells) } else { String::new() };
        lab.rewrite(PLAIN, file, &format!("{columns},{HEADER}"), own);
    }
}

#[test]
fn files_go_by_their_numbers() {
    let lab = cases();
    split(&lab, "session,trial", |index| index < 24, |index| format!("{},{}", 9 + index / 24, index % 24));
    lab.assert_same("b.csv a.csv", PLAIN);
    assert_ne!(lab.fit("b.csv a.csv --trial none").0, lab.fit(PLAIN).0);
    split(&lab, "trial", |index| index % 3 == 0, |index| index.to_string());
    lab.assert_same("b.csv a.csv", PLAIN);
}

#[test]
fn files_whose_numbers_overlap_go_as_given() {
    let lab = cases();
    split(&lab, "trial", |index| index < 24, |index| (if index < 24 { index + 1 } else { index - 24 }).to_string());
    lab.assert_same("a.csv b.csv", PLAIN);
    split(&lab, "session", |index| index < 24, |index| ["pre", "post"][index / 24].into());
    lab.assert_same("a.csv b.csv", PLAIN);
}

#[test]
fn sessions_share_labels_but_not_units() {
    let lab = cases();
    lab.rewrite(PLAIN, "a.csv", HEADER, |index, row| if index < 24 { row.join(",") } else { String::new() });
    lab.rewrite(PLAIN, "b.csv", "RT;Subj;Stim;Cat;Resp", |index, row| match index {
        24.. => format!("{:.0};{}.0", 1000.0 * row[4].parse::<f64>().unwrap(), row[..4].join(";")),
        _ => String::new(),
    });
    lab.assert_same("a.csv b.csv", PLAIN);
}

#[test]
fn files_that_cannot_be_joined() {
    let lab = cases();
    lab.write("other.csv", lab.read(PLAIN) + "\n");
    lab.assert_refused(&format!("{PLAIN} other.csv"), &["other.csv, line 2", "48 rows", "repeat"]);
    lab.assert_refused(&format!("{PLAIN} bit-string.clean.csv"), &["another number of stimulus dimensions"]);
    lab.write("data.tsv", lab.read(RUNS[0]));
    lab.write("data.txt", lab.read(RUNS[1]));
    lab.assert_refused("data.tsv data.txt", &["only by the file's name"]);
}

#[test]
fn an_empty_file_is_skipped() {
    let lab = cases();
    let said = lab.assert_same("empty-subject.csv empty-subject.other.csv", "empty-subject.clean.csv");
    assert_says(&said, &["empty-subject.csv: skipped"]);
    lab.assert_refused("empty-subject.csv", &["no trials"]);
}

#[test]
fn blocks_in_two_files_go_as_they_would_in_one() {
    let lab = cases();
    split(&lab, "block,trial", |index| index < 24, |index| format!("{},{index}", 2 - index / 24));
    lab.assert_same("a.csv b.csv", PLAIN);
    lab.assert_same("b.csv a.csv", PLAIN);
    split(&lab, "block,trial", |index| index < 24, |index| format!("{},{}", 2 - index / 24, index % 24));
    lab.assert_refused("a.csv b.csv", &["whole blocks", "--trial none"]);
    lab.assert_same("a.csv b.csv --trial none", PLAIN);
    lab.assert_same("a.csv b.csv --trial block,trial", "b.csv a.csv");
}

#[test]
fn bids_names_number_the_runs_and_part_the_tasks() {
    let lab = cases();
    let save = |names: [&str; 2]| {
        let names = names.map(|name| format!("sub-01_{name}_events.tsv"));
        names.iter().zip(RUNS).for_each(|(name, run)| lab.write(name, lab.read(run)));
        names
    };
    for names in [["run-2", "run-10"], ["ses-1_run-2", "ses-2_run-1"]] {
        let [first, second] = save(names);
        let said = lab.assert_same(&format!("{second} {first}"), "bids-runs.clean.csv");
        assert_says(&said, &[&format!("trials from {first}, {second}, in that order")]);
    }
    lab.assert_same(&save(["ses-pre_run-2", "ses-post_run-1"]).join(" "), "bids-runs.clean.csv");
    let tasks = save(["task-size", "task-tilt"]).join(" ");
    lab.assert_refused(&tasks, &["`task-size`", "fit each task apart"]);
    lab.assert_same(&format!("{tasks} --accept tasks"), "bids-runs.clean.csv");
}

#[test]
fn a_copy_of_a_file_is_not_another_subject() {
    let lab = cases();
    lab.write("P01.tsv", lab.read(RUNS[0]));
    lab.write("P01(1).tsv", lab.read(RUNS[0]));
    lab.assert_refused("P01.tsv P01(1).tsv", &["P01(1).tsv", "P01.tsv is given twice, or this is a copy"]);
}

#[test]
fn a_code_for_a_time_once_in_each_file() {
    let lab = cases();
    for subject in 0..3 {
        lab.rewrite(PLAIN, &format!("{subject}.csv"), HEADER, |index, row| {
            format!("s{subject},{},{}", row[1..4].join(","), if index == subject { "999" } else { row[4] })
        });
    }
    lab.assert_refused("0.csv 1.csv 2.csv", &["0.csv, line 2", "3 times", "--missing 999"]);
    assert_says(&lab.fit("0.csv").1, &["Subject s0 has a time of 999 seconds"]);
}
