//! The Wald distribution, the race and the other decision rules.

use arm_core::{DecisionRule, Lapses, Outcome, Race, Real, Softmax, Wald};
use proptest::collection::vec;
use proptest::prelude::*;
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

/// The worst error over the reference values, relative to max(1, |value|).
fn worst_reference_error<T: Real>() -> f64 {
    let table = std::fs::read_to_string(concat!(env!("CARGO_MANIFEST_DIR"), "/../reference/wald.csv")).unwrap();
    let errors = table.lines().skip(1).flat_map(|line| {
        let row: Vec<f64> = line.split(',').map(|cell| cell.parse().unwrap()).collect();
        let (time, wald) = (T::from_f64(row[0]), Wald::new(T::from_f64(row[1]), T::from_f64(row[2])).unwrap());
        let found = [wald.log_density(time), wald.log_cdf(time), wald.log_survival(time)];
        [0, 1, 2].map(|i| (found[i].to_f64() - row[3 + i]).abs() / row[3 + i].abs().max(1.0))
    });
    errors.max_by(f64::total_cmp).unwrap()
}

#[test]
fn the_wald_functions_match_the_reference_values() {
    let (double, single) = (worst_reference_error::<f64>(), worst_reference_error::<f32>());
    println!("worst errors: {double:.1e} in f64, {single:.1e} in f32");
    assert!(double < 1e-10 && single < 1e-4);
}

#[test]
fn nothing_finishes_before_it_starts() {
    let wald = Wald::new(2.0, 1.0).unwrap();
    for time in [0.0, -3.0] {
        let never = f64::NEG_INFINITY;
        assert_eq!([wald.log_density(time), wald.log_cdf(time), wald.log_survival(time)], [never, never, 0.0]);
    }
}

#[test]
fn many_categories_do_not_underflow() {
    let (race, wald) = (Race::new(0.05_f32, 0.0).unwrap(), Wald::new(3.0, 0.05_f64).unwrap());
    let found = race.log_probability(&[3.0; 64], Outcome::Response { choice: 9, time: 8.0 }).unwrap();
    assert!((f64::from(found) / (wald.log_density(8.0) + 63.0 * wald.log_survival(8.0)) - 1.0).abs() < 1e-5);
}

/// The probability of a response between `start` and `start + span`, by Simpson's rule in log time.
pub fn mass(rule: &impl DecisionRule<f64>, drifts: &[f64], choice: usize, start: f64, span: f64) -> f64 {
    let (nodes, least) = (6000, -25.0);
    let step = (span.ln() - least) / f64::from(nodes);
    let term = |node: i32| {
        let time = (least + step * f64::from(node)).exp();
        let weight = if node % nodes == 0 { 1.0 } else { f64::from(2 + 2 * (node % 2)) };
        weight * time * rule.log_probability(drifts, Outcome::Response { choice, time: start + time }).unwrap().exp()
    };
    (0..=nodes).map(term).sum::<f64>() * step / 3.0
}

fn drifts() -> impl Strategy<Value = Vec<f64>> {
    vec(prop_oneof![4 => 0.0..6.0, 1 => Just(0.0)], 2..5)
}

/// Whether a share of `draws` is within five standard errors of its probability.
pub fn is_plausible(count: usize, draws: usize, probability: f64) -> bool {
    let draws = draws as f64;
    (count as f64 - draws * probability).abs() <= 5.0 * (draws * probability * (1.0 - probability)).abs().sqrt() + 2.0
}

proptest! {
    #![proptest_config(crate::seeded(40))]

    #[test]
    fn the_race_integrates_to_one(drifts in drifts(), threshold in 0.1..4.0, non_decision in 0.0..0.5) {
        let race = Race::new(threshold, non_decision)?;
        let total: f64 = (0..drifts.len()).map(|choice| mass(&race, &drifts, choice, non_decision, 1e12)).sum();
        prop_assert!((total - 1.0).abs() < 1e-9, "{total}");
    }

    #[test]
    fn responses_and_time_outs_with_lapses_sum_to_one(drifts in drifts(), threshold in 0.1..4.0, deadline in 0.2..4.0) {
        let rule = Lapses::new(Race::new(threshold, 0.0)?, 0.1)?;
        let answered: f64 = (0..drifts.len()).map(|choice| mass(&rule, &drifts, choice, 0.0, deadline)).sum();
        let total = answered + rule.log_probability(&drifts, Outcome::TimedOut { deadline })?.exp();
        prop_assert!((total - 1.0).abs() < 1e-8, "{total}");
    }

    /// Kolmogorov and Smirnov's statistic passes 2.5 / √n in under 1 sample in 100,000.
    #[test]
    fn draws_follow_the_cdf(threshold in 0.05..20.0, seed: u64) {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
        for drift in [-0.02, 0.0, 1e-30, 1e-9, 1e-4, 0.5, 20.0] {
            let (single, double) = (Wald::new(drift as f32, threshold as f32)?, Wald::new(drift, threshold)?);
            let mut times: Vec<_> = (0..5000).map(|_| f64::from(single.draw(&mut rng))).collect();
            times.sort_by(f64::total_cmp);
            prop_assert!(times[0] > 0.0 && (drift < 0.0 || times[4999].is_finite()));
            for (time, rank) in times.into_iter().zip(1..).filter(|(time, _)| time.is_finite()) {
                prop_assert!((double.log_cdf(time).exp() - f64::from(rank) / 5000.0).abs() < 2.5 / 5000_f64.sqrt());
            }
        }
    }

    #[test]
    fn draws_from_the_race_follow_its_density(drifts in drifts(), threshold in 0.3..2.0, seed: u64) {
        let (rule, mut rng) = (Lapses::new(Race::new(threshold, 0.0)?, 0.2)?, Xoshiro256PlusPlus::seed_from_u64(seed));
        let outcomes: Vec<_> = (0..20_000).map(|_| rule.draw(&drifts, &mut rng).unwrap().with_deadline(0.6)).collect();
        for choice in 0..drifts.len() {
            let count = outcomes.iter().filter(|outcome| outcome.choice() == Some(choice)).count();
            prop_assert!(is_plausible(count, outcomes.len(), mass(&rule, &drifts, choice, 0.0, 0.6)));
        }
    }

    #[test]
    fn softmax_follows_its_formula(evidence in drifts(), sharpness in 0.0..2.0, seed: u64) {
        let (rule, mut rng) = (Softmax::new(sharpness)?, Xoshiro256PlusPlus::seed_from_u64(seed));
        let outcomes: Vec<_> = (0..10_000).map(|_| rule.draw(&evidence, &mut rng).unwrap()).collect();
        let total: f64 = evidence.iter().map(|value| (sharpness * value).exp()).sum();
        for (choice, value) in evidence.iter().enumerate() {
            let expected = (sharpness * value).exp() / total;
            prop_assert!((rule.log_probability(&evidence, Outcome::Choice(choice))?.exp() - expected).abs() < 1e-12);
            let count = outcomes.iter().filter(|outcome| outcome.choice() == Some(choice)).count();
            prop_assert!(is_plausible(count, outcomes.len(), expected));
        }
    }
}
