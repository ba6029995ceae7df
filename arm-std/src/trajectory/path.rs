//! One run's bounds, trial by trial.

use arm_core::bound::Place;

use super::Space;
use crate::Result;

/// The accuracy at which a run stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Criterion {
    needed: usize,
}

impl Criterion {
    /// The number of trials over which accuracy is taken.
    const WINDOW: usize = 40;

    /// Experiment 1's: 80% correct over the last 40 trials.
    pub const PAPER: Self = Self { needed: 32 };

    /// At least this share correct over the last 40 trials; Experiment 2 has 0.75.
    pub fn new(share: f64) -> Result<Self> {
        arm_core::Error::require(share > 0.0 && share <= 1.0, "the stopping accuracy", "above 0 and at most 1")?;
        Ok(Self { needed: (share * Self::WINDOW as f64 - 1e-9).ceil() as usize })
    }

    /// Whether the last of these trials meets it.
    pub(super) fn is_met(self, correct: &[bool]) -> bool {
        let window = correct.last_chunk::<{ Self::WINDOW }>();
        window.is_some_and(|window| window.iter().filter(|&&correct| correct).count() >= self.needed)
    }
}

/// A change of bound between one trial and the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Move {
    /// The trial after which it was made, from 0.
    pub trial: usize,
    /// The bound on that trial.
    pub from: Place,
    /// The bound on the next.
    pub to: Place,
}

/// The bound in force on each trial, and whether the trial was correct.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Path {
    places: Vec<Place>,
    correct: Vec<bool>,
}

impl Path {
    /// With room for exactly so many trials.
    pub(super) fn with_capacity(trials: usize) -> Self {
        Self { places: Vec::with_capacity(trials), correct: Vec::with_capacity(trials) }
    }

    /// Adds a trial.
    pub fn push(&mut self, place: Place, correct: bool) {
        self.places.push(place);
        self.correct.push(correct);
    }

    /// The number of trials.
    pub fn len(&self) -> usize {
        self.places.len()
    }

    /// Whether there are no trials.
    pub fn is_empty(&self) -> bool {
        self.places.is_empty()
    }

    /// The bound in force on each trial.
    pub fn places(&self) -> &[Place] {
        &self.places
    }

    /// Whether each trial was correct.
    pub fn correct(&self) -> &[bool] {
        &self.correct
    }

    /// The share of trials that were correct.
    pub fn accuracy(&self) -> f64 {
        share_correct(&self.correct)
    }

    /// Every change of bound.
    pub fn moves(&self) -> impl Iterator<Item = Move> {
        let pairs = self.places.windows(2).enumerate().filter(|(_, pair)| pair[0] != pair[1]);
        pairs.map(|(trial, pair)| Move { trial, from: pair[0], to: pair[1] })
    }

    /// The number of trials taken to meet `criterion`, if it was met.
    pub fn trials_to(&self, criterion: Criterion) -> Option<usize> {
        (1..=self.len()).find(|&trials| criterion.is_met(&self.correct[..trials]))
    }

    /// The mean distance moved after an error, if there was one before the last trial.
    pub fn step_size(&self, space: Space) -> Option<f64> {
        let after_errors = self.places.windows(2).zip(&self.correct).filter(|(_, correct)| !**correct);
        let steps: Vec<_> = after_errors.map(|(pair, _)| space.distance(pair[0], pair[1])).collect();
        (!steps.is_empty()).then(|| steps.iter().sum::<f64>() / steps.len() as f64)
    }

    /// Accuracy over the last 40 trials or fewer, against trials since the one that met `criterion` (Figures 11 and
    /// 12), or since the last if none did.
    pub fn backward_curve(&self, criterion: Criterion) -> Vec<(f64, f64)> {
        let zero = self.trials_to(criterion).unwrap_or(self.len()) as f64;
        let recent = |trials: usize| &self.correct[trials.saturating_sub(Criterion::WINDOW)..trials];
        (1..=self.len()).map(|trials| (trials as f64 - zero, share_correct(recent(trials)))).collect()
    }
}

pub(super) fn share_correct(correct: &[bool]) -> f64 {
    correct.iter().filter(|&&correct| correct).count() as f64 / correct.len().max(1) as f64
}
