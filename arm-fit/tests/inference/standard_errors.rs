use arm_core::Variant;
use arm_fit::posterior::{Sampling, sample};
use arm_fit::{Custom, Fit, Model, Range, Settings, Surface, fit};
use arm_std::{Arm, Subject};
use nalgebra::DMatrix;

use crate::{assert_near, simulated};

fn fitted(subject: &Subject, model: &dyn Model, settings: &Settings) -> Fit {
    fit(subject, &[model], settings).unwrap().remove(0)
}

/// The textbook way: small four-point differences in natural units. It holds only where there are no kinks.
fn textbook(subject: &Subject, model: &Arm, fit: &Fit) -> Vec<Option<f64>> {
    let mut surface = Surface::new(model, subject, &Settings::default()).unwrap();
    let values: Vec<_> = fit.estimates.iter().map(|estimate| estimate.value).collect();
    let inside: Vec<_> = (0..values.len()).filter(|&index| fit.estimates[index].limit.is_none()).collect();
    let information = DMatrix::from_fn(inside.len(), inside.len(), |i, j| {
        let (i, j) = (inside[i], inside[j]);
        let corner = |(a, b): (f64, f64)| {
            let mut moved = values.clone();
            moved[i] += a * 1e-4 * values[i];
            moved[j] += b * 1e-4 * values[j];
            a * b * surface.log_likelihood(&moved).unwrap()
        };
        -[(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)].map(corner).iter().sum::<f64>()
            / (4e-8 * values[i] * values[j])
    });
    let covariance = information.try_inverse().unwrap();
    (0..values.len()).map(|index| inside.binary_search(&index).ok().map(|at| covariance[(at, at)].sqrt())).collect()
}

/// In 4,000 trials the likelihood is a bell, and lies clear of the limits.
#[test]
fn smooth_variants_agree_with_the_textbook_hessian() {
    for (seed, variant) in
        (1..).zip([Variant::IBM2, Variant::ICM2, Variant::SE, Variant::SG, Variant::SEP, Variant::SGP])
    {
        let ((session, values), model) = (simulated(variant, seed), Arm::new(variant));
        let mut trials = session.clone();
        for trial in (0..session.len()).cycle().take(3500) {
            trials.push(session.stimulus(trial), session.records()[trial]).unwrap();
        }
        let subject = model.simulate(&trials, &values, 0.02, &mut arm_std::rng(seed)).unwrap();
        let fit = fitted(&subject, &model, &Settings::default());
        for (estimate, expected) in fit.estimates.iter().zip(textbook(&subject, &model, &fit)) {
            assert_near(estimate.standard_error.unwrap() / expected.unwrap(), 1.0, 0.03);
        }
    }
}

#[test]
fn errors_match_the_scatter_of_estimates_despite_kinks() {
    let model = Arm::new(Variant::SEL);
    let mut scores = vec![vec![]; 7];
    for seed in 0..100 {
        let (subject, truth) = simulated(Variant::SEL, seed);
        for (scores, estimate) in scores.iter_mut().zip(fitted(&subject, &model, &Settings::default()).estimates) {
            scores.extend(
                estimate.standard_error.map(|error| (estimate.value - truth.get(&estimate.name).unwrap()) / error),
            );
        }
    }
    // Of 100 intervals of one standard error, 68 should cover, give or take 4.7.
    for scores in scores {
        assert!(scores.len() >= 90);
        assert_near(scores.iter().filter(|score| score.abs() < 1.0).count() as f64 / scores.len() as f64, 0.68, 0.14);
    }
}

#[test]
fn beside_a_limit_and_on_a_rugged_likelihood_errors_are_near_the_posterior_sd() {
    let mut kinds = vec![];
    for (variant, changes) in [(Variant::SGP, "retention=1,baseline=0"), (Variant::SEL, "inhibition=0.6,retention=0.9")]
    {
        let ((trials, values), model) = (simulated(variant, 1), Arm::new(variant));
        let subject =
            model.simulate(&trials, &values.updated_by(&changes.parse().unwrap()), 0.02, &mut arm_std::rng(2)).unwrap();
        let posterior =
            sample(&subject, &model, &Settings::default(), &Sampling { ess: 400, ..Sampling::default() }).unwrap();
        for estimate in posterior.fit.estimates.iter().filter(|estimate| estimate.limit.is_none()) {
            let ratio = estimate.standard_error.unwrap() / posterior.marginal(&estimate.name).unwrap().sd();
            assert!((0.5..2.0).contains(&ratio), "{variant} {estimate:?}: {ratio}");
        }
        kinds.push(posterior.fit.rugged);
    }
    assert_eq!(kinds, [false, true]);
}

#[test]
fn fixed_and_limited_estimates_have_none() {
    let settings = Settings {
        fixed: "baseline=0.6".parse().unwrap(),
        ranges: [("threshold".into(), (0.5, 1.0))].into(),
        ..Settings::default()
    };
    for estimate in fitted(&simulated(Variant::SG, 1).0, &Arm::new(Variant::SG), &settings).estimates {
        assert_eq!(
            estimate.standard_error.is_none(),
            ["baseline", "threshold"].contains(&&*estimate.name),
            "{estimate:?}"
        );
    }
}

#[test]
fn parameters_that_the_data_cannot_tell_apart_have_none() {
    let (subject, truth) = simulated(Variant::SG, 1);
    let model = |ranges: Vec<Range>| {
        Custom::new("product", ranges, |subject: &Subject, values: &[f64]| {
            let rate = [("learning_rate", values.iter().take(2).product())].into_iter().collect();
            Arm::new(Variant::SG).learner(subject, &truth.overridden_by(&rate)?)
        })
    };
    let factor = |name| Range::new(name, 0.01, 5.0);
    let plain = fitted(&subject, &model(vec![factor("a")]), &Settings::default());

    // The same maximum, with its rate split into two factors, beside a parameter that does nothing.
    let mut estimates = plain.estimates.clone();
    estimates[0].value = estimates[0].value.sqrt();
    estimates.splice(..0, [estimates[0].clone(), estimates[0].clone()]);
    let redundant = model(vec![factor("a"), factor("b"), factor("idle")]);
    arm_fit::set_standard_errors(
        &mut Surface::new(&redundant, &subject, &Settings::default()).unwrap(),
        &mut estimates,
    );
    assert!(estimates[..3].iter().all(|estimate| estimate.standard_error.is_none()), "{estimates:?}");

    // The others keep theirs, give or take the error of some dozens of effective draws.
    for index in [1, 2] {
        let ratio = estimates[index + 2].standard_error.unwrap() / plain.estimates[index].standard_error.unwrap();
        assert!((0.5..2.0).contains(&ratio), "{ratio}");
    }
}
