//! The normal distribution that has some draws' mean and covariance.

use std::f64::consts::TAU;

use libm::log;
use nalgebra::{DMatrix, DVector};

/// The log density of a point that is `standard` in the units of a normal with this log volume.
pub fn ln_normal(standard: &DVector<f64>, ln_volume: f64) -> f64 {
    -0.5 * (standard.norm_squared() + standard.len() as f64 * log(TAU)) - ln_volume
}

pub struct Ellipse {
    pub centre: DVector<f64>,
    /// The lower Cholesky factor of the covariance.
    pub factor: DMatrix<f64>,
}

impl Ellipse {
    /// Fitted to the columns of `points`, unless they are all alike in some row. Correlations are drawn toward 0, as if
    /// by so many uncorrelated `extra` points.
    pub fn fitted_to(points: &DMatrix<f64>, extra: f64) -> Option<Self> {
        let (centre, count) = (points.column_mean(), points.ncols() as f64);
        let mut scatter = DMatrix::zeros(centre.len(), centre.len());
        for offset in points.column_iter().map(|point| point - &centre) {
            scatter.syger(1.0 / (count + extra), &offset, &offset, 1.0);
        }
        scatter.set_diagonal(&(scatter.diagonal() * (1.0 + extra / count)));
        let has_spread = scatter.diagonal().iter().zip(&centre).all(|(variance, mean)| *variance > 1e-24 * mean * mean);
        Some(Self { factor: scatter.cholesky().filter(|_| has_spread)?.unpack(), centre })
    }

    pub fn standardised(&self, point: &DVector<f64>) -> DVector<f64> {
        self.factor.solve_lower_triangular_unchecked(&(point - &self.centre))
    }

    /// The same of each column.
    pub fn all_standardised(&self, points: &DMatrix<f64>) -> DMatrix<f64> {
        self.factor.solve_lower_triangular_unchecked(&points.map_with_location(|row, _, it| it - self.centre[row]))
    }

    /// The inverse of the factor.
    pub fn whitener(&self) -> DMatrix<f64> {
        self.factor.solve_lower_triangular_unchecked(&DMatrix::identity(self.centre.len(), self.centre.len()))
    }

    pub fn point(&self, standard: &DVector<f64>) -> DVector<f64> {
        &self.centre + &self.factor * standard
    }

    pub fn ln_density(&self, point: &DVector<f64>) -> f64 {
        ln_normal(&self.standardised(point), self.factor.diagonal().map(log).sum())
    }
}
