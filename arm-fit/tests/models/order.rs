//! A maximum does not depend on the categories' labels or on the order of the stimulus's columns.

use arm_core::Outcome;
use arm_fit::{Settings, as_models, fit};
use arm_std::{ArmOptions, Feedback, Record, Subject};

use crate::experiment::Experiment;
use crate::surfaces::named;

/// `subject` with each category at another place, and with its two dimensions swapped.
fn reordered(subject: &Subject, places: [usize; 4]) -> Subject {
    let mut other = Subject::new("other", ["w", "x", "y", "z"], 2).unwrap();
    for (at, record) in subject.stimuli().zip(subject.records()) {
        let Outcome::Response { choice, time } = record.outcome else { panic!("every trial is answered") };
        let new = Record::new(places[record.category.unwrap()], Outcome::Response { choice: places[choice], time });
        let feedback = if record.feedback == Feedback::None { Feedback::None } else { new.feedback };
        other.push(&[at[1], at[0]], Record { feedback, ..new }).unwrap();
    }
    other
}

#[test]
fn with_four_categories_and_strong_inhibition() {
    let experiment = Experiment { circular: false, right_or_wrong: false, stretches: vec![120], ..Experiment::full() };
    let (mut rng, generator) = (arm_std::rng(1), named("SGL", &ArmOptions::default()));
    let trials = experiment.subject(&mut rng);
    let values = generator.typical_values(&trials).updated_by(&"inhibition=0.5,specificity_1=0.001".parse().unwrap());
    let subject = generator.simulate(&trials, &values, 0.0, &mut rng).unwrap();
    let models = ["IBM1", "IBM2", "SGP", "SGL", "ALCOVE", "fixed"].map(|name| named(name, &ArmOptions::default()));
    let [own, other] = [&subject, &reordered(&subject, [2, 0, 3, 1])]
        .map(|it| fit(it, &as_models(&models), &Settings::default()).unwrap());
    for (own, other) in own.iter().zip(&other) {
        assert!((own.log_likelihood - other.log_likelihood).abs() < 0.01, "{own:?}\n{other:?}");
        // The estimates and their errors follow their columns.
        if let Some((first, second)) = own.estimate("specificity_1").zip(other.estimate("specificity_2")) {
            assert_eq!((first.value, first.standard_error), (second.value, second.standard_error));
        }
    }
}
