//! Every vector form equals its plain form, however often it has been used.

use arm_core::Rehearsal;
use arm_fit::{Composition, Settings, Surface, VectorLevel};
use arm_std::{Anchoring, ArmOptions, Background, Extensions, Generator, Placement, Record, Subject, stream};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

use crate::experiment::{Experiment, random_value, varied};
use crate::surfaces::{assert_close, distance, learners, named, rows};

fn random_options(experiment: &Experiment, rng: &mut Generator) -> ArmOptions {
    let all = [Anchoring::Off, Anchoring::Auto, Anchoring::Between(experiment.categories - 1, 0)];
    let anchors = all[..if experiment.dimensions == 1 && !experiment.circular { 3 } else { 2 }].choose(rng);
    let points = if rng.random_bool(0.3) { Placement::Grid(rng.random_range(2..12)) } else { Placement::Stimuli };
    ArmOptions {
        anchors: *anchors.unwrap(),
        points,
        rehearsal: if rng.random() { Rehearsal::InTurn } else { Rehearsal::Together },
        prior_knowledge: rng.random_bool(0.3),
        unit_error_weight: false,
        background: if rng.random() { Background::Drawn(rng.random()) } else { Background::Even },
    }
}

/// Changes one value at a time, in random order. Some changes go to a neutral value, some are undone, and after some a
/// value is refused. Gives the greatest difference from a plain surface that has not been used before.
fn walk(model: &Composition<'_>, subject: &Subject, steps: usize, rng: &mut Generator) -> f64 {
    let settings = Settings { lapse: *[0.0, 0.02].choose(rng).unwrap(), ..Settings::default() };
    let plain = || Surface::plain(model, subject, &settings).unwrap();
    let vector = |level| Surface::new(model, subject, &Settings { level, ..settings.clone() }).unwrap();
    let mut reused = Vec::from_iter(VectorLevel::available().into_iter().map(vector).chain([plain()]));
    let ranges = reused[0].ranges().to_vec();
    let mut sequence = vec![Vec::from_iter(ranges.iter().map(|range| random_value(range, rng)))];
    let mut order = Vec::from_iter(0..ranges.len());
    order.shuffle(rng);
    for place in order.into_iter().take(steps) {
        let (earlier, range) = (sequence.last().unwrap().clone(), &ranges[place]);
        let mut values = earlier.clone();
        values[place] = range.neutral.filter(|_| rng.random_bool(0.3)).unwrap_or_else(|| random_value(range, rng));
        sequence.extend([values].into_iter().chain(rng.random_bool(0.3).then_some(earlier)));
    }

    let mut worst = 0.0_f64;
    for (step, values) in sequence.iter().enumerate() {
        let (expected, refused) = (rows(&mut plain(), values), rng.random_bool(0.1));
        for (form, surface) in reused.iter_mut().enumerate() {
            assert!(!refused || surface.log_likelihood(&[&values[1..], &[f64::NAN]].concat()).is_err());
            let found = rows(surface, values);
            assert_close(&found, &expected, &format!("{model:?}, form {form}, step {step}, {values:?}"));
            worst = worst.max(distance(&found, &expected));
        }
    }
    worst
}

/// Each learner with `rule` on `cases` random experiments, of which a third have no effects.
fn check(rule: &str, cases: u64, steps: usize, extensions: impl Fn(&mut Generator) -> Extensions) {
    let mut worst = 0.0_f64;
    for (learner, case) in
        learners().chain(["guessing", "fixed"]).flat_map(|learner| (0..cases).map(move |case| (learner, case)))
    {
        let name = format!("{learner}+{rule}");
        let rng = &mut stream(case, &name);
        let experiment = Experiment::random(rng).suiting(learner);
        let experiment = if rule == "diffusion" { Experiment { categories: 2, ..experiment } } else { experiment };
        let subject = experiment.subject(rng);
        let held_out = |&record: &Record| Record { held_out: rng.random_bool(0.05), ..record };
        let subject = subject.with_records(subject.records().iter().map(held_out)).unwrap();
        let model = named(&name, &random_options(&experiment, rng)).extended(extensions(rng));
        let model = varied(model, &subject, [0.0, 0.25, 1.0][case as usize % 3], rng);
        worst = worst.max(walk(&model, &subject, steps, rng));
    }
    println!("the greatest difference is {worst:.1e}");
}

fn of_the_race(rng: &mut Generator) -> Extensions {
    let [response_bias, start_variability, normalised] = rng.random();
    Extensions { response_bias, start_variability, normalised, ..Extensions::default() }
}

#[test]
fn with_the_race() {
    check("race", 12, usize::MAX, |_| Extensions::default());
}

#[test]
fn with_the_race_s_extensions() {
    check("race", 6, 8, of_the_race);
}

#[test]
fn with_the_race_on_choices_alone() {
    check("race", 3, 2, |rng| Extensions { choices_only: true, ..of_the_race(rng) });
}

#[test]
fn with_luce_s_rule() {
    check("luce", 6, usize::MAX, |_| Extensions::default());
}

#[test]
fn with_softmax() {
    check("softmax", 6, usize::MAX, |_| Extensions::default());
}

#[test]
fn with_the_race_s_rivals() {
    for rule in ["ffi", "lba", "diffusion"] {
        check(rule, 2, 2, |rng| Extensions { choices_only: rng.random_bool(0.3), ..of_the_race(rng) });
    }
}
