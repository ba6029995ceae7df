//! The scale on which effects add.

use arm_std::model::Schedule;

use crate::{are_close, trials, with_effect};

/// The value of a parameter of learning where `load` is -1, 0 and 2.
fn course(parameter: &str, values: &str) -> Vec<f64> {
    let subject = trials(&[("load", "-1 0 2")]);
    let model = with_effect(&subject, &format!("{parameter} ~ load")).unwrap();
    let schedule = model.schedule(&model.typical_values().overridden_by(&values.parse().unwrap()).unwrap()).unwrap();
    let place = model.names().position(|name| name.as_str() == parameter).unwrap();
    (0..subject.len()).map(|trial| Schedule::on_trial(schedule.learner(), trial)[place]).collect()
}

#[test]
fn a_share_moves_in_its_odds_and_any_other_parameter_in_its_logarithm() {
    let doubling = 2.0_f64.ln();
    let retention = course("retention", &format!("retention=0.8,retention.load={doubling}"));
    assert!(are_close(&retention, &[2.0 / 3.0, 0.8, 16.0 / 17.0]), "{retention:?}");
    let rate = course("learning_rate", &format!("learning_rate=0.8,learning_rate.load={doubling}"));
    assert!(are_close(&rate, &[0.4, 0.8, 3.2]), "{rate:?}");
}

#[test]
fn extreme_values_and_coefficients_stay_within_the_domain() {
    assert_eq!(course("retention", "retention=1,retention.load=-1e9"), [1.0; 3]);
    assert_eq!(course("retention", "retention=0,retention.load=1e9"), [0.0; 3]);
    assert!(are_close(&course("retention", "retention=0.5,retention.load=1e300"), &[0.0, 0.5, 1.0]));
    assert!(are_close(&course("learning_rate", "learning_rate=1,learning_rate.load=1e300"), &[0.0, 1.0, 1e6]));
}
