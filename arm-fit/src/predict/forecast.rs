//! What a model expects on each trial.

use arm_core::Outcome;
use arm_std::{Subject, Values};

use super::integral::{Piece, Times};
use crate::{Model, Result, Settings, Surface};

/// What a model expects on each of a subject's trials, given the subject's own trials before it. Lapses are included,
/// and all but [`Forecast::time_outs`] is given that a response comes in time.
#[derive(Clone, Debug, PartialEq)]
pub struct Forecast {
    /// For each trial, the probability of each response.
    pub probabilities: Vec<Vec<f64>>,
    /// For each of [`Forecast::SHARES`], the time by which that share of each trial's responses have come. They are
    /// empty for a model of choices alone.
    pub quantiles: [Vec<f64>; 3],
    /// For each trial, the probability of no response in time; likewise.
    pub time_outs: Vec<f64>,
}

impl Forecast {
    /// The shares at which times are given.
    pub const SHARES: [f64; 3] = [0.1, 0.5, 0.9];

    /// Runs `model` through `subject`'s trials.
    pub fn new(model: &dyn Model, subject: &Subject, values: &Values, settings: &Settings) -> Result<Self> {
        let surface = Surface::at(model, subject, values, settings)?;
        let mut forecast =
            Self { probabilities: probabilities(&surface, |_| ())?, quantiles: Default::default(), time_outs: vec![] };
        if surface.model().is_timed() {
            let times = Times::new(&surface)?;
            for (quantiles, share) in forecast.quantiles.iter_mut().zip(Self::SHARES) {
                *quantiles = times.quantiles(share)?;
            }
            forecast.time_outs = times.in_time.iter().map(|in_time| 1.0 - in_time).collect();
        }
        Ok(forecast)
    }
}

/// For each trial, the probability of each response, given that there is one. If there are times, `visit` sees them.
pub(super) fn probabilities(surface: &Surface<'_>, mut visit: impl FnMut(&Piece)) -> Result<Vec<Vec<f64>>> {
    let subject = surface.model().subject();
    let mut all = vec![vec![0.0; subject.categories()]; subject.len()];
    if surface.model().is_timed() {
        Times::new(surface)?.integrate(|piece| {
            for (category, shares) in piece.shares.iter().flat_map(|node| node.iter().enumerate()) {
                all.iter_mut().zip(shares).for_each(|(own, share)| own[category] += share);
            }
            visit(piece);
        })?;
    } else {
        for category in 0..subject.categories() {
            let logarithms = surface.log_probabilities(&vec![Outcome::Choice(category); subject.len()])?;
            all.iter_mut().zip(&logarithms[..]).for_each(|(own, &logarithm)| own[category] = libm::exp(logarithm));
        }
    }
    for own in &mut all {
        let (total, even) = (own.iter().sum::<f64>(), 1.0 / own.len() as f64);
        own.iter_mut().for_each(|probability| *probability = if total > 0.0 { *probability / total } else { even });
    }
    Ok(all)
}
