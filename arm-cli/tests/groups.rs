//! Hierarchical fits, as a user runs them.

mod lab;

use lab::{Lab, assert_says, column, numbers, snapshot};

const EFFECTS: &str = "--effect threshold~group*phase --effect baseline~scale(trial)";
/// Few parameters, so that the chains are quick.
const FIX: &str = "--fix specificity=0.12,retention=0.9,non_decision=0.2";

/// Eight simulated subjects of ICM2 with 160 trials. The old have a higher threshold, and all a lower one at test.
fn lab() -> Lab {
    let lab = Lab::new("");
    let design = lab.arm("simulate --hierarchical --variant ICM2 --subjects 8 --between group=adult|old");
    let rows = design
        .lines()
        .skip(1)
        .map(|row| Vec::from_iter(row.split(',')))
        .filter(|row| row[1].parse::<u32>().unwrap() <= 160);
    let row = |row: Vec<&str>| {
        let phase = if row[1].ends_with(['0', '2', '4', '6', '8']) { "study" } else { "test" };
        format!("{},{},{},{},{},{phase}\n", row[0], row[2], row[3], row[4], row[row.len() - 1])
    };
    let rows = String::from_iter(rows.map(row).map(|row| row.replace('\n', ",0.5\n")));
    lab.write("design.csv", format!("subject,stimulus,category,response,group,phase,rt\n{rows}"));
    let truth = "--set threshold=1.3,threshold.group_old=0.5,threshold.phase_test=-0.4 --sd threshold=0.05,threshold.phase_test=0.05";
    lab.write(
        "trials.csv",
        lab.arm(&format!("simulate design.csv --hierarchical --variant ICM2 {EFFECTS} {FIX} {truth}")),
    );
    lab
}

/// A column's numbers in the rows of a table that begin with `start`.
fn picked(table: &str, start: &str, name: &str) -> Vec<f64> {
    let rows = table.lines().take(1).chain(table.lines().filter(|row| row.starts_with(start)));
    numbers(&Vec::from_iter(rows).join("\n"), name)
}

#[test]
fn effects_between_and_within_subjects_are_found_and_can_be_used() {
    let lab = lab();
    let sample = format!("sample trials.csv --hierarchical --variants guessing,ICM2 {EFFECTS} {FIX}");
    let said = lab.arm(&format!("{sample} --threads 1 --out one"));
    lab.arm(&format!("{sample} --threads 2 --out two"));
    assert!(snapshot(&lab.path("one")) == snapshot(&lab.path("two")));
    assert_says(
        &said,
        &["ICM2 has the highest marginal likelihood", "threshold.group_old, a change of 1 multiplies threshold"],
    );
    assert_eq!(column(&lab.read("one/evidence.csv"), "supported"), ["TRUE", "FALSE"]);

    let (group, cells) = (lab.read("one/group.csv"), lab.read("one/cells.csv"));
    let of = |term: &str, name| picked(&group, &format!("ICM2,threshold,{term},"), name)[0];
    let truths = [("intercept", 1.3_f64.ln()), ("group_old", 0.5), ("phase_test", -0.4), ("phase_test:group_old", 0.0)];
    for (term, truth) in truths {
        assert!((of(term, "mean") - truth).abs() < 3.5 * of(term, "sd"), "{term}: {group}");
    }
    assert!(of("group_old", "bayes_factor") > 10.0 && of("group_old", "p_positive") > 0.99, "{group}");
    assert!(
        numbers(&group, "r_hat").iter().all(|&it| it < 1.01)
            && numbers(&group, "ess_tail").iter().all(|&it| it >= 400.0)
    );

    // A cell is the sum of its terms, in every draw.
    let draws = lab.read("one/group_draws.csv");
    let terms = truths.map(|(term, _)| picked(&draws, "ICM2", &format!("threshold.{term}")));
    let values = (0..terms[0].len()).map(|draw| terms.iter().map(|it| it[draw]).sum::<f64>().exp());
    let cell = picked(&cells.replace(", ", " "), "ICM2,threshold,\"group old phase test\"", "mean")[0];
    assert!((values.sum::<f64>() / terms[0].len() as f64 - cell).abs() < 1e-9);

    // The stored scales apply even to a part of the data, whose own `scale(trial)` would differ.
    let whole = lab.arm("score trials.csv --fits one");
    lab.write("part.csv", Vec::from_iter(lab.read("trials.csv").lines().take(101)).join("\n"));
    let part = numbers(&lab.arm("score part.csv --fits one"), "log_likelihood");
    assert!(
        part.len() == 100 && part.iter().zip(numbers(&whole, "log_likelihood")).all(|(a, b)| (a - b).abs() < 1e-12)
    );
    // The medians fit better than the typical draw, by about half the number of parameters that the data decide.
    let drawn = picked(&lab.read("one/draws.csv"), "1,", "log_likelihood");
    let drawn = &drawn[..picked(&lab.read("one/criteria.csv"), "1,ICM2", "draws")[0] as usize];
    let gap =
        picked(&whole, "1,", "log_likelihood").iter().sum::<f64>() - drawn.iter().sum::<f64>() / drawn.len() as f64;
    assert!((0.0..4.0).contains(&gap), "{gap}");
    for command in ["predict", "simulate"] {
        assert_eq!(lab.arm(&format!("{command} trials.csv --fits one")).lines().count(), 1 + 8 * 160);
    }
}

#[test]
fn a_model_that_lacks_an_effect_fails_its_checks() {
    let said =
        lab().arm(&format!("sample trials.csv --hierarchical --variant ICM2 {FIX} --shared baseline --by phase"));
    assert_says(&said, &["ICM2 misfits", "correct_rt_q50 at phase test"]);
}

#[test]
fn a_large_effect_is_detected_in_every_planned_study() {
    let lab = lab();
    let population = "--effect threshold~group --set threshold.group_old=0.7 --sd threshold=0.05";
    lab.arm(&format!("recover design.csv --hierarchical --variants ICM2 --subjects 8 --studies 3 {FIX} {population}"));
    let power = lab.read("arm-results/power.csv");
    let [truth, detected, studies] =
        ["truth", "detected", "studies"].map(|it| picked(&power, "threshold,group_old", it)[0]);
    assert!((truth - 0.7).abs() < 1e-12 && (detected, studies) == (1.0, 3.0), "{power}");
}

#[test]
fn what_cannot_be_pooled_is_refused_with_its_cause() {
    let lab = lab();
    let trials = lab.read("trials.csv");
    let lacking = trials.lines().filter(|row| !(row.starts_with("3,") && row.contains("study")));
    lab.write("lacking.csv", Vec::from_iter(lacking).join("\n"));
    lab.run("sample trials.csv --variant ICM2 --effect threshold~group --shared baseline", 2);
    for (arguments, cause) in [
        ("trials.csv --where subject=1", "at least 2 subjects"),
        ("trials.csv --effect threshold~group:phase", "by *, not by :"),
        ("trials.csv --effect threshold~group --where group=old", "do not tell"),
        ("trials.csv --effect threshold~group --fix threshold=1", "cannot differ between subjects"),
        ("trials.csv --effect inhibition~group", "no parameter inhibition"),
        ("trials.csv --shared inhibition", "no parameter inhibition"),
        ("trials.csv --prior threshold=normal:0:1", "threshold.intercept"),
        ("trials.csv --prior threshold.sd=normal:0:1", "needs a half-t prior"),
        ("trials.csv --prior threshold.sd=half-t:0", "is not a prior for a group"),
        ("trials.csv --range threshold=1:2", "no --range"),
        ("trials.csv --effect threshold~stimulus --where stimulus>45", "is far from 0"),
        ("lacking.csv --effect threshold~phase", "varies within subject 1 but not within subject 3"),
    ] {
        assert_says(&lab.run(&format!("sample {arguments} --hierarchical --variant ICM2"), 2), &[cause]);
    }
    assert_says(
        &lab.run("sample trials.csv --hierarchical --variant ICM2 --max-steps 100 --ess 2000", 1),
        &["did not converge"],
    );
    assert_says(&lab.run("simulate --between group=a|b", 2), &["--between needs --hierarchical"]);
    assert!(!lab.path("arm-results").exists());
}

#[test]
fn an_interaction_does_not_depend_on_where_its_covariate_has_its_zero() {
    let lab = lab();
    let [near, far] = [0, 2000].map(|origin| {
        let trials = lab.read("trials.csv");
        let year = |row: &str| {
            row.split(',').next().unwrap().parse().map_or("year".into(), |it: u32| (origin + it * it).to_string())
        };
        lab.write("years.csv", String::from_iter(trials.lines().map(|row| format!("{row},{}\n", year(row)))));
        let flags = format!("--effect threshold~group*year --response-bias {FIX},baseline=0.3 --covariance diagonal");
        let said = lab.arm(&format!("sample years.csv --hierarchical --variant ICM2 {flags} --out from-{origin}"));
        assert_says(&said, &["but only where the terms that it interacts with are 0", "on average over the subjects"]);
        lab.read(&format!("from-{origin}/group.csv"))
    });
    for term in ["group_old.average", "group_old:year"] {
        let [[mean, sd], [other, _]] = [&near, &far]
            .map(|table| ["mean", "sd"].map(|it| picked(table, &format!("ICM2,threshold_response_1,{term},"), it)[0]));
        // Each mean has at least 400 effective draws.
        assert!((mean - other).abs() < 4.0 * sd * (2.0 / 400.0_f64).sqrt(), "{term}: {near}{far}");
    }
}
