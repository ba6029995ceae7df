//! Past each stated limit, a file is refused by name.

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

#[test]
fn sizes() {
    let lab = Lab::new(CLEAN);
    assert_says(&lab.run("fit trials.csv --variants SE --grid 1000001", 2), &["a grid", "a million points"]);
    fs::File::create(lab.path("sparse.csv")).unwrap().set_len(FILE_BYTES as u64 + 1).unwrap();
    assert_says(&lab.run("fit sparse.csv", 2), &["sparse.csv", "bytes in the file"]);
}
