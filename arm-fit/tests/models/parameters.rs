//! A name stands for the parameter that a user means, and a refusal names the one at fault.

use arm_core::rivals::{Discriminant, Perceptron};
use arm_fit::{Composition, Custom, Error, Range, Settings, Surface, check_settings, fit};
use arm_std::rules::SoftmaxChoice;
use arm_std::{ArmOptions, Extensions, Subject};

use crate::experiment::{Experiment, random_values};
use crate::surfaces::{RULES, effects, named, scores};

fn subject() -> Subject {
    let shown =
        Experiment { categories: 2, dimensions: 1, circular: false, right_or_wrong: false, stretches: vec![60] };
    shown.subject(&mut arm_std::rng(1))
}

fn fixing(values: &str) -> Settings {
    Settings { fixed: values.parse().unwrap(), ..Settings::default() }
}

#[test]
fn a_user_s_parameter_cannot_share_a_name_with_the_rule_s() {
    let own = Custom::new("own", [Range::new("threshold", 0.0, 1.0)], |_: &Subject, values: &[f64]| {
        Ok(Perceptron::new(Discriminant { weights: [0.0], constant: 0.0 }, values[0])?)
    });
    let refusal = fit(&subject(), &[&own], &Settings::default());
    assert!(matches!(&refusal, Err(Error::DuplicateParameter(name)) if name == "threshold"), "{refusal:?}");
    assert!(Surface::new(&Composition::new(own, SoftmaxChoice), &subject(), &Settings::default()).is_ok());
}

#[test]
fn an_impossible_value_is_blamed_on_its_own_parameter() {
    for (model, parameter) in
        [("ALCOVE", "output_gain"), ("ALCOVE", "weight_rate"), ("SE+softmax", "determinism"), ("SE", "learning_rate")]
    {
        let refusal = fit(&subject(), &[&named(model, &ArmOptions::default())], &fixing(&format!("{parameter}=-1")));
        assert!(matches!(&refusal, Err(Error::OutOfDomain { name, .. }) if name == parameter), "{refusal:?}");
    }
}

#[test]
fn a_level_s_threshold_can_be_fixed_for_every_response() {
    let extensions = Extensions { threshold_by: Some("pace".into()), response_bias: true, ..Extensions::default() };
    let model = named("ICM2", &ArmOptions::default()).extended(extensions);
    let settings = fixing("threshold_speed=1");
    check_settings(&[subject()], &[&model], &settings).unwrap();
    let fit = fit(&subject(), &[&model], &settings).unwrap().remove(0);
    let fixed = fit.estimates.iter().filter(|estimate| !estimate.free).map(|it| (it.name.as_str(), it.value));
    assert_eq!(Vec::from_iter(fixed), [("threshold_speed_response_A", 1.0), ("threshold_speed_response_B", 1.0)]);
}

/// The parameters that `values` fix, on two dimensions and in two numbered blocks.
fn fixed(formula: &str, values: &str) -> String {
    let mut subject = Experiment::full().subject(&mut arm_std::rng(1));
    subject.set_column("block", (0..subject.len()).map(|trial| (1 + trial / 30).to_string()).collect()).unwrap();
    let model = named("SE", &ArmOptions::default()).extended(effects([formula]));
    let surface = Surface::new(&model, &subject, &fixing(values)).unwrap();
    Vec::from_iter(surface.ranges().iter().filter(|range| !range.is_free()).map(Range::name)).join(" ")
}

#[test]
fn fixing_a_parameter_leaves_its_coefficients_and_the_other_dimensions_free() {
    assert_eq!(fixed("retention ~ pace", "retention=0.9"), "retention");
    assert_eq!(fixed("retention ~ pace", "retention.pace_speed=0"), "retention.pace_speed");
    assert_eq!(fixed("specificity ~ 0 + pace", "specificity_1=0.1"), "specificity_1_accuracy specificity_1_speed");
}

#[test]
fn a_dimension_s_number_is_not_taken_for_a_level_s() {
    assert_eq!(fixed("specificity ~ 0 + factor(block)", "specificity_1=0.1"), "specificity_1_1 specificity_1_2");
}

#[test]
fn an_effect_on_no_parameter_is_refused() {
    let refusal = |name, formula| {
        let model = named(name, &ArmOptions::default()).extended(effects([formula]));
        check_settings(&[subject()], &[&model], &Settings::default()).unwrap_err()
    };
    assert!(matches!(refusal("ICM2", "learning_rate ~ pace"), Error::UnknownParameter { .. }));
    assert!(matches!(refusal("SE+softmax", "baseline ~ pace"), Error::UnknownParameter { .. }));
    assert!(matches!(refusal("SE+luce", "threshold ~ pace"), Error::UnknownParameter { .. }));
}

/// Along a direction that the data cannot see, the scores of the free parameters are linearly dependent.
#[test]
fn no_fit_frees_parameters_that_the_data_cannot_tell_apart() {
    let rng = &mut arm_std::rng(1);
    let [many, two] = [4, 2].map(|categories| {
        Experiment { categories, circular: false, stretches: vec![60, 60], ..Experiment::full() }.subject(rng)
    });
    let mut confounded = vec![];
    for learner in ["ICM1", "IBM2", "SE", "SGP", "SEL", "ALCOVE", "prototype", "delta", "SUSTAIN"] {
        for rule in RULES.into_iter().chain(["ffi", "lba", "diffusion"]) {
            let subject = if rule == "diffusion" { &two } else { &many };
            for formulas in
                [&[][..], &["learning_rate ~ 0 + pace"], &["determinism ~ 0 + pace", "threshold ~ 0 + pace"]]
            {
                let extensions = Extensions { choices_only: true, ..effects(formulas) };
                let model = named(&format!("{learner}+{rule}"), &ArmOptions::default()).extended(extensions);
                let mut surface = Surface::new(&model, subject, &Settings::default()).unwrap();
                let values = surface.ordered(&random_values(&model, subject, rng)).unwrap();
                let mut scores = scores(&mut surface, &values);
                scores.column_iter_mut().for_each(|mut column| _ = column.normalize_mut());
                // Rounding leaves about 1e-9 of a score that is wholly a combination of the others.
                if scores.singular_values().min() < 1e-6 {
                    confounded.push(format!("{model:?}"));
                }
            }
        }
    }
    assert_eq!(confounded, [""; 0]);
}
