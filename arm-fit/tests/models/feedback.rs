//! Right-or-wrong feedback, and the truth apart from it.

use arm_core::{Outcome, Variant};
use arm_std::data::write_trials;
use arm_std::{ArmOptions, Data, Feedback, ReadOptions, Record, Subject, stream};

use crate::experiment::{Experiment, random_values, varied};
use crate::surfaces::{assert_close, both_ways, named};

#[test]
fn with_two_categories_it_teaches_arm_what_showing_the_category_would() {
    for (variant, seed) in Variant::all().flat_map(|variant| (0..4).map(move |seed| (variant, seed))) {
        let rng = &mut stream(seed, variant.name());
        let judged = Experiment { categories: 2, right_or_wrong: true, ..Experiment::random(rng) }.subject(rng);
        let shown = judged.records().iter().map(|&record| match record.feedback {
            Feedback::Right(response) => Record { feedback: Feedback::Shown(response), ..record },
            Feedback::Wrong(response) => Record { feedback: Feedback::Shown(1 - response), ..record },
            _ => Record { feedback: Feedback::None, ..record },
        });
        let shown = judged.with_records(shown).unwrap();
        let model = varied(named(variant.name(), &ArmOptions::default()), &judged, 0.5, rng);
        let values = random_values(&model, &judged, rng);
        for (found, expected) in both_ways(&model, &judged, &values).iter().zip(&both_ways(&model, &shown, &values)) {
            assert_close(found, expected, variant.name());
        }
    }
}

#[test]
fn wrong_teaches_alcove_against_the_response_alone() {
    let mut subject = Subject::new("s", ["A", "B", "C"], 1).unwrap();
    for (stimulus, feedback) in [(0.0, Feedback::Wrong(0)), (0.0, Feedback::None), (1.0, Feedback::None)] {
        subject.push(&[stimulus], Record { feedback, ..Record::new(2, Outcome::Choice(0)) }).unwrap();
    }
    let model = named("ALCOVE+luce", &ArmOptions::default());
    let values = "sensitivity=1,weight_rate=0.25,attention_rate=0,sharpness=2,output_gain=1,baseline=0,determinism=1";
    // The one node is fully active, so the outputs become (-weight_rate, 0, 0).
    let odds = (-0.25 * 2.0_f64).exp();
    let expected = [odds, 1.0, 1.0].map(|it| it / (odds + 2.0));
    for rows in both_ways(&model, &subject, &values.parse().unwrap()) {
        assert_close(&vec![rows[1][..3].into()], &vec![expected.into()], "ALCOVE");
    }
}

#[test]
fn simulation_judges_the_new_response_and_keeps_false_feedback_false() {
    let rng = &mut arm_std::rng(1);
    let subject = Experiment { stretches: vec![150, 150], ..Experiment::full() }.subject(rng);
    let model = named("SGP", &ArmOptions::default());
    let simulated = model.simulate(&subject, &model.typical_values(&subject), 0.0, rng).unwrap();
    let mut seen = [0; 3];
    for (old, new) in subject.records().iter().zip(simulated.records()) {
        let response = new.outcome.choice().unwrap();
        let was_false = match old.feedback {
            Feedback::Right(response) => Some(old.category != Some(response)),
            Feedback::Wrong(response) => Some(old.category == Some(response)),
            Feedback::Unjudged { falsely } => Some(falsely),
            _ => None,
        };
        let expected = match was_false.map(|falsely| falsely != (old.category == Some(response))) {
            Some(true) => Feedback::Right(response),
            Some(false) => Feedback::Wrong(response),
            None => Feedback::None,
        };
        assert_eq!((new.feedback, new.category, new.reset), (expected, old.category, old.reset));
        assert_eq!(new.is_correct(), Some(old.category == Some(response)));
        seen[was_false.map_or(2, usize::from)] += 1;
    }
    assert!(seen.iter().all(|&count| count > 10), "{seen:?}");
}

#[test]
fn a_file_keeps_what_was_taught_and_what_was_true() {
    let subject = Experiment { stretches: vec![200], ..Experiment::full() }.subject(&mut arm_std::rng(1));
    let mut file = vec![];
    write_trials(std::slice::from_ref(&subject), &mut file).unwrap();
    let read = Data::parse("trials.csv", &file, &ReadOptions::default()).unwrap().subjects.remove(0);
    let kept = |it: &Subject| Vec::from_iter(it.records().iter().map(|it| (it.category, it.target(), it.is_correct())));
    assert_eq!(kept(&read), kept(&subject));
}
