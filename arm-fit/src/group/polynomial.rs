//! Polynomials of several variables, and their least-squares fit.

use arm_core::Scalar;
use arm_std::VectorLevel;
use arm_std::vector::{Column, Vector, column, dot, on_vectors};
use nalgebra::{DMatrix, DVector};

/// A fit draws its coefficients toward 0 as firmly as about this many points would.
const RIDGE: f64 = 0.3;

/// The places of a term's three factors, where place 0 holds 1 and the variables follow.
pub type Monomial = [usize; 3];

/// Every term in so many variables, up to the second or third `degree`. The lower degrees come first.
pub fn monomials(variables: usize, degree: usize) -> Vec<Monomial> {
    let first = 0..=if degree < 3 { 0 } else { variables };
    first.flat_map(|a| (a..=variables).flat_map(move |b| (b..=variables).map(move |c| [a, b, c]))).collect()
}

/// The sum of the `terms` at `factors`, each times its `coefficient`. Its derivatives replace the `gradient`.
#[inline(always)]
pub fn evaluate<T: Scalar>(
    terms: &[Monomial],
    coefficient: impl Fn(usize) -> T,
    factors: &[T],
    gradient: &mut [T],
) -> T {
    let mut sum = factors[0].lit(0.0);
    gradient.fill(sum);
    let mut place = 0;
    for run in terms.chunk_by(|a, b| a[1] == b[1] && a[0] == b[0]) {
        let [a, b, _] = run[0];
        let (pair, mut inner) = (factors[a] * factors[b], sum.lit(0.0));
        for &[.., c] in run {
            let coefficient = coefficient(place);
            (inner, gradient[c]) = (coefficient.mul_add(factors[c], inner), coefficient.mul_add(pair, gradient[c]));
            place += 1;
        }
        gradient[a] = inner.mul_add(factors[b], gradient[a]);
        gradient[b] = inner.mul_add(factors[a], gradient[b]);
        sum = inner.mul_add(pair, sum);
    }
    sum
}

/// Each term's value at the columns of `points`.
pub fn features(terms: &[Monomial], points: &DMatrix<f64>) -> Vec<Column> {
    let factors = points.clone().insert_row(0, 1.0);
    terms.iter().map(|&[a, b, c]| column(factors.column_iter().map(|it| it[a] * it[b] * it[c]), 0.0)).collect()
}

/// The coefficients of the `features` that best give the `values`, whose mean should be near 0.
pub fn least_squares(features: &[Column], values: &DVector<f64>, level: VectorLevel) -> Option<DVector<f64>> {
    let (mut normal, values) =
        (DMatrix::zeros(features.len() + 1, features.len()), column(values.iter().copied(), 0.0));
    on_vectors!(level, 4, |v| products(v, features, &values, &mut normal));
    let moments = normal.row(features.len()).transpose();
    Some(normal.remove_row(features.len()).cholesky()?.solve(&moments))
}

#[inline(always)]
fn products<V: Vector>(v: V, features: &[Column], values: &Column, normal: &mut DMatrix<f64>) {
    for (column, a) in features.iter().enumerate() {
        for row in column..=features.len() {
            normal[(row, column)] = dot(v, a, features.get(row).unwrap_or(values));
        }
        normal[(column, column)] += RIDGE;
    }
}
