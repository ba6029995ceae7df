use arm_core::Variant;
use arm_fit::compare::probabilities;
use arm_fit::predict::Forecast;
use arm_fit::{Comparison, Fit, Settings, fit};
use arm_std::Arm;

use crate::{fit_ten, simulated};

#[test]
fn criteria_probabilities_and_contrasts_follow_their_definitions() {
    let fits: Vec<_> = (1..=2).map(|seed| fit_ten(&simulated(Variant::SGP, "", seed), &Settings::default())).collect();
    let counts = [4.0, 4.0, 5.0, 5.0, 6.0, 6.0, 7.0, 7.0, 7.0, 7.0];
    let close = |a: f64, b: f64| (a - b).abs() < 1e-9;

    let bics: Vec<_> = fits[0].iter().zip(counts).map(|(fit, p)| p * 500_f64.ln() - 2.0 * fit.log_likelihood).collect();
    for (index, probability) in probabilities(&fits[0]).into_iter().enumerate() {
        assert!(close(fits[0][index].bic(), bics[index]));
        assert!(close(fits[0][index].aic(), 2.0 * counts[index] - 2.0 * fits[0][index].log_likelihood));
        assert!(close(probability, 1.0 / bics.iter().map(|other| ((bics[index] - other) / 2.0).exp()).sum::<f64>()));
    }

    let summed = |index: usize| {
        2.0 * counts[index] * 1000_f64.ln() - 2.0 * (fits[0][index].log_likelihood + fits[1][index].log_likelihood)
    };
    let [ibm1, ibm2, icm1, icm2, se, sg, sep, sgp, sel, sgl] = std::array::from_fn(summed);
    let expected = [
        (ibm1 + ibm2 - icm1 - icm2) / 2.0,
        (ibm1 + icm1 - ibm2 - icm2) / 2.0,
        se - icm2,
        (sg + sgp + sgl - se - sep - sel) / 3.0,
        (sep + sgp - se - sg) / 2.0,
        (sel + sgl - se - sg) / 2.0,
    ];
    let comparison = Comparison::new(fits.clone()).unwrap();
    assert_eq!(comparison.mechanisms.len(), 6);
    assert!(
        comparison.mechanisms.iter().zip(expected).all(|(contrast, expected)| close(contrast.bic_difference, expected))
    );
    assert_eq!(Comparison::new(vec![fits[0][3..5].to_vec()]).unwrap().mechanisms.len(), 1);
}

/// Whether the rival is supported, if it has so many `extra` parameters and each subject's log-likelihood is so far
/// `behind` the other model's.
fn is_supported(extra: bool, behind: &[f64]) -> bool {
    let [simple, rich] = [Variant::ICM2, Variant::SE].map(Arm::new);
    let fits = fit(&simulated(Variant::SE, "", 1), &[&simple, &rich], &Settings::default()).unwrap();
    let (leader, rival) = (&fits[usize::from(!extra)], &fits[usize::from(extra)]);
    let pair =
        |gap: &f64| vec![Fit { log_likelihood: 0.0, ..leader.clone() }, Fit { log_likelihood: -gap, ..rival.clone() }];
    let comparison = Comparison::new(behind.iter().map(pair).collect()).unwrap();
    assert!(comparison.best() == 0 && comparison.groups[0].supported);
    comparison.groups[1].supported
}

#[test]
fn a_rival_is_ruled_out_only_by_both_criteria_and_by_subjects_who_agree() {
    // For one subject, a parameter costs ln 500 = 6.2 in BIC.
    assert!(is_supported(false, &[8.0]) && !is_supported(false, &[8.2]));
    // A parameter that gains 2 for everyone loses by BIC, but not by AIC. One that gains nothing loses by both.
    assert!(is_supported(true, &[-2.0; 30]) && !is_supported(true, &[0.0; 30]));
    // One extreme subject does not decide, and one dissenter does not prevent.
    assert!(is_supported(false, &[500.0, 0.0, 0.0, 0.0, 0.0]));
    assert!(!is_supported(false, &[30.0, 25.0, 40.0, 35.0, 0.0]));
}

#[test]
fn the_choices_share_is_the_likelihood_of_the_choices_alone() {
    let (subject, model) = (simulated(Variant::SG, "", 1), Arm::new(Variant::SG));
    let fit = fit(&subject, &[&model], &Settings::default()).unwrap().remove(0);
    let forecast = Forecast::new(&model, &subject, &fit.values(), &Settings::default()).unwrap();
    let terms =
        subject.records().iter().zip(forecast.probabilities).map(|(it, own)| own[it.outcome.choice().unwrap()].ln());
    // The two are integrated in different ways, each to about 1e-6 a trial.
    assert!((terms.sum::<f64>() - fit.choice_log_likelihood.unwrap()).abs() < 1e-3);
}
