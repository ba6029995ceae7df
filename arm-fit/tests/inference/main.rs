//! Standard errors, posteriors, held-out prediction and group selection, against independent answers.

mod arviz;
mod chains;
mod groups;
mod held_out;
mod posterior;
mod selection;
mod standard_errors;

use arm_core::Variant;
use arm_std::{Arm, Design, Subject, Values};

/// A simulated subject of the mean-shift design, and the values that generated it.
fn simulated(variant: Variant, seed: u64) -> (Subject, Values) {
    let (model, mut rng) = (Arm::new(variant), arm_std::rng(seed));
    let unanswered = Design::named("mean-shift").unwrap().subject("simulated", &mut rng).unwrap();
    let values = model.typical_values(&unanswered);
    (model.simulate(&unanswered, &values, 0.02, &mut rng).unwrap(), values)
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not within {tolerance} of {expected}");
}
