//! WAIC and Pareto-smoothed leave-one-out cross-validation (Vehtari, Gelman & Gabry, 2017).
//!
//! Both are gathered one draw at a time. A trial needs only running sums and its few worst draws, so the table of
//! every draw's log-likelihood for every trial is never held.

use arm_std::statistics::mean;
use libm::{exp, log, log10};
use rayon::prelude::*;

use super::Marginal;
use super::pareto::Pareto;
use crate::uncertainty::LogSum;

/// How well one trial would be predicted, had it been left out.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct TrialPrediction {
    /// The trial, counted from 0.
    pub trial: usize,
    /// The log of its mean likelihood over the draws, when not left out.
    pub fitted: f64,
    /// Its expected log predictive density, by WAIC.
    pub waic: f64,
    /// The same by PSIS-LOO.
    pub loo: f64,
    /// The shape of the tail of its importance ratios. There is none where too few of them differ.
    pub pareto_k: Option<f64>,
}

/// An estimate of how well a model predicts new responses.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Elpd {
    /// The expected log predictive density, summed over trials. Higher is better; -2 times it is on the scale of AIC.
    pub elpd: f64,
    /// Its standard error over trials.
    pub standard_error: f64,
    /// The effective number of parameters.
    pub parameters: f64,
}

/// How well a posterior predicts each scored trial.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct CrossValidation {
    /// The scored trials.
    pub trials: Vec<TrialPrediction>,
    /// The Pareto k above which a trial's PSIS-LOO is not to be trusted: 0.7, or less with few draws.
    pub pareto_limit: f64,
}

impl CrossValidation {
    /// The widely applicable information criterion.
    pub fn waic(&self) -> Elpd {
        self.criterion(|trial| trial.waic)
    }

    /// Pareto-smoothed leave-one-out cross-validation.
    pub fn loo(&self) -> Elpd {
        self.criterion(|trial| trial.loo)
    }

    /// The number of trials whose Pareto k is above the limit.
    pub fn doubtful(&self) -> usize {
        self.trials.iter().filter(|trial| trial.pareto_k.is_some_and(|k| k > self.pareto_limit)).count()
    }

    fn criterion(&self, term: impl Fn(&TrialPrediction) -> f64) -> Elpd {
        let terms: Vec<_> = self.trials.iter().map(term).collect();
        let (elpd, mean) = (terms.iter().sum(), mean(terms.iter().copied()).unwrap_or(0.0));
        Elpd {
            elpd,
            standard_error: terms.iter().map(|term| (term - mean).powi(2)).sum::<f64>().sqrt(),
            parameters: self.trials.iter().map(|trial| trial.fitted).sum::<f64>() - elpd,
        }
    }
}

/// Gathers a [`CrossValidation`] from the draws' pointwise log-likelihoods.
#[derive(Clone, Debug)]
pub struct Predictor {
    tallies: Vec<Tally>,
    /// How many of a trial's ratios are smoothed.
    tail: usize,
    draws: f64,
}

impl Predictor {
    /// For these trials, and the draws of these parameters, whose autocorrelation sets the length of the tail.
    pub fn new(trials: impl IntoIterator<Item = usize>, marginals: &[Marginal]) -> Self {
        let draws = marginals.iter().take(1).flat_map(|marginal| &marginal.chains).map(Vec::len).sum::<usize>() as f64;
        let efficiency = mean(marginals.iter().map(|marginal| marginal.diagnostics.ess_mean / draws)).unwrap_or(1.0);
        let tail = (draws / 5.0).min(3.0 * (draws / efficiency).sqrt()).ceil() as usize;
        Self { tallies: trials.into_iter().map(Tally::new).collect(), tail, draws: 0.0 }
    }

    /// Adds one draw's log-likelihood for every trial, scored or not.
    pub fn add(&mut self, pointwise: &[f64]) {
        self.draws += 1.0;
        self.tallies.iter_mut().for_each(|tally| tally.add(pointwise[tally.trial], self.draws, self.tail));
    }

    /// The prediction from the draws added.
    pub fn finish(self) -> CrossValidation {
        CrossValidation {
            trials: self.tallies.into_par_iter().map(|tally| tally.finish(self.draws, self.tail)).collect(),
            pareto_limit: (1.0 - log10(self.draws).recip()).min(0.7),
        }
    }
}

/// What one trial keeps of the draws. A draw's importance ratio is the reciprocal of its likelihood.
#[derive(Clone, Debug)]
struct Tally {
    trial: usize,
    likelihoods: LogSum,
    /// The mean log-likelihood, and the sum of squares about it.
    mean: f64,
    squares: f64,
    /// The log ratios that may yet be in the tail, which are those above `floor`; and the sum of the others.
    largest: Vec<f64>,
    floor: f64,
    rest: LogSum,
}

impl Tally {
    fn new(trial: usize) -> Self {
        let none = LogSum::EMPTY;
        Self {
            trial,
            likelihoods: none,
            mean: 0.0,
            squares: 0.0,
            largest: vec![],
            floor: f64::NEG_INFINITY,
            rest: none,
        }
    }

    fn add(&mut self, log_likelihood: f64, draws: f64, tail: usize) {
        self.likelihoods.add(log_likelihood);
        let deviation = log_likelihood - self.mean;
        self.mean += deviation / draws;
        self.squares += deviation * (log_likelihood - self.mean);
        if -log_likelihood > self.floor {
            self.largest.push(-log_likelihood);
        } else {
            self.rest.add(-log_likelihood);
        }
        if self.largest.len() > tail + tail / 4 {
            self.trim(tail);
        }
    }

    /// Raises the floor to the ratio that has `tail` others above it.
    fn trim(&mut self, tail: usize) {
        if self.largest.len() > tail {
            self.raise_floor(|largest| *largest.select_nth_unstable_by(tail, |a, b| b.total_cmp(a)).1);
        }
    }

    fn raise_floor(&mut self, floor: impl FnOnce(&mut [f64]) -> f64) {
        self.floor = self.floor.max(floor(&mut self.largest));
        self.largest.extract_if(.., |ratio| *ratio <= self.floor).for_each(|ratio| self.rest.add(ratio));
    }

    fn finish(mut self, draws: f64, tail: usize) -> TrialPrediction {
        self.trim(tail);
        let top = self.largest.iter().copied().fold(self.floor, f64::max);
        // Ratios are taken relative to the greatest, and one that would underflow is no part of the tail.
        self.raise_floor(|_| top + log(f64::MIN_POSITIVE));
        self.largest.sort_unstable_by(f64::total_cmp);
        let (floor, count) = (exp(self.floor - top), self.largest.len() as f64);
        let pareto = Pareto::fitted_to(&self.largest.iter().map(|ratio| exp(ratio - top) - floor).collect::<Vec<_>>());

        // Outside the tail, each ratio times its likelihood is 1.
        let (mut ratios, mut weighted) = (self.rest, LogSum::EMPTY);
        weighted.add(log(draws - count));
        for (rank, &raw) in self.largest.iter().enumerate() {
            let smooth = |pareto: &Pareto| top + log(floor + pareto.quantile((rank as f64 + 0.5) / count)).min(0.0);
            let ratio = pareto.as_ref().map_or(raw, smooth);
            ratios.add(ratio);
            weighted.add(ratio - raw);
        }
        let fitted = self.likelihoods.ln() - log(draws);
        TrialPrediction {
            trial: self.trial,
            fitted,
            waic: fitted - self.squares / draws,
            loo: weighted.ln() - ratios.ln(),
            pareto_k: pareto.map(|pareto| pareto.shape),
        }
    }
}
