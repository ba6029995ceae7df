//! Models that are one and the same are found, and count once.

use arm_core::{Outcome, Variant};
use arm_fit::compare::probabilities;
use arm_fit::{Comparison, Fit, Settings, Surface, as_models, fit};
use arm_std::{Arm, Extensions, Record, Subject};

use crate::experiment::rebuilt;

/// A simulated subject who learns three binary features.
fn of_features(seed: u64) -> Subject {
    let mut trials = Subject::new(seed.to_string(), ["A", "B"], 3).unwrap();
    for item in (0..160_u32).map(|trial| (trial * 5 + trial / 8) % 8) {
        let stimulus = [1, 2, 4].map(|bit| f64::from(item & bit) * 3.0);
        trials.push(&stimulus, Record::new(usize::from(item.count_ones() > 1), Outcome::Missing)).unwrap();
    }
    let model = Arm::new(Variant::SEP);
    let values = model.typical_values(&trials).updated_by(&"specificity=0.3".parse().unwrap());
    model.simulate(&trials, &values, 0.0, &mut arm_std::rng(seed)).unwrap()
}

/// Each fit's values give its log-likelihood, whichever model they came from.
fn fitted(subject: &Subject, variants: &[Variant], choices_only: bool) -> Vec<Fit> {
    let models = Vec::from_iter(
        variants.iter().map(|&it| Arm::new(it).extended(Extensions { choices_only, ..Extensions::default() })),
    );
    let fits = fit(subject, &as_models(&models), &Settings::default()).unwrap();
    for (fit, model) in fits.iter().zip(&models) {
        let surface = Surface::at(model, subject, &fit.values(), &Settings::default()).unwrap();
        assert!((surface.pointwise().iter().sum::<f64>() - fit.log_likelihood).abs() < 1e-7);
    }
    fits
}

#[test]
fn kernels_are_one_only_on_binary_features_and_icm2_is_se_only_without_times() {
    let variants = [Variant::ICM2, Variant::SE, Variant::SG, Variant::SEP, Variant::SGP];
    let identities = |subject: &Subject, choices_only| {
        Vec::from_iter(fitted(subject, &variants, choices_only).iter().map(Fit::identity)).join(" ")
    };
    let subject = of_features(1);
    let graded = rebuilt(&subject, 0..160, |at| vec![at[0] + at[1], at[1], at[2]]);
    assert_eq!(identities(&subject, false), "ICM2 SE SE SEP SEP");
    assert_eq!(identities(&subject, true), "ICM2 ICM2 ICM2 SEP SEP");
    assert_eq!(identities(&graded, false), "ICM2 SE SG SEP SGP");
}

#[test]
fn listing_a_twin_takes_nothing_from_the_others() {
    let fits = Vec::from_iter(
        (1..=4).map(|seed| fitted(&of_features(seed), &[Variant::SE, Variant::SEP, Variant::SGP], false)),
    );
    let [with, without] =
        [3, 2].map(|count| Comparison::new(fits.iter().map(|own| own[..count].into()).collect()).unwrap());
    let shares = |all: &Comparison, at: usize| {
        let group = &all.groups[at];
        [probabilities(&all.fits[0])[at], group.mean_probability, group.expected_frequency, group.protected_exceedance]
    };
    for (at, twins) in [(0, 1.0), (1, 2.0), (2, 2.0)] {
        let pairs = shares(&with, at).into_iter().zip(shares(&without, at.min(1)));
        pairs.for_each(|(share, whole)| assert!((twins * share - whole).abs() < 1e-12));
    }
    assert_eq!(Vec::from_iter(with.groups.iter().map(|it| it.same_as.as_deref())), [None, None, Some("SEP")]);
    assert!(with.groups[1].supported == with.groups[2].supported && with.groups[2].wins == 0);
    assert!(!Comparison::new(fits.iter().map(|own| own[1..].into()).collect()).unwrap().has_rivals());
}
