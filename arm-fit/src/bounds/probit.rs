//! Probit regression, whose log-likelihood is concave.

use arm_core::bound::Normal;
use arm_std::newton::Local;
use nalgebra::{DMatrix, DVector, Dyn};

use super::climb::{Top, climb};
use crate::VectorLevel;
use arm_std::vector::{Column, Job, Vector, dot, sum, zeros};

/// A term is dropped if the earlier ones leave less than this share of its length unexplained.
const DEPENDENT: f64 = 1e-8;

/// The coefficient of each term that maximises `Σ ln Φ(Σ coefficient x term)`, and the terms' rank. A term is a padded
/// column over the trials, with its sign turned where the response was B; `present` is 1 for a trial and 0 for padding.
pub(super) fn regress(terms: Vec<Column>, present: &[f64], level: VectorLevel) -> (Top, usize) {
    let (basis, recipes) = level.run::<2, _>(Orthonormalise { terms, present });
    let (mut slopes, mut curvatures) = (zeros(present.len()), zeros(present.len()));
    let top = climb(DVector::zeros(basis.len()), |coefficients| {
        level.run::<2, _>(Evaluate {
            basis: &basis,
            present,
            coefficients,
            slopes: &mut slopes,
            curvatures: &mut curvatures,
        })
    });
    (Top { point: recipes * &top.point, ..top }, basis.len())
}

/// Gram and Schmidt's method. Each column of the basis has a mean square of 1, and a recipe in the terms.
struct Orthonormalise<'a> {
    terms: Vec<Column>,
    present: &'a [f64],
}

impl Job for Orthonormalise<'_> {
    type Output = (Vec<Column>, DMatrix<f64>);

    #[inline(always)]
    fn run<V: Vector>(self, v: V) -> Self::Output {
        let (count, trials) = (self.terms.len(), dot(v, self.present, self.present));
        let (mut basis, mut recipes) = (Vec::<Column>::new(), DMatrix::zeros(count, count));
        for (index, mut term) in self.terms.into_iter().enumerate() {
            let (before, mut recipe) = (dot(v, &term, &term), DVector::zeros(count));
            recipe[index] = 1.0;
            for (earlier, column) in basis.iter().enumerate() {
                let share = dot(v, column, &term) / trials;
                term.iter_mut().zip(column.iter()).for_each(|(value, other)| *value -= share * other);
                recipe -= recipes.column(earlier) * share;
            }
            let after = dot(v, &term, &term);
            if after > DEPENDENT * DEPENDENT * before {
                let scale = (trials / after).sqrt();
                term.iter_mut().for_each(|value| *value *= scale);
                recipes.set_column(basis.len(), &(recipe * scale));
                basis.push(term);
            }
        }
        let recipes = recipes.columns(0, basis.len()).into();
        (basis, recipes)
    }
}

struct Evaluate<'a> {
    basis: &'a [Column],
    present: &'a [f64],
    coefficients: &'a DVector<f64>,
    /// Room for each trial's first derivative, and the negative of its second.
    slopes: &'a mut [f64],
    curvatures: &'a mut [f64],
}

impl Job for Evaluate<'_> {
    type Output = Local<Dyn>;

    #[inline(always)]
    fn run<V: Vector>(self, v: V) -> Local<Dyn> {
        let Self { basis, present, coefficients, slopes, curvatures } = self;
        let value = sum(
            v,
            present.len(),
            #[inline(always)]
            |start| {
                let mut z = v.lit(0.0);
                for (column, &coefficient) in basis.iter().zip(coefficients.as_slice()) {
                    z = v.load(column, start).mul_add(v.lit(coefficient), z);
                }
                let normal = Normal::at(z);
                let slope = normal.log_cdf_slope();
                slope.store(slopes, start);
                (slope * (z + slope)).store(curvatures, start);
                normal.log_cdf() * v.load(present, start)
            },
        );
        let (mut gradient, mut information) = (DVector::zeros(basis.len()), DMatrix::zeros(basis.len(), basis.len()));
        for (row, first) in basis.iter().enumerate() {
            gradient[row] = dot(v, first, slopes);
            for (column, second) in basis[..=row].iter().enumerate() {
                information[(row, column)] = sum(
                    v,
                    present.len(),
                    #[inline(always)]
                    |start| v.load(first, start) * v.load(second, start) * v.load(curvatures, start),
                );
            }
        }
        information.fill_upper_triangle_with_lower_triangle();
        Local { value: -value, gradient: -gradient, hessian: information }
    }
}
