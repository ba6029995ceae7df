//! The models that do not learn, and the verdicts that rest on them.

use arm_core::Outcome;
use arm_fit::compare::{Check, Verdict};
use arm_fit::predict::{Forecast, cells};
use arm_fit::{Range, Settings, Surface, fit};
use arm_std::{ArmOptions, Design, Extensions, Subject, Values, stream};

use crate::experiment::Experiment;
use crate::surfaces::{RULES, effects, named};

fn without_lapses() -> Settings {
    Settings { lapse: 0.0, ..Settings::default() }
}

fn choices(subject: &Subject) -> impl Iterator<Item = (usize, usize)> {
    subject.records().iter().enumerate().filter_map(|(trial, record)| Some((trial, record.outcome.choice()?)))
}

#[test]
fn guessing_on_choices_alone_is_the_multinomial() {
    let subject = Experiment::full().subject(&mut arm_std::rng(1));
    let counts = [0, 1, 2, 3].map(|category| choices(&subject).filter(|it| it.1 == category).count() as f64);
    let expected: f64 = counts.iter().map(|count| count * (count / counts.iter().sum::<f64>()).ln()).sum();
    for rule in RULES {
        let model = named(&format!("guessing+{rule}"), &ArmOptions::default());
        let model = model.extended(Extensions { choices_only: true, ..Extensions::default() });
        let fit = fit(&subject, &[&model], &without_lapses()).unwrap().remove(0);
        assert!(fit.parameters() == 3 && (fit.log_likelihood - expected).abs() < 1e-4, "{fit:?} for {expected}");
    }
}

/// At the maximum of a logistic regression, each category's residuals are orthogonal to every term.
#[test]
fn a_fixed_bound_with_softmax_is_logistic_regression() {
    let subject = Experiment::full().subject(&mut arm_std::rng(2));
    let model = named("fixed+softmax", &ArmOptions::default());
    let fit = fit(&subject, &[&model], &without_lapses()).unwrap().remove(0);
    // Three categories, each with a bias, the circle's cosine and sine, and the straight dimension.
    assert_eq!(fit.parameters(), 3 * 4);
    let forecast = Forecast::new(&model, &subject, &fit.values(), &without_lapses()).unwrap();
    for (category, term) in (0..4).flat_map(|category| (0..4).map(move |term| (category, term))) {
        let product = choices(&subject).map(|(trial, choice)| {
            let (angle, straight) =
                (subject.stimulus(trial)[0] * std::f64::consts::TAU / 100.0, subject.stimulus(trial)[1]);
            (f64::from(choice == category) - forecast.probabilities[trial][category])
                * [1.0, angle.cos(), angle.sin(), straight / 50.0][term]
        });
        assert!(product.sum::<f64>().abs() < 0.01, "category {category}, term {term}");
    }
}

/// Twenty simulated subjects of one kind, `changed` and then checked with SG as their model.
fn checks(kind: &str, changed: impl Fn(Subject) -> Subject) -> Vec<Check> {
    let [generator, model] = [kind, "SG"].map(|name| named(name, &ArmOptions::default()));
    let check = |seed| {
        let mut rng = stream(seed, kind);
        let trials = Design::named("mean-shift").unwrap().subject("s", &mut rng).unwrap();
        let subject = changed(generator.simulate(&trials, &generator.typical_values(&trials), 0.02, &mut rng).unwrap());
        let best = fit(&subject, &[&model], &Settings::default()).unwrap().remove(0);
        Check::new(&subject, &model, &best, &cells(&subject, &[]), &Settings::default()).unwrap()
    };
    (0..20).map(check).collect()
}

#[test]
fn each_kind_of_subject_gets_its_verdict() {
    for (kind, verdict) in [("guessing", Verdict::Guessing), ("fixed", Verdict::Fixed), ("SG", Verdict::Ok)] {
        // At an error rate of 5%, four or more of twenty are wrong with probability .016.
        let right = checks(kind, |subject| subject).iter().filter(|check| check.verdict() == verdict).count();
        assert!(right >= 17, "{kind}: {right}");
    }
}

#[test]
fn slow_errors_are_found_and_named() {
    let slowed = |subject: Subject| {
        let outcomes = subject.records().iter().map(|record| match record.outcome {
            Outcome::Response { choice, time } if record.is_correct() == Some(false) => {
                Outcome::Response { choice, time: 1.6 * time }
            }
            outcome => outcome,
        });
        subject.with_outcomes(outcomes.collect()).unwrap()
    };
    for check in checks("SG", slowed) {
        let errors = check.predictive.error_times.unwrap();
        assert!(errors.fails() && !errors.is_excess && check.verdict() != Verdict::Ok, "{check:?}");
    }
}

#[test]
fn no_effect_lets_a_lesson_overshoot_into_chaos() {
    let subject = Design::named("mean-shift").unwrap().subject("s", &mut arm_std::rng(1)).unwrap();
    let model = named("SGP", &ArmOptions::default()).extended(effects(["learning_rate ~ trial"]));
    let surface = Surface::new(&model, &subject, &Settings::default()).unwrap();
    // The corner at which the rate is highest and grows fastest.
    let values: Values = surface.ranges().iter().map(Range::name).zip(surface.values_at(&[1.0; 8])).collect();
    let [rate, slope, weight] =
        ["learning_rate", "learning_rate.trial", "error_weight"].map(|it| values.get(it).unwrap());
    assert!(((rate * (500.0 * slope).exp()).min(1e6) * weight - 2.0).abs() < 1e-9, "{values}");
}
