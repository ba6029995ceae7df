//! Describing an analysis, and repeating it from its result folder.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use arm_fit::analysis::{Analysis, Results};
use arm_std::results::Folder;
use serde_json::{Value, json};
use tempfile::TempDir;

const DESIGN: &str = "
    version = 1
    categories = ['A', 'B', 'C']
    decimals = 0
    right_or_wrong = true
    stimuli.all = [
        { normal = { mean = 20, sd = 9 } }, { normal = { mean = 50, sd = 9 } }, { normal = { mean = 80, sd = 9 } },
    ]
    block = [
        { trials = 50, stimuli = 'all', columns = { pace = 'accuracy' }, false_feedback = 0.1 },
        { trials = 50, stimuli = 'all', columns = { pace = 'speed' }, feedback = 0.8, reset = true },
    ]";

pub fn analysis(command: &str, settings: Value) -> Analysis {
    serde_json::from_value(json!({ "command": command, "settings": settings })).unwrap()
}

/// Each table as the text of its file.
pub fn tables(results: &Results) -> BTreeMap<&'static str, String> {
    let written = results.tables().unwrap().into_iter().map(|table| {
        let (name, mut bytes) = (table.name, vec![]);
        table.write_csv(&mut bytes).unwrap();
        (name, String::from_utf8(bytes).unwrap())
    });
    written.collect()
}

pub fn save(results: &Results, path: &Path) {
    let folder = Folder::create(Some(path), false).unwrap();
    for (name, text) in tables(results) {
        folder.write(&format!("{name}.csv"), |out| out.write_all(text.as_bytes())).unwrap();
    }
    folder.finish(&results.record()).unwrap();
}

/// The analysis that wrote `folder`, with its input files looked for in `inputs`.
pub fn reopened(folder: &Path, inputs: &Path) -> Analysis {
    let mut description = json!(Analysis::recorded(folder).unwrap());
    for place in ["/settings/input/files/0", "/settings/design/design", "/settings/fits"] {
        if let Some(Value::String(name)) = description.pointer_mut(place) {
            assert!(!name.contains(std::path::MAIN_SEPARATOR), "{name} shows a folder");
            *name = inputs.join(&name).display().to_string();
        }
    }
    serde_json::from_value(description).unwrap()
}

/// A folder with `design.toml`, and with `trials.csv` of two subjects.
pub fn workplace() -> TempDir {
    let folder = TempDir::new().unwrap();
    let design = folder.path().join("design.toml");
    fs::write(&design, DESIGN).unwrap();
    let simulation = analysis("simulate", json!({ "design": { "design": design }, "variant": "SE", "subjects": 2 }));
    fs::write(folder.path().join("trials.csv"), &tables(&simulation.run().unwrap())["trials"]).unwrap();
    folder
}

#[test]
fn a_recorded_analysis_repeats_itself() {
    let folder = workplace();
    let at = |name: &str| folder.path().join(name);
    let input = json!({ "files": [at("trials.csv")], "reset_by": "problem", "period": [120] });
    let design = json!({ "design": at("design.toml") });
    let model = json!({ "lapse": 0.05, "seed": 4, "extensions": { "effect": ["retention ~ pace"] } });
    let search = json!({ "fix": { "specificity": 0.1 }, "range": [["retention", [0.5, 0.99]]] });
    let (variants, folds) = (["icm2", "SE+softmax"], json!({ "held_out": true, "folds": 2 }));
    let (trials, prior) = (json!({ "files": [at("trials.csv")] }), ["retention=beta:9:1"]);
    let all = [
        ("fit", json!({ "variants": variants, "input": input, "model": model, "search": search, "prediction": folds })),
        ("score", json!({ "fits": at("0"), "input": trials, "set": { "retention": 0.7 } })),
        ("predict", json!({ "fits": at("0"), "input": trials })),
        ("simulate", json!({ "fits": at("0"), "input": trials })),
        ("simulate", json!({ "design": design, "variant": "ICM2+luce", "input": { "period": [120] }, "model": model })),
        (
            "sample",
            json!({ "variant": "ICM2+softmax", "input": input, "model": model, "search": search, "prior": prior }),
        ),
        ("recover", json!({ "design": design, "variants": ["ICM2"], "subjects": 2, "model": model, "search": search })),
        ("recover", json!({ "fits": at("0"), "input": trials, "generating": ["SE+softmax"], "subjects": 2 })),
    ];
    for (index, (command, settings)) in all.into_iter().enumerate() {
        let (first, out) = (analysis(command, settings).run().unwrap(), at(&index.to_string()));
        assert!(first.log.skipped.is_empty(), "{:?}", first.log.skipped);
        save(&first, &out);
        assert_eq!(Analysis::recorded(&out).unwrap(), first.analysis);
        let again = reopened(&out, folder.path()).run().unwrap();
        assert!(tables(&again) == tables(&first), "analysis {index}, {command}, gives other tables");
        assert_eq!((again.log.methods, again.log.caveats), (first.log.methods, first.log.caveats));
    }
}
