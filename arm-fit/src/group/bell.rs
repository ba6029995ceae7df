//! A quadratic stand-in for a subject's log-likelihood, under which the subject is normal given the population.

use arm_std::VectorLevel;
use libm::log;
use nalgebra::{DMatrix, DVector};
use serde::{Deserialize, Serialize};

use super::ellipse::{Ellipse, ln_normal};
use super::polynomial::{features, least_squares, monomials};

/// `slope · u - uᵀ curvature u / 2`, where the curvature is never negative.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bell {
    #[serde(with = "arm_std::matrix")]
    pub slope: DVector<f64>,
    #[serde(with = "arm_std::matrix")]
    pub curvature: DMatrix<f64>,
}

impl Bell {
    /// The one that has this `gradient` at `point`.
    pub fn through(point: &DVector<f64>, gradient: DVector<f64>, curvature: DMatrix<f64>) -> Self {
        Self { slope: gradient + &curvature * point, curvature }
    }

    pub fn gradient(&self, point: &DVector<f64>) -> DVector<f64> {
        let mut gradient = self.slope.clone();
        gradient.gemv(-1.0, &self.curvature, point, 1.0);
        gradient
    }

    pub fn at(&self, point: &DVector<f64>) -> f64 {
        0.5 * (self.gradient(point) + &self.slope).dot(point)
    }

    /// The terms up to the second degree of the polynomial with these `coefficients`, but for any upward curvature.
    pub fn of_polynomial(coefficients: &[f64], variables: usize) -> Option<Self> {
        let mut curvature = DMatrix::zeros(variables, variables);
        for (&[_, a, b], coefficient) in monomials(variables, 2).iter().zip(coefficients).skip(1 + variables) {
            curvature[(b - 1, a - 1)] = -coefficient * if a == b { 2.0 } else { 1.0 };
        }
        let mut eigen = curvature.try_symmetric_eigen(1e-12, 10_000)?;
        eigen.eigenvalues.apply(|value| *value = value.max(0.0));
        Some(Self { slope: DVector::from_column_slice(&coefficients[1..=variables]), curvature: eigen.recompose() })
    }

    /// Its coefficients as such a polynomial.
    pub fn polynomial(&self) -> Vec<f64> {
        let coefficient = |[_, a, b]: [usize; 3]| match (a, b) {
            (0, 0) => 0.0,
            (0, _) => self.slope[b - 1],
            _ => -self.curvature[(a - 1, b - 1)] * if a == b { 0.5 } else { 1.0 },
        };
        monomials(self.slope.len(), 2).into_iter().map(coefficient).collect()
    }

    /// Fitted by least squares to the `values` at the columns of `points`, whose `ellipse` this is. Where they are too
    /// few to say, it stays as it was.
    pub fn refitted(
        &self,
        points: &DMatrix<f64>,
        ellipse: &Ellipse,
        values: &DVector<f64>,
        level: VectorLevel,
    ) -> Option<Self> {
        let (Ellipse { centre, factor }, length) = (ellipse, points.nrows());
        let misses = values.map_with_location(|place, _, value| value - self.at(&points.column(place).into()));
        let features = features(&monomials(length, 2), &ellipse.all_standardised(points));
        let old =
            Self { slope: factor.tr_mul(&self.gradient(centre)), curvature: factor.tr_mul(&self.curvature) * factor };
        let new =
            least_squares(&features, &misses.add_scalar(-misses.mean()), level)? + DVector::from(old.polynomial());
        let (new, whitener) = (Self::of_polynomial(new.as_slice(), length)?, ellipse.whitener());
        Some(Self::through(centre, whitener.tr_mul(&new.slope), whitener.tr_mul(&new.curvature) * whitener))
    }

    /// The subject's distribution under this bell, in a population with its `mean` and this `precision`.
    pub fn given(&self, mut mean: DVector<f64>, precision: &DMatrix<f64>) -> Option<Conditional> {
        let factor = (precision + self.curvature.view((0, 0), precision.shape())).cholesky()?;
        let offset = factor.solve(&self.gradient(&mean).rows(0, precision.nrows()));
        mean.rows_mut(0, offset.len()).axpy(1.0, &offset, 1.0);
        Some(Conditional { mean, factor: factor.unpack_dirty() })
    }
}

/// A subject's normal distribution given the population, under its bell. Shared coordinates do not vary in it.
pub struct Conditional {
    mean: DVector<f64>,
    /// The lower Cholesky factor of the precision.
    factor: DMatrix<f64>,
}

impl Conditional {
    pub fn standardised(&self, point: &DVector<f64>) -> DVector<f64> {
        let length = self.factor.nrows();
        DVector::from_fn(length, |a, _| (a..length).map(|b| self.factor[(b, a)] * (point[b] - self.mean[b])).sum())
    }

    pub fn point(&self, mut standard: DVector<f64>) -> DVector<f64> {
        self.factor.tr_solve_lower_triangular_mut(&mut standard);
        let mut point = self.mean.clone();
        point.rows_mut(0, standard.len()).axpy(1.0, &standard, 1.0);
        point
    }

    /// The log density of a point that is `standard`, if the spread were so many times `wider`.
    pub fn ln_density(&self, standard: &DVector<f64>, wider: f64) -> f64 {
        ln_normal(&(standard / wider), log((wider * self.factor.diagonal().map(f64::recip)).product()))
    }
}
