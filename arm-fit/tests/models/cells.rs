//! Trials that are set aside for a test, cells of the checks, and the input's own columns in tables.

use std::fs;

use arm_fit::analysis::{Findings, Results};
use arm_fit::{Comparison, Error};
use serde_json::{Value, json};

use crate::analyses::{analysis, save, tables, workplace};

fn comparison(results: &Results) -> &Comparison {
    let Findings::Fits(_, comparison) = &results.findings else { panic!("these are not fits") };
    comparison
}

#[test]
fn a_test_set_is_left_out_of_the_fit_and_scored_by_it() {
    let folder = workplace();
    let input = json!({ "files": [folder.path().join("trials.csv")], "reset_by": "problem" });
    let fit = |test: &str| {
        analysis("fit", json!({ "variants": ["ICM2"], "input": input, "prediction": { "test_where": test } })).run()
    };
    let results = fit("pace=speed").unwrap();
    save(&results, &folder.path().join("fits"));
    let scored = analysis("score", json!({ "fits": folder.path().join("fits"), "input": input })).run().unwrap();
    let Findings::Scores(scores) = scored.findings else { panic!("these are not scores") };
    let held_out = &comparison(&results).held_out.as_ref().unwrap().subjects;
    for ((fits, held_out), (_, scores)) in comparison(&results).fits.iter().zip(held_out).zip(scores) {
        let [fitted, tested] = [0, 50].map(|first| scores.log_likelihoods[first..][..50].iter().flatten().sum::<f64>());
        assert!(fits[0].trials == 50 && (fits[0].log_likelihood - fitted).abs() < 1e-9);
        assert!((held_out[0].log_likelihood() - tested).abs() < 1e-9);
    }
    assert!(fit("pace=sped").unwrap_err().to_string().contains("no trial with a response meets"));
}

#[test]
fn checks_are_split_by_the_columns_asked_for_and_by_factors() {
    let folder = workplace();
    let input = json!({ "files": [folder.path().join("trials.csv")] });
    let split = |by: Value, effect: Value| {
        let model = json!({ "extensions": { "effect": effect } });
        let results =
            analysis("fit", json!({ "variants": ["ICM2"], "input": input, "model": model, "by": by })).run()?;
        let Findings::Fits(fitted, _) = results.findings else { panic!("these are not fits") };
        Ok(fitted.by)
    };
    assert_eq!(split(json!(["problem"]), json!(["threshold ~ pace + log(trial)"])).unwrap(), ["problem", "pace"]);
    assert!(matches!(split(json!(["place"]), json!([])), Err(Error::Column { .. })));
}

#[test]
fn the_input_s_columns_join_the_results() {
    let folder = workplace();
    let (file, fits) = (folder.path().join("trials.csv"), folder.path().join("fits"));
    let text = fs::read_to_string(&file).unwrap();
    let marked = text.lines().map(|line| {
        format!(
            "{line},{}\n",
            [("1", "old,7"), ("2", "young,8")].iter().find(|it| line.starts_with(it.0)).map_or("group,bic", |it| it.1)
        )
    });
    fs::write(&file, marked.collect::<String>()).unwrap();
    let results = analysis("fit", json!({ "variants": ["ICM2"], "input": { "files": [file] } })).run().unwrap();
    let table = &tables(&results)["fits"];
    assert!(
        table.lines().zip([",group,input_bic", ",old,7", ",young,8"]).all(|(line, end)| line.ends_with(end)),
        "{table}"
    );
    save(&results, &fits);
    let predicted = analysis("predict", json!({ "fits": fits, "input": { "files": [file] } })).run().unwrap();
    let own = text.lines().next().unwrap().strip_prefix("subject,trial,").unwrap();
    let header = format!("subject,trial,p_A,p_B,p_C,p_correct,rt_q10,rt_q50,rt_q90,{own},group,bic");
    assert_eq!(tables(&predicted)["predictions"].lines().next(), Some(&*header));
}
