//! Past each stated limit, a file or a run is refused by name.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use arm_std::data::limits::{CATEGORIES, DIMENSIONS, FILE_BYTES, LINE_BYTES, SUBJECTS, TRIALS};
use arm_std::{Data, ReadOptions};

use crate::*;

/// Expects the file of size `limit` to be read, and the next larger to be refused.
#[track_caller]
fn assert_limit(limit: usize, things: &str, file: impl Fn(usize) -> String) {
    let read = |size| Data::parse("big.csv", file(size).as_bytes(), &ReadOptions::default()).map(drop);
    read(limit).unwrap();
    assert_says(&read(limit + 1).unwrap_err().to_string(), &["big.csv", &format!("more than {limit} {things}")]);
}

fn table(header: &str, count: usize, row: impl Fn(usize) -> String) -> String {
    [header.to_owned()].into_iter().chain((0..count).map(row)).collect::<Vec<_>>().join("\n")
}

#[test]
fn counts() {
    assert_limit(TRIALS, "trials", |count| format!("stimulus,category\n{}", "1,1\n".repeat(count)));
    assert_limit(SUBJECTS, "subjects", |count| table("subject,stimulus,category", count, |row| format!("{row},1,1")));
    let numbered = "trial,stimulus,category";
    assert_limit(CATEGORIES, "categories", |count| table(numbered, count, |row| format!("{row},1,{row}")));
    assert_limit(DIMENSIONS, "stimulus dimensions", |count| {
        let names: String = (1..=count).map(|number| format!(",stimulus_{number}")).collect();
        format!("category{names}\n1{}", ",1".repeat(count))
    });
    assert_limit(LINE_BYTES, "bytes", |count| format!("stimulus,category,note\n1,1,{}\n", "x".repeat(count - 4)));
}

/// One subject's path through so many trials, whose stimuli all differ.
fn long_session(trials: usize) -> String {
    let row = |row| {
        let stimulus = row * 152_789 % trials;
        let (category, time, criterion) = (2 * stimulus / trials, 10_000 + row * 34_373 % 89_989, trials / 2 + row % 3);
        format!("{stimulus}.5,{category},{category},0.{time},{criterion}")
    };
    table("stimulus,category,response,rt,criterion", trials, row)
}

#[test]
fn a_run_past_the_limits_on_time_and_memory_is_refused_before_it_starts() {
    let lab = Lab::new(long_session(400_000));
    assert_says(&lab.run("fit trials.csv", 2), &["fitting subject trials would take roughly", "48 hours"]);
    lab.write("trials.csv", long_session(5000));
    for command in ["trajectories trials.csv --runs 100000 --learners adaptive", "recover trials.csv --subjects 100000"]
    {
        assert_says(&lab.run(command, 2), &["more than 3 GiB of memory"]);
    }
    assert!(!lab.path("arm-results").exists());
}

#[test]
fn a_long_run_says_so_and_a_short_one_does_not() {
    let lab = Lab::new(long_session(20_000));
    let mut child = lab.command("fit trials.csv --threads 1").stderr(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
    let forecast = lines.find(|line| line.contains("should take") || line.starts_with("Fitting:"));
    child.kill().unwrap();
    child.wait().unwrap();
    assert_says(&forecast.unwrap(), &["The whole run should take roughly", "on 1 thread."]);
    assert!(!fit(CLEAN, "").1.contains("should take"));
}

#[test]
fn there_are_no_more_threads_than_cores() {
    assert_says(&Lab::new("").run("simulate --threads 100000", 0), &["one for each core"]);
}

#[test]
fn sizes() {
    let lab = Lab::new(CLEAN);
    assert_says(&lab.run("fit trials.csv --variants SE --grid 1000001", 2), &["a grid", "a million points"]);
    fs::File::create(lab.path("sparse.csv")).unwrap().set_len(FILE_BYTES as u64 + 1).unwrap();
    assert_says(&lab.run("fit sparse.csv", 2), &["sparse.csv", "bytes in the file"]);
}
