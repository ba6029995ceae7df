//! Files going into and coming out of the `arm` command. All trials here are simulated.

mod ambiguous;
mod extensions;
mod folders;
mod forms;
#[path = "../lab/mod.rs"]
mod lab;
mod limits;
mod recovery;
mod subjects;

use std::fs;
use std::path::{Path, PathBuf};

use lab::*;

/// Two subjects of 80 trials, a few of them without feedback or without a response.
const CLEAN: &str = include_str!("clean.csv");

/// The columns of [`CLEAN`].
const SUBJECT: usize = 0;
const TRIAL: usize = 1;
const STIMULUS: usize = 2;
const CATEGORY: usize = 3;
const RESPONSE: usize = 4;
const RT: usize = 5;

/// A table to be saved in different ways.
#[derive(Clone)]
struct Sheet {
    header: Vec<String>,
    rows: Vec<Vec<String>>,
}

impl Sheet {
    fn clean() -> Self {
        let mut rows = CLEAN.lines().map(|line| line.split(',').map(String::from).collect());
        Self { header: rows.next().unwrap(), rows: rows.collect() }
    }

    fn named(self, header: &str) -> Self {
        Self { header: header.split(',').map(String::from).collect(), ..self }
    }

    /// Rewrites the cells of some columns, but for the empty ones.
    fn map(mut self, columns: &[usize], change: impl Fn(&str) -> String) -> Self {
        for row in &mut self.rows {
            for &column in columns {
                if !row[column].is_empty() {
                    row[column] = change(&row[column]);
                }
            }
        }
        self
    }

    /// Gives the labels 1 and 2 of some columns other names.
    fn coded(self, columns: &[usize], one: &str, two: &str) -> Self {
        self.map(columns, |cell| if cell == "1" { one } else { two }.into())
    }

    fn in_ms(self) -> Self {
        self.map(&[RT], |cell| (cell.parse::<f64>().unwrap() * 1000.0).to_string())
    }

    fn filled(mut self, filling: &str) -> Self {
        self.rows.iter_mut().flatten().filter(|cell| cell.is_empty()).for_each(|cell| *cell = filling.into());
        self
    }

    fn set(mut self, row: usize, column: usize, cell: &str) -> Self {
        self.rows[row][column] = cell.into();
        self
    }

    fn with(mut self, name: &str, cell: impl Fn(&[String]) -> String) -> Self {
        self.header.push(name.into());
        self.rows.iter_mut().for_each(|row| row.push(cell(row)));
        self
    }

    fn with_accuracy(self, name: &str) -> Self {
        let known = |row: &[String]| !row[CATEGORY].is_empty() && !row[RESPONSE].is_empty();
        self.with(name, |row| if known(row) { (row[CATEGORY] == row[RESPONSE]).to_string() } else { String::new() })
    }

    fn without(mut self, column: usize) -> Self {
        self.rows.iter_mut().chain([&mut self.header]).for_each(|row| _ = row.remove(column));
        self
    }

    fn only(mut self, keep: impl Fn(&[String]) -> bool) -> Self {
        self.rows.retain(|row| keep(row));
        self
    }

    /// Numbers the trials afresh in each block of 20, and adds the column `block`.
    fn in_blocks(self) -> Self {
        let index = |cell: &str| cell.parse::<usize>().unwrap() - 1;
        self.with("block", |row| (index(&row[TRIAL]) / 20 + 1).to_string())
            .map(&[TRIAL], |cell| (index(cell) % 20 + 1).to_string())
    }

    /// Sorts each subject's rows by a column of numbers.
    fn sorted(mut self, column: usize) -> Self {
        let value = |row: &[String]| row[column].parse().unwrap_or(f64::INFINITY);
        self.rows.sort_by(|a, b| a[SUBJECT].cmp(&b[SUBJECT]).then(value(a).total_cmp(&value(b))));
        self
    }

    fn text(&self, separator: &str) -> String {
        [&self.header].into_iter().chain(&self.rows).map(|row| row.join(separator) + "\n").collect()
    }

    fn csv(&self) -> String {
        self.text(",")
    }
}

/// The `fits.csv` of some trials, and what was said.
fn fit(trials: impl AsRef<[u8]>, flags: &str) -> (String, String) {
    let lab = Lab::new(trials);
    let said = lab.run(&format!("fit trials.csv --variants ICM2 --threads 1 {flags}"), 0);
    (lab.read("arm-results/fits.csv"), said)
}

/// Expects `arm fit` to refuse some trials with all of these phrases, and to leave nothing behind.
#[track_caller]
fn assert_refused(trials: impl AsRef<[u8]>, flags: &str, phrases: &[&str]) {
    let lab = Lab::new(trials);
    assert_says(&lab.run(&format!("fit trials.csv --variants ICM2 {flags}"), 2), phrases);
    assert!(!lab.path("arm-results").exists());
}
