//! The probability that an accumulator wins the race, at whatever time.

use core::f64::consts::TAU;

use super::{Accumulator, Elapsed, Runner};
use crate::Scalar;

/// The most nodes on each side of the peak. The usual number is about ten.
const MAX_NODES: usize = 100_000;

/// `ln ∫ f_chosen(t) Π_rivals S(t) dt`, to within 1e-8 however unlikely the choice; `None` if drifts or thresholds
/// are so many orders of magnitude apart that the rule would not end.
///
/// In log time the integrand is one smooth bell, for which the trapezoid rule converges geometrically. The rule starts
/// at the peak and steps outward on each side until what is left is negligible, so it also follows the heavy tail of
/// small drifts. Each lane's result is independent of the others'.
#[inline(always)]
pub fn log_choice_probability<T: Scalar<Lane = f64>>(
    chosen: Accumulator<T>,
    rivals: impl Iterator<Item = Accumulator<T>> + Clone,
) -> Option<T> {
    let (zero, one) = (chosen.drift.lit(0.0), chosen.drift.lit(1.0));
    let (peak, step) = (peak_time(chosen, rivals.clone()), step(chosen, rivals.clone()));
    let (earlier, negligible) = ((-step).exp(), step * step.lit(1e-9));
    // Terms are relative to the first, whose logarithm is `height`.
    let (mut height, mut sum) = (None, zero);
    'sides: for &(mut time, ratio, mut previous) in &[(peak, one / earlier, zero), (peak * earlier, earlier, one)] {
        let mut going = zero.less(one);
        for _ in 0..MAX_NODES {
            let elapsed = Elapsed::new(time);
            let mut race = chosen.density(&elapsed);
            for rival in rivals.clone() {
                race = race.times(rival.survival(&elapsed));
            }
            race.factor = race.factor * time;
            let first = match height {
                Some(first) => first,
                None => *height.insert(race.ln()),
            };
            race.exponent = (race.exponent - first).min(one.lit(300.0));
            let term = T::select(going, race.value(), zero);
            sum = sum + term;
            // The bell is log-concave, so the next term is at most term² / previous.
            going = (negligible * sum * previous).less(term * term);
            if !T::any(going) {
                continue 'sides;
            }
            (time, previous) = (T::select(going, time * ratio, time), term);
        }
        return None;
    }
    let log = height? + (step * sum).ln();
    Some(T::select(zero.less(log), zero, log))
}

/// The step in log time. The rule's error is the integrand's Fourier transform at 2π / step, which is below 3e-9 from
/// about `√(42 |drifts| |distances|)` for a narrow bell, and from `√(200 + 18 C)` for a wide one with C accumulators.
#[inline(always)]
fn step<T: Scalar<Lane = f64>>(chosen: Accumulator<T>, rivals: impl Iterator<Item = Accumulator<T>>) -> T {
    let (mut drifts, mut distances) = (chosen.drift * chosen.drift, chosen.farthest() * chosen.farthest());
    let mut wide = 200.0 + 18.0;
    for rival in rivals {
        drifts = rival.drift.mul_add(rival.drift, drifts);
        distances = rival.farthest().mul_add(rival.farthest(), distances);
        wide += 18.0;
    }
    drifts.lit(TAU) / (drifts * distances).mul_add(drifts.lit(42.0 * 42.0), drifts.lit(wide * wide)).sqrt().sqrt()
}

/// Roughly where the integrand peaks: the maximum of `-ln(t) / 2 - Σ (drift t - distance)² / 2t`, summed over the
/// chosen accumulator and the rivals that would by then have finished but for noise.
///
/// The first round counts no rival, and gives the latest time. Each later round can only drop rivals.
#[inline(always)]
fn peak_time<T: Scalar<Lane = f64>>(chosen: Accumulator<T>, rivals: impl Iterator<Item = Accumulator<T>> + Clone) -> T {
    let zero = chosen.drift.lit(0.0);
    let (mut time, mut first) = (zero, true);
    loop {
        let (mut drifts, mut distances) = (chosen.drift * chosen.drift, chosen.threshold * chosen.threshold);
        for rival in rivals.clone() {
            let overdue = rival.farthest().less(rival.drift * time);
            drifts = drifts + T::select(overdue, rival.drift * rival.drift, zero);
            distances = distances + T::select(overdue, rival.farthest() * rival.farthest(), zero);
        }
        let next = distances / (zero.lit(0.5) + drifts.mul_add(distances, zero.lit(0.25)).sqrt());
        if !first && !T::any(next.less(time)) {
            return time;
        }
        (time, first) = (if first { next } else { next.min(time) }, false);
    }
}
