//! Whatever befalls a run, earlier results and a user's own files stay whole.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::process::{Child, Stdio};
use std::time::{Duration, SystemTime};

use arm_std::results::{Folder, Run};

use crate::*;

const FIT: &str = "fit trials.csv --variants ICM2";
const REFIT: &str = "fit trials.csv --variants ICM1 --overwrite";

/// A lab with results in `arm-results`, and what they are.
fn with_results() -> (Lab, BTreeMap<PathBuf, Vec<u8>>) {
    let lab = Lab::new(CLEAN);
    lab.run(FIT, 0);
    let results = snapshot(&lab.path("arm-results"));
    (lab, results)
}

/// Starts a run that would take minutes, and waits until it has claimed `arm-results`.
fn start_long_run(lab: &Lab, flags: &str) -> Child {
    let mut command = lab.command(&format!("fit --demo --method de --grid 100000 --threads 1 {flags}"));
    let mut child = command.stderr(Stdio::null()).spawn().unwrap();
    while !lab.path("arm-results/.arm-unfinished/new").exists() {
        assert!(child.try_wait().unwrap().is_none());
        std::thread::sleep(Duration::from_millis(2));
    }
    child
}

fn kill(mut child: Child) {
    child.kill().unwrap();
    assert!(!child.wait().unwrap().success());
}

fn save(path: &Path, command: &str, names: &[&str]) {
    let folder = Folder::create(Some(path), true).unwrap();
    names.iter().for_each(|name| folder.write(name, |out| out.write_all(command.as_bytes())).unwrap());
    folder.finish(&Run::new(command, 1, serde_json::Value::Null, &[])).unwrap();
}

#[test]
fn results_are_replaced_only_when_asked() {
    let (lab, earlier) = with_results();
    assert_says(&lab.run(FIT, 0), &["arm-results-2"]);
    assert_says(&lab.run(&format!("{FIT} --out arm-results"), 2), &["--overwrite"]);
    lab.run(&format!("{REFIT} --fix nothing=1"), 2);
    assert_eq!(snapshot(&lab.path("arm-results")), earlier);
    lab.run(REFIT, 0);
    assert!(lab.read("arm-results/fits.csv").contains("ICM1"));
}

#[test]
fn overwriting_removes_the_earlier_run_and_nothing_else() {
    let lab = Lab::new("mine");
    save(&lab.path(""), "earlier", &["fits.csv", "variants.csv", "old/a.svg", "figures/a.svg"]);
    for name in ["figures/mine.svg", "draws.csv", "draws.csv.kept", "plots"] {
        fs::write(lab.path(name), "mine").unwrap();
    }
    save(&lab.path(""), "new", &["fits.csv", "draws.csv", "plots/b.svg"]);

    let files = snapshot(&lab.path(""));
    let holding = |content: &str| {
        Vec::from_iter(files.iter().filter(|file| file.1 == content.as_bytes()).map(|file| file.0.clone()))
    };
    assert_eq!(holding("earlier"), [""; 0].map(PathBuf::from));
    assert_eq!(holding("new"), ["draws.csv", "fits.csv", "plots/b.svg"].map(PathBuf::from));
    let mine = ["draws.csv.kept", "draws.csv.kept.kept", "figures/mine.svg", "plots.kept", "trials.csv"];
    assert_eq!(holding("mine"), mine.map(PathBuf::from));
    assert_eq!(holding(""), ["figures", "plots"].map(PathBuf::from));
}

#[test]
fn a_renamed_file_is_named() {
    let lab = Lab::new(CLEAN);
    fs::write(lab.path("fits.csv"), "mine").unwrap();
    assert_says(&lab.run(&format!("{REFIT} --out ."), 0), &["fits.csv had a result's name", "fits.csv.kept."]);
    assert_eq!(lab.read("fits.csv.kept"), "mine");
}

#[test]
fn a_recovery_never_replaces_the_fits_that_it_reads() {
    let (lab, earlier) = with_results();
    for flags in ["--fits arm-results", "--fits ./arm-results/ --out arm-results/../arm-results"] {
        let said = lab.run(&format!("recover trials.csv --overwrite {flags}"), 2);
        assert!(said.starts_with("error: the results would replace the fits"), "{said}");
        assert_eq!(snapshot(&lab.path("arm-results")), earlier);
    }
}

#[test]
fn a_record_cannot_name_files_outside_its_folder() {
    let lab = Lab::new("mine");
    save(&lab.path("out"), "earlier", &["fits.csv"]);
    fs::write(lab.path("out/run.json"), lab.read("out/run.json").replace("fits.csv", "../trials.csv")).unwrap();
    save(&lab.path("out"), "new", &[]);
    assert_eq!(lab.read("trials.csv"), "mine");
    assert!(Folder::create(Some(&lab.path("out")), true).unwrap().write("../trials.csv", |_| Ok(())).is_err());
}

#[test]
fn a_killed_run_leaves_earlier_results_and_blocks_no_one() {
    let (lab, earlier) = with_results();
    kill(start_long_run(&lab, "--overwrite"));
    let after = snapshot(&lab.path("arm-results"));
    assert!(earlier.iter().all(|(path, bytes)| after[path] == *bytes));
    lab.run(&format!("{FIT} --overwrite"), 0);
    assert_eq!(snapshot(&lab.path("arm-results")), earlier);

    for flags in ["", "--out arm-results"] {
        let lab = Lab::new(CLEAN);
        kill(start_long_run(&lab, flags));
        assert_says(&lab.run(&format!("{FIT} {flags}"), 0), &["in arm-results."]);
    }
}

#[test]
fn runs_at_once_never_share_a_folder() {
    let lab = Lab::new(CLEAN);
    let long = start_long_run(&lab, "");
    let refused = lab.command(REFIT).output().unwrap();
    let start = |_| lab.command(FIT).stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
    let succeeded = [(); 6].map(start).map(|mut child| child.wait().unwrap().success());
    kill(long);
    assert_says(&said(&refused, 2), &["another run"]);
    assert_eq!(succeeded, [true; 6]);
    assert!((2..=7).all(|number| lab.path(&format!("arm-results-{number}/run.json")).exists()));
}

#[test]
fn twenty_runs_at_once_leave_twenty_whole_folders() {
    let lab = Lab::new(CLEAN);
    let start = |seed| {
        let mut command = lab.command(&format!("{FIT} --threads 1 --seed {seed}"));
        command.stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap()
    };
    for (seed, child) in Vec::from_iter((0..20).map(start)).into_iter().enumerate() {
        let said = said(&child.wait_with_output().unwrap(), 0);
        let folder = lab.path(said.split("Results are in ").nth(1).unwrap().trim_end().trim_end_matches('.'));
        let run = Run::read(&folder).unwrap();
        assert_eq!(run.seed, seed as u64);
        assert!(run.files.len() > 3 && run.files.iter().all(|name| folder.join(name).is_file()));
    }
    assert_eq!(lab.path("").read_dir().unwrap().count(), 1 + 20);
}

/// Gives the claim on `folder` to a run on another machine, last heard of an hour ago.
fn claim_from_afar(folder: &Path) -> fs::File {
    _ = fs::remove_dir_all(folder.join(".arm-claim"));
    fs::create_dir_all(folder.join(".arm-claim")).unwrap();
    let file = fs::File::create(folder.join(".arm-claim/elsewhere-1-1-1")).unwrap();
    file.set_modified(SystemTime::now() - Duration::from_secs(3600)).unwrap();
    file
}

#[test]
fn a_silent_run_on_another_machine_loses_its_folder_only_by_name_and_aloud() {
    let lab = Lab::new(CLEAN);
    claim_from_afar(&lab.path("arm-results"));
    assert_says(&lab.run(FIT, 0), &["in arm-results-2."]);
    assert_says(&lab.run(REFIT, 0), &["no sign of life", "in arm-results."]);
}

#[test]
fn a_live_run_on_another_machine_keeps_its_folder() {
    let lab = Lab::new(CLEAN);
    let file = claim_from_afar(&lab.path("arm-results"));
    file.set_modified(SystemTime::now()).unwrap();
    let mut child = lab.command(REFIT).stderr(Stdio::piped()).spawn().unwrap();
    while child.try_wait().unwrap().is_none() {
        file.set_modified(SystemTime::now()).unwrap();
        std::thread::sleep(Duration::from_millis(20));
    }
    assert_says(&said(&child.wait_with_output().unwrap(), 2), &["another run"]);
}

#[test]
fn a_run_keeps_showing_that_it_lives() {
    let lab = Lab::new(CLEAN);
    let folder = Folder::create(Some(&lab.path("arm-results")), false).unwrap();
    let claim = lab.path("arm-results/.arm-claim");
    let file = fs::File::options().write(true).open(claim.read_dir().unwrap().next().unwrap().unwrap().path()).unwrap();
    let long_ago = SystemTime::UNIX_EPOCH + Duration::from_secs(1 << 30);
    file.set_modified(long_ago).unwrap();
    assert!((0..6000).any(|_| {
        std::thread::sleep(Duration::from_millis(20));
        file.metadata().unwrap().modified().unwrap() > long_ago
    }));
    drop(folder);
}

#[test]
fn a_run_that_was_taken_for_dead_changes_nothing_more() {
    let lab = Lab::new(CLEAN);
    let path = lab.path("out");
    let first = Folder::create(Some(&path), false).unwrap();
    claim_from_afar(&path);
    let second = Folder::create(Some(&path), false).unwrap();
    second.write("fits.csv", |out| out.write_all(b"second")).unwrap();

    let run = Run::new("fit", 1, serde_json::Value::Null, &[]);
    assert!(first.write("fits.csv", |out| out.write_all(b"first")).is_err());
    assert_says(&first.finish(&run).unwrap_err().to_string(), &["taken it over"]);
    second.finish(&run).unwrap();
    assert_eq!(lab.read("out/fits.csv"), "second");
}

#[test]
fn a_failed_write_changes_nothing() {
    let (lab, _) = with_results();
    let before = snapshot(&lab.path(""));
    for path in ["arm-results", "new/nested"] {
        let folder = Folder::create(Some(&lab.path(path)), true).unwrap();
        folder.write("fits.csv", |out| out.write_all(b"new")).unwrap();
        let error = folder.write("figures/a.svg", |_| Err(ErrorKind::StorageFull.into())).unwrap_err();
        assert_says(&error.to_string(), &["cannot write", "a.svg"]);
    }
    assert_eq!(snapshot(&lab.path("")), before);
}

#[cfg(unix)]
#[test]
fn a_full_disk_leaves_earlier_results() {
    let (lab, earlier) = with_results();
    assert_says(&lab.run_out_of_room(REFIT, 1), &["cannot write arm-results"]);
    assert_eq!(snapshot(&lab.path("arm-results")), earlier);
}

#[test]
fn an_unwritable_folder_is_found_before_fitting() {
    // Fitting would report this subject as skipped.
    let lab = Lab::new(format!("{CLEAN}brief,1,50,1,1,0.5\n"));
    assert_says(&lab.run(FIT, 0), &["Skipped subject brief"]);
    let said = lab.run(&format!("{FIT} --out trials.csv/results"), 1);
    assert!(said.contains("cannot write trials.csv") && !said.contains("Skipped"), "{said}");
}

#[test]
fn a_closed_pipe_loses_nothing() {
    let (lab, earlier) = with_results();
    let closed = || io::pipe().unwrap().1;
    for arguments in [&format!("{FIT} --overwrite"), "score trials.csv --fits arm-results", "simulate", "--help"] {
        assert!(lab.command(arguments).stdout(closed()).stderr(closed()).status().unwrap().success(), "{arguments}");
        assert_eq!(snapshot(&lab.path("arm-results")), earlier);
    }
}

#[test]
fn results_record_the_vector_level_and_none_of_the_users_folders() {
    let lab = Lab::new("");
    fs::create_dir(lab.path("private")).unwrap();
    fs::write(lab.path("private/trials.csv"), Sheet::clean().in_ms().csv()).unwrap();
    for (command, out) in
        [("fit --variants ICM2", "private/fits"), ("recover --subjects 2 --fits private/fits", "back")]
    {
        let output = lab.command(&format!("{command} --out {out}")).arg(lab.path("private/trials.csv")).output();
        said(&output.unwrap(), 0);
        assert_says(&lab.read(&format!("{out}/report.html")), &["<li>trials.csv: read column"]);
        assert!(snapshot(&lab.path(out)).values().all(|bytes| !String::from_utf8_lossy(bytes).contains("private")));
        assert_eq!(Run::read(&lab.path(out)).unwrap().vectors.unwrap(), arm_std::VectorLevel::best().name());
    }
}

#[test]
fn a_later_format_is_refused_by_its_number() {
    let (lab, _) = with_results();
    fs::write(lab.path("arm-results/run.json"), r#"{"format": 3}"#).unwrap();
    assert_says(&lab.run("score trials.csv --fits arm-results", 2), &["format 3 needs a later version"]);
}

/// `format-1` is what version 0.1.0 wrote for `arm fit clean.csv --variants SGP,IBM1 --deadline 4`, less its page and
/// figures. It is never made again: every later version must open it, and find the same likelihoods.
#[test]
fn results_of_format_1_still_open() {
    let (lab, folder) = (Lab::new(""), fixture("files/format-1"));
    let stored = fs::read_to_string(folder.join("fits.csv")).unwrap();
    let cells = |table: &str, names: [&str; 3]| {
        let mut rows = table.lines().map(|line| Vec::from_iter(line.split(',')));
        let header = rows.next().unwrap();
        let columns = names.map(|name| header.iter().position(|&cell| cell == name).unwrap());
        Vec::from_iter(rows.map(|row| columns.map(|column| row[column].to_owned())))
    };
    let fits = cells(&stored, ["subject", "variant", "log_likelihood"]);
    assert_eq!(fits.len(), 4);
    for [subject, variant, expected] in fits {
        let mut command = lab.command(&format!("score --variant {variant} --fits"));
        let output = command.arg(&folder).arg(fixture("files/clean.csv")).output().unwrap();
        assert_says(&said(&output, 0), &["3 timed out"]);
        let trials = cells(&String::from_utf8(output.stdout).unwrap(), ["subject", "trial", "log_likelihood"]);
        let total: f64 = trials.iter().filter(|row| row[0] == subject).map(|row| row[2].parse::<f64>().unwrap()).sum();
        assert!((total - expected.parse::<f64>().unwrap()).abs() < 1e-8, "{subject}, {variant}: {total}");
    }
}
