//! Fits find the values that generated the responses.
//!
//! Each bound comes from the Fisher information at the true values, before anything is fitted. The mean of the
//! subjects' estimates, on the link scale, must be within 4 standard errors of the truth, which fails by chance once in
//! 16,000 times.

use arm_fit::{Composition, Settings, Surface, fit};
use arm_std::{ArmOptions, Design, Extensions, Feedback, Record, Subject, Values, stream};
use nalgebra::DVector;

use crate::surfaces::{linked, named, scores};

const SUBJECTS: u64 = 4;

/// Each free parameter's sampling variance on the link scale, from the outer product of the trials' scores.
fn variances(surface: &mut Surface<'_>, truth: &[f64]) -> DVector<f64> {
    let scores = scores(surface, truth);
    scores.tr_mul(&scores).try_inverse().unwrap().diagonal()
}

/// Checks the estimates for subjects of a design. It must tell each `tested` parameter from 0 on its link scale.
fn recover(design: &str, name: &str, truth: &str, tested: &[&str]) -> (Composition<'static>, Vec<Subject>) {
    let (design, truth) = (Design::parse("design.toml", design.as_bytes()).unwrap(), truth.parse::<Values>().unwrap());
    let extensions = Extensions { effect: design.effects().into(), ..Extensions::default() };
    let (model, settings) = (named(name, &ArmOptions::default()).extended(extensions), Settings::default());
    let subjects = Vec::from_iter((0..SUBJECTS).map(|seed| {
        let rng = &mut stream(seed, name);
        model.simulate(&design.subject("s", rng).unwrap(), &truth, settings.lapse, rng).unwrap()
    }));

    let mut surfaces = Vec::from_iter(subjects.iter().map(|it| Surface::new(&model, it, &settings).unwrap()));
    let (ranges, values) = (surfaces[0].ranges().to_vec(), surfaces[0].ordered(&truth).unwrap());
    let total = surfaces.iter_mut().map(|surface| variances(surface, &values)).reduce(|a, b| a + b).unwrap();
    let errors = total.map(|variance| variance.sqrt() / SUBJECTS as f64);

    let fits = Vec::from_iter(subjects.iter().map(|subject| fit(subject, &[&model], &settings).unwrap().remove(0)));
    for (fit, surface) in fits.iter().zip(&mut surfaces) {
        assert!(fit.log_likelihood >= surface.log_likelihood(&values).unwrap(), "the search missed the maximum");
    }
    println!("{name}: on the link scale, true, recovered and standard error");
    for (range, error) in ranges.iter().filter(|range| range.is_free()).zip(&errors) {
        let (name, truth) = (range.name(), linked(range, truth.of(&range.name).unwrap()));
        let mean =
            fits.iter().map(|fit| linked(range, fit.estimate(name).unwrap().value)).sum::<f64>() / SUBJECTS as f64;
        println!("  {name:26} {truth:7.3} {mean:7.3} {error:6.3}");
        assert!((mean - truth).abs() <= 4.0 * error, "{name} is not recovered");
        assert!(!tested.contains(&name) || truth.abs() > 4.0 * error, "the design cannot tell {name} from 0");
    }
    assert!(tested.iter().all(|name| fits[0].estimate(name).is_some_and(|estimate| estimate.free)));
    drop(surfaces);
    (model, subjects)
}

#[test]
fn a_factor_and_the_log_of_the_trial_are_recovered() {
    let blocks = (0..24).map(|block| {
        let (phase, reset) = (["early", "late"][block / 2 % 2], block % 2 == 0);
        format!("{{ trials = 60, stimuli = 'all', reset = {reset}, columns = {{ phase = '{phase}' }} }},")
    });
    let design = format!(
        "version = 1
         categories = ['A', 'B']
         decimals = 0
         effects = ['learning_rate ~ phase + log(trial)']
         stimuli.all = [{{ normal = {{ mean = 40, sd = 7 }} }}, {{ normal = {{ mean = 60, sd = 7 }} }}]
         block = [{}]",
        String::from_iter(blocks)
    );
    let truth = "specificity=0.12,retention=0.9,learning_rate=2,learning_rate.phase_late=0.5,\
                 learning_rate.log_trial=-0.25,baseline=0.4,threshold=1.3,non_decision=0.2";
    recover(&design, "SE", truth, &["learning_rate.phase_late", "learning_rate.log_trial"]);
}

const FOUR: &str = "
    version = 1
    categories = ['A', 'B', 'C', 'D']
    decimals = 0
    right_or_wrong = true
    period = 100
    stimuli.all = [
        { normal = { mean = 0, sd = 7 } }, { normal = { mean = 25, sd = 7 } },
        { normal = { mean = 50, sd = 7 } }, { normal = { mean = 75, sd = 7 } },
    ]
    block = [
        { trials = 500, stimuli = 'all', false_feedback = 0.1 },
        { trials = 500, stimuli = 'all', feedback = 0.8, reset = true },
        { trials = 500, stimuli = 'all', reset = true },
    ]";

#[test]
fn four_categories_with_right_or_wrong_feedback_are_recovered_from_choices_and_times() {
    let truth =
        "specificity=0.1,retention=0.96,learning_rate=1.2,error_weight=0.3,baseline=0.3,threshold=1.5,non_decision=0.2";
    let (model, subjects) = recover(FOUR, "SEP", truth, &["specificity", "retention", "error_weight"]);

    // The same responses are fitted worse if the subject is taken to have been shown the category.
    let shown = subjects[0].records().iter().map(|&record| match record.target() {
        Some(_) => Record { feedback: Feedback::Shown(record.category.unwrap()), ..record },
        None => record,
    });
    let [as_run, as_shown] = [&subjects[0], &subjects[0].with_records(shown).unwrap()]
        .map(|subject| fit(subject, &[&model], &Settings::default()).unwrap()[0].log_likelihood);
    println!("  the log-likelihood is {as_run:.1}, and {as_shown:.1} with the category shown");
    assert!(as_run > as_shown);
}

#[test]
fn four_categories_with_right_or_wrong_feedback_are_recovered_from_choices_alone() {
    let truth = "specificity=0.1,retention=0.95,determinism=0.7";
    recover(FOUR, "ICM2+softmax", truth, &["specificity", "retention"]);
}

/// Two categories that overlap on a plane, learned afresh every 150 trials.
fn short_problems() -> String {
    format!(
        "version = 1
         categories = ['A', 'B']
         decimals = 0
         stimuli.all = [{{ normal = {{ mean = [3, 3], sd = 1 }} }}, {{ normal = {{ mean = [5, 4], sd = 1 }} }}]
         block = [{}]",
        "{ trials = 150, stimuli = 'all', reset = true },".repeat(8)
    )
}

#[test]
fn the_rival_learners_are_recovered() {
    let race = "baseline=0.5,threshold=1.3,non_decision=0.2";
    recover(&short_problems(), "GCM", "specificity=1.2,retention=0.9,baseline=0.3,determinism=2", &["determinism"]);
    let prototype = format!("specificity=0.4,retention=0.8,output_gain=4,{race}");
    recover(&short_problems(), "prototype", &prototype, &["specificity_1", "output_gain"]);
    recover(
        &short_problems(),
        "delta",
        &format!("weight_rate=0.15,sharpness=3,output_gain=2.5,{race}"),
        &["weight_rate"],
    );
}

#[test]
fn the_rival_rules_are_recovered() {
    let learner = "specificity=0.8,retention=0.92,learning_rate=1.2,non_decision=0.2";
    for (rule, truth, tested) in [
        ("ffi", "baseline=0.6,threshold=1.3,feed_forward=0.8", "feed_forward"),
        ("lba", "baseline=0.6,threshold=0.5,start_range=1", "threshold"),
        ("diffusion", "threshold=1.2,drift_sd=0.7", "threshold"),
    ] {
        recover(&short_problems(), &format!("SE+{rule}"), &format!("{learner},{truth}"), &[tested]);
    }
}
