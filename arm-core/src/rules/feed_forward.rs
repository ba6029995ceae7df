//! Feed-forward inhibition (Shadlen & Newsome, 2001), which Turner proposes for the decision.

use crate::{Real, Scalar};

/// The drift `input - strength · mean(the other inputs)`, where the inputs of all `categories` sum to `total`.
///
/// With it, any race has feed-forward inhibition:
///
/// ```
/// let activations = [1.0_f32, 3.0];
/// assert_eq!(activations.map(|own| arm_core::rules::fed_forward(own, 4.0, 2, 0.5)), [-0.5, 2.5]);
/// ```
#[inline(always)]
pub fn fed_forward<T: Scalar>(input: T, total: T, categories: usize, strength: T) -> T {
    input - strength * (total - input) / input.splat(Real::from_count(categories.max(2) - 1))
}
