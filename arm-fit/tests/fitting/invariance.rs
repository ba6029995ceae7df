use arm_core::{Outcome, Variant};
use arm_fit::{Settings, fit};
use arm_std::{Arm, Record, Subject};

use crate::{fit_ten, simulated};

fn changed(subject: &Subject, stimulus: impl Fn(f64) -> Vec<f64>, category: impl Fn(usize) -> usize) -> Subject {
    let mut changed = Subject::new("changed", ["a", "b"], stimulus(0.0).len()).unwrap();
    for (values, record) in subject.stimuli().zip(subject.records()) {
        let outcome = Outcome::Response {
            choice: category(record.outcome.choice().unwrap()),
            time: record.outcome.time().unwrap(),
        };
        changed.push(&stimulus(values[0]), Record::new(category(record.category.unwrap()), outcome)).unwrap();
    }
    changed
}

/// The second subject's strong inhibition makes the likelihood rugged, where a search is most easily upset.
#[test]
fn units_labels_mirroring_and_constant_dimensions_leave_the_maxima() {
    for subject in [simulated(Variant::SGP, "", 1), simulated(Variant::SEL, "inhibition=0.6,retention=0.9", 2)] {
        let original = fit_ten(&subject, &Settings::default());
        let forms = [
            ("scaled", changed(&subject, |x| vec![1000.0 * x], |category| category)),
            ("rescaled", changed(&subject, |x| vec![0.37 * x + 5.1], |category| category)),
            ("renamed", changed(&subject, |x| vec![x], |category| 1 - category)),
            ("widened", changed(&subject, |x| vec![7.0, x], |category| category)),
            ("negated", changed(&subject, |x| vec![-x], |category| category)),
        ];
        for (form, subject) in forms {
            for (fit, original) in fit_ten(&subject, &Settings::default()).iter().zip(&original) {
                assert!((fit.log_likelihood - original.log_likelihood).abs() < 0.01, "{form} {}", fit.model);
                assert_eq!(fit.parameters(), original.parameters());
            }
        }
    }
}

#[test]
fn a_fit_does_not_depend_on_the_other_models() {
    let subject = simulated(Variant::SGP, "", 1);
    let alone = fit(&subject, &[&Arm::new(Variant::SGL)], &Settings::default()).unwrap();
    assert_eq!(alone[0], fit_ten(&subject, &Settings::default())[9]);
}
