//! Standard errors, from the curvature of the log-likelihood at its maximum.
//!
//! Where the maximum is smooth, the curvature is the Hessian. But inhibition puts many small kinks in the likelihood,
//! and a maximum often sits on one. Second differences of any width then overstate the curvature, so it is taken from
//! the outer product of the trials' gradients, which kinks do not upset.

use nalgebra::{DMatrix, DVector};

use crate::search::Objective;
use crate::{Estimate, Range, Surface};

/// The step of a first difference, in positions. A position this near to a limit is on it.
const NUDGE: f64 = 1e-6;
/// The step of a second difference, in standard errors.
const STRIDE: f64 = 0.1;
/// At a smooth maximum, a step an eighth as long gives the same curvature to within this share.
const SMOOTH: f64 = 0.05;
/// The curvature, in positions, that stands for none at all.
const FLAT: f64 = 1e-6;

/// Gives each of a maximum's `estimates` its standard error, in at most about p² + 4p likelihoods for p parameters.
///
/// An estimate on a limit gets none, and is held there for the others'. Nor does one along which the likelihood is
/// flat or not at a maximum, or whose error would be wider than its whole search range.
pub fn set_standard_errors(surface: &mut Surface<'_>, estimates: &mut [Estimate]) {
    let free: Vec<_> = estimates.iter_mut().filter(|estimate| estimate.free).collect();
    let ranges = surface.free().to_vec();
    let peak: Vec<_> = ranges.iter().zip(&free).map(|(range, estimate)| range.position(estimate.value)).collect();
    let inside: Vec<_> = (0..peak.len()).filter(|&index| room(peak[index]) > NUDGE).collect();

    let variances = Neighbourhood { objective: surface, peak: &peak, moving: &inside }.variances();
    for (index, estimate) in free.into_iter().enumerate() {
        let variance = variances.as_ref().and_then(|all| all[inside.binary_search(&index).ok()?]);
        estimate.standard_error = variance.map(|variance| variance.sqrt() * slope(&ranges[index], peak[index]).abs());
    }
}

/// The change in a range's value for a unit of position.
pub(crate) fn slope(range: &Range, position: f64) -> f64 {
    let (low, high) = ((position - NUDGE).max(0.0), (position + NUDGE).min(1.0));
    (range.value(high) - range.value(low)) / (high - low)
}

/// The distance from a position to the nearer limit.
fn room(position: f64) -> f64 {
    position.min(1.0 - position)
}

/// An objective about its `peak`, as a function of the positions whose indices are `moving`.
pub(crate) struct Neighbourhood<'a, O> {
    pub objective: &'a mut O,
    pub peak: &'a [f64],
    pub moving: &'a [usize],
}

impl<O: Objective> Neighbourhood<'_, O> {
    fn evaluate(&mut self, offset: &DVector<f64>) -> Option<f64> {
        let mut positions = self.peak.to_vec();
        self.moving.iter().zip(offset).for_each(|(&index, offset)| positions[index] += offset);
        Some(self.objective.evaluate(&positions)).filter(|log_likelihood| log_likelihood.is_finite())
    }

    /// The summed outer product of each trial's gradient: a curvature that needs only first differences.
    pub fn outer_product(&mut self) -> Option<DMatrix<f64>> {
        let count = self.moving.len();
        self.evaluate(&DVector::zeros(count))?;
        let base = DVector::from_column_slice(self.objective.terms());
        let mut gradients = DMatrix::zeros(base.len(), count);
        for column in (0..count).rev() {
            let mut offset = DVector::zeros(count);
            offset[column] = NUDGE.copysign(0.5 - self.peak[self.moving[column]]);
            self.evaluate(&offset)?;
            gradients
                .set_column(column, &((DVector::from_column_slice(self.objective.terms()) - &base) / offset[column]));
        }
        Some(gradients.tr_mul(&gradients))
    }

    /// The negative Hessian, from second differences along the columns of `steps` and along their sums in pairs.
    /// There is none where the objective is not smooth.
    fn hessian(&mut self, steps: &DMatrix<f64>) -> Option<DMatrix<f64>> {
        let count = self.moving.len();
        let top = self.evaluate(&DVector::zeros(count))?;
        let mut fall = |step: DVector<f64>| Some(2.0 * top - self.evaluate(&step)? - self.evaluate(&-step)?);
        let mut along = DMatrix::zeros(count, count);
        for i in (0..count).rev() {
            along[(i, i)] = fall(steps.column(i).into())?;
            // The last term allows for rounding, in a direction that is flat.
            if (64.0 * fall(steps.column(i) / 8.0)? - along[(i, i)]).abs()
                > SMOOTH * along[(i, i)].abs() + 1e-12 * top.abs()
            {
                return None;
            }
            for j in i + 1..count {
                along[(i, j)] = (fall(steps.column(i) + steps.column(j))? - along[(i, i)] - along[(j, j)]) / 2.0;
                along[(j, i)] = along[(i, j)];
            }
        }
        let inverse = steps.solve_lower_triangular(&DMatrix::identity(count, count))?;
        Some(inverse.tr_mul(&along) * inverse)
    }

    /// The variance of each moving position, where both curvatures put it below 1.
    fn variances(&mut self) -> Option<Vec<Option<f64>>> {
        self.moving.first()?;
        let outer_product = self.outer_product()?;
        // Steps along which the estimates are uncorrelated, so that inverting the Hessian does not magnify its errors.
        let mut steps = spread(&outer_product)? * STRIDE;
        for mut step in steps.column_iter_mut() {
            // Any two steps together must stay within the limits.
            let fits = self.moving.iter().zip(&step).map(|(&index, step)| room(self.peak[index]) / (2.0 * step.abs()));
            step *= fits.fold(1.0, f64::min);
        }
        let rough = inverse_diagonal(outer_product)?;
        let variances = self.hessian(&steps).and_then(inverse_diagonal).unwrap_or_else(|| rough.clone());
        Some(
            variances
                .iter()
                .zip(&rough)
                .map(|(&variance, &rough)| (variance.max(rough) < 1.0).then_some(variance))
                .collect(),
        )
    }
}

/// The lower Cholesky factor of the covariance that goes with `curvature`, kept no wider than an even spread over all
/// positions, whose variance is 1/12.
pub(crate) fn spread(curvature: &DMatrix<f64>) -> Option<DMatrix<f64>> {
    let even = DMatrix::from_diagonal_element(curvature.nrows(), curvature.ncols(), 12.0);
    Some((curvature + even).cholesky()?.inverse().cholesky()?.unpack())
}

/// The diagonal of the inverse. A flat or rising direction makes it huge for the parameters that it involves.
fn inverse_diagonal(curvature: DMatrix<f64>) -> Option<DVector<f64>> {
    let eigen = curvature.try_symmetric_eigen(f64::EPSILON, 10_000)?;
    Some(eigen.eigenvectors.map(|part| part * part) * eigen.eigenvalues.map(|value| value.max(FLAT).recip()))
}
