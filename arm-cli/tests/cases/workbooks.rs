//! Cells of a workbook that do not hold what the sheet shows.

use crate::*;

#[test]
fn formulas_with_no_stored_value() {
    let lab = cases();
    lab.assert_refused("formula-rt.xlsx", &["line 2", "`rt`", "a formula with no stored value"]);
    lab.fit("formula-rt.xlsx --rt 7");
}

#[test]
fn merged_cells() {
    // The other workbook has the same trials, with none merged.
    let said = cases().assert_same("merged-category.xlsx", "formula-rt.xlsx --rt 7");
    assert!(!said.contains("without feedback"), "{said}");
}

#[test]
fn an_error_for_a_subject() {
    cases().assert_refused("error-subject.xlsx", &["line 10", "`subject` is `#N/A`"]);
}
