//! Turner's Appendix B: exponentially decaying traces are strengths with a learning rate of 1. Only the plain forms are
//! used, since the vector form of the traces relies on it.

use arm_fit::{Settings, Surface};
use arm_std::{Anchoring, ArmOptions, Generator, Subject, Values, stream};

use crate::experiment::{Experiment, random_values, varied};
use crate::surfaces::{TOLERANCE, distance, named, rows};

/// How far `strengths`, with the values of `traces` and `its_own`, is from `traces`. All that they share has an effect.
fn gap(traces: &str, strengths: &str, its_own: &str, subject: &Subject, rng: &mut Generator) -> f64 {
    let can_anchor = subject.periods() == [None];
    let anchors = if can_anchor { Anchoring::Between(0, 1) } else { Anchoring::Off };
    let options = ArmOptions { anchors, ..ArmOptions::default() };
    let traces = varied(named(traces, &options), subject, 1.0, rng);
    let strengths = named(strengths, &options).extended(traces.extensions.clone());
    let values: Values = format!("{},{its_own}", random_values(&traces, subject, rng)).parse().unwrap();
    let [of_traces, of_strengths] = [traces, strengths].map(|model| {
        let mut surface = Surface::plain(&model, subject, &Settings::default()).unwrap();
        let values = surface.ordered(&values).unwrap();
        rows(&mut surface, &values)
    });
    distance(&of_traces, &of_strengths)
}

#[test]
fn it_holds_with_targets_resets_circles_and_effects() {
    for seed in 0..100 {
        let rng = &mut stream(seed, "appendix B");
        let experiment = if seed % 4 == 0 { Experiment::full() } else { Experiment::random(rng) };
        let subject = experiment.subject(rng);
        for (traces, strengths) in [("ICM2", "SE"), ("ICM2G", "SG")] {
            let gap = gap(traces, strengths, "learning_rate=1", &subject, rng);
            assert!(gap <= TOLERANCE, "{traces}, seed {seed}, {experiment:?}: {gap:e}");
        }
    }
}

#[test]
fn it_fails_with_any_other_mechanism() {
    for seed in 0..10 {
        let rng = &mut stream(seed, "not appendix B");
        let subject = Experiment::full().subject(rng);
        for (strengths, its_own) in [
            ("SE", "learning_rate=1.1"),
            ("SG", "learning_rate=1"),
            ("SEP", "learning_rate=1,error_weight=0.1"),
            ("SEL", "learning_rate=1,inhibition=0.05"),
        ] {
            let gap = gap("ICM2", strengths, its_own, &subject, rng);
            assert!(gap > 1e-3, "{strengths}, seed {seed}: {gap:e}");
        }
    }
}
