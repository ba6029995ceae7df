//! The extensions of the race, and what lapses and deadlines do to a fit. All subjects are simulated.

mod agreement;
mod identifiability;
mod outliers;
mod recovery;

use arm_fit::{Fit, Settings, fit};
use arm_std::{Design, Extensions, Model, Subject, Values};

/// The mean-shift design, with instructions that alternate every 25 trials, answered at typical values but for `set`.
fn simulated(model: &dyn Model, set: &str, seed: u64) -> (Subject, Values) {
    let (model, mut rng) = (model.composition(), arm_std::rng(seed));
    let mut subject = Design::named("mean-shift").unwrap().subject("s", &mut rng).unwrap();
    let instruction = |trial: usize| ["speed", "accuracy"][trial / 25 % 2].to_owned();
    subject.set_column("instruction", (0..subject.len()).map(instruction).collect()).unwrap();
    let values = model.typical_values(&subject).overridden_by(&set.parse().unwrap()).unwrap();
    (model.simulate(&subject, &values, 0.0, &mut rng).unwrap(), values)
}

fn fitted(subject: &Subject, model: &dyn Model, settings: &Settings) -> Fit {
    fit(subject, &[model], settings).unwrap().remove(0)
}

fn without_times(subject: &Subject) -> Subject {
    subject.with_outcomes(subject.records().iter().map(|record| record.outcome.without_time()).collect()).unwrap()
}

/// The extensions named in `names`, where a parameter's name makes it vary by instruction.
fn extensions(names: &str) -> Extensions {
    let by = |name| names.contains(name).then(|| "instruction".to_owned());
    Extensions {
        choices_only: names.contains("choices"),
        threshold_by: by("threshold"),
        non_decision_by: by("non_decision"),
        baseline_by: by("baseline"),
        response_bias: names.contains("bias"),
        start_variability: names.contains("start"),
        normalised: names.contains("normalised"),
        ..Extensions::default()
    }
}
