//! The models that ARM contains, each against its own equation.

use arm_core::Outcome;
use arm_fit::predict::{Forecast, Scores};
use arm_fit::{Composition, Settings};
use arm_std::model::Catalogue;
use arm_std::{Anchoring, ArmOptions, Design, Extensions, Record, Subject};
use rand::RngExt;

fn model(name: &str) -> Composition<'static> {
    let options = ArmOptions { anchors: Anchoring::Off, ..ArmOptions::default() };
    Catalogue::default().model(name, &options, &Extensions::default()).unwrap()
}

fn activations(name: &str, subject: &Subject, values: &str) -> Vec<Vec<f64>> {
    let values = format!("{values},baseline=0,threshold=1,non_decision=0").parse().unwrap();
    Scores::new(&model(name), subject, &values, &Settings::default()).unwrap().activations
}

/// Three stimuli, after each of which the first category comes with its own probability.
fn cues(trials: usize, probabilities: [f64; 3]) -> Subject {
    let (mut subject, mut rng) = (Subject::new("", ["1", "2"], 1).unwrap(), arm_std::rng(1));
    for _ in 0..trials {
        let cue = rng.random_range(0..3);
        subject
            .push(&[cue as f64], Record::new((!rng.random_bool(probabilities[cue])).into(), Outcome::Missing))
            .unwrap();
    }
    subject
}

/// Nosofsky (1986): `P(J | i) = Σ_{j ∈ J} η_ij / Σ_k η_ik`, with `η = exp(-c Σ w |x_i - x_j|)`.
#[test]
fn icm2_with_no_decay_and_eq_2_is_the_gcm() {
    let subject = Design::named("five-four").unwrap().subject("", &mut arm_std::rng(1)).unwrap();
    let (sensitivity, attention) = (5.0, [0.4, 0.1, 0.3, 0.2]);
    let specificity =
        attention.iter().zip(1..).map(|(share, dimension)| format!("specificity_{dimension}={},", sensitivity * share));
    let values = (String::from_iter(specificity) + "retention=1,baseline=0,determinism=1").parse().unwrap();
    for name in ["ICM2+luce", "GCM"] {
        let found =
            Forecast::new(&model(name), &subject, &values, &Settings { lapse: 0.0, ..Settings::default() }).unwrap();
        for (trial, probe) in subject.stimuli().enumerate().skip(1) {
            let mut sums = [0.0; 2];
            for (exemplar, category) in subject.trials().take(trial).filter_map(|it| Some((it.stimulus, it.feedback?)))
            {
                let distance: f64 = (0..4).map(|at| attention[at] * (probe[at] - exemplar[at]).abs()).sum();
                sums[category] += (-sensitivity * distance).exp();
            }
            assert!((found.probabilities[trial][0] - sums[0] / (sums[0] + sums[1])).abs() < 1e-12);
        }
    }
}

/// Eq. 7 and 8: `ΔV = α (f - V)` for the cue that was shown. With α = 1 the weights become the feedback.
#[test]
fn sep_with_no_decay_and_no_generalisation_is_rescorla_wagner() {
    let subject = cues(200, [0.9, 0.5, 0.2]);
    for rate in [0.15, 1.0] {
        let found =
            activations("SEP", &subject, &format!("specificity=100,retention=1,error_weight=1,learning_rate={rate}"));
        let mut strengths = [[0.0; 2]; 3];
        for (trial, found) in subject.trials().zip(found) {
            for (category, strength) in strengths[trial.stimulus[0] as usize].iter_mut().enumerate() {
                assert!((found[category] - *strength).abs() < 1e-12);
                *strength += rate * (f64::from(trial.feedback == Some(category)) - *strength);
            }
        }
    }
}

/// With λ = 1 - α, a weight is a moving average of how often its stimulus and category come together (Figure 2).
#[test]
fn strengths_settle_at_the_frequencies_of_exposure() {
    let (probabilities, trials) = ([0.9, 0.5, 0.2], 40_000);
    let subject = cues(trials, probabilities);
    let found = activations("SE", &subject, "specificity=100,retention=0.95,learning_rate=0.05");
    for (cue, probability) in probabilities.into_iter().enumerate() {
        let own = subject.stimuli().zip(&found).filter(|(stimulus, _)| stimulus[0] == cue as f64);
        let mean = arm_std::statistics::mean(own.map(|(_, weights)| weights[0])).unwrap();
        // Four times the most that a share's standard error can be.
        assert!((mean - probability / 3.0).abs() < 2.0 / (trials as f64).sqrt());
    }
}
