//! Result folders of version 0.1, which wrote those in `format-1` from its `trials.csv`.

use std::path::Path;

use arm_fit::analysis::{Analysis, Findings};
use arm_fit::read_fits;
use serde_json::{Value, json};

use crate::analyses::{analysis, reopened};

const FOLDERS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/models/format-1");

/// Version 0.1 read no column of right-or-wrong feedback, whatever its name.
fn input() -> Value {
    json!({ "files": ["trials.csv"], "subject": "who", "stimulus": ["size"], "feedback_correct": "none", "whole_file_names": true })
}

#[track_caller]
fn assert_opens(folder: &str, command: &str, mut settings: Value) {
    // Version 0.1 drew its background exemplars.
    settings.get_mut("model").into_iter().for_each(|model| model["background"] = json!("drawn"));
    settings.get_mut("search").into_iter().for_each(|search| search["method"] = json!("climb"));
    assert_eq!(Analysis::recorded(Path::new(FOLDERS).join(folder)).unwrap(), analysis(command, settings));
}

#[test]
fn a_fit_opens() {
    let (mut input, extensions) = (input(), json!({ "threshold_by": "pace", "response_bias": true }));
    input["deadline"] = json!(3.0);
    let settings = json!({
        "variants": ["SE", "ICM2"],
        "input": input,
        "model": { "lapse": 0.05, "anchors": "off", "grid": 12, "seed": 7, "extensions": extensions },
        "search": { "fix": { "retention": 0.9 }, "range": [["baseline", [0.1, 4.0]]] },
        "prediction": { "held_out": true, "folds": 2 },
    });
    assert_opens("fit", "fit", settings);
}

#[test]
fn a_fit_runs_again_to_the_same_maxima() {
    let folder = Path::new(FOLDERS).join("fit");
    let results = reopened(&folder, FOLDERS.as_ref()).run().unwrap();
    let Findings::Fits(_, comparison) = results.findings else { panic!("these are not fits") };
    let (found, (_, stored)) = (comparison.fits.concat(), read_fits(&folder).unwrap());
    assert_eq!((found.len(), stored.len()), (2, 2));
    for (found, stored) in found.iter().zip(stored) {
        // The BIC has twice the log-likelihood, which must be within 0.001.
        assert!((found.bic() - stored.bic).abs() < 0.002, "{found:?} is not {stored:?}");
        assert!(found.values().names().eq(stored.values.names()));
    }
}

#[test]
fn a_sample_opens() {
    let settings = json!({
        "variant": "ICM2",
        "prior": ["retention=beta:9:1", "threshold=gamma:4:3"],
        "ess": 500, "chains": 5, "max_steps": 50000, "pointwise": true,
        "input": input(),
        "model": { "lapse": 0.02, "anchors": "auto", "seed": 8 },
        "search": { "fix": { "non_decision": 0.1, "specificity": 0.1 } },
    });
    assert_opens("sample", "sample", settings);
}

#[test]
fn a_recovery_opens_with_lapses_only_if_it_simulated_them() {
    let of_design = json!({
        "design": { "design": "frequency-shift" },
        "variants": ["ICM2", "SE"], "generating": ["SE"], "subjects": 2, "set": { "retention": 0.9 },
        "input": { "deadline": 2.0 },
        "model": { "training": true, "anchors": "auto", "seed": 9 },
        "search": { "fix": { "baseline": 0.3 } },
    });
    assert_opens("recover", "recover", of_design);
    let of_trials = json!({
        "variants": ["ICM2"], "generating": ["ICM2"], "subjects": 2,
        "input": input(),
        "model": { "lapse": 0.1, "anchors": "auto", "seed": 1 },
        "search": {},
    });
    assert_opens("recover-trials", "recover", of_trials);
}

#[test]
fn bounds_open() {
    assert_opens(
        "bounds",
        "bounds",
        json!({ "block": ["pace"], "block_size": 20, "last": 15, "lapse": 0.0, "seed": 1, "input": input() }),
    );
}

#[test]
fn trajectories_open() {
    let settings = json!({
        "learners": ["adaptive", "SE"], "set": { "retention": 0.9 },
        "runs": 20, "stop_at": 0.7, "screen": [100.0, 50.0], "seed": 10,
        "input": input(),
    });
    assert_opens("trajectories", "trajectories", settings);
}
