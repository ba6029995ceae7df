//! Standard errors.

use arm_std::DEFAULT_SEED;
use rand::Rng;

use super::curvature::Neighbourhood;
use super::mass::deviations;
use super::plateaus::plateaus;
use crate::search::Objective;
use crate::{Estimate, Surface};

/// What the likelihood is like about a maximum.
pub(crate) struct Uncertainty {
    /// That of each free parameter, in its own units.
    pub standard_errors: Vec<Option<f64>>,
    pub rugged: bool,
}

impl Uncertainty {
    pub fn new(objective: &mut impl Objective, peak: &[f64], rng: &mut impl Rng) -> Option<Self> {
        let mut around = Neighbourhood { objective, peak };
        let (flat, near) = (around.flat()?, around.shape(false)?);
        let rugged = around.is_rugged(&near);
        let shape = if rugged { around.shape(true)? } else { near };
        let far = plateaus(around.objective, peak, &shape);
        let errors = match if rugged || !far.is_empty() { None } else { around.standard_errors(&shape) } {
            Some(errors) => errors.into_iter().map(Some).collect(),
            None => {
                let shaped =
                    |peak: Vec<f64>| Neighbourhood { objective, peak: &peak }.shape(rugged).map(|it| (peak, it.factor));
                let places =
                    [(peak.into(), shape.factor)].into_iter().chain(far.into_iter().filter_map(shaped)).collect();
                deviations(objective, places, rng).unwrap_or(vec![None; peak.len()])
            }
        };
        let kept = errors.into_iter().zip(flat).map(|(error, is_flat)| error.filter(|_| !is_flat));
        Some(Self { standard_errors: kept.collect(), rugged })
    }

    /// That of so many `parameters`, where nothing is known.
    pub fn unknown(parameters: usize) -> Self {
        Self { standard_errors: vec![None; parameters], rugged: false }
    }
}

/// Gives each of a maximum's `estimates` its standard error.
///
/// An estimate on a limit gets none, and nor does one along which the likelihood is flat.
pub fn set_standard_errors(surface: &mut Surface<'_>, estimates: &mut [Estimate]) {
    let free = Vec::from_iter(estimates.iter_mut().filter(|estimate| estimate.free));
    let peak = Vec::from_iter(surface.free().iter().zip(&free).map(|(range, it)| range.position(it.value)));
    let found = Uncertainty::new(surface, &peak, &mut arm_std::rng(DEFAULT_SEED));
    let errors = found.unwrap_or(Uncertainty::unknown(peak.len())).standard_errors;
    free.into_iter()
        .zip(errors)
        .for_each(|(estimate, error)| estimate.standard_error = error.filter(|_| estimate.limit.is_none()));
}
