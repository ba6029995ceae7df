//! A subject's result does not depend on who else is in the file, however awkward they are.

use std::collections::BTreeMap;

use crate::*;

/// Subject 7's trials under another name.
fn copy(name: &str) -> Sheet {
    Sheet::clean().only(|row| row[SUBJECT] == "7").map(&[SUBJECT], |_| name.into())
}

/// One subject's rows of `fits.csv`, each as its filled cells by column.
fn fits_of(subject: &str, fits: &str) -> Vec<BTreeMap<String, String>> {
    let rows = fits.lines().filter(|line| line.starts_with(&format!("{subject},")));
    let header = || fits.lines().next().unwrap().split(',').map(String::from);
    rows.map(|row| header().zip(row.split(',').map(String::from)).filter(|cell| !cell.1.is_empty()).collect()).collect()
}

fn fit_ten(sheet: &Sheet) -> (String, String) {
    let lab = Lab::new(sheet.csv());
    let said = lab.run("fit trials.csv", 0);
    (lab.read("arm-results/fits.csv"), said)
}

#[test]
fn awkward_subjects_harm_no_one() {
    let awkward = [
        copy("same-answer").map(&[RESPONSE], |_| "1".into()),
        copy("constant").map(&[STIMULUS], |_| "50".into()),
        copy("untaught").map(&[CATEGORY], |_| String::new()).set(3, RESPONSE, "q"),
        copy("pause").set(40, RT, "450"),
        copy("stray").set(5, RESPONSE, "3"),
        copy("third-category").set(5, CATEGORY, "3").set(5, RESPONSE, "3"),
        copy("other-labels").coded(&[CATEGORY, RESPONSE], "left", "right"),
    ];
    let few = |name, count: usize| copy(name).only(|row| row[TRIAL].parse::<usize>().unwrap() <= count);
    let hopeless = [
        few("three-trials", 3),
        few("one-pause", 1).set(0, RT, "450"),
        few("fumbler", 4).map(&[RESPONSE], |_| "q".into()).set(0, CATEGORY, "1").set(1, CATEGORY, "2"),
        copy("silent").map(&[RESPONSE, RT], |_| String::new()),
        copy("blank").map(&[CATEGORY, RESPONSE, RT], |_| String::new()),
    ];
    let mut everyone = Sheet::clean();
    everyone.rows.splice(..0, hopeless.iter().chain(&awkward).flat_map(|sheet| sheet.rows.clone()));
    let (together, said) = fit_ten(&everyone);

    for sheet in awkward.iter().chain([&Sheet::clean()]) {
        let name = &sheet.rows[0][SUBJECT];
        let fits = fits_of(name, &together);
        assert_eq!(fits.len(), 10, "{name}: {said}");
        assert!(fits.iter().all(|fit| fit["log_likelihood"].parse().is_ok_and(f64::is_finite)));
        assert_eq!(fits, fits_of(name, &fit_ten(sheet).0), "{name}");
    }
    for sheet in &hopeless {
        let name = &sheet.rows[0][SUBJECT];
        assert_eq!(fits_of(name, &together), []);
        assert_says(&said.to_lowercase().replace('`', ""), &[&format!("skipped subject {name}")]);
    }
}

#[test]
fn subjects_without_times_or_feedback_are_named() {
    let mut sheet = Sheet::clean();
    sheet.rows.extend(copy("untimed").map(&[RT], |_| String::new()).rows);
    sheet.rows.extend(copy("untaught").map(&[CATEGORY], |_| String::new()).rows);
    let lab = Lab::new(sheet.csv());
    let said = lab.run("fit trials.csv --variants ICM2", 0);
    assert_says(&said, &["No response times, unlike the others: subject untimed."]);
    let caveats = ["times: subject untimed.", "Without response times", "arbitrary: subject untaught."];
    assert_says(&lab.read("arm-results/run.json"), &caveats);
}
