use arm_core::{Outcome, Variant};
use arm_fit::compare::{HeldOut, HeldOutComparison, folds, hold_out};
use arm_fit::{Model, Settings, fit};
use arm_std::Arm;

use crate::{assert_near, simulated};

#[test]
fn folds_share_out_the_scored_trials_evenly() {
    let subject = simulated(Variant::SG, 1).0;
    let outcomes = subject
        .records()
        .iter()
        .enumerate()
        .map(|(trial, record)| if trial % 7 == 0 { Outcome::Missing } else { record.outcome });
    let subject = subject.with_outcomes(outcomes.collect()).unwrap();
    let dealt = folds(&subject, 5, 1).unwrap();
    assert!(dealt.iter().zip(subject.records()).all(|(fold, record)| fold.is_some() == record.outcome.is_scored()));
    for run in dealt.iter().flatten().collect::<Vec<_>>().chunks_exact(5) {
        assert!((0..5).all(|fold| run.contains(&&fold)));
    }
    assert!([0, 1, 500].iter().all(|&count| folds(&subject, count, 1).is_err()));
}

#[test]
fn a_prediction_does_not_see_the_responses_of_its_fold() {
    let (subject, model, settings) = (simulated(Variant::ICM2, 1).0, Arm::new(Variant::ICM2), Settings::default());
    let dealt = folds(&subject, 3, settings.seed).unwrap();
    let is_changed = |trial: usize| trial >= 250 && dealt[trial] == Some(0);
    let slow = Outcome::Response { choice: 0, time: 1.5 };
    let outcomes = (0..500).map(|trial| if is_changed(trial) { slow } else { subject.records()[trial].outcome });
    let changed = subject.with_outcomes(outcomes.collect()).unwrap();

    let [before, after] =
        [subject, changed].map(|subject| hold_out(&subject, &[&model], &settings, 3).unwrap().remove(0));
    for (trial, &fold) in dealt.iter().enumerate().take(250) {
        assert_eq!(before.pointwise[trial] == after.pointwise[trial], fold == Some(0));
    }
}

#[test]
fn the_generating_variant_predicts_best_and_worse_than_it_fits() {
    let arms = [Variant::ICM2, Variant::SGP, Variant::SG].map(Arm::new);
    let (models, settings) = (arms.each_ref().map(|arm| arm as &dyn Model), Settings::default());
    let subjects = [1, 2, 3].map(|seed| simulated(Variant::SGP, seed).0);
    let predicted = subjects.iter().map(|subject| hold_out(subject, &models, &settings, 5).unwrap());
    let best = HeldOutComparison::new(predicted.collect()).unwrap().ranking.remove(0);
    assert_eq!((&*best.model, best.wins), ("SGP", 3));

    // As AIC expects, the optimism is about one for each of the 21 parameters.
    let fitted: f64 =
        subjects.iter().map(|subject| fit(subject, &models[1..2], &settings).unwrap()[0].log_likelihood).sum();
    assert_near(fitted - best.log_likelihood, 21.0, 12.0);
}

#[test]
fn a_gap_has_the_error_of_its_paired_differences() {
    let each = |model: &str, pointwise: [f64; 3]| HeldOut {
        subject: "s".into(),
        model: model.into(),
        identity: model.into(),
        pointwise: pointwise.into(),
    };
    let subject = vec![each("poor", [-2.0, -7.0, -6.0]), each("good", [-1.0, -5.0, -3.0])];
    let ranking = HeldOutComparison::new(vec![subject.clone(), subject]).unwrap().ranking;
    assert_eq!((&*ranking[1].model, ranking[1].below_best, ranking[0].standard_error), ("poor", 12.0, 0.0));
    assert_near(ranking[1].standard_error, 6.0_f64.sqrt(), 1e-12);
}
