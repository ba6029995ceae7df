//! The race's rivals: feed-forward inhibition, the LBA, the diffusion and the leaky competing accumulator.

use arm_core::{DecisionRule, Diffusion, ExtendedRace, Lba, LeakyCompetition, Outcome};
use proptest::collection::vec;
use proptest::prelude::*;
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::race::{is_plausible, mass};

/// The number of values in a table of log densities, and the worst error relative to max(1, |value|).
fn worst_error(file: &str) -> (usize, f64) {
    let table = std::fs::read_to_string(format!("{}/../reference/{file}", env!("CARGO_MANIFEST_DIR"))).unwrap();
    let errors = table.lines().skip(1).map(|line| {
        let (rule, row) = line.split_once(',').unwrap();
        let row = Vec::from_iter(row.split(',').map(|cell| cell.parse::<f64>().unwrap()));
        let outcome = Outcome::Response { choice: 0, time: row[0] };
        let found = match rule {
            "lba" => Lba::new(row[3], row[4], 0.0).unwrap().log_probability(&row[1..3], outcome),
            _ => Diffusion::new(row[3], row[4], 0.0).unwrap().log_probability(&row[1..3], outcome),
        };
        (found.unwrap() - row[5]).abs() / row[5].abs().max(1.0)
    });
    (errors.clone().count(), errors.max_by(f64::total_cmp).unwrap())
}

#[test]
fn densities_match_high_precision_values_far_into_the_tails() {
    let (count, worst) = worst_error("rules.csv");
    println!("the worst of {count} errors is {worst:.1e}");
    assert!(count > 400 && worst < 1e-10);
}

/// Its diffusion is good to 1e-6 in the density, of which the least here is about 1e-3.
#[test]
fn densities_match_the_package_rtdists() {
    let (count, worst) = worst_error("published.csv");
    println!("the worst of {count} differences from rtdists is {worst:.1e}");
    assert!(count == 96 && worst < 1e-3);
}

/// The densities integrate to each choice's probability and to the time-out's complement, and those sum to 1. Choices
/// and time-outs are good to 1e-8, and Simpson's rule to about the same.
fn check_sums(rule: &impl DecisionRule<f64>, evidence: &[f64], deadline: f64) {
    let probability = |outcome| rule.log_probability(evidence, outcome).unwrap().exp();
    let (mut total, mut ended) = (0.0, probability(Outcome::TimedOut { deadline }));
    for choice in 0..evidence.len() {
        let whole = mass(rule, evidence, choice, 0.0, 1e9);
        assert!((probability(Outcome::Choice(choice)) / whole - 1.0).abs() < 3e-8, "choice {choice} is not {whole}");
        (total, ended) = (total + whole, ended + mass(rule, evidence, choice, 0.0, deadline));
    }
    assert!((total - 1.0).abs() < 3e-8 && (ended - 1.0).abs() < 3e-8, "{total} and {ended}");
}

fn check_draws(rule: &impl DecisionRule<f64>, evidence: &[f64], seed: u64) {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(seed);
    let outcomes = Vec::from_iter((0..20_000).map(|_| rule.draw(evidence, rng).unwrap()));
    for (choice, deadline) in (0..evidence.len()).flat_map(|choice| [0.25, 0.7, 3.0].map(|it| (choice, it))) {
        let count = outcomes.iter().filter(|it| it.with_deadline(deadline).choice() == Some(choice)).count();
        assert!(is_plausible(count, outcomes.len(), mass(rule, evidence, choice, 0.0, deadline)));
    }
}

fn or_zero(most: f64) -> impl Strategy<Value = f64> {
    prop_oneof![3 => 0.0..most, 1 => Just(0.0)]
}

proptest! {
    #![proptest_config(crate::seeded(30))]

    #[test]
    fn feed_forward_inhibition_is_a_distribution(
        evidence in vec(0.1..6.0, 2..5), threshold in 0.2..3.0, strength in 0.0..0.95, deadline in 0.2..4.0, seed: u64
    ) {
        let rule = ExtendedRace::new([threshold], 0.0)?.with_feed_forward(strength)?;
        check_sums(&rule, &evidence, deadline);
        check_draws(&rule, &evidence, seed);
    }

    #[test]
    fn the_lba_is_a_distribution(
        evidence in vec(-4.0..9.0, 2..5), threshold in 0.05..3.0, start_range in or_zero(4.0), deadline in 0.2..4.0, seed: u64
    ) {
        let rule = Lba::new(threshold, start_range, 0.0)?;
        check_sums(&rule, &evidence, deadline);
        check_draws(&rule, &evidence, seed);
    }

    #[test]
    fn the_diffusion_is_a_distribution(
        lead in or_zero(8.0), threshold in 0.2..3.0, drift_sd in or_zero(4.0), deadline in 0.05..4.0, seed: u64
    ) {
        let rule = Diffusion::new(threshold, drift_sd, 0.0)?;
        check_sums(&rule, &[1.0, 1.0 + lead], deadline);
        check_draws(&rule, &[1.0, 1.0 + lead], seed);
    }
}

#[test]
fn nothing_happens_before_the_non_decision_time() {
    fn check(rule: impl DecisionRule<f64>) {
        let score = |outcome| rule.log_probability(&[2.0, -1.0], outcome).unwrap();
        assert_eq!(score(Outcome::Response { choice: 0, time: 0.1 }), f64::NEG_INFINITY);
        assert!(score(Outcome::TimedOut { deadline: 0.1 }).abs() < 1e-14);
    }
    check(Lba::new(1.0, 0.5, 0.3).unwrap());
    check(Diffusion::new(1.0, 0.5, 0.3).unwrap());
}

/// A diffusion that is reflected at 0 reaches θ in a mean time of `2 ∫₀^θ exp(-U(y)) ∫₀^y exp(U(x)) dx dy`, where
/// U(x) = 2 drift x - leak x².
#[test]
fn a_leaky_accumulator_takes_its_mean_first_passage_time() {
    let (rng, draws, nodes) = (&mut Xoshiro256PlusPlus::seed_from_u64(1), 6000, 100_000);
    for (drift, leak) in [(0.5_f64, 0.0), (2.5, 2.0)] {
        let rule = LeakyCompetition::<1>::new(1.0, leak, 0.0, 0.0).unwrap();
        let times = Vec::from_iter((0..draws).map(|_| rule.draw(&[drift], rng).unwrap().time().unwrap()));
        let (mut inner, mut expected, step) = (0.0, 0.0, 1.0 / f64::from(nodes));
        for x in (0..nodes).map(|node| (f64::from(node) + 0.5) * step) {
            let weight = (2.0 * drift * x - leak * x * x).exp();
            inner += weight * step;
            expected += 2.0 * inner / weight * step;
        }
        // The times' SD is below their mean.
        let mean = times.iter().sum::<f64>() / f64::from(draws);
        assert!((mean / expected - 1.0).abs() < 4.0 / f64::from(draws).sqrt(), "{mean} is not {expected}");
    }
}

/// Where leak equals competition, the difference of two accumulators is a diffusion with variance 2 and no leak. With
/// strong input their sum stays at S = Σ evidence / (2 leak), so a response comes when the difference is 2θ - S.
#[test]
fn balanced_leaky_accumulators_choose_as_a_diffusion_does() {
    let (rule, rng) =
        (LeakyCompetition::<2>::new(3.0, 20.0, 20.0, 0.2).unwrap(), &mut Xoshiro256PlusPlus::seed_from_u64(1));
    let first = (0..1500).filter(|_| rule.draw(&[80.25, 79.75], rng).unwrap().choice() == Some(0)).count();
    // The sum's own noise, of SD 0.16, brings the boundary in by up to 3 SDs.
    let [least, most] = [2.0 - 0.48, 2.0].map(|boundary: f64| 1.0 / (1.0 + (-0.5 * boundary).exp()));
    assert!(is_plausible(first, 1500, (first as f64 / 1500.0).clamp(least, most)), "{first}");
    assert!(rule.log_probability(&[1.0, 2.0], Outcome::Choice(0)).is_err());
}
