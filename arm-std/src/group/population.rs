//! One value of all that describes a population, and draws of it and from it.

use nalgebra::{DMatrix, DVector};
use rand::{Rng, RngExt};
use rand_distr::{ChiSquared, StandardNormal};
use serde::{Deserialize, Serialize};

use super::hierarchy::{FREEDOM, Hierarchy};

/// So many independent standard normal draws.
pub fn standard_normal(length: usize, rng: &mut impl Rng) -> DVector<f64> {
    DVector::from_fn(length, |_, _| rng.sample(StandardNormal))
}

fn chi_squared(freedom: f64, rng: &mut impl Rng) -> f64 {
    rng.sample(ChiSquared::new(freedom).expect("the degrees of freedom are positive"))
}

/// A value for everything in a [`Hierarchy`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Population {
    /// Each of its coefficients.
    #[serde(with = "crate::matrix")]
    pub coefficients: DVector<f64>,
    /// The lower Cholesky factor of the covariance of the coordinates that vary.
    #[serde(with = "crate::matrix")]
    pub factor: DMatrix<f64>,
}

impl Population {
    /// The SD of a coordinate that varies.
    pub fn sd(&self, coordinate: usize) -> f64 {
        self.factor.row(coordinate).norm()
    }

    /// The inverse of the factor.
    pub fn whitener(&self) -> DMatrix<f64> {
        self.factor.solve_lower_triangular_unchecked(&DMatrix::identity(self.factor.nrows(), self.factor.nrows()))
    }

    /// The inverse of the covariance.
    pub fn precision(&self) -> DMatrix<f64> {
        let whitener = self.whitener();
        whitener.tr_mul(&whitener)
    }
}

impl Hierarchy {
    /// The mean of a subject's coordinates.
    pub fn mean(&self, population: &Population, subject: usize) -> DVector<f64> {
        let mut mean = DVector::zeros(self.coordinates.len());
        let each = self.coefficients.iter().zip(&population.coefficients);
        each.for_each(|(coefficient, value)| mean[coefficient.coordinate] += value * coefficient.column[subject]);
        mean
    }

    /// A draw of a subject's coordinates.
    pub fn draw_subject(&self, population: &Population, subject: usize, rng: &mut impl Rng) -> DVector<f64> {
        let mut point = self.mean(population, subject);
        point.rows_mut(0, self.varying()).gemv(1.0, &population.factor, &standard_normal(self.varying(), rng), 1.0);
        point
    }

    /// A draw from the priors.
    pub fn draw_population(&self, rng: &mut impl Rng) -> Population {
        let normal = standard_normal(self.coefficients.len(), rng);
        let coefficients = normal.map_with_location(|row, _, it| {
            let (mean, sd) = self.coefficients[row].prior;
            mean + sd * it
        });
        let mixing = self.scales.iter().map(|scale| FREEDOM * scale * scale * chi_squared(1.0, rng));
        let scatter = DMatrix::from_diagonal(&DVector::from_iterator(self.varying(), mixing));
        let factor = self.inverse_wishart(scatter, 0, rng).expect("a positive diagonal has a Cholesky factor");
        Population { coefficients, factor }
    }

    /// The degrees of freedom of the inverse Wishart that the covariance's prior is a mixture of.
    pub fn wishart_freedom(&self) -> f64 {
        FREEDOM + self.block() as f64 - 1.0
    }

    /// A Gibbs step for the covariance's factor, given the subjects' summed outer products about their means.
    pub fn redraw_factor(
        &self,
        now: &Population,
        mut scatter: DMatrix<f64>,
        rng: &mut impl Rng,
    ) -> Option<DMatrix<f64>> {
        let precision = now.precision();
        for (place, scale) in self.scales.iter().enumerate() {
            let rate = FREEDOM * precision[(place, place)] + scale.powi(-2);
            scatter[(place, place)] += FREEDOM * chi_squared(self.wishart_freedom() + 1.0, rng) / rate;
        }
        self.inverse_wishart(scatter, self.subjects(), rng)
    }

    /// The factor of a draw, by Bartlett's decomposition, after so many `subjects` have added to the `scatter`.
    fn inverse_wishart(&self, scatter: DMatrix<f64>, subjects: usize, rng: &mut impl Rng) -> Option<DMatrix<f64>> {
        let scatter = if self.correlated { scatter } else { DMatrix::from_diagonal(&scatter.diagonal()) };
        let mut bartlett = DMatrix::zeros(self.varying(), self.varying());
        for row in 0..self.varying() {
            self.partners(row).for_each(|column| bartlett[(row, column)] = rng.sample(StandardNormal));
            bartlett[(row, row)] = chi_squared(FREEDOM + (subjects + self.partners(row).len()) as f64, rng).sqrt();
        }
        Some(bartlett.tr_solve_lower_triangular(&scatter.cholesky()?.unpack().transpose())?.transpose())
    }
}
