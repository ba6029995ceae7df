//! Experiments with conditions, resets, circles and right-or-wrong feedback, as a user runs them. All trials here are
//! simulated.

mod design;
mod files;

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use tempfile::TempDir;

/// A folder in which to run commands.
struct Desk(TempDir);

impl Desk {
    /// It holds a copy of one of the files beside this one.
    fn with(file: &str) -> Self {
        let desk = Self(TempDir::new().unwrap());
        let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/experiments").join(file);
        fs::copy(source, desk.0.path().join(file)).unwrap();
        desk
    }

    fn run(&self, arguments: &str) -> Output {
        Command::new(env!("CARGO_BIN_EXE_arm")).current_dir(&self.0).args(arguments.split(' ')).output().unwrap()
    }

    /// What a run that must end with `code` prints, and then its notes.
    #[track_caller]
    fn ends(&self, code: i32, arguments: &str) -> [String; 2] {
        let run = self.run(arguments);
        let printed = [run.stdout, run.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        assert_eq!(run.status.code(), Some(code), "{arguments}: {}", printed[1]);
        printed
    }

    #[track_caller]
    fn arm(&self, arguments: &str) -> String {
        let [printed, _] = self.ends(0, arguments);
        printed
    }

    fn read(&self, file: &str) -> String {
        fs::read_to_string(self.0.path().join(file)).unwrap()
    }

    fn write(&self, file: &str, text: &str) {
        fs::write(self.0.path().join(file), text).unwrap();
    }
}

#[track_caller]
fn column<'a>(table: &'a str, name: &str) -> Vec<&'a str> {
    let header = table.lines().next().unwrap();
    let place = header.split(',').position(|cell| cell == name).unwrap_or_else(|| panic!("no {name} in {header}"));
    table.lines().skip(1).map(|row| row.split(',').nth(place).unwrap()).collect()
}

/// The numbers in a column's cells that are not empty.
#[track_caller]
fn numbers(table: &str, name: &str) -> Vec<f64> {
    column(table, name).into_iter().filter(|cell| !cell.is_empty()).map(|cell| cell.parse().unwrap()).collect()
}

/// The total of a table's log-likelihoods.
#[track_caller]
fn log_likelihood(table: &str) -> f64 {
    numbers(table, "log_likelihood").iter().sum()
}
