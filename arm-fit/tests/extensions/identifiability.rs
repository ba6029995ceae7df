//! A fit frees only what the data can tell apart, and never ends below a model that it contains.

use arm_core::{Outcome, Variant};
use arm_fit::posterior::Priors;
use arm_fit::{Alcove, Extended, Model, Settings, Surface, fit};
use arm_std::Arm;

use crate::{extensions, fitted, simulated, without_times};

/// The parameters that are held at 1 though `fixed` does not name them.
fn held(model: &dyn Model, fixed: &str) -> String {
    let (subject, _) = simulated(&Arm::new(Variant::SE), "", 1);
    let settings = Settings { fixed: fixed.parse().unwrap(), ..Settings::default() };
    let surface = Surface::new(model, &subject, &settings).unwrap();
    let held =
        surface.ranges().iter().filter(|it| it.limits() == (1.0, 1.0) && settings.fixed.get(it.name()).is_none());
    held.map(|range| range.name()).collect::<Vec<_>>().join(" ")
}

#[test]
fn one_parameter_is_held_for_each_open_scale() {
    for (variant, names, fixed, expected) in [
        (Variant::SGP, "", "", ""),
        (Variant::SGP, "choices", "", "threshold"),
        (Variant::SGP, "choices", "baseline=0", "threshold"),
        (Variant::SGP, "choices", "baseline=0.5", ""),
        (Variant::SGP, "choices", "error_weight=1", ""),
        (Variant::SGP, "choices", "learning_rate=2", ""),
        (Variant::ICM2, "choices", "", ""),
        (Variant::SGP, "choices bias", "", "threshold_response_1"),
        (Variant::SGP, "choices threshold", "threshold_speed=2", ""),
        (Variant::SGP, "normalised", "", "learning_rate"),
        (Variant::SGP, "normalised", "semisaturation=0", "learning_rate"),
        (Variant::SGP, "normalised", "semisaturation=3", ""),
        (Variant::SGP, "choices normalised", "", "learning_rate threshold"),
        (Variant::IBM1, "choices normalised", "", "threshold"),
    ] {
        assert_eq!(held(&Arm::new(variant).extended(extensions(names)), fixed), expected, "{variant} {names} {fixed}");
    }
    assert_eq!(held(&Extended(Box::new(Alcove), extensions("choices")), ""), "threshold");
}

#[test]
fn without_times_or_with_normalisation_icm2_and_se_are_one_model() {
    for names in ["choices", "normalised"] {
        let [icm2, se] = [Variant::ICM2, Variant::SE].map(|variant| Arm::new(variant).extended(extensions(names)));
        let fits = fit(&simulated(&se, "", 1).0, &[&icm2, &se], &Settings::default()).unwrap();
        assert_eq!(fits[0].parameters(), fits[1].parameters());
        assert!((fits[0].log_likelihood - fits[1].log_likelihood).abs() < 0.01, "{fits:?}");
    }
}

#[test]
fn choices_need_no_setting() {
    let (base, settings) = (Arm::new(Variant::SE), Settings::default());
    let (timed, _) = simulated(&base, "", 1);
    let untimed = without_times(&timed);
    assert!(untimed.records().iter().all(|record| matches!(record.outcome, Outcome::Choice(_))));
    assert_eq!(fitted(&untimed, &base, &settings), fitted(&timed, &base.extended(extensions("choices")), &settings));
}

#[test]
fn an_extended_fit_is_never_below_its_base() {
    let (subject, _) = simulated(&Arm::new(Variant::SEP), "", 2);
    for (names, fixed) in [
        ("threshold non_decision baseline bias", ""),
        ("start", ""),
        ("normalised", ""),
        ("normalised", "error_weight=1"),
        ("choices bias normalised", ""),
    ] {
        let settings = Settings { fixed: fixed.parse().unwrap(), ..Settings::default() };
        let model = Arm::new(Variant::SEP).extended(extensions(names));
        let fit = fitted(&subject, &model, &settings);
        let base = fitted(&subject, &model.extended(extensions(names).base().unwrap()), &settings);
        // Normalisation only approaches the base model.
        assert!(fit.log_likelihood > base.log_likelihood - 1e-5, "{names}: {fit:?}");
        assert_eq!(fit.base.as_deref(), Some(&base));
        assert!(!fixed.is_empty() || fit.bic_gain().unwrap() < 0.0, "the true model leaves {names} nothing to explain");
    }
}

#[test]
fn widened_ranges_get_logarithmic_priors() {
    let (subject, _) = simulated(&Arm::new(Variant::SE), "", 1);
    let priors = |names| {
        let model = Arm::new(Variant::SE).extended(extensions(names));
        let surface = Surface::new(&model, &subject, &Settings::default()).unwrap();
        let scales = surface.ranges()[2..].iter().filter(|range| range.is_free());
        scales.map(|range| Priors::default().of(range).unwrap().to_string()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(priors(""), "flat flat flat flat");
    assert_eq!(priors("choices"), "log-flat log1p-flat");
    assert_eq!(priors("normalised"), "log1p-flat flat flat log-flat log1p-flat");
}
