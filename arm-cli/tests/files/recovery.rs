//! `arm recover`, and the pages of `arm fit` and `arm recover`.

use std::collections::HashMap;

use crate::{CLEAN, Lab, assert_says};

fn rows(text: &str) -> Vec<HashMap<&str, &str>> {
    let mut lines = text.lines().map(|line| line.split(','));
    let header = lines.next().unwrap();
    lines.map(|cells| header.clone().zip(cells).collect()).collect()
}

#[test]
fn results_and_pages_do_not_depend_on_the_threads() {
    let lab = Lab::new(CLEAN);
    for threads in [1, 3] {
        let flags = format!("--variants ICM2,SE --threads {threads} --out");
        lab.run(&format!("recover --design variance-shift --subjects 3 {flags} r{threads}"), 0);
        lab.run(&format!("fit trials.csv {flags} f{threads}"), 0);
    }
    for file in ["r#/recovery.csv", "r#/confusion.csv", "r#/report.html", "f#/report.html", "f#/figures/times.svg"] {
        assert!(lab.read(&file.replace('#', "1")) == lab.read(&file.replace('#', "3")), "{file}");
    }
}

#[test]
fn stored_fits_supply_the_variants_the_truth_and_what_is_fixed() {
    let lab = Lab::new(CLEAN);
    lab.run("fit trials.csv --variants ICM2 --fix baseline=0.25 --out fits", 0);
    lab.run("recover trials.csv --fits fits --subjects 3 --out back", 0);
    let (fits, recovery) = (lab.read("fits/fits.csv"), lab.read("back/recovery.csv"));
    let (fits, recovery) = (rows(&fits), rows(&recovery));
    assert_eq!(recovery.len(), 3);
    for (row, fit) in recovery.iter().zip(fits.iter().cycle()) {
        assert_eq!([row["true_threshold"], row["baseline"], row["variant"]], [fit["threshold"], "0.25", "ICM2"]);
    }
    assert_says(&lab.run("recover trials.csv --fits fits --variants SGP", 2), &["no stored fit of SGP"]);
}

#[test]
fn a_study_needs_one_source_of_trials() {
    let lab = Lab::new(CLEAN);
    assert_says(&lab.run("recover", 2), &["--design"]);
    assert_says(&lab.run("recover trials.csv --design mean-shift", 2), &["cannot be used with"]);
    assert_says(&lab.run("recover trials.csv --design mean-shift", 2), &["cannot be used with"]);
    assert_says(&lab.run("recover --design trials.csv", 2), &["trials.csv, line 1"]);
    assert!(!lab.path("arm-results").exists());
}
