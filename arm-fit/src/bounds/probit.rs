//! Probit regression with lapses.

use arm_core::bound::Normal;
use arm_std::newton::Local;
use nalgebra::{DMatrix, DVector, Dyn};

use super::Choices;
use super::climb::{Top, climb};
use super::lapses::Lapsing;
use arm_std::vector::{Column, Vector, dot, on_vectors, sum, zeros};

/// A term is dropped if the earlier ones leave less than this share of its length unexplained.
const DEPENDENT: f64 = 1e-8;
/// How many times less noise the second start has than the first maximum.
const SHARPER: f64 = 4.0;

/// The coefficient of each term that maximises `Σ ln Φ(Σ coefficient x term)`, and the terms' rank. A term is a padded
/// column over the trials, with its sign turned where the response was B.
pub(super) fn regress(terms: Vec<Column>, choices: &Choices) -> (Top, usize) {
    let (present, level) = (&choices.columns[0][..], choices.level);
    let (basis, recipes) = on_vectors!(level, 2, |v| orthonormalise(v, terms, present));
    let mut room = [(); 2].map(|()| zeros(present.len()));
    let mut from = |start| {
        climb(start, |point| on_vectors!(level, 2, |v| likelihood(v, &basis, present, choices.lapse, point, &mut room)))
    };
    let mut top = from(DVector::zeros(basis.len()));
    // Without lapses the log-likelihood is concave. With them, a sharper bound may do better by calling its errors lapses.
    if choices.lapse > 0.0 && !top.flat {
        let sharper = from(&top.point * SHARPER);
        top = if sharper.value > top.value + 1e-6 { sharper } else { top };
    }
    (Top { point: recipes * &top.point, ..top }, basis.len())
}

/// Gram and Schmidt's method. Each column of the basis has a mean square of 1, and a recipe in the terms.
#[inline(always)]
fn orthonormalise<V: Vector>(v: V, terms: Vec<Column>, present: &[f64]) -> (Vec<Column>, DMatrix<f64>) {
    let (count, trials) = (terms.len(), dot(v, present, present));
    let (mut basis, mut recipes) = (Vec::<Column>::new(), DMatrix::zeros(count, count));
    for (index, mut term) in terms.into_iter().enumerate() {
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

/// The last argument is room for each trial's first derivative, and the negative of its second.
#[inline(always)]
fn likelihood<V: Vector>(
    v: V,
    basis: &[Column],
    present: &[f64],
    lapse: f64,
    point: &DVector<f64>,
    [slopes, curvatures]: &mut [Column; 2],
) -> Local<Dyn> {
    let value = sum(
        v,
        present.len(),
        #[inline(always)]
        |start| {
            let mut z = v.lit(0.0);
            for (column, &coefficient) in basis.iter().zip(point.as_slice()) {
                z = v.load(column, start).mul_add(v.lit(coefficient), z);
            }
            let normal = Normal::at(z);
            let (slope, trial) = (normal.log_cdf_slope(), Lapsing::new(normal.log_cdf(), lapse));
            trial.slope(slope).store(slopes, start);
            trial.information(slope * (z + slope), slope * slope).store(curvatures, start);
            trial.log_likelihood * v.load(present, start)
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
