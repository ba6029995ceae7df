//! Vector arithmetic, chosen at run time for the CPU. Only this module names the vector library.
//!
//! Everything between [`VectorLevel::run`] and the arithmetic must be `#[inline(always)]`, closures included, or it is
//! compiled without the CPU's vector instructions and runs many times slower.

mod lanes;
mod sums;

use std::sync::LazyLock;

use arm_core::Scalar;
use fearless_simd::{Level, dispatch};
use lanes::Lanes;
pub(crate) use sums::{dot, sum};

/// The most lanes that a [`Vector`] has. Columns are padded to a multiple of it.
pub(crate) const MAX_WIDTH: usize = 32;

/// The least result of a vector's `exp`, and the floor of weights: negligible, but its square is not subnormal.
pub(crate) const NEGLIGIBLE: f64 = 1e-150;

/// Numbers in memory that starts on a cache line.
pub(crate) type Column = aligned_vec::AVec<f64>;

/// `values`, followed by `padding` up to a multiple of [`MAX_WIDTH`].
pub(crate) fn column(values: impl IntoIterator<Item = f64>, padding: f64) -> Column {
    let mut column = Column::from_iter(0, values);
    column.resize(column.len().next_multiple_of(MAX_WIDTH), padding);
    column
}

/// At least `length` zeros.
pub(crate) fn zeros(length: usize) -> Column {
    column(std::iter::repeat_n(0.0, length), 0.0)
}

/// `WIDTH` numbers side by side.
pub(crate) trait Vector: Scalar<Lane = f64> {
    const WIDTH: usize;

    /// The numbers from `start` on.
    fn load(self, values: &[f64], start: usize) -> Self;

    /// Writes the numbers from `start` on.
    fn store(self, values: &mut [f64], start: usize);
}

/// Work to be compiled once for each kind of vector.
pub(crate) trait Job {
    type Output;

    /// Does the work. `v` is only there to make other vectors from.
    fn run<V: Vector>(self, v: V) -> Self::Output;
}

/// A set of vector instructions that this CPU has. AVX-512 and AVX2 give the same bits; older sets have no fused
/// multiply-add, and differ in the last place.
#[derive(Clone, Copy, Debug)]
pub struct VectorLevel(Level);

impl VectorLevel {
    /// The fastest that this CPU has, unless the environment variable `ARM_VECTORS` [names](Self::name) another that
    /// it has.
    pub fn best() -> Self {
        static BEST: LazyLock<VectorLevel> = LazyLock::new(|| {
            let (levels, asked) = (VectorLevel::available(), std::env::var("ARM_VECTORS").unwrap_or_default());
            *levels.iter().find(|level| level.name() == asked).unwrap_or(&levels[0])
        });
        *BEST
    }

    /// All that this CPU has, fastest first.
    pub fn available() -> Vec<Self> {
        let mut levels = vec![Self(Level::new())];
        #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
        levels.extend(Level::new().as_avx2().map(|avx2| Self(Level::Avx2(avx2))));
        levels.push(Self(Level::baseline()));
        levels.dedup();
        levels
    }

    /// Its name, such as `avx2`.
    pub fn name(self) -> &'static str {
        match self.0 {
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx512(_) => "avx512",
            #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
            Level::Avx2(_) => "avx2",
            #[cfg(target_arch = "aarch64")]
            Level::Neon(_) => "neon",
            _ => "baseline",
        }
    }

    /// Runs `job` on vectors of `N` registers each. Several independent registers hide each other's latency.
    pub(crate) fn run<const N: usize, J: Job>(self, job: J) -> J::Output {
        dispatch!(self.0, simd => job.run(Lanes::<_, N>::zero(simd)))
    }
}

impl PartialEq for VectorLevel {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

#[cfg(test)]
mod tests;
