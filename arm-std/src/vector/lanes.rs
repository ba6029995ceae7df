//! The core's scalar trait on the CPU's vector registers.

use std::f64::consts::{FRAC_1_SQRT_2, LOG2_E};
use std::ops::{Add, Div, Mul, Neg, Rem, Sub};

use arm_core::Scalar;
use fearless_simd::prelude::*;

use super::{MAX_WIDTH, NEGLIGIBLE, Vector};

/// ln 2 in two parts, the first with so few bits that its product with an exponent is exact.
const LN_2_HIGH: f64 = f64::from_bits(0x3fe6_2e42_fee0_0000);
const LN_2_LOW: f64 = 1.908_214_929_270_587_7e-10;

/// Adding this to a whole number from -1023 to 1024 leaves the number plus 1023 in the lowest bits.
const TO_EXPONENT: f64 = (1_u64 << 52) as f64 + 1023.0;

/// `N` of the CPU's widest registers.
#[derive(Clone, Copy)]
struct Lanes<S: Simd, const N: usize>([S::f64s; N]);

#[doc(hidden)]
#[inline(always)]
pub fn lanes<S: Simd, const N: usize>(simd: S) -> impl Vector {
    const { assert!(MAX_WIDTH.is_multiple_of(Lanes::<S, N>::WIDTH)) };
    Lanes::<S, N>([S::f64s::splat(simd, 0.0); N])
}

/// The array whose element `$index` is `$value`. A closure here would not reliably be inlined.
macro_rules! each {
    ($index:ident => $value:expr) => {{
        let $index = 0;
        let mut all = [$value; N];
        for $index in 1..N {
            all[$index] = $value;
        }
        all
    }};
}

macro_rules! operator {
    ($trait:ident, $method:ident, $operator:tt) => {
        impl<S: Simd, const N: usize> $trait for Lanes<S, N> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(each!(i => self.0[i] $operator other.0[i]))
            }
        }
    };
}

operator!(Add, add, +);
operator!(Sub, sub, -);
operator!(Mul, mul, *);
operator!(Div, div, /);

impl<S: Simd, const N: usize> Rem for Lanes<S, N> {
    type Output = Self;

    #[inline(always)]
    fn rem(self, other: Self) -> Self {
        self - other * Self(each!(i => (self.0[i] / other.0[i]).trunc()))
    }
}

impl<S: Simd, const N: usize> Neg for Lanes<S, N> {
    type Output = Self;

    #[inline(always)]
    fn neg(self) -> Self {
        Self(each!(i => -self.0[i]))
    }
}

impl<S: Simd, const N: usize> Lanes<S, N> {
    /// The polynomial with these coefficients, from the highest power down. Its odd and even powers are summed apart,
    /// which halves the wait for each product.
    #[inline(always)]
    fn polynomial<const TERMS: usize>(self, coefficients: [f64; TERMS]) -> Self {
        const { assert!(TERMS.is_multiple_of(2)) };
        let (square, mut odd, mut even) = (self * self, self.lit(coefficients[0]), self.lit(coefficients[1]));
        for pair in coefficients[2..].as_chunks::<2>().0 {
            (odd, even) = (odd.mul_add(square, self.lit(pair[0])), even.mul_add(square, self.lit(pair[1])));
        }
        odd.mul_add(self, even)
    }
}

/// `1 + r p(r)`, from the highest power down, where p is the Chebyshev interpolant of `(exp(r) - 1) / r` on ±ln 2 / 2.
const EXP_SERIES: [f64; 12] = [
    2.5105217004720745e-08,
    2.7626371065696354e-07,
    2.7557255400206422e-06,
    2.480150431378554e-05,
    0.00019841269874820627,
    0.001388888893251478,
    0.008333333333326136,
    0.041666666666573066,
    0.1666666666666667,
    0.5000000000000006,
    1.0,
    1.0,
];

/// The series of `2 atanh(s) / s` in s², from 2/19 down to 2/1.
const ATANH_SERIES: [f64; 10] = {
    let (mut terms, mut power) = ([0.0; 10], 0);
    while power < 10 {
        terms[9 - power] = 2.0 / (2 * power + 1) as f64;
        power += 1;
    }
    terms
};

#[allow(clippy::needless_range_loop, reason = "one index runs over several arrays")]
impl<S: Simd, const N: usize> Scalar for Lanes<S, N> {
    type Lane = f64;
    type Mask = [<S::f64s as SimdBase<S>>::Mask; N];

    #[inline(always)]
    fn splat(self, value: f64) -> Self {
        Self([S::f64s::splat(self.0[0].token(), value); N])
    }

    #[inline(always)]
    fn mul_add(self, factor: Self, term: Self) -> Self {
        Self(each!(i => self.0[i].mul_add(factor.0[i], term.0[i])))
    }

    #[inline(always)]
    fn abs(self) -> Self {
        Self(each!(i => self.0[i].abs()))
    }

    #[inline(always)]
    fn sqrt(self) -> Self {
        Self(each!(i => self.0[i].sqrt()))
    }

    /// `2^k exp(r)` with `x = k ln 2 + r`, for x up to 709.
    #[inline(always)]
    fn exp(self) -> Self {
        const { assert!(NEGLIGIBLE == 1e-150) };
        let x = self.max(self.lit(-345.0));
        let shifted = x.mul_add(x.lit(LOG2_E), x.lit(TO_EXPONENT));
        let k = shifted - x.lit(TO_EXPONENT);
        let r = k.mul_add(x.lit(-LN_2_LOW), k.mul_add(x.lit(-LN_2_HIGH), x));
        r.polynomial(EXP_SERIES) * Self(each!(i => S::f64s::from_bits(shifted.0[i].to_bits() << 52)))
    }

    /// `k ln 2 + 2 atanh((m - 1) / (m + 1))` with `x = 2^k m` and m from 1/√2 to √2. Subnormals count as 0.
    #[inline(always)]
    fn ln(self) -> Self {
        let one = self.lit(1.0);
        let biased = each!(i => (self.0[i].to_bits() + (1.0_f64.to_bits() - FRAC_1_SQRT_2.to_bits())) >> 52);
        let m = Self(each!(i => S::f64s::from_bits(self.0[i].to_bits() + 1.0_f64.to_bits() - (biased[i] << 52))));
        let k =
            Self(each!(i => S::f64s::from_bits(biased[i] + (TO_EXPONENT - 1023.0).to_bits()))) - self.lit(TO_EXPONENT);
        let s = (m - one) / (m + one);
        let ln = k.mul_add(self.lit(std::f64::consts::LN_2), s * (s * s).polynomial(ATANH_SERIES));
        // Adding 0 times the argument carries a NaN through, which the bit arithmetic would hide.
        Self::select(
            self.less(self.lit(f64::MIN_POSITIVE)),
            self.lit(f64::NEG_INFINITY),
            self.mul_add(self.lit(0.0), ln),
        )
    }

    #[inline(always)]
    fn less(self, other: Self) -> Self::Mask {
        each!(i => self.0[i].simd_lt(other.0[i]))
    }

    #[inline(always)]
    fn select(mask: Self::Mask, yes: Self, no: Self) -> Self {
        Self(each!(i => mask[i].select(yes.0[i], no.0[i])))
    }

    #[inline(always)]
    fn any(mask: Self::Mask) -> bool {
        let mut any = mask[0];
        for &other in &mask[1..] {
            any |= other;
        }
        any.any_true()
    }

    #[inline(never)]
    fn outlined<R>(self, work: impl FnOnce() -> R) -> R {
        self.0[0].token().vectorize(work)
    }

    #[inline(always)]
    fn max(self, other: Self) -> Self {
        Self(each!(i => self.0[i].max(other.0[i])))
    }

    #[inline(always)]
    fn min(self, other: Self) -> Self {
        Self(each!(i => self.0[i].min(other.0[i])))
    }
}

impl<S: Simd, const N: usize> Vector for Lanes<S, N> {
    const WIDTH: usize = N * S::f64s::LEN;

    #[inline(always)]
    fn of_four_registers(self) -> impl Vector {
        lanes::<S, 4>(self.0[0].token())
    }

    #[inline(always)]
    fn load(self, values: &[f64], start: usize) -> Self {
        let (values, length) = (&values[start..start + Self::WIDTH], S::f64s::LEN);
        Self(each!(i => S::f64s::from_slice(self.0[0].token(), &values[i * length..][..length])))
    }

    #[inline(always)]
    fn store(self, values: &mut [f64], start: usize) {
        let values = &mut values[start..start + Self::WIDTH];
        for i in 0..N {
            self.0[i].store_slice(&mut values[i * S::f64s::LEN..][..S::f64s::LEN]);
        }
    }
}
