use arm_core::{
    Bank, Candidate, DecisionRule, Error, Learner, Outcome, Race, Softmax, Trial, WhenFull, choices, timed_outcomes,
};

use crate::store::learner;

/// Evidence of `slope * stimulus` for the first category, and 1 for the second.
struct Slope(f64);

impl Learner<f64> for Slope {
    fn predict(&self, stimulus: &[f64], evidence: &mut [f64]) -> Result<(), Error> {
        evidence.copy_from_slice(&[self.0 * stimulus[0], 1.0]);
        Ok(())
    }

    fn learn(&mut self, _: &Trial<'_, f64>) -> Result<(), Error> {
        Ok(())
    }
}

fn answered(outcome: Outcome<f64>) -> Trial<'static, f64> {
    Trial { stimulus: &[1.0], feedback: Some(0), outcome }
}

#[test]
fn probabilities_and_disagreement_have_their_closed_forms() {
    let slopes = [0.0, 1.0, 3.0];
    let mut bank = Bank::new(slopes.map(|slope| Candidate::new(Slope(slope), Softmax::new(1.0).unwrap())));
    for choice in [0, 0, 1] {
        bank.observe(&answered(Outcome::Choice(choice)), &mut [0.0; 2]).unwrap();
    }
    let first = slopes.map(|slope| 1.0 / (1.0 + (1.0 - slope).exp()));
    let likelihoods = first.map(|p| p * p * (1.0 - p));
    let weights = likelihoods.map(|likelihood| likelihood / likelihoods.iter().sum::<f64>());
    assert!(bank.probabilities().zip(weights).all(|(found, expected)| (found - expected).abs() < 1e-14));

    let hellinger = |p: f64, q: f64| 1.0 - (p * q).sqrt() - ((1.0 - p) * (1.0 - q)).sqrt();
    let pairs = (0..9).map(|pair| (pair / 3, pair % 3));
    let expected: f64 = pairs.map(|(m, n)| weights[m] * weights[n] * hellinger(first[m], first[n])).sum();
    assert!((bank.disagreement(&[1.0], choices(2), &mut [0.0; 6]).unwrap() - expected).abs() < 1e-14);
}

#[test]
fn timed_outcomes_cover_a_race() {
    let race = Race::new(1.2_f64, 0.2).unwrap();
    for (evidence, deadline) in [([0.5, 0.5], 4.0), ([2.5, 0.5], 4.0), ([1.0, 0.3], 1.5)] {
        let mass = |(outcome, width): (_, f64)| width * race.log_probability(&evidence, outcome).unwrap().exp();
        let total: f64 = timed_outcomes(2, deadline).unwrap().map(mass).sum();
        assert!((total - 1.0).abs() < 0.05, "{total}");
    }
}

#[test]
fn there_is_still_a_suggestion_once_the_winner_is_certain() {
    let mut bank = Bank::new([1.0, 2.0].map(|slope| Candidate::new(Slope(slope), Softmax::new(1.0).unwrap())));
    bank.candidates[0].log_likelihood = -1e4;
    assert_eq!(bank.suggest([[0.0], [1.0], [0.1]], choices(2), &mut [0.0; 4]), Ok([1.0]));
}

#[test]
fn an_impossible_trial_rules_out_some_models_but_never_all() {
    let mut bank = Bank::new([0.2, 0.4].map(|delay| Candidate::new(Slope(1.0), Race::new(1.0, delay).unwrap())));
    for (time, expected) in [(0.1, [0.5, 0.5]), (0.3, [1.0, 0.0]), (0.1, [1.0, 0.0])] {
        bank.observe(&answered(Outcome::Response { choice: 0, time }), &mut [0.0; 2]).unwrap();
        assert!(bank.probabilities().eq(expected));
    }
}

#[test]
fn a_bad_trial_changes_nothing_and_a_full_store_stops_the_comparison() {
    let (mut roomy, mut small) = (learner::<9>(0.1, WhenFull::Refuse), learner::<2>(1.0, WhenFull::Refuse));
    let learners: [&mut dyn Learner<f64>; 2] = [&mut roomy, &mut small];
    let mut bank = Bank::new(learners.map(|learner| Candidate::new(learner, Softmax::new(1.0).unwrap())));
    let (trial, evidence) = (answered(Outcome::Choice(0)), &mut [0.0; 2]);
    bank.observe(&Trial { stimulus: &[3.0], ..trial }, evidence).unwrap();
    assert!(bank.observe(&Trial { feedback: Some(2), ..trial }, evidence).is_err());
    assert!(bank.observe(&answered(Outcome::Choice(2)), evidence).is_err());
    bank.observe(&trial, evidence).unwrap();
    let before: Vec<_> = bank.probabilities().collect();
    assert_eq!(bank.observe(&trial, evidence), Err(Error::StoreFull));
    assert_eq!(bank.observe(&Trial { feedback: None, ..trial }, evidence), Err(Error::StoreFull));
    assert!(before[0] > 0.5 && bank.probabilities().eq(before));
}
