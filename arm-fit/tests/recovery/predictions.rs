use arm_core::{Outcome, Variant};
use arm_fit::predict::{Measure, Prediction, Representation, TimeDistribution};
use arm_fit::{Settings, Surface};
use arm_std::{Arm, Extensions, Record, Subject, Values};

use crate::simulated;

fn no_lapses() -> Settings {
    Settings { lapse: 0.0, ..Settings::default() }
}

#[test]
fn accuracy_agrees_with_the_likelihoods_choice_probabilities() {
    let model = Arm::new(Variant::SEL).extended(Extensions { choices_only: true, ..Extensions::default() });
    let ((subject, values), settings) = (simulated(&model, "", 0.0, 1), Settings { lapse: 0.2, ..no_lapses() });
    // The likelihood of a subject who is always right is each trial's probability of a correct answer.
    let right = subject.records().iter().map(|record| Outcome::Choice(record.category.unwrap()));
    let right = subject.with_outcomes(right.collect()).unwrap();
    let mut surface = Surface::new(&model, &right, &settings).unwrap();
    surface.log_likelihood(&surface.ordered(&values).unwrap()).unwrap();

    let predictions = [Prediction::new(&model, &subject, &values, &settings).unwrap()];
    let windows = Measure::Accuracy.over_trials(&predictions, 100);
    assert_eq!(windows.len(), 5);
    for ((window, terms), records) in
        windows.iter().zip(surface.pointwise().chunks(100)).zip(subject.records().chunks(100))
    {
        let exact = terms.iter().map(|term| term.exp()).sum::<f64>() / 100.0;
        assert!((window.predicted - exact).abs() < 1e-7, "{window:?} for {exact}");
        let correct = records.iter().filter(|record| record.outcome.choice() == record.category).count();
        assert_eq!(window.observed, correct as f64 / 100.0);
    }
    assert!(Measure::Time.overall(&predictions).is_none());
    assert!(TimeDistribution::pooled(&predictions).histogram(true).is_empty());
}

#[test]
fn intervals_cover_a_true_model_with_every_extension_and_a_deadline() {
    let extensions = Extensions {
        threshold_by: Some("pace".into()),
        response_bias: true,
        start_variability: true,
        normalised: true,
        ..Extensions::default()
    };
    let (model, settings) = (Arm::new(Variant::SGP).extended(extensions), Settings { lapse: 0.1, ..no_lapses() });
    let subject = |seed| {
        let (plain, mut trials) = (
            simulated(&Arm::new(Variant::SGP), "", 0.0, seed).0,
            Subject::new(format!("{seed}"), ["1", "2"], 1).unwrap(),
        );
        for (stimulus, record) in plain.stimuli().zip(plain.records()) {
            trials.push(stimulus, Record { deadline: Some(0.9), ..*record }).unwrap();
        }
        trials.set_column("pace", (0..500).map(|trial| ["fast", "slow"][trial / 250].into()).collect()).unwrap();
        let set = "threshold_fast_response_1=0.4,threshold_slow_response_2=2".parse().unwrap();
        let values = model.typical_values(&trials).overridden_by(&set).unwrap();
        (model.simulate(&trials, &values, 0.1, &mut arm_std::rng(100 + seed)).unwrap(), values)
    };
    let subjects = Vec::from_iter((0..60).map(subject));
    let predictions = subjects.iter().map(|(subject, values)| Prediction::new(&model, subject, values, &settings));
    let predictions = predictions.collect::<Result<Vec<_>, _>>().unwrap();
    for measure in [Measure::Accuracy, Measure::Time, Measure::Response("2")] {
        let windows = Vec::from_iter(predictions.chunks(3).flat_map(|some| measure.over_trials(some, 25)));
        let covered = windows.iter().filter(|it| (it.interval.0..=it.interval.1).contains(&it.observed)).count();
        // Of 400, 380 ± 4.4 are expected.
        assert!(windows.len() == 400 && (365..=394).contains(&covered), "{measure:?}: {covered}");
    }
}

#[test]
fn time_densities_follow_the_races_formula() {
    // With no learning both drifts are I₀, so each response has the density f(t) S(t) of one Wald.
    let model = Arm::new(Variant::SE);
    let subjects = Vec::from_iter((0..20).map(|seed| simulated(&model, "learning_rate=0,baseline=2", 0.0, seed)));
    let predictions = subjects.iter().map(|(subject, values)| Prediction::new(&model, subject, values, &no_lapses()));
    let pooled = TimeDistribution::pooled(&predictions.collect::<Result<Vec<_>, _>>().unwrap());
    let survival = |time: f64| arm_core::Wald::new(2.0, 1.3).unwrap().log_survival(time - 0.2).exp();
    assert_eq!(pooled.responses(), 10_000);
    for bins in [pooled.histogram(true), pooled.histogram(false)] {
        assert!(bins.len() > 20);
        for bin in bins {
            let (from, to) = bin.edges;
            let share = (survival(from).powi(2) - survival(to).powi(2)) / 2.0;
            let error = |draws: f64| 4.5 * (share / draws).sqrt() + 1.0 / draws;
            assert!((bin.predicted * (to - from) - share).abs() < error(500_000.0), "{bin:?} for {share}");
            assert!((bin.observed * (to - from) - share).abs() < error(10_000.0), "{bin:?} for {share}");
        }
    }
}

#[test]
fn a_representation_is_the_decayed_sum_of_kernels() {
    let mut subject = Subject::new("s", ["a", "b"], 3).unwrap();
    for (stimulus, category) in [([0.0, 7.0, 0.0], 0), ([4.0, 7.0, 2.0], 1)] {
        subject.push(&stimulus, Record::new(category, Outcome::Missing)).unwrap();
    }
    let values: Values =
        "specificity=0.5,retention=0.9,learning_rate=1,baseline=3,threshold=1.3,non_decision=0.2".parse().unwrap();
    for variant in [Variant::SE, Variant::ICM2] {
        let learned = Representation::of(&Arm::new(variant), &subject, &values, 3, 10).unwrap();
        assert_eq!((&learned.dimensions[..], learned.snapshots.len()), (&[0, 2][..], 2));
        assert_eq!(learned.probes[1], [2.0, 7.0, 0.0]);
        let found = &learned.snapshots[1].evidence[1];
        assert!((found[0] - 0.9 * (-1_f64).exp()).abs() < 1e-12 && (found[1] - (-2_f64).exp()).abs() < 1e-12);
    }
}
