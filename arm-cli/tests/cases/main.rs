//! Files in the forms that labs save, each read as its clean form or refused. Every value is invented or simulated.

mod sessions;
mod signs;
mod tools;
mod workbooks;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// A folder in which to run `arm`, with a copy of every case.
struct Lab(tempfile::TempDir);

impl Lab {
    fn new() -> Self {
        let lab = Self(tempfile::tempdir().unwrap());
        for entry in fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cases/data")).unwrap() {
            let entry = entry.unwrap();
            fs::copy(entry.path(), lab.path(entry.file_name())).unwrap();
        }
        lab
    }

    fn path(&self, name: impl AsRef<Path>) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, text: impl AsRef<[u8]>) {
        fs::write(self.path(name), text).unwrap();
    }

    /// Saves `from` as `to` under this header, with each row rewritten from its position and cells.
    fn rewrite(&self, from: &str, to: &str, header: &str, row: impl Fn(usize, &[&str]) -> String) {
        let text = self.read(from);
        let rows = text.lines().skip(1).enumerate().map(|(index, line)| row(index, &Vec::from_iter(line.split(','))));
        self.write(to, format!("{header}\n{}\n", Vec::from_iter(rows).join("\n")));
    }

    /// Runs `arm`, expects this exit code and returns what it said.
    #[track_caller]
    fn run(&self, arguments: &str, code: i32) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_arm"));
        let output = command.args(arguments.split_whitespace()).current_dir(&self.0).output().unwrap();
        let said = String::from_utf8_lossy(&output.stderr).into_owned();
        assert_eq!(output.status.code(), Some(code), "{arguments}: {said}");
        said
    }

    /// Each subject's name, trials and log-likelihood under one cheap variant, and what was said.
    #[track_caller]
    fn fit(&self, input: &str) -> (Vec<String>, String) {
        let said = self.run(&format!("fit {input} --variants ICM2 --threads 1 --out out --overwrite"), 0);
        let fits = self.read("out/fits.csv");
        let rows = Vec::from_iter(fits.lines().map(|line| Vec::from_iter(line.split(','))));
        let columns = ["subject", "trials", "log_likelihood"].map(|name| rows[0].iter().position(|it| *it == name));
        (rows[1..].iter().map(|row| columns.map(|column| row[column.unwrap()]).join(",")).collect(), said)
    }

    /// Expects `input` to give the fit of `clean`, and returns what was said.
    #[track_caller]
    fn assert_same(&self, input: &str, clean: &str) -> String {
        let (fits, said) = self.fit(input);
        assert_eq!(fits, self.fit(clean).0, "{said}");
        said
    }

    #[track_caller]
    fn assert_refused(&self, input: &str, phrases: &[&str]) {
        assert_says(&self.run(&format!("fit {input} --variants ICM2"), 2), phrases);
    }
}

#[track_caller]
fn assert_says(said: &str, phrases: &[&str]) {
    phrases.iter().for_each(|phrase| assert!(said.contains(phrase), "no `{phrase}` in: {said}"));
}

const HEADER: &str = "subject,stimulus,category,response,rt";

/// One subject's 48 trials, under [`HEADER`].
const PLAIN: &str = "signed-rt.clean.csv";
