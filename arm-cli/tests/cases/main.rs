//! Files in the forms that labs save, each read as its clean form or refused. Every value is invented or simulated.

#[path = "../lab/mod.rs"]
mod lab;
mod sessions;
mod signs;
mod stored;
mod tools;
mod verdicts;
mod workbooks;

use std::fs;

use lab::*;

/// A lab with a copy of every case.
fn cases() -> Lab {
    Lab::with("cases/data")
}

impl Lab {
    /// Saves `from` as `to` under this header, with each row rewritten from its position and cells.
    fn rewrite(&self, from: &str, to: &str, header: &str, row: impl Fn(usize, &[&str]) -> String) {
        let text = self.read(from);
        let rows = text.lines().skip(1).enumerate().map(|(index, line)| row(index, &Vec::from_iter(line.split(','))));
        self.write(to, format!("{header}\n{}\n", Vec::from_iter(rows).join("\n")));
    }

    /// Each subject's name, trials and log-likelihood under one cheap variant, and what was said.
    #[track_caller]
    fn fit(&self, input: &str) -> (Vec<String>, String) {
        let said = self.run(&format!("fit {input} --variants ICM2 --threads 1 --out out --overwrite"), 0);
        let fits = self.read("out/fits.csv");
        let columns = ["subject", "trials", "log_likelihood"].map(|name| column(&fits, name));
        ((0..columns[0].len()).map(|row| columns.each_ref().map(|cells| cells[row]).join(",")).collect(), said)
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

const HEADER: &str = "subject,stimulus,category,response,rt";

/// One subject's 48 trials, under [`HEADER`].
const PLAIN: &str = "signed-rt.clean.csv";
