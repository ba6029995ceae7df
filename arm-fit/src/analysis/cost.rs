//! What each kind of work takes, from the sizes of its data and models alone.
//!
//! The constants are rounded from timings and peaks of memory on one machine. They need only be right to
//! within a few times; `benches/limits.py` checks that they are.

use std::cmp::Ordering;
use std::ops::Add;

use arm_std::data::limits::trial_bytes;
use arm_std::model::{Constraints, Memory};
use arm_std::{Composition, Stretch, Subject};

use crate::fitting::precursors;
use crate::posterior::Sampling;
use crate::trajectories::Known;
use crate::{Method, Model};

/// One piece of work, such as a subject's fits.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Cost {
    /// Its time on one core.
    pub seconds: f64,
    /// The bytes that it holds until the run ends: its trials and its results.
    pub held: f64,
    /// The bytes that each of its threads works in.
    pub working: f64,
    /// The bytes that they share while it lasts.
    pub shared: f64,
    /// How many threads it can keep busy, if more than one.
    pub threads: usize,
}

impl Add for Cost {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            seconds: self.seconds + other.seconds,
            held: self.held + other.held,
            working: self.working.max(other.working),
            shared: self.shared.max(other.shared),
            threads: self.threads.max(other.threads),
        }
    }
}

/// What a cost depends on in a model.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    parameters: f64,
    memory: Memory,
}

impl Effort {
    /// That of `model` on `subject`. One that is refused there costs nothing to speak of.
    pub fn of(model: &Composition<'_>, subject: &Subject) -> Self {
        let own = model.on(subject, &Constraints::default()).ok();
        Self { parameters: own.map_or(0, |own| own.ranges().len()) as f64, memory: model.learner.profile().memory }
    }

    /// Those of all that a fit of `models` searches: they and their precursors.
    pub fn of_search(models: &[Composition<'_>], subject: &Subject) -> Vec<Self> {
        let (mut waiting, mut found) = (models.to_vec(), std::collections::BTreeMap::new());
        while let Some(model) = waiting.pop() {
            found.entry(model.name()).or_insert_with(|| {
                waiting.extend(precursors(&model));
                Self::of(&model, subject)
            });
        }
        found.into_values().collect()
    }

    /// A search's steps and the likelihoods of each both grow with the parameters.
    fn search_length(self) -> f64 {
        80.0 * self.parameters.powi(2)
    }
}

/// What a cost depends on in some trials.
#[derive(Clone, Copy)]
pub(super) struct Size {
    trials: f64,
    categories: f64,
    dimensions: f64,
    /// The bytes that they take as a [`Subject`].
    bytes: f64,
    /// The pairs of a trial and a distinct stimulus, and of two trials, that no reset of memory separates.
    meetings: f64,
    pairs: f64,
}

impl Size {
    pub fn of(subject: &Subject) -> Self {
        Self::new(subject, Stretch::all(subject).map(|stretch| stretch.trials.collect()))
    }

    /// That of some of `subject`'s trials, in `stretches` that are learned apart.
    pub fn new(subject: &Subject, stretches: impl IntoIterator<Item = Vec<usize>>) -> Self {
        let (mut trials, mut meetings, mut pairs) = (0.0, 0.0, 0.0);
        for mut stretch in stretches {
            let compare = |&a: &usize, &b: &usize| subject.stimulus(a).partial_cmp(subject.stimulus(b));
            stretch.sort_unstable_by(|a, b| compare(a, b).unwrap_or(Ordering::Equal));
            let distinct = stretch.chunk_by(|a, b| compare(a, b) == Some(Ordering::Equal)).count();
            let length = stretch.len() as f64;
            (trials, meetings, pairs) = (trials + length, meetings + length * distinct as f64, pairs + length * length);
        }
        let cells = subject.column_names().count() + subject.input_columns().count();
        let bytes = trials * trial_bytes(subject.dimensions(), cells) as f64;
        let (categories, dimensions) = (subject.categories() as f64, subject.dimensions() as f64);
        Self { trials, categories, dimensions, bytes, meetings, pairs }
    }

    /// Holding the trials.
    pub fn holding(self) -> Cost {
        Cost { held: 500.0 + self.bytes, ..Cost::default() }
    }

    /// So many likelihoods, by the vector forms.
    fn likelihoods(self, model: Effort, count: f64) -> Cost {
        let Self { trials, categories, dimensions, .. } = self;
        let visits = match model.memory {
            Memory::Summary => 0.0,
            Memory::Episodes => self.pairs,
            _ => self.meetings,
        };
        let learning = visits * (categories + dimensions) * 5e-11;
        let a_trial = 100.0 + 48.0 * categories + 100.0 * dimensions + 16.0 * model.parameters;
        Cost {
            seconds: count * (learning + (100.0 + trials) * categories * 1.5e-8),
            working: 1e7 + self.bytes + trials * a_trial,
            ..Cost::default()
        }
    }

    /// One pass of the plain learner, which visits all its traces or points on every trial.
    pub fn walk(self, model: Effort) -> Cost {
        let points =
            if let Memory::Grid(points) = model.memory { (points as f64).powf(self.dimensions).min(1e6) } else { 0.0 };
        let visits = match model.memory {
            Memory::Summary | Memory::Grid(_) => points * self.trials,
            Memory::Stimuli => self.meetings,
            Memory::Traces | Memory::Episodes => self.pairs,
        };
        Cost {
            seconds: self.trials * 2e-6 + visits * (self.categories + self.dimensions) * 7e-9,
            working: 2.0 * self.bytes + (self.trials + points) * 16.0 * (self.categories + self.dimensions + 16.0),
            ..Cost::default()
        }
    }

    /// Fitting each of `models` so many `times`, and keeping one fit of each.
    pub fn fits(self, models: &[Effort], method: Method, times: usize) -> Cost {
        let search = |&model: &Effort| {
            let length = if method == Method::De { 16_000.0 } else { model.search_length() };
            Cost { held: 300.0 + 150.0 * model.parameters, ..self.likelihoods(model, length * times as f64) }
        };
        // No more than four of the paper's variants are ready at once.
        Cost { threads: models.len().min(4), ..models.iter().map(search).fold(Cost::default(), Cost::add) }
    }

    /// Predicting the responses for the checks and a report, and keeping each trial's held-out score under so many `models`.
    pub fn predictions(self, models: usize) -> Cost {
        let held = 1e3 + self.trials * (120.0 + 8.0 * self.categories + 8.0 * models as f64);
        Cost { held, ..self.predicting() }
    }

    /// Each response's distribution of times, which is an integral over all the accumulators.
    fn predicting(self) -> Cost {
        Cost {
            seconds: (40.0 + self.trials) * self.categories * (4e-6 + 4e-7 * self.categories),
            working: self.bytes + self.trials * (400.0 + 100.0 * self.categories),
            ..Cost::default()
        }
    }

    /// Each trial's scores.
    pub fn scores(self, model: Effort) -> Cost {
        self.likelihoods(model, 1.0)
            + Cost {
                seconds: self.trials * 2e-6,
                held: self.trials * (90.0 + 8.0 * self.categories),
                ..Cost::default()
            }
    }

    /// Each trial's predictions.
    pub fn forecasts(self, model: Effort) -> Cost {
        self.scores(model) + self.predicting()
    }

    /// Fitting the models that do not learn. The fixed bound's weights are many, but few steps find them.
    pub fn benchmarks(self) -> Cost {
        let parameters = 2.0 + (self.categories * (self.dimensions + 1.0)).min(256.0);
        self.likelihoods(Effort { parameters, memory: Memory::Summary }, 100.0 * parameters)
    }

    /// Chains that converge as most do, and with `pointwise`, a table of each draw's likelihood for each trial.
    pub fn posterior(self, model: Effort, sampling: &Sampling, pointwise: bool) -> Cost {
        let (ess, chains) = (sampling.ess as f64, sampling.chains as f64);
        let steps = (2.0 * model.parameters.powi(2) * ess).max(500.0 * chains).min(chains * sampling.max_steps as f64);
        let (likelihoods, draws) = (self.likelihoods(model, steps), 8.0 * ess.max(1000.0));
        Cost {
            seconds: likelihoods.seconds + steps * 1e-5 + draws * self.trials * if pointwise { 3e-7 } else { 2e-8 },
            held: draws * 8.0 * (model.parameters + 1.0) + self.trials * 48.0,
            working: likelihoods.working,
            // The draws, and each trial's tail of importance ratios.
            shared: draws * (400.0 + 100.0 * model.parameters) + self.trials * 400.0 * ess.sqrt(),
            threads: sampling.chains,
        }
    }

    /// One subject of a group whose chains converge as those of real data do.
    pub fn member(self, model: Effort, sampling: &Sampling) -> Cost {
        let (ess, chains) = (sampling.ess as f64, sampling.chains as f64);
        let steps = (3.0 * model.parameters * ess).max(500.0 * chains).min(chains * sampling.max_steps as f64);
        let (likelihoods, draw) = (self.likelihoods(model, 3.0 * steps), 8.0 * (model.parameters + 8.0));
        Cost {
            seconds: likelihoods.seconds + steps * 2e-7 * model.parameters.powi(2),
            held: 2.0 * self.bytes + 3.0 * ess * draw + self.trials * 48.0,
            // Its likelihood, and its draws as numbers and as the text that a run resumes from.
            working: likelihoods.working - 1e7 + 50.0 * ess * draw,
            ..Cost::default()
        }
    }

    /// Every decision bound, of which the quadratic costs the most.
    pub fn bounds(self) -> Cost {
        let terms = (self.dimensions + 1.0) * (self.dimensions + 2.0) / 2.0;
        Cost {
            seconds: 1e-3 + self.trials * 2.5e-5 + (self.trials + terms) * terms * terms * 2e-9,
            // The report may draw the block, with up to 800 of its stimuli.
            held: 4e4 + 400.0 * self.trials.min(800.0) + 16.0 * terms + self.trials * 32.0 * (self.dimensions + 2.0),
            working: (self.trials + 2.0 * terms) * 16.0 * (terms + 10.0),
            ..Cost::default()
        }
    }

    /// Three sets of `runs` of a learner's paths. The first set is held whole, to find its region.
    pub fn paths(self, learner: &Known, runs: usize) -> Cost {
        // After each error, a learner's bound is read from its response to every stimulus.
        let bounds = match learner {
            Known::Adaptive | Known::Jumper => 0.0,
            Known::Optimal | Known::Augmented(_) => self.pairs * 4e-9,
            Known::Contour(_) => self.meetings * 2e-9,
            Known::Alcove(_) if self.dimensions == 1.0 => self.pairs * 4e-9,
            Known::Alcove(_) => self.trials * self.meetings * 1e-10,
            Known::Model(..) => self.trials * self.pairs * 1e-9,
        };
        let steps = self.trials
            * match learner {
                Known::Optimal => 5e-6,
                Known::Augmented(_) => 7e-6,
                _ => 3e-7,
            };
        let (runs, path) = (runs as f64, 200.0 + 17.0 * self.trials);
        Cost {
            seconds: 3.0 * runs * (steps + bounds),
            held: 2000.0 + 6.0 * path,
            working: 10.0 * path,
            shared: runs * path,
            threads: runs as usize,
        }
    }
}
