//! One runner of the extended race, whose start may vary from trial to trial (Logan et al., 2014).

use super::{Density, Elapsed, Runner};
use crate::Scalar;
use crate::erfcx::{FRAC_1_SQRT_PI, erfcx_and_fall, scaled_ierfc};

/// The three-point Gauss-Legendre rule on 0 to 1, as (node, weight).
const GAUSS_LEGENDRE: [(f64, f64); 3] =
    [(0.5, 8.0 / 18.0), (0.112_701_665_379_258_31, 5.0 / 18.0), (0.887_298_334_620_741_7, 5.0 / 18.0)];

/// An accumulator whose distance to go is uniform on `threshold` to `threshold + start_range`.
#[derive(Clone, Copy, Debug)]
pub struct Accumulator<T> {
    /// The drift. With a start range it must not be negative.
    pub drift: T,
    /// θ, the least distance.
    pub threshold: T,
    /// The width of the range, which must be positive; with `None` the distance is always θ.
    pub start_range: Option<T>,
}

/// Which function of time is wanted. It is a constant so that only the wanted formulas are compiled.
type Term = bool;
const DENSITY: Term = true;
const SURVIVAL: Term = false;

impl<T: Scalar<Lane = f64>> Runner<T> for Accumulator<T> {
    #[inline(always)]
    fn density(&self, elapsed: &Elapsed<T>) -> Density<T> {
        let Density { factor, exponent } = self.term::<DENSITY>(elapsed);
        let waiting = Density::from_ln(factor.lit(f64::NEG_INFINITY));
        Density::select(elapsed.started, Density { factor, exponent }, waiting)
    }

    #[inline(always)]
    fn survival(&self, elapsed: &Elapsed<T>) -> Density<T> {
        self.term::<SURVIVAL>(elapsed)
    }

    /// The accumulators of one race share their start range.
    #[inline(always)]
    fn select(mask: T::Mask, yes: Self, no: Self) -> Self {
        let (drift, threshold) = (T::select(mask, yes.drift, no.drift), T::select(mask, yes.threshold, no.threshold));
        Self { drift, threshold, ..yes }
    }
}

impl<T: Scalar<Lane = f64>> Accumulator<T> {
    /// The greatest distance.
    #[inline(always)]
    pub(super) fn farthest(&self) -> T {
        match self.start_range {
            Some(range) => self.threshold + range,
            None => self.threshold,
        }
    }

    #[inline(always)]
    fn term<const TERM: Term>(&self, elapsed: &Elapsed<T>) -> Density<T> {
        match self.start_range {
            Some(range) => range.outlined(
                #[inline(always)]
                || self.mean::<TERM>(elapsed, range),
            ),
            None => self.at_distance::<TERM>(elapsed, self.threshold),
        }
    }

    #[inline(always)]
    fn at_distance<const TERM: Term>(&self, elapsed: &Elapsed<T>, distance: T) -> Density<T> {
        match TERM {
            DENSITY => elapsed.density(self.drift, distance),
            SURVIVAL => distance.outlined(
                #[inline(always)]
                || elapsed.survival(self.drift, distance),
            ),
        }
    }

    /// The term's mean over the distances. The closed form is a difference between the range's two ends, and cancels
    /// where the term hardly changes between them; that is just where three nodes integrate it to 1e-12.
    #[inline(always)]
    fn mean<const TERM: Term>(&self, elapsed: &Elapsed<T>, range: T) -> Density<T> {
        let closed = self.closed_form::<TERM>(elapsed, range);
        let change = range * elapsed.scale * (elapsed.lead(self.drift, self.threshold).abs() + range.lit(1.0));
        let narrow = change.less(range.lit(0.05));
        if !T::any(narrow) {
            return closed;
        }
        let mut sum = Density { factor: range.lit(0.0), exponent: range.lit(0.0) };
        for (index, &(node, weight)) in GAUSS_LEGENDRE.iter().enumerate() {
            let value = self.at_distance::<TERM>(elapsed, range.mul_add(range.lit(node), self.threshold));
            if index == 0 {
                sum.exponent = value.exponent;
            }
            sum.factor = (value.factor * range.lit(weight)).mul_add((value.exponent - sum.exponent).exp(), sum.factor);
        }
        Density::select(narrow, sum, closed)
    }

    /// The integral over distances is a bulk, which is 0 in the tails, plus the difference of the two [`End`]s.
    #[inline(always)]
    fn closed_form<const TERM: Term>(&self, elapsed: &Elapsed<T>, range: T) -> Density<T> {
        let (zero, drift) = (range.lit(0.0), self.drift.max(range.lit(1e-30)));
        let near = End::new::<TERM>(elapsed, drift, self.threshold);
        let far = End::new::<TERM>(elapsed, drift, self.farthest());
        let (bulk, exponent) = match TERM {
            DENSITY => (T::select(near.passed, drift, zero), T::select(near.passed, zero, near.exponent)),
            SURVIVAL => {
                let unreached = self.farthest() - drift.mul_add(elapsed.time, drift.lit(0.5) / drift);
                (T::select(near.passed, unreached, range), zero)
            }
        };
        let (bulk, exponent) = (T::select(far.passed, zero, bulk), T::select(far.passed, far.exponent, exponent));
        let ends = far.factor * (far.exponent - exponent).exp() - near.factor * (near.exponent - exponent).exp();
        Density { factor: ((bulk + ends) / range).max(range.lit(1e-30)), exponent }
    }
}

/// The part of a term's antiderivative in the distance that dies away from the mean path: `factor exp(exponent)`.
///
/// With `x = |drift t - distance| / √2t` and `y = (drift t + distance) / √2t`, it is `exp(-x²)` times
///
/// - for the density, `-1 / √2πt ∓ drift erfcx(x) / 2`;
/// - for survival, `√(t/2) (1/√π - x erfcx x + (± erfcx x - erfcx y) / (2 drift √2t))`,
///
/// with the upper sign until the mean path has passed the distance.
struct End<T: Scalar> {
    passed: T::Mask,
    factor: T,
    exponent: T,
}

impl<T: Scalar<Lane = f64>> End<T> {
    #[inline(always)]
    fn new<const TERM: Term>(elapsed: &Elapsed<T>, drift: T, distance: T) -> Self {
        let (half, scale, lead) = (drift.lit(0.5), elapsed.scale, elapsed.lead(drift, distance));
        // The lower sign cancels as the drift goes to 0. The upper does not, and holds a little way past x = 0.
        let passed = drift.lit(1e-3).less(lead);
        let x = T::select(passed, lead, -lead);
        let travel = drift * elapsed.time * (scale + scale);
        let (erfcx, fall) = erfcx_and_fall(x, T::select(passed, distance * (scale + scale), travel));
        let factor = match TERM {
            DENSITY => (half * drift).mul_add(T::select(passed, erfcx, -erfcx), scale * x.lit(-FRAC_1_SQRT_PI)),
            SURVIVAL => {
                let reflected = T::select(passed, fall - (erfcx + erfcx), fall) * half / travel;
                elapsed.time * scale * (scaled_ierfc(x, erfcx) + reflected)
            }
        };
        Self { passed, factor, exponent: -x * x }
    }
}
