//! Files that are read rightly, and whose results could mislead.

use crate::{cases, column};

#[test]
fn a_guesser_is_called_one() {
    let lab = cases();
    lab.run("fit guesser.csv", 0);
    let said = lab.read("arm-results/report.html");
    assert!(said.contains("The data support no variant. For this subject no learner beat guessing."), "{said}");
    assert_eq!(column(&lab.read("arm-results/checks.csv"), "verdict"), ["guessing"]);
}

#[test]
fn labels_and_the_order_of_columns_move_nothing() {
    let lab = cases();
    let header = lab.read("three-categories.csv").lines().next().unwrap().to_owned();
    let renamed = |cell: &&str| {
        [("a", "z"), ("b", "m"), ("c", "b")].iter().find(|it| it.0 == *cell).map_or(cell.to_string(), |it| it.1.into())
    };
    lab.rewrite("three-categories.csv", "renamed.csv", &header, |_, cells| {
        Vec::from_iter(cells.iter().map(renamed)).join(",")
    });
    let maxima = |input: &str| {
        lab.run(&format!("fit {input} --out out --overwrite"), 0);
        let (fits, checks) = (lab.read("out/fits.csv"), lab.read("out/checks.csv"));
        let cells = [column(&fits, "log_likelihood"), column(&checks, "bic_fixed")].concat();
        Vec::from_iter(cells.into_iter().map(|cell| cell.parse::<f64>().unwrap()))
    };
    let original = maxima("three-categories.csv");
    let changed = maxima("renamed.csv --stimulus stimulus_2,stimulus_1");
    assert!(
        !original.is_empty()
            && original.len() == changed.len()
            && original.iter().zip(&changed).all(|(a, b)| (a - b).abs() < 0.01),
        "{original:?}, {changed:?}"
    );
}
