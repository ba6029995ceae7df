//! Sums along columns, with the same bits at every vector width.

use super::{MAX_WIDTH, Vector};

/// The sum of `term(start)` over a padded column of this length, which is visited once, in no set order.
#[inline(always)]
pub fn sum<V: Vector>(v: V, length: usize, term: impl FnMut(usize) -> V) -> f64 {
    sum_in::<MAX_WIDTH, V>(v, length, term)
}

/// The same in so many running sums, which are no fewer than the vector's lanes and divide the length. A short column
/// waits less for few.
#[inline(always)]
pub fn sum_in<const SUMS: usize, V: Vector>(v: V, length: usize, mut term: impl FnMut(usize) -> V) -> f64 {
    let mut partial = [0.0; SUMS];
    for lane in (0..SUMS).step_by(V::WIDTH) {
        let mut total = v.lit(0.0);
        for block in 0..length / SUMS {
            total = total + term(block * SUMS + lane);
        }
        total.store(&mut partial, lane);
    }
    let mut half = SUMS / 2;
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
