//! Choosing vector instructions for the CPU at run time.

use std::sync::LazyLock;

use fearless_simd::Level;

/// Evaluates an expression on a [`Vector`](crate::vector::Vector) of so many of the CPU's registers, at a [`VectorLevel`]. It is compiled once
/// for each level. Several independent registers hide each other's latency; the vector itself is only there to make
/// others from.
///
/// ```
/// use arm_std::vector::{VectorLevel, column, dot, on_vectors};
///
/// let values = column([3.0, 4.0], 0.0);
/// assert_eq!(on_vectors!(VectorLevel::best(), 2, |v| dot(v, &values, &values)), 25.0);
/// ```
#[macro_export]
macro_rules! on_vectors {
    ($level:expr, $registers:literal, |$v:ident| $work:expr) => {
        $crate::vector::dispatch!($level.instructions(), simd => {
            let $v = $crate::vector::lanes::<_, $registers>(simd);
            $work
        })
    };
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

    #[doc(hidden)]
    pub fn instructions(self) -> Level {
        self.0
    }
}

impl PartialEq for VectorLevel {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}
