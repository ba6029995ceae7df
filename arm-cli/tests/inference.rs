//! `arm sample` and `arm fit --held-out`, as a user runs them.

use std::fs;
use std::process::{Command, Output};

use tempfile::TempDir;

/// A folder that holds `two.csv`, with two short simulated subjects, and `one.csv`, with only the second.
struct Lab(TempDir);

impl Lab {
    fn new() -> Self {
        let lab = Self(TempDir::new().unwrap());
        let simulated = String::from_utf8(lab.run("simulate --variant ICM2 --subjects 2").stdout).unwrap();
        let (header, rows) = simulated.split_once('\n').unwrap();
        let own = |number: &str, name: &str| -> String {
            rows.lines()
                .filter_map(|row| row.strip_prefix(number))
                .take(100)
                .map(|rest| format!("{name},{rest}\n"))
                .collect()
        };
        let (first, second) = (own("1,", "<script>"), own("2,", "=1+1"));
        fs::write(lab.0.path().join("two.csv"), format!("{header}\n{first}{second}")).unwrap();
        fs::write(lab.0.path().join("one.csv"), format!("{header}\n{second}")).unwrap();
        lab
    }

    fn run(&self, arguments: &str) -> Output {
        Command::new(env!("CARGO_BIN_EXE_arm")).args(arguments.split(' ')).current_dir(&self.0).output().unwrap()
    }

    fn succeed(&self, arguments: &str) -> String {
        let output = self.run(arguments);
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout).unwrap()
    }

    fn read(&self, path: &str) -> String {
        fs::read_to_string(self.0.path().join(path)).unwrap()
    }
}

#[test]
fn draws_depend_on_neither_threads_nor_other_subjects() {
    let lab = Lab::new();
    lab.succeed("sample two.csv --variant ICM2 --fix baseline=0.6 --threads 3 --out two");
    lab.succeed("sample one.csv --variant ICM2 --fix baseline=0.6 --threads 1 --out one --pointwise");
    for name in ["draws", "posterior", "criteria", "loo"] {
        let (two, one) = (lab.read(&format!("two/{name}.csv")), lab.read(&format!("one/{name}.csv")));
        let rows = one.split_once('\n').unwrap().1;
        assert!(rows.starts_with("'=1+1,") && two.ends_with(rows), "{name}");
    }
    let (draws, pointwise) = (lab.read("one/draws.csv"), lab.read("one/pointwise.csv"));
    assert!(draws.starts_with("subject,chain,draw,specificity,retention,threshold,non_decision,log_likelihood\n"));
    assert_eq!(draws.lines().count(), pointwise.lines().count());
    for (draw, terms) in draws.lines().zip(pointwise.lines()).skip(1) {
        let sum: f64 = terms.split(',').skip(3).map(|term| term.parse::<f64>().unwrap()).sum();
        assert!((sum - draw.rsplit(',').next().unwrap().parse::<f64>().unwrap()).abs() < 1e-9);
    }
    assert!(!lab.0.path().join("two/pointwise.csv").exists());
    let page = lab.read("two/report.html");
    assert!(page.contains("&lt;script&gt;") && !page.contains("<script>"));
}

#[test]
fn unconverged_chains_and_bad_calls_give_no_answer() {
    let lab = Lab::new();
    for (flags, code, cause) in [
        ("--max-steps 100", 1, "did not converge"),
        ("--prior retention=cauchy", 2, "is not a prior"),
        ("--prior inhibition=flat", 2, "no parameter inhibition"),
        ("--chains 1", 2, "chains"),
        ("--ess 5", 2, "effective sample size"),
    ] {
        let output = lab.run(&format!("sample one.csv --variant ICM2 --out none {flags}"));
        assert_eq!(output.status.code(), Some(code), "{flags}");
        assert!(output.stdout.is_empty() && String::from_utf8_lossy(&output.stderr).contains(cause), "{flags}");
        assert!(!lab.0.path().join("none/draws.csv").exists());
    }
}

#[test]
fn a_fit_ranks_by_held_out_prediction_when_asked() {
    let lab = Lab::new();
    assert!(!lab.succeed("fit two.csv --variants ICM2,SG --out plain").contains("held-out"));
    assert!(lab.succeed("fit two.csv --variants ICM2,SG --held-out --folds 3 --out held").contains("held-out"));
    assert_eq!(lab.read("plain/fits.csv"), lab.read("held/fits.csv"));
    assert_eq!(lab.read("held/held_out.csv").lines().count(), 5);
    assert_eq!(lab.read("held/held_out_variants.csv").lines().count(), 3);
    assert!(lab.read("held/variants.csv").contains("expected_frequency,protected_exceedance"));
}

#[test]
fn a_posterior_s_methods_give_the_grid_and_the_extensions() {
    let lab = Lab::new();
    lab.succeed("sample one.csv --variant SG --grid 12 --response-bias --fix baseline=0.6,retention=0.9 --out out");
    let page = lab.read("out/report.html");
    assert!(page.contains("grid of 12 points") && page.contains("a threshold for each response"));
}
