//! A cheap and close stand-in for a subject's log-likelihood, which has a gradient.
//!
//! A link bends a likelihood's ridges, and stretches the end of a range into a plateau. So each coordinate is first
//! taken back toward its natural scale, by a power that is fitted (Box & Cox, 1964). In those variables a bell, with a
//! cubic correction, is close where the likelihood is smooth. The correction is bounded, so it makes no false peak far away.

use arm_core::Scalar;
use arm_std::VectorLevel;
use arm_std::vector::column;
use nalgebra::{DMatrix, DVector};
use serde::{Deserialize, Serialize};

use super::bell::Bell;
use super::ellipse::Ellipse;
use super::polynomial::{Monomial, evaluate, features, least_squares, monomials};

/// The most that the correction adds or takes away.
const BOUND: f64 = 6.0;
/// With more coordinates than this, a cubic has too many terms to be worth fitting.
const CUBIC: usize = 12;
/// A fit needs so many points for each term.
const POINTS: usize = 3;
/// The steps of Gauss and Newton's method for the powers, which begin where the last fit left them.
const POWER_STEPS: usize = 2;
/// A power this small is as good as none.
const STRAIGHT: f64 = 1e-4;

/// What all sketches of so many coordinates share.
pub struct Form {
    length: usize,
    /// The correction's terms, of which so many are the bell's.
    terms: Vec<Monomial>,
    quadratic: usize,
}

/// All its numbers in a row, so that many can be laid side by side. They are each coordinate's centre, power and mean,
/// the rows of a whitener, and the coefficients of the bell and of the correction.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sketch(pub Vec<f64>);

/// A coordinate's variable, and its derivative, at this `offset` from the centre.
#[inline(always)]
fn powered<T: Scalar>(offset: T, power: T) -> (T, T) {
    let slope = (offset * power).min(power.lit(50.0)).exp();
    ((slope - power.lit(1.0)) / power, slope)
}

impl Form {
    pub fn new(length: usize) -> Self {
        let terms = monomials(length, if length <= CUBIC { 3 } else { 2 });
        Self { length, terms, quadratic: monomials(length, 2).len() }
    }

    /// How many points a good fit takes.
    pub fn points(&self) -> usize {
        200 + 2 * POINTS * self.terms.len()
    }

    /// Room for [`Self::evaluate`] to work in.
    #[inline(always)]
    pub fn room<T: Scalar>(&self, any: T) -> Vec<T> {
        vec![any.lit(1.0); 5 * (self.length + 1)]
    }

    /// The value at `point` of the sketch whose numbers these are. Its derivatives replace the `gradient`.
    #[inline(always)]
    pub fn evaluate<T: Scalar>(
        &self,
        number: impl Fn(usize) -> T,
        point: &[T],
        gradient: &mut [T],
        room: &mut [T],
    ) -> T {
        let (length, zero) = (self.length, point[0].lit(0.0));
        let (factors, room) = room.split_at_mut(length + 1);
        let (of_bell, room) = room.split_at_mut(length + 1);
        let (of_correction, room) = room.split_at_mut(length + 1);
        let (variables, slopes) = room.split_at_mut(length + 1);
        let (whitener, bell) = (3 * length, 3 * length + length * length);
        for a in 0..length {
            let (variable, slope) = powered(point[a] - number(a), number(length + a));
            (variables[a], slopes[a], factors[a + 1]) = (variable - number(2 * length + a), slope, zero);
            for (b, &variable) in variables[..=a].iter().enumerate() {
                factors[a + 1] = number(whitener + a * length + b).mul_add(variable, factors[a + 1]);
            }
        }
        let height = evaluate(
            &self.terms[..self.quadratic],
            #[inline(always)]
            |it| number(bell + it),
            factors,
            of_bell,
        );
        let correction = evaluate(
            &self.terms,
            #[inline(always)]
            |it| number(bell + self.quadratic + it),
            factors,
            of_correction,
        );
        let damping = zero.lit(1.0) / (correction * correction).mul_add(zero.lit(BOUND.powi(-2)), zero.lit(1.0)).sqrt();
        gradient.fill(zero);
        for a in 0..length {
            let slope = of_correction[a + 1].mul_add(damping * damping * damping, of_bell[a + 1]);
            for b in 0..=a {
                gradient[b] = number(whitener + a * length + b).mul_add(slope * slopes[b], gradient[b]);
            }
        }
        correction.mul_add(damping, height)
    }

    /// The sketch that is just this `bell`.
    pub fn of_bell(&self, bell: &Bell, centre: &DVector<f64>) -> Sketch {
        let ellipse = Ellipse { centre: centre * 0.0, factor: DMatrix::identity(self.length, self.length) };
        let centred = Bell { slope: bell.gradient(centre), curvature: bell.curvature.clone() }.polynomial();
        self.sketch([centre, &DVector::repeat(self.length, STRAIGHT)], &ellipse, &centred, &centred)
    }

    fn sketch(&self, [centre, powers]: [&DVector<f64>; 2], ellipse: &Ellipse, bell: &[f64], whole: &[f64]) -> Sketch {
        let term = |coefficients: &[f64], place: usize| coefficients.get(place).copied().unwrap_or(0.0);
        // The constant is of no account, and would use up the correction's bound.
        let correction = (0..self.terms.len()).map(|it| if it == 0 { 0.0 } else { term(whole, it) - term(bell, it) });
        let whitener = ellipse.whitener().transpose();
        let parts = [centre.as_slice(), powers.as_slice(), ellipse.centre.as_slice(), whitener.as_slice(), bell];
        Sketch(parts.concat().into_iter().chain(correction).collect())
    }

    /// A sketch of the `values` at the columns of `points`, unless they are too few.
    pub fn refitted(
        &self,
        old: &Sketch,
        points: &DMatrix<f64>,
        values: &DVector<f64>,
        level: VectorLevel,
    ) -> Option<Sketch> {
        let (length, count, centre) = (self.length, points.ncols(), points.column_mean());
        let (offsets, sds) =
            (points.map_with_location(|row, _, it| it - centre[row]), points.column_variance().map(f64::sqrt));
        let (values, quadratic) = (values.add_scalar(-values.mean()), &self.terms[..self.quadratic]);
        let terms = [&self.terms[..], quadratic].into_iter().find(|terms| POINTS * terms.len() <= count)?;
        let standardised = |powers: &DVector<f64>| {
            let variables = offsets.map_with_location(|row, _, it| powered(it, powers[row]).0);
            Ellipse::fitted_to(&variables, 1.0).map(|ellipse| (ellipse.all_standardised(&variables), ellipse))
        };

        let mut powers = DVector::from_column_slice(&old.0[length..2 * length]);
        for _ in 0..POWER_STEPS {
            let (standard, ellipse) = standardised(&powers)?;
            let mut features = features(quadratic, &standard);
            let bell = Bell::of_polynomial(least_squares(&features, &values, level)?.as_slice(), length)?;
            let gradients = (&bell.curvature * standard).map_with_location(|row, _, it| bell.slope[row] - it);
            let gradients = ellipse.whitener().tr_mul(&gradients);
            // A power of 1 is the natural scale, and a narrow coordinate may need more to show its skew.
            let most = sds.map(|sd| (0.15 / sd).max(1.0));
            features.extend((0..length).map(|row| {
                let change = |(&offset, gradient): (&f64, &f64)| {
                    let (variable, slope) = powered(offset, powers[row]);
                    gradient * most[row] * (offset * slope - variable) / powers[row]
                };
                column(offsets.row(row).iter().zip(&gradients.row(row)).map(change), 0.0)
            }));
            let steps = least_squares(&features, &values, level)?;
            powers = powers.map_with_location(|row, _, power| {
                let share = (power / most[row] + steps[self.quadratic + row].clamp(-0.5, 0.5)).clamp(-1.0, 1.0);
                (share.abs() * most[row]).max(STRAIGHT).copysign(share)
            });
        }
        let (standard, ellipse) = standardised(&powers)?;
        let whole = least_squares(&features(terms, &standard), &values, level)?;
        let bell = Bell::of_polynomial(whole.as_slice(), length)?.polynomial();
        Some(self.sketch([&centre, &powers], &ellipse, &bell, whole.as_slice()))
    }
}
