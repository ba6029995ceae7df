//! An interrupted run keeps what it finished, and ends with the same bytes when it is resumed.

mod lab;

use std::fs;
use std::sync::atomic::{AtomicUsize, Ordering};

use arm_fit::VectorLevel;
use arm_fit::analysis::{Analysis, FitAnalysis, HeldOutOptions, Observer};
use arm_std::model::Catalogue;
use arm_std::results::{Destination, Folder};
use lab::*;

/// Two simulated subjects of 80 trials.
const CLEAN: &str = include_str!("files/clean.csv");

const FIT: &str = "fit trials.csv --variants ICM2,SE --held-out --folds 2";
const SAMPLE: &str = "sample trials.csv --variant ICM2+luce --ess 400";
const RECOVER: &str = "recover trials.csv --variants ICM2,SE --subjects 2";

/// With `trials.csv`, whose last subject has too few trials to be fitted.
fn lab() -> Lab {
    Lab::new(format!("{CLEAN}brief,1,50,1,1,0.5\n"))
}

impl Lab {
    #[track_caller]
    fn expect(&self, arguments: &str, code: i32, phrase: &str) {
        assert_says(&self.run(arguments, code), &[phrase]);
    }

    /// Runs a command into `out` where a file cannot be replaced. Returns the lines that it kept.
    fn interrupt(&self, command: &str) -> Vec<Vec<u8>> {
        fs::create_dir_all(self.path("out")).unwrap();
        self.block(true);
        self.expect(&format!("{command} --out out --overwrite"), 1, "--resume --out out");
        self.block(false);
        let kept = fs::read(self.path("out/.arm-resume")).unwrap();
        kept.split_inclusive(|&byte| byte == b'\n').skip(1).map(Vec::from).collect()
    }

    /// Leaves `report.html` no way to be renamed, by taking each name up to the longest that a file can have.
    fn block(&self, blocked: bool) {
        for endings in 0..=48 {
            let path = self.path(&format!("out/report.html{}", ".kept".repeat(endings)));
            if blocked { fs::write(path, "") } else { fs::remove_file(path) }.unwrap();
        }
    }
}

/// Cuts the kept work short within one line after another, as a kill might, and resumes each time.
fn resumes_from_any_point(command: &str, results: usize) {
    let lab = lab();
    lab.run(&format!("{command} --out alone"), 0);
    let lines = lab.interrupt(command);
    assert_eq!(lines.len(), 1 + results);
    for whole in 0..=results {
        let torn = lines.get(1 + whole).map_or(&[][..], |line| &line[..line.len() / 2]);
        fs::remove_dir_all(lab.path("out")).unwrap();
        fs::create_dir(lab.path("out")).unwrap();
        fs::write(lab.path("out/.arm-resume"), [&lines[..=whole].concat(), torn].concat()).unwrap();
        lab.expect(&format!("{command} --out out --resume"), 0, &format!("Resuming, with {whole} finished"));
        assert!(snapshot(&lab.path("out")) == snapshot(&lab.path("alone")), "after {whole}");
    }
}

#[test]
fn a_fit_resumes_from_any_point() {
    resumes_from_any_point(FIT, 3 + 2);
}

#[test]
fn sampling_resumes_from_any_point() {
    resumes_from_any_point(SAMPLE, 3);
}

#[test]
fn a_recovery_resumes_from_any_point() {
    resumes_from_any_point(RECOVER, 4);
}

/// Where the kills land varies from run to run, and must not matter.
#[cfg(target_os = "linux")]
#[test]
fn a_run_killed_at_any_moment_ends_the_same() {
    let (lab, start) = (lab(), std::time::Instant::now());
    lab.run(&format!("{FIT} --out alone"), 0);
    let duration = start.elapsed();
    for eighths in 0..8 {
        let command = format!("{FIT} --out out{eighths}");
        let mut child = lab
            .command(&command)
            .stdout(std::process::Stdio::null())
            .stderr(std::process::Stdio::null())
            .spawn()
            .unwrap();
        std::thread::sleep(duration * eighths / 8);
        child.kill().unwrap();
        child.wait().unwrap();
        lab.expect(&format!("{command} --resume"), 0, "Results are in");
        let resumed = snapshot(&lab.path(&format!("out{eighths}")));
        assert!(resumed == snapshot(&lab.path("alone")), "after {eighths} eighths");
    }
}

#[test]
fn another_run_is_not_resumed_and_costs_no_work() {
    let lab = lab();
    lab.interrupt(FIT);
    let (kept, resume) = (snapshot(&lab.path("out")), format!("{FIT} --out out --resume"));
    lab.expect(&format!("{resume} --seed 2"), 2, "the setting seed was 1 and is now 2");
    lab.expect(&format!("{resume} --lapse 0.1 --overwrite"), 2, "lapse was 0.02 and is now 0.1");
    lab.expect(&format!("{resume} --fix baseline=0.25"), 2, "baseline");
    lab.expect(&format!("{SAMPLE} --out out --resume"), 2, "a run of `arm fit`");
    lab.expect(&format!("{FIT} --out out"), 2, "pass --resume");
    lab.expect(&format!("{FIT} --out out --overwrite --fix nothing=1"), 2, "no parameter nothing");
    lab.expect(&format!("{RECOVER} --out out --overwrite --fix nothing=1"), 2, "no parameter nothing");
    if let Some(other) = VectorLevel::available().into_iter().find(|&level| level != VectorLevel::best()) {
        let output = lab.command(&resume).env("ARM_VECTORS", other.name()).output().unwrap();
        assert_says(&said(&output, 2), &["vector level was"]);
    }
    fs::write(lab.path("trials.csv"), CLEAN).unwrap();
    lab.expect(&resume, 2, "trials.csv is new or has changed");
    assert!(snapshot(&lab.path("out")) == kept);

    fs::rename(lab.path("out"), lab.path("arm-results")).unwrap();
    lab.expect(FIT, 0, "in arm-results-2.");
    lab.expect(&format!("{FIT} --overwrite"), 0, "in arm-results.");
    assert!(snapshot(&lab.path("arm-results")) == snapshot(&lab.path("arm-results-2")));
}

#[test]
fn resuming_leaves_finished_results_alone() {
    let lab = lab();
    lab.expect(&format!("{FIT} --resume"), 0, "nothing to resume");
    let results = snapshot(&lab.path("arm-results"));
    lab.expect(&format!("{FIT} --resume"), 0, "already finished");
    lab.expect(&format!("{FIT} --resume --seed 2"), 2, "it finished, and the setting seed");
    lab.expect(&format!("{FIT} --resume --out ."), 2, "no interrupted run");
    assert!(snapshot(&lab.path("arm-results")) == results);
}

#[test]
fn a_run_is_found_in_whichever_default_folder_holds_it() {
    let (lab, fit) = (lab(), "fit trials.csv --variants ICM2");
    let (other, recover) = (format!("{fit} --seed 2"), "recover trials.csv --fits arm-results --subjects 1");
    lab.run(&format!("{fit} --lapse 0.1"), 0);
    let results = snapshot(&lab.path("arm-results"));
    for (command, folder) in [(&*other, "arm-results-2"), (fit, "arm-results-4")] {
        lab.interrupt(command);
        fs::rename(lab.path("out"), lab.path(folder)).unwrap();
    }
    lab.expect(&format!("{fit} --seed 3 --resume --overwrite"), 2, "--out arm-results-2 --overwrite");
    assert_says(&lab.run(&format!("{fit} --resume --overwrite"), 0), &["Resuming, with 3", "in arm-results-4."]);
    lab.expect(&format!("{fit} --resume --overwrite"), 0, "already finished. Results are in arm-results-4.");
    assert_says(&lab.run(&format!("{other} --resume"), 0), &["Resuming, with 3", "in arm-results-2."]);
    lab.interrupt(recover);
    fs::rename(lab.path("out"), lab.path("arm-results-3")).unwrap();
    assert_says(&lab.run(&format!("{recover} --resume"), 0), &["Resuming", "in arm-results-3."]);
    assert!(snapshot(&lab.path("arm-results")) == results);
}

#[test]
fn a_recovery_is_not_resumed_from_other_fits() {
    let (lab, recover) = (lab(), "recover trials.csv --fits fits --subjects 2");
    lab.run("fit trials.csv --variants ICM2 --out fits", 0);
    lab.interrupt(recover);
    lab.run("fit trials.csv --variants ICM2 --out fits --overwrite --fix baseline=0.25", 0);
    lab.expect(&format!("{recover} --out out --resume"), 2, "fits.csv is new or has changed");
}

#[cfg(unix)]
#[test]
fn a_full_disk_keeps_what_was_finished() {
    let (lab, recover) = (lab(), "recover trials.csv --variants ICM2 --subjects 24");
    fs::write(lab.path("trials.csv"), CLEAN).unwrap();
    lab.run(&format!("{recover} --out alone"), 0);
    assert_says(&lab.run_out_of_room(&format!("{recover} --out out"), 8), &["--resume --out out"]);
    lab.expect(&format!("{recover} --out out --resume"), 0, "Resuming");
    assert!(snapshot(&lab.path("out")) == snapshot(&lab.path("alone")));
}

#[derive(Default)]
struct Work(AtomicUsize);

impl Observer for Work {
    fn advance(&self, units: usize) {
        self.0.fetch_add(units, Ordering::Relaxed);
    }
}

#[test]
fn the_library_repeats_no_finished_work() {
    let lab = lab();
    let prediction = HeldOutOptions { held_out: true, folds: 2, test_where: None };
    let mut fit = FitAnalysis { variants: vec!["ICM2".into()], prediction, ..FitAnalysis::default() };
    fit.input.files = vec![lab.path("trials.csv")];
    let [first, second] = [false, true].map(|resume| {
        let folder = Folder::open(&Destination { out: Some(lab.path("out")), overwrite: false, resume }, |_| ());
        let work = Work::default();
        let results = Analysis::Fit(fit.clone()).run_in(&folder.unwrap(), &Catalogue::default(), &work);
        (work.0.into_inner(), format!("{:?}", results.unwrap().record()))
    });
    assert!(first.0 > 0);
    assert_eq!(second, (0, first.1));
}
