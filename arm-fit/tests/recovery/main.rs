//! Human-like values, predictions and recovery studies.

mod forecasts;
mod predictions;
mod studies;

use arm_core::Variant;
use arm_std::{Arm, Design, Model, Subject, Values, rng};

/// A subject of the mean-shift design with typical values, but for those in `set`.
fn simulated(model: &dyn Model, set: &str, lapse: f64, seed: u64) -> (Subject, Values) {
    let (model, mut rng) = (model.composition(), rng(seed));
    let trials = Design::named("mean-shift").unwrap().subject(&seed.to_string(), &mut rng).unwrap();
    let values = model.typical_values(&trials).overridden_by(&set.parse().unwrap()).unwrap();
    (model.simulate(&trials, &values, lapse, &mut rng).unwrap(), values)
}

#[test]
fn typical_values_are_human_like() {
    for variant in Variant::all() {
        let subjects = Vec::from_iter((0..6).map(|seed| simulated(&Arm::new(variant), "", 0.0, seed).0));
        let records = || subjects.iter().flat_map(Subject::records);
        let accuracy = records().filter(|record| record.outcome.choice() == record.category).count() as f64 / 3000.0;
        let time = arm_std::statistics::quantile(records().filter_map(|record| record.outcome.time()), 0.5).unwrap();
        assert!((0.72..0.85).contains(&accuracy) && (0.5..0.7).contains(&time), "{variant}: {accuracy}, {time} s");
    }
}
