//! A population as numbers that may have any value, and the density of its prior in them.
//!
//! They are the coefficients, and then for each coordinate that varies, its log SD and the inverse tanh of its partial
//! correlation with each earlier one (Lewandowski, Kurowicka & Joe, 2009).

use std::f64::consts::{LN_2, PI, TAU};

use arm_std::group::{FREEDOM, Hierarchy, Population};
use libm::{asinh, cosh, exp, lgamma, log, tanh};
use nalgebra::{DMatrix, DVector};

pub fn numbers(hierarchy: &Hierarchy, population: &Population) -> DVector<f64> {
    let mut numbers = Vec::from(population.coefficients.as_slice());
    for (place, row) in population.factor.row_iter().enumerate() {
        numbers.push(log(row.norm()));
        numbers.extend(hierarchy.partners(place).map(|it| asinh(row[it] / row.columns_range(it + 1..).norm())));
    }
    numbers.into()
}

pub fn population(hierarchy: &Hierarchy, numbers: &DVector<f64>) -> Population {
    let (coefficients, mut rest) = numbers.as_slice().split_at(hierarchy.coefficients.len());
    let mut factor = DMatrix::zeros(hierarchy.varying(), hierarchy.varying());
    for row in 0..hierarchy.varying() {
        let (own, mut left);
        (own, rest) = rest.split_at(1 + hierarchy.partners(row).len());
        left = exp(own[0]);
        for (column, &angle) in own[1..].iter().enumerate() {
            (factor[(row, column)], left) = (left * tanh(angle), left / cosh(angle));
        }
        factor[(row, row)] = left;
    }
    Population { coefficients: DVector::from_column_slice(coefficients), factor }
}

/// A function of a population, with its derivatives in the coefficients and in the precision.
pub struct Differential {
    pub value: f64,
    pub coefficients: DVector<f64>,
    pub precision: DMatrix<f64>,
    /// It also has a term that is this many times the log of the precision's determinant.
    pub determinants: f64,
}

/// The log density of the population's numbers under the priors (Huang & Wand, 2013), and its gradient in them. `other`
/// is added to both.
pub fn ln_prior(hierarchy: &Hierarchy, population: &Population, other: Option<Differential>) -> (f64, DVector<f64>) {
    let (factor, varying, whitener) = (&population.factor, hierarchy.varying(), population.whitener());
    let (precision, block, freedom) =
        (whitener.tr_mul(&whitener), hierarchy.block() as f64, hierarchy.wishart_freedom());
    let mut sum = other.unwrap_or_else(|| Differential {
        value: 0.0,
        coefficients: DVector::zeros(hierarchy.coefficients.len()),
        precision: DMatrix::zeros(varying, varying),
        determinants: 0.0,
    });
    for (place, (mean, sd)) in hierarchy.coefficients.iter().map(|it| it.prior).enumerate() {
        let score = (population.coefficients[place] - mean) / sd;
        sum.value -= 0.5 * (score * score + log(TAU * sd * sd));
        sum.coefficients[place] -= score / sd;
    }
    for (place, scale) in hierarchy.scales.iter().enumerate() {
        let (rate, shape) = (FREEDOM * precision[(place, place)] + scale.powi(-2), (freedom + 1.0) / 2.0);
        let earlier = hierarchy.partners(place).len() as f64;
        sum.value += freedom / 2.0 * log(FREEDOM) + LN_2 - log(*scale) - (earlier + 1.0) / 2.0 * log(PI);
        sum.value += lgamma(shape) - lgamma((freedom - earlier) / 2.0) - shape * log(rate);
        sum.precision[(place, place)] -= shape * FREEDOM / rate;
    }

    // The chain rule, through the factor. The Jacobian has powers of each SD and of each angle's sech.
    let power = -2.0 * sum.determinants - (freedom + block + 1.0);
    let slopes = (&precision * &sum.precision * whitener.transpose()) * -2.0;
    let mut gradient = Vec::from(sum.coefficients.as_slice());
    for place in 0..varying {
        let (row, slopes) = (factor.row(place), slopes.row(place));
        let (mut later, mut left) = (row.dot(&slopes), row.norm());
        sum.value += (power + block + 1.0) * log(left);
        gradient.push(later + power + block + 1.0);
        for column in hierarchy.partners(place) {
            let (next, power) = (row.columns_range(column + 1..).norm(), power + block - column as f64);
            later -= row[column] * slopes[column];
            sum.value += power * log(next / left);
            gradient.push((slopes[column] * next * next - row[column] * (later + power)) / left);
            left = next;
        }
    }
    (sum.value, gradient.into())
}
