//! The search and the comparison, on simulated subjects.

mod comparison;
mod invariance;
mod maxima;

use arm_core::Variant;
use arm_fit::{Fit, Model, Settings, fit};
use arm_std::{Arm, Design, Subject};

/// A simulated subject of the mean-shift design, with `changes` to the typical values.
fn simulated(variant: Variant, changes: &str, seed: u64) -> Subject {
    let (model, mut rng) = (Arm::new(variant), arm_std::rng(seed));
    let unanswered = Design::named("mean-shift").unwrap().subject("simulated", &mut rng).unwrap();
    let values = model.typical_values(&unanswered).overridden_by(&changes.parse().unwrap()).unwrap();
    model.simulate(&unanswered, &values, 0.0, &mut rng).unwrap()
}

fn fit_ten(subject: &Subject, settings: &Settings) -> Vec<Fit> {
    fit(subject, &Variant::TEN.map(Arm::new).each_ref().map(|arm| arm as &dyn Model), settings).unwrap()
}
