//! Lapses in a bound's likelihood: on a share of trials, either response is as likely as the other.

use arm_core::Scalar;
use arm_core::rules::{Density, with_lapses};

/// One trial's likelihood with lapses.
pub(super) struct Lapsing<T> {
    pub log_likelihood: T,
    /// The probability that the response was no lapse.
    attended: T,
}

impl<T: Scalar<Lane = f64>> Lapsing<T> {
    /// From the log-likelihood without them.
    #[inline(always)]
    pub fn new(attentive: T, lapse: f64) -> Self {
        let log_likelihood = with_lapses(Density::from_ln(attentive), attentive.lit(0.5), lapse);
        Self { log_likelihood, attended: (attentive - log_likelihood).exp() * attentive.lit(1.0 - lapse) }
    }

    /// A first derivative, from that without lapses.
    #[inline(always)]
    pub fn slope(&self, slope: T) -> T {
        self.attended * slope
    }

    /// The negative of a second derivative, from that without lapses and the `product` of the two first ones.
    #[inline(always)]
    pub fn information(&self, information: T, product: T) -> T {
        self.attended * (information - (product.lit(1.0) - self.attended) * product)
    }
}
