//! Standard errors.

use arm_std::DEFAULT_SEED;
use rand::Rng;

use super::curvature::{Neighbourhood, is_on_limit};
use super::mass::deviations;
use crate::search::Objective;
use crate::{Estimate, Surface};

/// What the likelihood is like about a maximum.
pub(crate) struct Uncertainty {
    /// That of each free parameter, in its own units.
    pub standard_errors: Vec<Option<f64>>,
    pub rugged: bool,
}

impl Uncertainty {
    pub fn new(objective: &mut impl Objective, peak: &[f64], rng: &mut impl Rng) -> Self {
        let mut around = Neighbourhood { objective, peak };
        let Some(shape) = around.shape() else {
            return Self { standard_errors: vec![None; peak.len()], rugged: false };
        };
        let rugged = around.is_rugged(&shape);
        let errors = if rugged { None } else { around.standard_errors(&shape) };
        let errors = errors.or_else(|| deviations(objective, peak, shape.factor, rng));
        let error =
            |axis: usize| Some(errors.as_ref()?[axis]).filter(|_| !is_on_limit(peak[axis]) && !shape.flat[axis]);
        Self { standard_errors: (0..peak.len()).map(error).collect(), rugged }
    }
}

/// Gives each of a maximum's `estimates` its standard error.
///
/// An estimate on a limit gets none, and nor does one along which the likelihood is flat.
pub fn set_standard_errors(surface: &mut Surface<'_>, estimates: &mut [Estimate]) {
    let free = Vec::from_iter(estimates.iter_mut().filter(|estimate| estimate.free));
    let peak = Vec::from_iter(surface.free().iter().zip(&free).map(|(range, it)| range.position(it.value)));
    let errors = Uncertainty::new(surface, &peak, &mut arm_std::rng(DEFAULT_SEED)).standard_errors;
    free.into_iter().zip(errors).for_each(|(estimate, error)| estimate.standard_error = error);
}
