//! Each extension recovers its parameters.

use arm_core::Variant;
use arm_fit::{Settings, Surface};
use arm_std::Arm;

use crate::{extensions, fitted, simulated};

const SUBJECTS: u64 = 24;

/// Each parameter in `set` is estimated without a bias beyond the sampling error, and that error is small. The maxima
/// are as far above the truth as the χ² distribution has them, and the BIC prefers the extension.
fn assert_recovers(names: &str, set: &str, fixed: &str) {
    let model = Arm::new(Variant::SE).extended(extensions(names));
    let settings = Settings { lapse: 0.0, fixed: fixed.parse().unwrap(), ..Settings::default() };
    let (mut fits, mut chi_square) = (vec![], 0.0);
    for seed in 1..=SUBJECTS {
        let (subject, truth) = simulated(&model, &format!("{set},{fixed}"), seed);
        let (fit, mut surface) =
            (fitted(&subject, &model, &settings), Surface::new(&model, &subject, &settings).unwrap());
        chi_square += 2.0 * (fit.log_likelihood - surface.log_likelihood(&surface.ordered(&truth).unwrap()).unwrap());
        fits.push(fit);
    }
    let count = SUBJECTS as f64;
    for (name, truth) in set.parse::<arm_std::Values>().unwrap().iter() {
        // In logarithms, since a semisaturation can be estimated at any size up to the base model's infinity.
        let estimates = || fits.iter().map(|fit| (fit.values().require(name).unwrap() / truth).ln());
        let mean = estimates().sum::<f64>() / count;
        let error = (estimates().map(|estimate| (estimate - mean).powi(2)).sum::<f64>() / (count - 1.0) / count).sqrt();
        println!("| `{name}` | {truth} | {:.3} ± {:.1}% |", truth * mean.exp(), 100.0 * error);
        assert!(mean.abs() < 3.5 * error && error < 0.1, "{name}");
    }
    let freedom = count * fits[0].parameters() as f64;
    assert!((chi_square - freedom).abs() < 3.5 * (2.0 * freedom).sqrt(), "χ²({freedom}) = {chi_square}");
    let gain: Option<f64> = fits.iter().map(|fit| fit.bic_gain()).sum();
    assert!(gain.is_none_or(|gain| gain > 0.0), "{gain:?}");
}

#[test]
fn choices_without_times() {
    assert_recovers("choices", "learning_rate=1.5,retention=0.8", "baseline=0.5,threshold=1");
}

#[test]
fn parameters_by_condition() {
    let set = "threshold_speed=0.8,threshold_accuracy=1.6,non_decision_speed=0.2,non_decision_accuracy=0.35,\
               baseline_speed=1,baseline_accuracy=2";
    assert_recovers("threshold non_decision baseline", set, "");
}

#[test]
fn response_bias() {
    assert_recovers("bias", "threshold_response_1=1,threshold_response_2=1.5", "");
}

#[test]
fn start_point_variability() {
    assert_recovers("start", "start_range=4,threshold=1.5,learning_rate=2", "");
}

#[test]
fn normalised_activation() {
    // The semisaturation shows only as summed activation passes it, which a long memory makes it do slowly.
    assert_recovers("normalised", "gain=8,semisaturation=20,retention=0.99", "");
}
