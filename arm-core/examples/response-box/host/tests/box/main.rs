//! The box's logic, on in-memory hardware.

mod models;
mod presses;
mod protocol;
mod snapshots;

use arm_core::Variant;
use response_box_host::{DEADLINE, Link, TASK, cell, recipe};

/// Sets the box up for the simulated experiment.
fn set_up(link: &mut dyn Link, variants: &[Variant]) {
    link.tell(&format!("timing deadline={DEADLINE}"));
    link.tell(&format!("task {TASK}"));
    for &variant in variants {
        link.tell(&format!("model {}", recipe(variant)));
    }
}

#[track_caller]
fn assert_refused(row: &str, cause: &str) {
    assert!(cell(row, "event") == "error" && cell(row, "message").contains(cause), "expected `{cause}` in {row}");
}

fn number(row: &str, column: &str) -> f64 {
    cell(row, column).parse().unwrap()
}
