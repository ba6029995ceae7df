//! A learner that uses responses sees just those that are recorded, whether or not they are scored.

use arm_core::rivals::{DeltaRule, Discriminant, Perceptron, Probit};
use arm_core::{Learner, Outcome, Race};
use arm_fit::compare::hold_out;
use arm_fit::{Composition, Custom, Range, Settings};
use arm_std::rules::SoftmaxChoice;
use arm_std::{Record, Subject, Values, simulate};

use crate::experiment::{Experiment, rebuilt};
use crate::surfaces::{both_ways, distance};

const START: Discriminant<f64, 1> = Discriminant { weights: [0.3], constant: 0.1 };

/// Stimuli are of about size 1.
fn subject() -> Subject {
    let shown =
        Experiment { categories: 2, dimensions: 1, circular: false, right_or_wrong: false, stretches: vec![80] };
    rebuilt(&shown.subject(&mut arm_std::rng(1)), 0..80, |at| vec![at[0] / 50.0])
}

fn changed(subject: &Subject, change: impl Fn(Record) -> Record) -> Subject {
    let every_third = |(trial, &record): (usize, &Record)| if trial % 3 == 0 { change(record) } else { record };
    subject.with_records(subject.records().iter().enumerate().map(every_third)).unwrap()
}

fn models() -> [Composition<'static>; 2] {
    let (rate, teacher) = ([Range::new("rate", 0.01, 0.5)], Discriminant { weights: [-1.0], constant: 0.4 });
    let perceptron = |_: &Subject, values: &[f64]| Ok(Perceptron::new(START, values[0])?);
    let delta = move |_: &Subject, values: &[f64]| Ok(DeltaRule::new(START, teacher, values[0])?);
    [
        Composition::new(Custom::new("perceptron", rate.clone(), perceptron), SoftmaxChoice),
        Composition::new(Custom::new("delta", rate, delta), SoftmaxChoice),
    ]
}

#[test]
fn holding_a_response_out_only_stops_it_being_scored() {
    let (subject, values) = (subject(), "rate=0.2,determinism=2".parse::<Values>().unwrap());
    for model in models() {
        let [whole, _] = both_ways(&model, &subject, &values);
        let mut expected = whole.clone();
        expected.iter_mut().step_by(3).for_each(|row| row[2] = 0.0);
        assert_eq!(both_ways(&model, &changed(&subject, |it| Record { held_out: true, ..it }), &values)[0], expected);
        let hidden = changed(&subject, |it| Record { outcome: Outcome::Missing, ..it });
        assert!(distance(&both_ways(&model, &hidden, &values)[0], &expected) > 1e-3);
    }
}

#[test]
fn with_nothing_to_estimate_cross_validation_gives_the_likelihood() {
    let settings = Settings { fixed: "rate=0.2,determinism=2".parse().unwrap(), ..Settings::default() };
    for model in models() {
        let likelihood: f64 = both_ways(&model, &subject(), &settings.fixed)[1].iter().map(|row| row[2]).sum();
        let held_out = hold_out(&subject(), &[&model], &settings, 3).unwrap()[0].log_likelihood();
        assert!((held_out - likelihood).abs() < 1e-9, "{held_out} is not {likelihood}");
    }
}

#[test]
fn simulation_teaches_only_the_responses_that_it_records() {
    let fresh = || Perceptron::new(START, 0.2).unwrap();
    let (mut studying, mut hurried, rng) = (fresh(), fresh(), &mut arm_std::rng(1));
    let studied = changed(&subject(), |it| Record { study_only: true, ..it });
    let studied = simulate(&studied, &mut studying, &Probit::new(3.0).unwrap(), rng).unwrap();
    let late = changed(&subject(), |it| Record { deadline: Some(0.1), ..it });
    let late = simulate(&late, &mut hurried, &Race::new(1.0, 0.2).unwrap(), rng).unwrap();

    for (simulated, learner) in [(studied, studying), (late, hurried)] {
        assert!(simulated.records().iter().step_by(3).all(|record| record.outcome.choice().is_none()));
        let mut replayed = fresh();
        simulated.trials().for_each(|trial| replayed.learn(&trial).unwrap());
        assert_eq!(replayed, learner);
    }
}
