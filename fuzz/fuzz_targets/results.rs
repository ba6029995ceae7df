//! Any `run.json` and `fits.csv`, with a zero byte between them, are read or refused, and so are their estimates.
#![no_main]

use std::fs;
use std::sync::LazyLock;

use arm_fit::predict::Scores;
use arm_fit::{Settings, read_fits};
use arm_std::{Arm, Data, ReadOptions, Subject};
use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());
static SUBJECT: LazyLock<Subject> = LazyLock::new(|| {
    let trials = b"stimulus,category,response,rt\n40,1,2,0.8\n60,2,2,0.6\n45,1,1,0.5\n";
    Data::parse("s.csv", trials, &ReadOptions::default()).unwrap().subjects.remove(0)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut parts = bytes.splitn(2, |&byte| byte == 0);
    for name in ["run.json", "fits.csv"] {
        // Some file systems flush a file that is rewritten in place, which is slow.
        _ = fs::remove_file(FOLDER.path().join(name));
        fs::write(FOLDER.path().join(name), parts.next().unwrap_or_default()).unwrap();
    }
    let Ok((_, fits)) = read_fits(FOLDER.path()) else { return };
    for fit in fits {
        let Ok(variant) = fit.model.parse() else { continue };
        if let Ok(scores) = Scores::new(&Arm::new(variant), &SUBJECT, &fit.values, &Settings::default()) {
            assert!(scores.log_likelihoods.iter().flatten().all(|value| *value < f64::INFINITY), "{fit:?}");
        }
    }
});
