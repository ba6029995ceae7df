//! One accumulator of the linear ballistic accumulator model (Brown & Heathcote, 2008).

use super::slice::{Slice, Tail};
use super::{Bell, Contender, Density, Elapsed, Runner};
use crate::Scalar;

/// An accumulator that covers a uniform distance at a constant speed, which is normal with SD 1 and truncated at 0.
///
/// To finish at time t it needs a speed from `threshold / t` to `(threshold + start_range) / t`. The published formulas
/// cancel in both tails and as the range closes, so these are written in that slice of speeds, and only add.
#[derive(Clone, Copy, Debug)]
pub struct Ballistic<T> {
    /// The mean of the speed before it is truncated.
    pub drift: T,
    /// The least distance.
    pub threshold: T,
    /// How much further the distance may be.
    pub start_range: T,
}

impl<T: Scalar> Ballistic<T> {
    /// The least speed that finishes at this time, how much more it may take, and the two ends of those speeds.
    #[inline(always)]
    fn speeds(&self, elapsed: &Elapsed<T>) -> (T, T, [Tail<T>; 2]) {
        let (least, width) = (self.threshold * elapsed.rate(), self.start_range * elapsed.rate());
        (least, width, [Tail::at(least - self.drift), Tail::at(least - self.drift + width)])
    }

    #[inline(always)]
    fn finishing(&self, elapsed: &Elapsed<T>) -> Density<T> {
        let (least, width, [low, high]) = self.speeds(elapsed);
        let Slice { height, shares } = Slice::new(low, high, width);
        let factor = height.factor * width.mul_add(shares[0], least) * elapsed.rate();
        let exponent = T::select(elapsed.started, height.exponent, least.lit(f64::NEG_INFINITY));
        truncated(Density { factor, exponent }, Tail::at(-self.drift))
    }

    /// It is too slow for any distance, or for the share of them that are further than it has come.
    #[inline(always)]
    fn unfinished(&self, elapsed: &Elapsed<T>) -> Density<T> {
        let ((least, width, [low, high]), still) = (self.speeds(elapsed), Tail::at(-self.drift));
        let (slow, Slice { height, shares }) = (Slice::new(still, low, least).height, Slice::new(low, high, width));
        let slow = Density { factor: slow.factor * least, ..slow };
        truncated(slow.plus(Density { factor: height.factor * width * shares[1], ..height }), still)
    }
}

/// `density`, given that the speed is above that of standing `still`.
#[inline(always)]
fn truncated<T: Scalar>(density: Density<T>, still: Tail<T>) -> Density<T> {
    let positive = still.above();
    Density { factor: density.factor / positive.factor, exponent: density.exponent - positive.exponent }
}

impl<T: Scalar> Runner<T> for Ballistic<T> {
    #[inline(always)]
    fn density(&self, elapsed: &Elapsed<T>) -> Density<T> {
        self.drift.outlined(
            #[inline(always)]
            || self.finishing(elapsed),
        )
    }

    #[inline(always)]
    fn survival(&self, elapsed: &Elapsed<T>) -> Density<T> {
        self.drift.outlined(
            #[inline(always)]
            || self.unfinished(elapsed),
        )
    }

    /// The accumulators of one race share their start range.
    #[inline(always)]
    fn select(mask: T::Mask, yes: Self, no: Self) -> Self {
        let (drift, threshold) = (T::select(mask, yes.drift, no.drift), T::select(mask, yes.threshold, no.threshold));
        Self { drift, threshold, ..yes }
    }
}

impl<T: Scalar> Contender<T> for Ballistic<T> {
    /// In u = 1/t, the peak is near that of `2 ln u - Σ (distance u - drift)² / 2`, summed over this accumulator and
    /// the rivals that would have finished by then at their mean speed. Each round can only drop rivals.
    #[inline(always)]
    fn bell(self, rivals: impl Iterator<Item = Self> + Clone) -> Bell<T> {
        let zero = self.drift.lit(0.0);
        let mut rate = zero;
        loop {
            let (mut pull, mut squares) = (self.threshold * self.drift, self.threshold * self.threshold);
            for rival in rivals.clone() {
                let distance = rival.threshold + rival.start_range;
                let distance = T::select((distance * rate).less(rival.drift), distance, zero);
                let distance = T::select(zero.less(rate), distance, zero);
                (pull, squares) = (distance.mul_add(rival.drift, pull), distance.mul_add(distance, squares));
            }
            let next = (pull + squares.mul_add(zero.lit(8.0), pull * pull).sqrt()) / (squares + squares);
            if !T::any(rate.less(next)) {
                break;
            }
            rate = rate.max(next);
        }
        // A speed's bell is 1 / drift wide in log time, and a step of its SD leaves an error of 3e-9.
        let mut sharpness = self.drift.max(zero).mul_add(self.drift, zero.lit(16.0));
        for rival in rivals {
            sharpness = rival.drift.max(zero).mul_add(rival.drift, sharpness + zero.lit(8.0));
        }
        Bell { peak: zero.lit(1.0) / rate, step: zero.lit(0.9) / sharpness.sqrt() }
    }
}
