//! The settings and files of a stored run, beside those that are given now.

use crate::*;

#[test]
fn conditions_add_to_the_stored_ones() {
    let lab = cases();
    lab.rewrite(PLAIN, "n.csv", &format!("{HEADER},n"), |index, row| format!("{},{index}", row.join(",")));
    lab.fit("n.csv --where n>7");
    let trials = |flags: &str| lab.arm(&format!("score n.csv --fits out {flags}")).lines().count() - 1;
    assert_eq!(["--where n<40", "--where none", "--where none --where n<40"].map(trials), [32, 48, 40]);

    lab.arm("recover n.csv --fits out --subjects 1 --where n<40 --where n>7 --out back");
    let run: serde_json::Value = serde_json::from_str(&lab.read("back/run.json")).unwrap();
    assert_eq!(run["settings"]["input"]["where"], serde_json::json!(["n>7", "n<40"]));
}

#[test]
fn fewer_files_or_another_order_are_other_data() {
    let lab = cases();
    for (file, half) in [("a.csv", 0), ("b.csv", 1)] {
        lab.rewrite(PLAIN, file, HEADER, |index, row| row.join(",").repeat(usize::from(index / 24 == half)));
    }
    lab.fit("a.csv b.csv");
    assert!(!lab.run("score a.csv b.csv --fits out", 0).contains("differ"));
    assert_says(&lab.run("score b.csv --fits out", 0), &["data differ", "a.csv is missing"]);
    assert_says(&lab.run("score b.csv a.csv --fits out", 0), &["data differ", "another order"]);
}

#[test]
fn stored_milliseconds_are_not_forced_on_seconds() {
    let lab = cases();
    lab.rewrite(PLAIN, "ms.csv", HEADER, |_, row| row.join(",") + "e3");
    lab.fit("ms.csv --rt-unit ms");
    assert_says(&lab.run(&format!("score {PLAIN} --fits out"), 2), &["too short for --rt-unit ms", "--rt-unit s"]);
    let scores = lab.arm(&format!("score {PLAIN} --fits out --rt-unit s"));
    assert!((log_likelihood(&scores) - log_likelihood(&lab.read("out/fits.csv"))).abs() < 1e-8);
}

#[test]
fn a_design_takes_the_stored_deadline_and_period() {
    let (lab, recover) = (cases(), "recover --design mean-shift --fits out --subjects 1 --overwrite --out back");
    lab.fit(&format!("{PLAIN} --deadline 1.5 --period 180 --reset-by subject"));
    assert_says(&lab.run(recover, 0), &["--reset-by only if it has that column"]);
    let run: serde_json::Value = serde_json::from_str(&lab.read("back/run.json")).unwrap();
    let input = &run["settings"]["input"];
    assert_eq!([&input["deadline"], &input["period"][0]], [1.5, 180.0]);
    assert!(lab.read("back/report.html").contains("period 180"));
}
