//! The integral of a density over all positive times.

use core::f64::consts::TAU;

use super::Density;
use crate::Scalar;

/// The most nodes on each side of the peak. The usual number is about ten.
const MAX_NODES: usize = 100_000;

/// Where an integrand roughly peaks, and a step in log time that is fine enough for it.
#[derive(Clone, Copy, Debug)]
pub struct Bell<T> {
    pub(super) peak: T,
    pub(super) step: T,
}

impl<T: Scalar<Lane = f64>> Bell<T> {
    /// That of so many diffusing `accumulators`, given the sums of their squared drifts and squared distances.
    ///
    /// The rule's error is the integrand's Fourier transform at 2π / step, which is below 3e-9 from about
    /// `√(42 |drifts| |distances|)` for a narrow bell, and from `√(200 + 18 C)` for a wide one with C accumulators.
    #[inline(always)]
    pub(super) fn of_diffusions(peak: T, drifts: T, distances: T, accumulators: usize) -> Self {
        let wide = 200.0 + 18.0 * accumulators as f64;
        let frequency = (drifts * distances).mul_add(peak.lit(42.0 * 42.0), peak.lit(wide * wide)).sqrt().sqrt();
        Self { peak, step: peak.lit(TAU) / frequency }
    }

    /// `ln ∫ density(t) dt`, at most 0, to within 1e-8 however small; `None` if the rule would not end.
    ///
    /// In log time the integrand is one smooth bell, for which the trapezoid rule converges geometrically. The rule
    /// starts at the peak and steps outward on each side until what is left is negligible, so it also follows a heavy
    /// tail. Each lane's result is independent of the others'.
    #[inline(always)]
    pub(super) fn log_integral(self, density: impl Fn(T) -> Density<T>) -> Option<T> {
        let Self { peak, step } = self;
        let (zero, one) = (peak.lit(0.0), peak.lit(1.0));
        let (earlier, negligible) = ((-step).exp(), step * step.lit(1e-9));
        // Terms are relative to the first, whose logarithm is `height`.
        let (mut height, mut sum) = (None, zero);
        'sides: for &(mut time, ratio, mut previous) in &[(peak, one / earlier, zero), (peak * earlier, earlier, one)] {
            let mut going = zero.less(one);
            for _ in 0..MAX_NODES {
                let mut node = density(time);
                node.factor = node.factor * time;
                let first = match height {
                    Some(first) => first,
                    None => *height.insert(node.ln()),
                };
                node.exponent = (node.exponent - first).min(one.lit(300.0));
                let term = T::select(going, node.value(), zero);
                sum = sum + term;
                // A bell that is log-concave has a next term of at most term² / previous.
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
}

/// The time at which `-ln(t) / 2 - Σ (drift t - distance)² / 2t` peaks, given the sums of the squares.
#[inline(always)]
pub(super) fn likeliest_time<T: Scalar>(drifts: T, distances: T) -> T {
    distances / (drifts.lit(0.5) + drifts.mul_add(distances, drifts.lit(0.25)).sqrt())
}
