//! `arm simulate` and `arm recover` on a design, as a user runs them.

use std::fs;
use std::process::Command;

use tempfile::TempDir;

const RECOVER: &str = "recover --design mean-shift --subjects 1";

/// What a run that must end with `code` prints, and then its notes.
fn arm(folder: &TempDir, arguments: &str, code: i32) -> [String; 2] {
    let run = Command::new(env!("CARGO_BIN_EXE_arm")).current_dir(folder).args(arguments.split(' ')).output().unwrap();
    let printed = [run.stdout, run.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    assert_eq!(run.status.code(), Some(code), "{arguments}: {}", printed[1]);
    printed
}

#[test]
fn a_deadline_replaces_the_design_s() {
    let folder = TempDir::new().unwrap();
    let [trials, _] = arm(&folder, "simulate --design variance-shift --deadline 0.5", 0);
    let times = trials.lines().skip(1).map(|row| row.split_once(",0.5,").unwrap().0.rsplit(',').next().unwrap());
    let (late, timely): (Vec<_>, Vec<_>) = times.partition(|time| time.is_empty());
    assert!(!late.is_empty() && timely.iter().all(|time| time.parse::<f64>().unwrap() <= 0.5));

    let recovered = ["--out free", "--deadline 0.5 --out rushed"].map(|flags| {
        arm(&folder, &format!("{RECOVER} --variants ICM2 {flags}"), 0);
        fs::read(folder.path().join(flags.rsplit(' ').next().unwrap()).join("recovery.csv")).unwrap()
    });
    assert_ne!(recovered[0], recovered[1]);
}

#[test]
fn fits_without_times_generate_subjects_without_times() {
    let folder = TempDir::new().unwrap();
    let [trials, _] = arm(&folder, "simulate --variant ICM2 --choices-only", 0);
    fs::write(folder.path().join("choices.csv"), trials).unwrap();
    arm(&folder, "fit choices.csv --variants ICM2 --out fits", 0);
    arm(&folder, &format!("{RECOVER} --fits fits --out back"), 0);
    assert!(!fs::read_to_string(folder.path().join("back/recovery.csv")).unwrap().contains("non_decision"));
}

#[test]
fn alcove_generates_subjects() {
    let folder = TempDir::new().unwrap();
    arm(&folder, &format!("{RECOVER} --variants ALCOVE --out back"), 0);
    assert_eq!(fs::read_to_string(folder.path().join("back/confusion.csv")).unwrap(), "generating,ALCOVE\nALCOVE,1\n");
}

#[test]
fn wrong_calls_name_their_cause() {
    let folder = TempDir::new().unwrap();
    for (flags, cause) in [
        ("--rt-unit ms", "--rt-unit is for files"),
        ("--categories A,B", "--categories is for files"),
        ("--deadline limit", "column"),
    ] {
        assert!(arm(&folder, &format!("{RECOVER} {flags}"), 2)[1].contains(cause), "{flags}");
    }
    assert!(arm(&folder, "simulate --deadline 0", 2)[1].contains("deadline"));
}
