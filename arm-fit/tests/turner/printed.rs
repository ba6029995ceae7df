//! `--paper`, against `reference/paper.json`.

use std::path::Path;

use arm_core::Rehearsal;
use arm_fit::Method;
use arm_fit::analysis::{Analysis, Findings, Results};
use arm_std::Values;
use serde::Deserialize;
use serde_json::{Value, json};
use tempfile::TempDir;

#[derive(Deserialize)]
struct Reference {
    trials: Vec<(f64, usize, usize, f64)>,
    cases: Vec<(String, Values, Vec<[f64; 3]>)>,
}

/// The reference, and a folder with its trials.
fn reference() -> (Reference, TempDir) {
    let json = std::fs::read(concat!(env!("CARGO_MANIFEST_DIR"), "/../reference/paper.json")).unwrap();
    let (reference, folder): (Reference, _) = (serde_json::from_slice(&json).unwrap(), TempDir::new().unwrap());
    let rows = reference
        .trials
        .iter()
        .map(|(at, category, choice, time)| format!("{at},{},{},{time}\n", category + 1, choice + 1));
    std::fs::write(
        folder.path().join("trials.csv"),
        format!("stimulus,category,response,rt\n{}", String::from_iter(rows)),
    )
    .unwrap();
    (reference, folder)
}

fn run(command: &str, folder: &Path, mut settings: Value) -> Results {
    settings["input"] = json!({ "files": [folder.join("trials.csv")] });
    serde_json::from_value::<Analysis>(json!({ "command": command, "settings": settings })).unwrap().run().unwrap()
}

#[test]
fn every_variant_agrees_with_the_equations_as_printed() {
    let (reference, folder) = reference();
    assert_eq!(reference.cases.len(), 8);
    for (variant, values, rows) in reference.cases {
        let error = |model: Value| {
            let results = run("score", folder.path(), json!({ "variant": variant, "set": values, "model": model }));
            let Findings::Scores(all) = results.findings else { panic!("these are not scores") };
            let trials = all[0].1.activations.iter().zip(&all[0].1.log_likelihoods).zip(&rows);
            let gaps = trials.flat_map(|((own, term), row)| [own[0] - row[0], own[1] - row[1], term.unwrap() - row[2]]);
            gaps.map(f64::abs).max_by(f64::total_cmp).unwrap()
        };
        let printed = error(json!({ "paper": true }));
        println!("{variant}: the greatest error is {printed:.1e}");
        assert!(printed < 1e-9);
        assert_eq!(error(json!({ "paper": true, "rehearsal": "together" })) > 0.01, variant.starts_with('S'));
    }
}

#[test]
fn sgp_has_six_parameters_unless_another_flag_says_otherwise() {
    let (_, folder) = reference();
    let fitted = |model: Value, search: Value| {
        let results = run("fit", folder.path(), json!({ "variants": ["SGP"], "model": model, "search": search }));
        let (Analysis::Fit(used), Findings::Fits(_, comparison)) = (results.analysis, results.findings) else {
            panic!("no fits")
        };
        (comparison.fits[0][0].parameters(), used.search.method, used.model.lapse, used.model.rehearsal)
    };
    assert_eq!(fitted(json!({ "paper": true }), json!({})), (6, Some(Method::De), Some(0.0), Some(Rehearsal::InTurn)));
    // Without times, ω = 1 sets the scale in the threshold's place.
    let choices = json!({ "paper": true, "extensions": { "choices_only": true } });
    let results =
        run("fit", folder.path(), json!({ "variants": ["SGP"], "model": choices, "search": { "method": "climb" } }));
    let Findings::Fits(_, comparison) = results.findings else { panic!("no fits") };
    let [omega, theta] = ["error_weight", "threshold"].map(|name| comparison.fits[0][0].estimate(name).unwrap());
    assert!(omega.value == 1.0 && !omega.free && theta.free);
    let search = json!({ "method": "climb", "range": [["error_weight", [0.0, 1.0]]] });
    let model = json!({ "paper": true, "lapse": 0.1, "rehearsal": "together" });
    assert_eq!(fitted(model, search), (7, Some(Method::Climb), Some(0.1), Some(Rehearsal::Together)));
}

#[test]
fn training_trials_come_first_at_the_categories_means() {
    let (Reference { trials, cases }, folder) = reference();
    let settings = json!({ "variant": cases[0].0, "set": cases[0].1, "model": { "training": true } });
    let Findings::Scores(all) = run("score", folder.path(), settings).findings else { panic!("these are not scores") };
    let (subject, scores) = &all[0];
    assert_eq!((subject.len(), &scores.log_likelihoods[..2]), (trials.len() + 2, &[None; 2][..]));
    assert_eq!(subject.with_training().unwrap(), *subject);
    for (trial, category) in [trials[0].1, 1 - trials[0].1].into_iter().enumerate() {
        let mean = arm_std::statistics::mean(trials.iter().filter(|it| it.1 == category).map(|it| it.0)).unwrap();
        assert!(
            subject.records()[trial].category == Some(category) && (subject.stimulus(trial)[0] - mean).abs() < 1e-12
        );
    }
}
