//! The vectorised extensions are held to the plain ones, and to the base model at their neutral values.

use arm_core::rules::Normalisation;
use arm_core::{ExtendedRace, Lapses, Outcome, Variant, score_trial};
use arm_fit::predict::Scores;
use arm_fit::{Model, Settings, Surface, VectorLevel};
use arm_std::{Arm, Record, Subject, Values};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};

use crate::{extensions, simulated, without_times};

/// Every kind of outcome, in three conditions. The first trials make sure of a time in each.
fn subjects() -> impl Strategy<Value = Subject> {
    (2..5_usize).prop_flat_map(|categories| {
        let outcome = prop_oneof![
            8 => (0..categories, 0.05..4.0).prop_map(|(choice, time)| Outcome::Response { choice, time }),
            1 => (0..categories).prop_map(Outcome::Choice),
            1 => (0.5..3.0).prop_map(|deadline| Outcome::TimedOut { deadline }),
            1 => Just(Outcome::Missing),
        ];
        vec((0.0..1.0, 0..categories, outcome, 0..3_usize), 10..60).prop_map(move |mut trials| {
            (0..3)
                .for_each(|level| trials[level] = (level as f64, 0, Outcome::Response { choice: 1, time: 1.0 }, level));
            let mut subject = Subject::new("", (0..categories).map(|label| label.to_string()), 1).unwrap();
            for &(stimulus, category, outcome, _) in &trials {
                subject.push(&[stimulus], Record::new(category, outcome)).unwrap();
            }
            subject
                .set_column("instruction", trials.iter().map(|trial| format!("level{}", trial.3)).collect())
                .unwrap();
            subject
        })
    })
}

/// Each trial's log-likelihood from the core alone, with its parameters looked up by name.
fn plain(model: &Arm, subject: &Subject, values: &Values, lapse: f64) -> Vec<f64> {
    let mut learner = model.learner(subject, &values.iter().chain([("baseline", 0.0)]).collect()).unwrap();
    let score = |(trial, level): (_, &String)| {
        let value = |name: &str, response: &str| {
            let forms = [format!("{name}_{level}{response}"), format!("{name}_{level}"), format!("{name}{response}")];
            let known = |form: &String| values.iter().find(|(name, _)| name == form).map(|(_, value)| value);
            forms.iter().find_map(known).or(values.get(name)).unwrap_or(0.0)
        };
        let thresholds = subject.labels().iter().map(|label| value("threshold", &format!("_response_{label}")));
        let mut race = ExtendedRace::new(Vec::from_iter(thresholds), value("non_decision", ""))?
            .with_baseline(value("baseline", ""))?
            .with_start_range(value("start_range", ""))?;
        if let Some(gain) = values.get("gain") {
            race = race.with_normalisation(Normalisation { gain, semisaturation: value("semisaturation", "") })?;
        }
        score_trial(&mut learner, &Lapses::new(race, lapse)?, &trial, &mut vec![0.0; subject.categories()])
    };
    subject.trials().zip(subject.column("instruction").unwrap()).map(score).map(Result::unwrap).collect()
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(2019), failure_persistence: None, ..Config::default() })]

    #[test]
    fn vectorised_equals_plain(
        subject in subjects(),
        variant in select(vec![Variant::IBM1, Variant::ICM2, Variant::SG, Variant::SEL]),
        names in subsequence(vec!["threshold", "non_decision", "baseline", "bias", "start", "normalised", "choices"], 0..=7),
        shares in vec(-0.2..1.2, 32),
        lapse in select(vec![0.0, 0.02]),
    ) {
        let mut extensions = extensions(&names.join(" "));
        extensions.non_decision_by.take_if(|_| extensions.choices_only);
        let observed = if extensions.choices_only { without_times(&subject) } else { subject.clone() };
        let model = Arm::new(variant).extended(extensions);
        let surface = Surface::new(&model, &subject, &Settings::default())?;
        let value = |(range, share): (&arm_fit::Range, f64)| (range.name().to_owned(), range.value(range.plausible_position(share)));
        let values: Values = surface.ranges().iter().zip(shares).map(value).collect();

        let expected = plain(&Arm::new(variant), &observed, &values, lapse);
        let found = |level| Scores::new(&model, &subject, &values, &Settings { lapse, level, ..Settings::default() }).unwrap();
        let all: Vec<_> = VectorLevel::available().into_iter().map(|level| (level.name(), found(level).log_likelihoods)).collect();
        for (level, found) in &all {
            for (found, &expected) in found.iter().map(|it| it.unwrap_or(0.0)).zip(&expected) {
                prop_assert!(found == expected || (found - expected).abs() < 1e-9 * expected.abs().max(1.0), "{level}: {found} is not {expected}");
            }
            prop_assert!(*level == "baseline" || *found == all[0].1, "{level} has other bits");
        }
    }
}

#[test]
fn each_extension_is_the_base_model_at_its_neutral_value() {
    let base = Arm::new(Variant::SGP);
    let (subject, values) = simulated(&base, "", 1);
    let neutral = values.iter().chain([("start_range", 0.0), ("gain", 1e12), ("semisaturation", 1e12)]).collect();
    let log_likelihood = |model: &dyn Model| {
        let mut surface = Surface::new(model, &subject, &Settings::default()).unwrap();
        surface.log_likelihood(&surface.ordered(&neutral).unwrap()).unwrap()
    };
    let each = ["threshold", "non_decision", "baseline", "bias", "start", "normalised"];
    for names in each.into_iter().chain([&*each.join(" ")]) {
        let found = log_likelihood(&base.clone().extended(extensions(names)));
        assert!((found - log_likelihood(&base)).abs() < 1e-8, "{names}");
    }
}

#[test]
fn an_unusable_condition_is_refused_by_name() {
    let model = Arm::new(Variant::SE).extended(extensions("threshold"));
    let refusal = |level: fn(usize) -> String| {
        let (mut subject, _) = simulated(&model, "", 1);
        subject.set_column("instruction", (0..500).map(level).collect()).unwrap();
        Surface::new(&model, &subject, &Settings::default()).err().unwrap().to_string()
    };
    assert!(refusal(|trial| if trial == 6 { "" } else { "speed" }.into()).contains("is empty on trial 7"));
    assert!(refusal(|trial| trial.to_string()).contains("not 500"));
    assert!(refusal(|trial| ["a b", "a_b"][trial % 2].into()).contains("threshold_a_b"));
}
