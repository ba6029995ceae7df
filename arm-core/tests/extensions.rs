//! The extended race against the plain one, closed forms, brute-force quadrature and its own draws.

use std::f64::consts::FRAC_2_PI;

use arm_core::rules::Normalisation;
use arm_core::{DecisionRule, ExtendedRace, Outcome, Race, Wald};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

/// `ln ∫ exp(log(x)) dx`, by Boole's rule on this many panels.
fn log_integral(log: impl Fn(f64) -> f64, low: f64, high: f64, panels: usize) -> f64 {
    let step = (high - low) / (4 * panels) as f64;
    let logs: Vec<_> = (0..=4 * panels).map(|node| log(low + step * node as f64)).collect();
    let top = logs.iter().copied().fold(f64::NEG_INFINITY, f64::max);
    let panel = |logs: &[f64]| {
        logs.iter().zip([7.0, 32.0, 12.0, 32.0, 7.0]).map(|(log, weight)| weight * (log - top).exp()).sum::<f64>()
    };
    top + (logs.windows(5).step_by(4).map(panel).sum::<f64>() * step * 2.0 / 45.0).ln()
}

/// Even in the logarithm.
fn spread(low: f64, high: f64) -> impl Strategy<Value = f64> {
    (low.ln()..high.ln()).prop_map(f64::exp)
}

fn drift() -> impl Strategy<Value = f64> {
    prop_oneof![1 => Just(0.0), 1 => spread(1e-9, 1e-2), 6 => spread(0.01, 100.0)]
}

fn response(choice: usize, time: f64) -> Outcome<f64> {
    Outcome::Response { choice, time }
}

/// The integral's error against a dense grid in log time.
fn choice_error(race: &impl DecisionRule<f64>, drifts: &[f64]) -> f64 {
    let log = |log_time: f64| log_time + race.log_probability(drifts, response(0, log_time.exp())).unwrap();
    // A coarse pass finds where the integrand matters.
    let coarse: Vec<_> = (-320..1200).map(|node| f64::from(node) / 20.0).map(|at| (at, log(at))).collect();
    let top = coarse.iter().map(|node| node.1).fold(f64::NEG_INFINITY, f64::max);
    let bulk: Vec<_> = coarse.iter().filter(|node| node.1 > top - 28.0).map(|node| node.0).collect();
    let expected = log_integral(log, bulk[0] - 0.1, bulk[bulk.len() - 1] + 0.1, 600);
    (race.log_probability(drifts, Outcome::Choice(0)).unwrap() - expected).abs()
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(2014), failure_persistence: None, ..Config::default() })]

    #[test]
    fn neutral_values_give_the_plain_race(drifts in vec(drift(), 2..5), threshold in spread(0.05, 20.0), time in spread(0.21, 30.0)) {
        let (plain, race) = (Race::new(threshold, 0.2)?, ExtendedRace::new(vec![threshold; drifts.len()], 0.2)?);
        let limit = Normalisation { gain: 1e12, semisaturation: 1e12 };
        for outcome in [response(1, time), Outcome::TimedOut { deadline: time }] {
            let expected = plain.log_probability(&drifts, outcome)?;
            prop_assert!((race.log_probability(&drifts, outcome)? - expected).abs() <= 1e-13 * expected.abs().max(1.0));
            for near in [race.clone().with_start_range(1e-11)?, race.clone().with_normalisation(limit)?] {
                prop_assert!((near.log_probability(&drifts, outcome)? - expected).abs() < 1e-7 * expected.abs().max(1.0));
            }
        }
    }

    #[test]
    fn a_start_range_is_the_mean_over_distances(
        drift in drift(), threshold in spread(0.05, 20.0), range in spread(1e-4, 20.0), time in spread(1e-3, 1e6), on_time: bool,
    ) {
        let time = if on_time && drift > 0.0 { (threshold + range / 3.0) / drift } else { time };
        let race = ExtendedRace::new([threshold], 0.0)?.with_start_range(range)?;
        // Where the term is steep, only the distances nearest to the mean path count.
        let nearest = (drift * time).clamp(threshold, threshold + range);
        let reach = (12.0 * time.sqrt()).min(50.0 * time / (nearest - drift * time).abs());
        let (low, far) = (threshold.max(nearest - reach), threshold + range);
        let wald = |distance| Wald::new(drift, distance).unwrap();
        let density = log_integral(|distance| wald(distance).log_density(time), low, far.min(nearest + reach), 500);
        let survival = log_integral(|distance| wald(distance).log_survival(time), low, far, 2000);
        for (outcome, integral) in [(response(0, time), density), (Outcome::TimedOut { deadline: time }, survival)] {
            let (found, expected) = (race.log_probability(&[drift], outcome)?, integral - range.ln());
            prop_assert!((found - expected).abs() < 1e-9 * expected.abs().max(1.0), "{outcome:?}: {found} is not {expected}");
        }
    }

    #[test]
    fn a_choice_is_the_integral_over_time(
        runners in vec((prop_oneof![9 => drift(), 1 => -2.0..0.0], spread(0.3, 3.0)), 2..5),
        scale in spread(0.2, 6.0), biased: bool, range in prop_oneof![Just(0.0), spread(0.01, 5.0)],
    ) {
        let drifts: Vec<_> = runners.iter().map(|runner| if range > 0.0 { runner.0.abs() } else { runner.0 }).collect();
        let thresholds: Vec<_> = runners.iter().map(|runner| if biased { scale * runner.1 } else { scale }).collect();
        let error = choice_error(&ExtendedRace::new(thresholds, 0.0)?.with_start_range(range)?, &drifts);
        prop_assert!(error < 1e-8, "{error}");
    }

    #[test]
    fn many_choices_sum_to_one(shares in vec(0.5..1.0, 2..65), scale in drift()) {
        let (race, drifts) = (ExtendedRace::new([1.0], 0.0)?, Vec::from_iter(shares.iter().map(|share| scale * share)));
        let chances = (0..drifts.len()).map(|choice| race.log_probability(&drifts, Outcome::Choice(choice)).unwrap().exp());
        prop_assert!((chances.sum::<f64>() - 1.0).abs() < 1e-8);
    }

    #[test]
    fn without_drift_a_choice_is_an_angle(own in spread(1e-3, 1e3), rival in spread(1e-3, 1e3)) {
        let found = ExtendedRace::new([own, rival], 0.0)?.log_probability(&[0.0, 0.0], Outcome::Choice(0))?;
        prop_assert!((found - (FRAC_2_PI * (rival / own).atan()).ln()).abs() < 1e-8);
    }
}

#[test]
fn a_choice_too_unlikely_for_a_float_keeps_its_logarithm() {
    let (race, drifts) = (ExtendedRace::new([20.0], 0.0).unwrap(), [0.1, 400.0]);
    assert!(race.log_probability(&drifts, Outcome::Choice(0)).unwrap() < -3000.0);
    assert!(choice_error(&race, &drifts) < 1e-8);
}

#[test]
fn normalised_drifts_are_shares_of_the_gain() {
    let outcome = response(0, 0.6);
    let plain = |drifts: [f64; 2]| Race::new(1.0, 0.1).unwrap().log_probability(&drifts, outcome).unwrap();
    let normalised = |activations: [f64; 2], semisaturation| {
        let race = ExtendedRace::new([1.0], 0.1)?.with_normalisation(Normalisation { gain: 6.0, semisaturation })?;
        race.log_probability(&activations, outcome)
    };
    assert!((normalised([3.0, 1.0], 2.0).unwrap() - plain([3.0, 1.0])).abs() < 1e-12);
    assert!((normalised([2e-9, 1e-9], 0.0).unwrap() - plain([4.0, 2.0])).abs() < 1e-12);
    assert!((normalised([0.0, 0.0], 0.0).unwrap() - plain([3.0, 3.0])).abs() < 1e-12);
    assert!(normalised([1.0, -0.5], 1.0).is_err());
}

#[test]
fn draws_follow_the_likelihood() {
    const DRAWS: usize = 200_000;
    let normalisation = Normalisation { gain: 5.0, semisaturation: 1.0 };
    let race = ExtendedRace::new([0.7, 1.1, 0.9], 0.2).and_then(|race| race.with_baseline(0.2)?.with_start_range(0.8));
    let (race, evidence) = (race.unwrap().with_normalisation(normalisation).unwrap(), [0.3, 2.0, 0.0]);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let draws: Vec<_> = (0..DRAWS).map(|_| race.draw(&evidence, &mut rng).unwrap()).collect();
    let check = |outcome, count: usize| {
        let chance = f64::exp(race.log_probability(&evidence, outcome).unwrap());
        let z = (count as f64 - chance * DRAWS as f64) / (chance * (1.0 - chance) * DRAWS as f64).sqrt();
        assert!(z.abs() < 4.0, "{outcome:?}: z = {z}");
    };
    for choice in 0..3 {
        check(Outcome::Choice(choice), draws.iter().filter(|draw| draw.choice() == Some(choice)).count());
    }
    for deadline in [0.3, 0.5, 0.8, 1.5] {
        check(Outcome::TimedOut { deadline }, draws.iter().filter(|draw| draw.time() > Some(deadline)).count());
    }
    assert!(matches!(race.without_times().draw(&evidence, &mut rng), Ok(Outcome::Choice(_))));
}
