//! Changes of scale that the data cannot see, and the parameter that is held at 1 to rule each one out.

use super::{Range, Scale};
use crate::Result;

/// The power and value of a parameter that is fixed at other than 0, and so sets `scale`.
fn setting(range: &Range, scale: Scale) -> Option<(i32, f64)> {
    let (power, value) = (range.powers[scale as usize], range.limits().0);
    (power != 0 && !range.is_free() && value != 0.0).then_some((power, value))
}

/// Holds the `spare` parameters, and then one for each scale that no fixed parameter sets. Each is held at its neutral
/// value or else at 1, or as near as its range allows. Returns the places of those held.
pub fn hold(ranges: &mut [Range], mut spare: Vec<usize>) -> Result<Vec<usize>> {
    let fix = |range: &mut Range| {
        let value =
            range.neutral.filter(|_| !range.sets_scale).unwrap_or(1.0).clamp(range.limits().0, range.limits().1);
        range.clone().limited_to(value, value).map(|fixed| *range = fixed)
    };
    spare.retain(|&index| ranges[index].is_free());
    spare.iter().try_for_each(|&index| fix(&mut ranges[index]))?;
    let mut held = spare;
    for scale in [Scale::Evidence, Scale::Rule] {
        let is_open = ranges.iter().all(|range| setting(range, scale).is_none());
        let holder = ranges.iter().position(|range| range.sets_scale && range.powers[scale as usize] != 0);
        if let Some(index) = holder.filter(|_| is_open) {
            fix(&mut ranges[index])?;
            held.push(index);
        }
    }
    Ok(held)
}

/// Moves `values` along `scale` to where they agree with the parameter that sets it, and returns the factor.
pub fn align(ranges: &[Range], scale: Scale, values: &mut [Option<f64>]) -> f64 {
    let factor = |(range, value): (&Range, &Option<f64>)| {
        let ((power, fixed), value) = setting(range, scale).zip(value.filter(|&value| value > 0.0))?;
        Some((fixed / value).powi(power))
    };
    let factor = ranges.iter().zip(&*values).find_map(factor).unwrap_or(1.0);
    for (range, value) in ranges.iter().zip(values) {
        *value = value.map(|value| value * factor.powi(range.powers[scale as usize]));
    }
    factor
}
