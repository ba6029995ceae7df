//! Formulas that cannot be read, or that do not suit the trials.

use arm_core::{Outcome, Variant};
use arm_std::model::Constraints;
use arm_std::{Arm, Effect, Error, Extensions, Record, Subject, Values};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::{crossed, trials, with_effect};

#[test]
fn what_is_not_the_notation_is_refused_as_an_effect() {
    let sides = ["", "retention", "~ phase", "retention ~", "retention ~ phase ~ pace"].map(String::from);
    let terms = "0|phase +|phase pace|phase - pace|phase / pace|load^2|sqrt(load)|log(load|log(load))|log()|\
                 log(load + 1)|log(factor(load))|`phase|phase::pace|phase ** pace";
    for formula in sides.into_iter().chain(terms.split('|').map(|terms| format!("retention ~ {terms}"))) {
        let parsed = formula.parse::<Effect>();
        assert!(matches!(&parsed, Err(Error::Effect { formula: it, .. }) if it == formula.trim()), "{parsed:?}");
    }
}

#[test]
fn a_column_that_cannot_be_used_is_named() {
    let subject = trials(&[("cue", "a b c"), ("gap", "1 _ 2"), ("signed", "1 0 -1"), ("typo", "1 2 3s")]);
    for (terms, at_fault) in [
        ("cue + hue", "hue"),
        ("log(cue)", "cue"),
        ("scale(cue)", "cue"),
        ("gap", "gap"),
        ("typo", "typo"),
        ("cue:log(signed)", "signed"),
    ] {
        let refusal = with_effect(&subject, &format!("retention ~ {terms}")).err();
        assert!(matches!(&refusal, Some(Error::Column { column, .. }) if column == at_fault), "{terms}: {refusal:?}");
    }
}

#[test]
fn a_response_cannot_explain_itself_but_can_change_what_is_learned() {
    let mut subject = Subject::new("s", ["A", "B"], 1).unwrap();
    let responses = Vec::from_iter((0..30).map(|trial| (usize::from(trial % 3 == 0), 0.5 + 0.01 * trial as f64)));
    for (trial, &(choice, time)) in responses.iter().enumerate() {
        subject.push(&[trial as f64], Record::new(trial % 2, Outcome::Response { choice, time })).unwrap();
    }
    let cells = |cell: fn(usize, usize, f64) -> String| {
        Vec::from_iter(responses.iter().enumerate().map(|(trial, &(choice, time))| cell(trial, choice, time)))
    };
    subject.set_column("key", cells(|_, choice, _| ["f", "j"][choice].into())).unwrap();
    subject.set_column("hit", cells(|trial, choice, _| (trial % 2 == choice).to_string())).unwrap();
    subject.set_column("ms", cells(|_, _, time| (1000.0 * time).to_string())).unwrap();
    subject.set_column("half", cells(|trial, _, _| ["early", "late"][trial / 15].into())).unwrap();
    for (column, is_outcome) in [("key", true), ("hit", true), ("ms", true), ("half", false)] {
        let deciding = with_effect(&subject, &format!("threshold ~ {column}"));
        assert_eq!(matches!(deciding, Err(Error::Effect { .. })), is_outcome, "{column}");
        let learning = with_effect(&subject, &format!("learning_rate ~ {column}")).unwrap();
        let values = learning.ranges().iter().map(|range| (range.name.clone(), range.value(0.5))).collect();
        assert_eq!(learning.simulate(&values, &mut arm_std::rng(1)).is_err(), is_outcome, "{column}");
    }
}

#[test]
fn an_effect_on_a_value_that_it_cannot_move_is_refused() {
    let extensions = Extensions { effect: vec!["retention ~ load".parse().unwrap()], ..Extensions::default() };
    let (model, subject) = (Arm::new(Variant::SE).extended(extensions), crossed());
    for (retention, is_allowed) in [(1.0, false), (0.9, true)] {
        let fixed = Values::from_iter([("retention", retention)]);
        let constraints = Constraints { fixed: Some(&fixed), ..Constraints::default() };
        assert_eq!(model.on(&subject, &constraints).is_ok(), is_allowed, "{retention}");
    }
}

#[test]
fn too_many_levels_or_columns_are_refused() {
    let numbers = |count: usize| String::from_iter((0..100).map(|trial| format!("{} ", trial % count)));
    let subject = trials(&[("a", &numbers(17)), ("b", &numbers(19))]);
    assert!(matches!(with_effect(&subject, "retention ~ factor(trial)"), Err(Error::Column { .. })));
    assert!(matches!(with_effect(&subject, "retention ~ factor(a):factor(b)"), Err(Error::Effect { .. })));
    let product = Vec::from_iter((0..40).map(|index| format!("x{index}"))).join(" * ");
    assert!(matches!(format!("retention ~ {product}").parse::<Effect>(), Err(Error::Effect { .. })));
}

#[test]
fn a_parameter_has_one_effect_and_a_name_one_parameter() {
    let effect = vec!["threshold ~ load".parse().unwrap()];
    let twice = Extensions { effect, threshold_by: Some("pace".into()), ..Extensions::default() };
    let subject = crossed();
    assert!(matches!(
        Arm::new(Variant::SE).extended(twice).on(&subject, &Constraints::default()),
        Err(Error::Effect { .. })
    ));

    let alike = trials(&[("cue", "a,b a=b")]);
    let refusal = with_effect(&alike, "threshold ~ 0 + cue").err();
    assert!(matches!(&refusal, Some(Error::DuplicateParameter(name)) if name == "threshold_a_b"), "{refusal:?}");
}

#[test]
fn junk_is_refused_or_gives_a_model_that_can_be_searched() {
    let words = Vec::from_iter("phase|pace|load|trial|0|1|log(load)|scale(load)|factor(load)|`pace`".split('|'));
    let joints = ["+", " + ", ":", " * "];
    let junk = Vec::from_iter("(|)|`|~|-|log(|scale(|factor(| |é|\u{0}|\n|.|_|1e999|∞|".split('|'));
    let (subject, mut rng, mut accepted) = (crossed(), arm_std::rng(1), 0);
    for _ in 0..5000 {
        let mut formula = String::from("baseline ~ ");
        for place in 0..2 * rng.random_range(0..5) + 1 {
            let pieces = if rng.random_bool(0.2) { &junk[..] } else { [&words[..], &joints][place % 2] };
            formula += pieces.choose(&mut rng).unwrap();
        }
        match with_effect(&subject, &formula) {
            Ok(model) => {
                accepted += 1;
                let effect = &model.effects()[0].effect;
                assert_eq!(&effect.to_string().parse::<Effect>().unwrap(), effect);
                for position in [0.0, 0.5, 1.0] {
                    let values = model.ranges().iter().map(|range| (range.name.clone(), range.value(position)));
                    let schedule = model.schedule(&values.collect()).unwrap();
                    assert!((0..subject.len()).all(|trial| schedule.baseline().at(trial).is_finite()), "{formula}");
                }
            }
            Err(error) => assert!(matches!(error, Error::Effect { .. } | Error::Column { .. }), "{formula}: {error}"),
        }
    }
    assert!((500..4500).contains(&accepted), "{accepted} were accepted");
}
