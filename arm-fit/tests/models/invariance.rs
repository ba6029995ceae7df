//! What resets and circles must leave unchanged.

use arm_core::{Outcome, Variant};
use arm_fit::{Error, Settings, Surface};
use arm_std::{Anchoring, ArmOptions, Background, Placement, Record, Stretch, Subject, stream};
use rand::RngExt;

use crate::experiment::{Experiment, PERIOD, random_values, rebuilt, varied};
use crate::surfaces::{RULES, assert_close, both_ways, distance, effects, learners, named};

/// Drawn exemplars follow the range of all of a subject's stimuli, and these do not.
fn with_background(dimensions: usize, turn: f64) -> ArmOptions {
    let exemplar =
        |(place, category): (f64, usize)| ([(place + turn).rem_euclid(PERIOD), place][..dimensions].to_vec(), category);
    let background = Background::Listed([(5.0, 0), (40.0, 1), (95.0, 1)].map(exemplar).into());
    ArmOptions { background, ..ArmOptions::default() }
}

#[test]
fn a_reset_is_the_same_as_scoring_the_stretches_apart() {
    for (variant, seed) in Variant::all().flat_map(|variant| (0..6).map(move |seed| (variant, seed))) {
        let rng = &mut stream(seed, variant.name());
        let experiment = Experiment { stretches: vec![33, 14, 17], ..Experiment::random(rng) };
        let subject = experiment.subject(rng);
        let model =
            named(&format!("{variant}+{}", RULES[seed as usize % 3]), &with_background(subject.dimensions(), 0.0));
        // Unlike `trial` and `scale()`, these terms do not depend on the other stretches.
        let model = model.extended(effects(["specificity ~ load", "retention ~ log(load)", "forgetting ~ load"]));
        let values = random_values(&model, &subject, rng);

        let apart =
            |stretch: Stretch<'_>| both_ways(&model, &rebuilt(&subject, stretch.trials, <[f64]>::to_vec), &values);
        let apart = Vec::from_iter(Stretch::all(&subject).flat_map(|stretch| apart(stretch)[0].clone()));
        for together in both_ways(&model, &subject, &values) {
            assert_close(&together, &apart, &format!("{variant}, {experiment:?}"));
        }
        let unbroken = subject.with_records(subject.records().iter().map(|&it| Record { reset: false, ..it })).unwrap();
        assert!(distance(&both_ways(&model, &unbroken, &values)[0], &apart) > 1e-3);
    }
}

#[test]
fn after_a_reset_the_same_trials_get_the_same_account() {
    for learner in learners() {
        let rng = &mut stream(1, learner);
        let once =
            Experiment { dimensions: 1, circular: false, stretches: vec![23], ..Experiment::full() }.subject(rng);
        let mut twice = once.clone();
        for (trial, &record) in once.records().iter().enumerate() {
            twice.push(once.stimulus(trial), Record { reset: trial == 0, ..record }).unwrap();
        }
        let model = named(learner, &ArmOptions { anchors: Anchoring::On, ..ArmOptions::default() });
        for rows in both_ways(&model, &twice, &random_values(&model, &twice, rng)) {
            assert_close(&rows[23..].to_vec(), &rows[..23].to_vec(), learner);
        }
    }
}

#[test]
fn turning_or_mirroring_a_circle_changes_nothing() {
    for (variant, seed) in Variant::all().flat_map(|variant| (0..4).map(move |seed| (variant, seed))) {
        let rng = &mut stream(seed, variant.name());
        let subject = Experiment { circular: true, ..Experiment::random(rng) }.subject(rng);
        let model = varied(named(variant.name(), &with_background(subject.dimensions(), 0.0)), &subject, 0.5, rng);
        let values = random_values(&model, &subject, rng);
        let [expected, _] = both_ways(&model, &subject, &values);

        let turn = rng.random_range(-3.0 * PERIOD..3.0 * PERIOD);
        let sign = if variant.has_background() || seed % 2 == 0 { 1.0 } else { -1.0 };
        let turned = rebuilt(&subject, 0..subject.len(), |at| [&[sign * at[0] + turn], &at[1..]].concat());
        let same =
            named(variant.name(), &with_background(subject.dimensions(), turn)).extended(model.extensions.clone());
        for found in both_ways(&same, &turned, &values) {
            assert_close(&found, &expected, &format!("{variant}, turned by {turn}"));
        }
        // A line does differ, if the circle is cut amid the stimuli.
        let cut = rebuilt(&subject, 0..subject.len(), |at| [&[at[0] - 30.0], &at[1..]].concat());
        let cut = cut.with_periods(&vec![0.0; subject.dimensions()]).unwrap();
        let unanchored = ArmOptions { anchors: Anchoring::Off, ..with_background(subject.dimensions(), 70.0) };
        let straight = named(variant.name(), &unanchored).extended(model.extensions.clone());
        assert!(distance(&both_ways(&straight, &cut, &values)[0], &expected) > 1e-6, "{variant}, seed {seed}");
    }
}

#[test]
fn the_nearest_point_may_lie_across_a_circle_s_seam() {
    let [across, within] = [0.0, 10.0].map(|turn| {
        let mut subject = Subject::new("s", ["A", "B"], 1).unwrap().with_periods(&[PERIOD]).unwrap();
        for (stimulus, category) in [(2.0, 0), (50.0, 1), (98.0, 0)] {
            subject.push(&[stimulus + turn], Record::new(category, Outcome::Choice(category))).unwrap();
        }
        let points = Placement::Listed(vec![vec![2.0 + turn], vec![50.0 + turn]]);
        let model = named("SE+luce", &ArmOptions { points, ..ArmOptions::default() });
        both_ways(&model, &subject, &model.typical_values(&subject))
    });
    across.iter().zip(&within).for_each(|(across, within)| assert_close(across, within, "turned by 10"));
}

#[test]
fn what_cannot_honour_a_circle_refuses_it() {
    let subject = Experiment { dimensions: 1, ..Experiment::full() }.subject(&mut arm_std::rng(1));
    let refusal = |name, anchors| {
        let model = named(name, &ArmOptions { anchors, ..ArmOptions::default() });
        Surface::new(&model, &subject, &Settings::default()).err()
    };
    assert!(matches!(refusal("ALCOVE", Anchoring::Auto), Some(Error::Unsupported { .. })));
    assert!(refusal("SE", Anchoring::On).is_some() && refusal("SE", Anchoring::Between(0, 1)).is_some());
    assert!(refusal("SE", Anchoring::Auto).is_none() && !Anchoring::Auto.applies_to(&subject));
}
