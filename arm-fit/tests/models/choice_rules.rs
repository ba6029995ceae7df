//! `luce` and `softmax` are distributions, and draw from them.

use arm_core::{DecisionRule, Outcome};
use arm_std::model::Constraints;
use arm_std::{ArmOptions, stream};
use rand::RngExt;

use crate::experiment::Experiment;
use crate::surfaces::named;

/// Calls `check` with each rule's probabilities and a function that draws from it.
fn each(cases: u64, check: impl Fn(&[f64], &mut dyn FnMut() -> Outcome<f64>)) {
    let subject = Experiment::full().subject(&mut arm_std::rng(1));
    for (rule, case) in ["luce", "softmax"].into_iter().flat_map(|rule| (0..cases).map(move |case| (rule, case))) {
        let rng = &mut stream(case, rule);
        let lapse = [0.0, 0.1][case as usize % 2];
        let model = named(&format!("SE+{rule}"), &ArmOptions::default());
        let model = model.on(&subject, &Constraints { lapse, ..Constraints::default() }).unwrap();
        let determinism = [1.0, 2.5, 0.3, 0.0, 1000.0][case as usize % 5];
        let values = model.typical_values().updated_by(&[("determinism", determinism)].into_iter().collect());
        let rule = model.rule(&model.schedule(&values).unwrap(), 0).unwrap();

        let categories = rng.random_range(2..=5);
        let evidence = Vec::from_iter((0..categories).map(|_| rng.random_range(-1.0..3.0_f64).max(0.0)));
        let probability = |choice| rule.log_probability(&evidence, Outcome::Choice(choice)).unwrap().exp();
        check(&Vec::from_iter((0..categories).map(probability)), &mut || rule.draw(&evidence, rng).unwrap());
    }
}

#[test]
fn probabilities_sum_to_1() {
    each(500, |probabilities, _| assert!((probabilities.iter().sum::<f64>() - 1.0).abs() < 1e-12, "{probabilities:?}"));
}

/// By Bernstein's inequality a count passes its bound with a probability below 2 exp(-14), and there are at most 200.
#[test]
fn draws_follow_the_probabilities() {
    const DRAWS: usize = 20_000;
    each(20, |probabilities, draw| {
        let mut counts = vec![0.0; probabilities.len()];
        for _ in 0..DRAWS {
            let Outcome::Choice(choice) = draw() else { panic!("the draw is not a choice alone") };
            counts[choice] += 1.0;
        }
        for (count, &probability) in counts.iter().zip(probabilities) {
            let expected = DRAWS as f64 * probability;
            let bound = if probability == 0.0 {
                0.0
            } else {
                (28.0 * expected * (1.0 - probability).abs()).sqrt() + 28.0 / 3.0
            };
            assert!((count - expected).abs() <= bound, "{counts:?} for {probabilities:?}");
        }
    });
}
