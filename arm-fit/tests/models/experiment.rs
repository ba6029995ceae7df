//! Random experiments, effects and values.

use arm_core::Outcome;
use arm_fit::{Composition, Range};
use arm_std::model::Constraints;
use arm_std::parameter::Link;
use arm_std::{Extensions, Feedback, Generator, Record, Subject, Values};
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::surfaces::{STRAIGHT, effects};

pub const PERIOD: f64 = 100.0;

/// A subject's trials are random but for these features. Some have no feedback, no response, or a time-out.
#[derive(Clone, Debug)]
pub struct Experiment {
    pub categories: usize,
    pub dimensions: usize,
    /// Whether the first dimension has the [`PERIOD`].
    pub circular: bool,
    pub right_or_wrong: bool,
    /// The number of trials from each reset to the next.
    pub stretches: Vec<usize>,
}

impl Experiment {
    /// Each feature is there or not, and stretches end on either side of a vector's width.
    pub fn random(rng: &mut Generator) -> Self {
        let lengths = [1, 2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 40];
        let mut stretches = Vec::from_iter((0..rng.random_range(0..3)).map(|_| *lengths.choose(rng).unwrap()));
        stretches.insert(rng.random_range(0..=stretches.len()), *[15, 16, 17, 31, 32, 33, 65].choose(rng).unwrap());
        let (categories, dimensions) = (rng.random_range(2..=4), rng.random_range(1..=2));
        Self { categories, dimensions, circular: rng.random_bool(0.3), right_or_wrong: rng.random(), stretches }
    }

    /// Every feature at once.
    pub fn full() -> Self {
        Self { categories: 4, dimensions: 2, circular: true, right_or_wrong: true, stretches: vec![33, 7, 20] }
    }

    /// The same, without a circle if `learner` cannot have one.
    pub fn suiting(self, learner: &str) -> Self {
        Self { circular: self.circular && !STRAIGHT.contains(&learner), ..self }
    }

    /// The subject has the factors `phase` and `pace`, and the covariate `load`.
    pub fn subject(&self, rng: &mut Generator) -> Subject {
        let labels = &["A", "B", "C", "D"][..self.categories];
        let periods = &[if self.circular { PERIOD } else { 0.0 }, 0.0][..self.dimensions];
        let mut subject = Subject::new("s", labels.to_vec(), self.dimensions).unwrap().with_periods(periods).unwrap();
        // On a coarse scale, stimuli repeat.
        let step = *[0.125, 10.0].choose(rng).unwrap();
        for trial in self.stretches.iter().flat_map(|&length| 0..length) {
            let category = rng.random_range(0..self.categories);
            let mut draw = || ((20.0 * category as f64 + rng.random_range(-20.0..40.0)) / step).round() * step;
            let stimulus = Vec::from_iter((0..self.dimensions).map(|_| draw()));
            let record = Record { reset: trial == 0 && !subject.is_empty(), ..self.record(category, rng) };
            subject.push(&stimulus, record).unwrap();
        }
        let columns: [(_, &[_]); 3] = [
            ("phase", &["study", "test", "transfer"]),
            ("pace", &["speed", "accuracy"]),
            ("load", &["0.5", "1", "2", "3.5"]),
        ];
        for (name, levels) in columns {
            let cells = (0..subject.len()).map(|_| levels.choose(rng).unwrap().to_string()).collect();
            subject.set_column(name, cells).unwrap();
        }
        subject
    }

    fn record(&self, category: usize, rng: &mut Generator) -> Record {
        let outcome = match rng.random_range(0..12) {
            0 => Outcome::Missing,
            1 => Outcome::TimedOut { deadline: 2.0 },
            _ => Outcome::Response { choice: rng.random_range(0..self.categories), time: rng.random_range(0.3..1.5) },
        };
        let feedback = match rng.random_bool(0.15) {
            true => Feedback::None,
            false if self.right_or_wrong => Feedback::Unjudged { falsely: rng.random_bool(0.15) },
            false => Feedback::Shown(category),
        };
        Record { feedback, ..Record::new(category, Outcome::Missing) }.answered(outcome).unwrap()
    }
}

/// `model` with a random effect on about this `share` of its parameters.
pub fn varied<'a>(model: Composition<'a>, subject: &Subject, share: f64, rng: &mut Generator) -> Composition<'a> {
    let terms = ["0 + phase", "pace", "log(trial)", "0 + pace + load", "pace * scale(load)"];
    let names = Vec::from_iter(model.on(subject, &Constraints::default()).unwrap().names().cloned());
    let formulas = names.iter().filter_map(|name| {
        let terms = terms.choose(rng).unwrap();
        rng.random_bool(share).then(|| format!("{name} ~ {terms}"))
    });
    let extensions = Extensions { effect: effects(formulas).effect, ..model.extensions.clone() };
    model.extended(extensions)
}

/// A value such as a person might have, whether or not a fit would hold the parameter.
pub fn random_value(range: &Range, rng: &mut Generator) -> f64 {
    match range.link {
        Link::Identity => range.value(range.plausible_position(rng.random_range(0.25..0.75))),
        _ => range.varied(range.typical(), rng.random_range(-1.0..1.0)),
    }
}

pub fn random_values(model: &Composition<'_>, subject: &Subject, rng: &mut Generator) -> Values {
    let model = model.on(subject, &Constraints::default()).unwrap();
    model.ranges().iter().map(|range| (range.name.clone(), random_value(range, rng))).collect()
}

/// Some of `subject`'s trials, with their stimuli `moved`.
pub fn rebuilt(subject: &Subject, trials: std::ops::Range<usize>, moved: impl Fn(&[f64]) -> Vec<f64>) -> Subject {
    let periods = Vec::from_iter(subject.periods().iter().map(|period| period.unwrap_or(0.0)));
    let mut new = Subject::new("s", subject.labels(), subject.dimensions()).unwrap().with_periods(&periods).unwrap();
    for trial in trials.clone() {
        let record = subject.records()[trial];
        new.push(&moved(subject.stimulus(trial)), Record { reset: record.reset && !new.is_empty(), ..record }).unwrap();
    }
    for name in subject.column_names() {
        new.set_column(name, subject.column(name).unwrap()[trials.clone()].into()).unwrap();
    }
    new
}
