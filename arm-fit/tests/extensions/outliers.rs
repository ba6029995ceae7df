//! Anticipations, pauses and deadlines leave a fit where it was.

use arm_core::{Outcome, Variant};
use arm_fit::Settings;
use arm_std::{Arm, Subject};

use crate::{fitted, simulated};

fn race_estimates(subject: &Subject, lapse: f64) -> [f64; 2] {
    let values = fitted(subject, &Arm::new(Variant::SE), &Settings { lapse, ..Settings::default() }).values();
    ["threshold", "non_decision"].map(|name| values.require(name).unwrap())
}

fn outcomes(subject: &Subject) -> Vec<Outcome<f64>> {
    subject.records().iter().map(|record| record.outcome).collect()
}

#[test]
fn one_wild_time_hardly_moves_the_race() {
    for (seed, time) in (1..=4).flat_map(|seed| [(seed, 0.05), (seed, 450.0)]) {
        let (clean, _) = simulated(&Arm::new(Variant::SE), "", seed);
        let mut outcomes = outcomes(&clean);
        outcomes[250] = Outcome::Response { choice: 0, time };
        let spoiled = clean.with_outcomes(outcomes).unwrap();
        let unmoved = |lapse| {
            let (before, after) = (race_estimates(&clean, lapse), race_estimates(&spoiled, lapse));
            (after[0] / before[0] - 1.0).abs() < 0.02 && (after[1] - before[1]).abs() < 0.01
        };
        assert!(unmoved(Settings::default().lapse), "seed {seed}, {time} s");
        assert!(!unmoved(0.0), "seed {seed}: without lapses, {time} s should decide the fit");
    }
}

#[test]
fn a_deadline_costs_little() {
    let mut squares = [[0.0; 2]; 2];
    for seed in 1..=120 {
        let (whole, truth) = simulated(&Arm::new(Variant::SE), "", seed);
        let mut times: Vec<_> = outcomes(&whole).into_iter().filter_map(Outcome::time).collect();
        times.sort_by(f64::total_cmp);
        let cut =
            whole.with_outcomes(outcomes(&whole).iter().map(|it| it.with_deadline(times[424])).collect()).unwrap();
        for (squares, subject) in squares.iter_mut().zip([whole, cut]) {
            let [threshold, non_decision] = race_estimates(&subject, Settings::default().lapse);
            squares[0] += (threshold - truth.require("threshold").unwrap()).powi(2);
            squares[1] += (non_decision - truth.require("non_decision").unwrap()).powi(2);
        }
    }
    let [whole, cut] = squares;
    assert!((0..2).all(|index| (cut[index] / whole[index]).sqrt() < 1.25), "{squares:?}");
}
