//! A model's expectations beside a subject's responses.

use arm_std::{Subject, Values};

use super::TimeDistribution;
use super::forecast::probabilities;
use crate::bounds::Block;
use crate::{Model, Result, Settings, Surface};

/// What a model expects on those trials of one cell that a subject answered in time, given the subject's own trials
/// before each. It is worked out from the rule that the likelihood scores, with its lapses and extensions.
#[derive(Clone, Debug)]
pub struct Prediction<'a> {
    pub(super) subject: &'a Subject,
    cell: String,
    pub(super) trials: Vec<Answered>,
    pub(super) times: TimeDistribution,
}

/// One trial's response, and what was expected of it.
#[derive(Clone, Debug)]
pub(super) struct Answered {
    pub index: usize,
    pub choice: usize,
    /// The probability of each response.
    pub probabilities: Vec<f64>,
    pub log_time: Option<f64>,
    /// The expected log time, and its expected square.
    pub moments: [f64; 2],
}

impl<'a> Prediction<'a> {
    /// The predictions of `model` with these `values`, for all trials as one cell.
    pub fn new(model: &dyn Model, subject: &'a Subject, values: &Values, settings: &Settings) -> Result<Self> {
        let whole = Block { name: String::new(), trials: (0..subject.len()).collect() };
        Ok(Self::by_cell(model, subject, values, &[whole], settings)?.remove(0))
    }

    /// The same for each of `cells`, which [`cells`] can give.
    pub fn by_cell(
        model: &dyn Model,
        subject: &'a Subject,
        values: &Values,
        cells: &[Block],
        settings: &Settings,
    ) -> Result<Vec<Self>> {
        let surface = Surface::at(model, subject, values, settings)?;
        let (records, timed) = (subject.records(), surface.model().is_timed());
        let answered = |&index: &usize| {
            let deadline = records[index].deadline.filter(|_| timed).unwrap_or(f64::INFINITY);
            let outcome = records[index].outcome.with_deadline(deadline);
            let log_time = outcome.time().filter(|_| timed).map(libm::log);
            Some(Answered { index, choice: outcome.choice()?, probabilities: vec![], log_time, moments: [0.0; 2] })
        };
        let blank = |cell: &Block| {
            let trials = cell.trials.iter().filter_map(answered).collect();
            Self { subject, cell: cell.name.clone(), trials, times: TimeDistribution::default() }
        };
        let mut predictions = Vec::from_iter(cells.iter().map(blank));
        let all = probabilities(&surface, |piece| {
            for Self { trials, times, .. } in &mut predictions {
                let [mut wrong, mut correct] = [[0.0; 4]; 2];
                for (node, (shares, log_time)) in piece.shares.iter().zip(piece.log_times()).enumerate() {
                    for trial in trials.iter_mut().filter(|trial| trial.log_time.is_some()) {
                        let whole: f64 = shares.iter().map(|shares| shares[trial.index]).sum();
                        trial.moments[0] += whole * log_time;
                        trial.moments[1] += whole * log_time * log_time;
                        if let Some(right) = records[trial.index].category.map(|it| shares[it][trial.index]) {
                            (wrong[node], correct[node]) = (wrong[node] + whole - right, correct[node] + right);
                        }
                    }
                }
                times.expect(piece, false, wrong);
                times.expect(piece, true, correct);
            }
        })?;
        for Self { trials, times, .. } in &mut predictions {
            for trial in trials {
                trial.probabilities.clone_from(&all[trial.index]);
                if let Some((correct, log_time)) = records[trial.index].is_correct().zip(trial.log_time) {
                    times.observe(correct, log_time);
                }
            }
        }
        Ok(predictions)
    }

    /// The subject whose responses these are.
    pub fn subject(&self) -> &'a Subject {
        self.subject
    }

    /// Takes its times out, to be [merged](TimeDistribution::merge). They need more room than a short session's trials.
    pub fn take_times(&mut self) -> TimeDistribution {
        self.times.take()
    }

    /// The name of the cell; empty if the trials are not divided.
    pub fn cell(&self) -> &str {
        &self.cell
    }
}

/// The cells of `subject`'s trials: each combination of those of the `columns` that it has.
pub fn cells(subject: &Subject, columns: &[String]) -> Vec<Block> {
    subject.cells(columns).into_iter().map(|(name, trials)| Block { name, trials }).collect()
}

impl TimeDistribution {
    /// The times of all these predictions, on the trials whose category is known.
    pub fn pooled(predictions: &[Prediction<'_>]) -> Self {
        let mut pooled = Self::default();
        predictions.iter().for_each(|prediction| pooled.merge(&prediction.times));
        pooled
    }
}
