//! Sums along columns, with the same bits at every vector width.

use super::{MAX_WIDTH, Vector};

/// The sum of `term(start)` over a padded column of this length, which is visited once, in no set order.
#[inline(always)]
pub fn sum<V: Vector>(v: V, length: usize, mut term: impl FnMut(usize) -> V) -> f64 {
    let mut partial = [0.0; MAX_WIDTH];
    for lane in (0..MAX_WIDTH).step_by(V::WIDTH) {
        let mut total = v.lit(0.0);
        for block in 0..length / MAX_WIDTH {
            total = total + term(block * MAX_WIDTH + lane);
        }
        total.store(&mut partial, lane);
    }
    let mut half = MAX_WIDTH / 2;
    while half > 0 {
        for index in 0..half {
            partial[index] += partial[index + half];
        }
        half /= 2;
    }
    partial[0]
}

/// The dot product of two padded columns.
#[inline(always)]
pub fn dot<V: Vector>(v: V, a: &[f64], b: &[f64]) -> f64 {
    sum(
        v,
        a.len(),
        #[inline(always)]
        |start| v.load(a, start) * v.load(b, start),
    )
}
