//! Generating values that differ as people's do.

use arm_core::{Parameter, Shape};
use arm_std::{Arm, Subject, Values};
use rand::{Rng, RngExt};

use crate::{Result, Settings, Surface};

/// Values about [`Arm::typical_values`], each multiplied by a factor that is uniform in its logarithm.
///
/// The factor is at most 2 for the kernel's width, 1 - λ, β and I₀; 1.25 for η and θ; and 1.5 for the rest. A
/// parameter that a fit would hold at 1 stays there.
pub fn human_like(model: &Arm, trials: &Subject, rng: &mut impl Rng) -> Result<Values> {
    let typical = model.typical_values(trials);
    // Which parameters a fit has, and frees, depends on the kind of responses.
    let answered = model.simulate(trials, &typical, 0.0, rng)?;
    let surface = Surface::new(model, &answered, &Settings::default())?;
    let varied = surface.ranges().iter().map(|range| {
        let value = typical.require(range.name())?;
        let mut factor = |most: f64| libm::pow(most, rng.random_range(-1.0..1.0));
        let value = match range.parameter() {
            _ if !range.is_free() => value,
            Some(Parameter::Specificity) if model.variant.shape == Shape::Gaussian => value * factor(4.0),
            Some(Parameter::Specificity | Parameter::Inhibition | Parameter::Baseline) => value * factor(2.0),
            Some(Parameter::Retention) => 1.0 - (1.0 - value) * factor(2.0),
            Some(Parameter::Forgetting | Parameter::Threshold) => value * factor(1.25),
            _ => value * factor(1.5),
        };
        Ok((range.name(), value))
    });
    varied.collect()
}
