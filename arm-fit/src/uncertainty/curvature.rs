//! The shape of the log-likelihood about its maximum, in positions.

use nalgebra::{DMatrix, DVector};

use crate::search::Objective;

/// The step of a derivative. A position this near to a limit is on it.
const NUDGE: f64 = 1e-6;
/// The step of a second difference, in standard errors.
const STRIDE: f64 = 0.1;
/// At a smooth maximum, a step an eighth as long gives the same curvature to within this share.
const SMOOTH: f64 = 0.05;
/// A fourth difference above this shows a step or a kink.
const ROUGH: f64 = 0.05;
/// The curvature that stands for none at all, and the variance above which such a direction involves a position.
const FLAT: f64 = 1e-6;
const UNDETERMINED: f64 = 1e3;
/// Two standard errors out, a bell has fallen by 2. A likelihood passes for one if it has fallen by this much.
const BELL: std::ops::Range<f64> = 1.2..8.0;

fn is_on_limit(position: f64) -> bool {
    position.min(1.0 - position) <= NUDGE
}

/// An objective about its `peak`.
pub(crate) struct Neighbourhood<'a, O> {
    pub objective: &'a mut O,
    pub peak: &'a [f64],
}

/// A first idea of where the likelihood's mass lies.
pub(crate) struct Shape {
    /// The lower Cholesky factor of its covariance, which is no wider than an even spread over all positions.
    pub factor: DMatrix<f64>,
    /// Its SD along each axis, with the other positions held.
    widths: DVector<f64>,
}

impl<O: Objective> Neighbourhood<'_, O> {
    fn evaluate(&mut self, offset: &DVector<f64>) -> Option<f64> {
        let positions = Vec::from_iter(self.peak.iter().zip(offset).map(|(peak, offset)| peak + offset));
        self.objective.admits(&positions).then(|| self.objective.evaluate(&positions)).filter(|it| it.is_finite())
    }

    fn along(&self, axis: usize, step: f64) -> DVector<f64> {
        DVector::from_fn(self.peak.len(), |index, _| if index == axis { step } else { 0.0 })
    }

    /// The summed outer product of each trial's gradient, by differences over `step`: a curvature that needs only
    /// first differences (Berndt, Hall, Hall & Hausman, 1974).
    fn outer_product(&mut self, step: f64) -> Option<DMatrix<f64>> {
        self.evaluate(&self.along(0, 0.0))?;
        let base = DVector::from_column_slice(self.objective.terms());
        let mut gradients = DMatrix::zeros(base.len(), self.peak.len());
        for axis in (0..self.peak.len()).rev() {
            // Without lapses, one side may be impossible.
            let inward = step.copysign(0.5 - self.peak[axis]);
            let step = [inward, -inward].into_iter().find(|&step| self.evaluate(&self.along(axis, step)).is_some())?;
            gradients.set_column(axis, &((DVector::from_column_slice(self.objective.terms()) - &base) / step));
        }
        Some(gradients.tr_mul(&gradients))
    }

    /// Whether each position is on a limit, or is left undetermined by the data even given those that are.
    pub fn flat(&mut self) -> Option<Vec<bool>> {
        let fine = self.outer_product(NUDGE)?;
        let (inside, mut flat) =
            (Vec::from_iter((0..fine.nrows()).filter(|&it| !is_on_limit(self.peak[it]))), vec![true; fine.nrows()]);
        if !inside.is_empty() {
            let eigen = fine.select_rows(&inside).select_columns(&inside).try_symmetric_eigen(f64::EPSILON, 10_000)?;
            let variances =
                eigen.eigenvectors.map(|part| part * part) * eigen.eigenvalues.map(|it| it.max(FLAT).recip());
            inside.iter().zip(&variances).for_each(|(&axis, &variance)| flat[axis] = variance >= UNDETERMINED);
        }
        Some(flat)
    }

    /// The shape by secants, whose span passes over the spikes that would upset a derivative. It is the wider where the
    /// likelihood is `rugged`.
    pub fn shape(&mut self, rugged: bool) -> Option<Shape> {
        self.peak.first()?;
        let mut coarse = self.outer_product(if rugged { 0.02 } else { 0.002 })?;
        // An even spread has a variance of 1/12.
        coarse.set_diagonal(&coarse.diagonal().add_scalar(12.0));
        let widths = coarse.diagonal().map(|curvature| curvature.sqrt().recip());
        Some(Shape { factor: coarse.cholesky()?.inverse().cholesky()?.unpack(), widths })
    }

    /// Whether the objective has a step or a kink beside the peak, along a parameter of learning.
    pub fn is_rugged(&mut self, shape: &Shape) -> bool {
        (0..self.peak.len()).any(|axis| {
            if !self.objective.free()[axis].terrain.shapes() {
                return false;
            }
            let step = (shape.widths[axis] / 2.0).min(0.01);
            let centre = self.peak[axis].clamp(2.001 * step, 1.0 - 2.001 * step) - self.peak[axis];
            let terms = [1.0, -4.0, 6.0, -4.0, 1.0].into_iter().zip(-2..);
            let terms = terms
                .map(|(weight, at)| Some(weight * self.evaluate(&self.along(axis, centre + f64::from(at) * step))?));
            terms.sum::<Option<f64>>().is_some_and(|difference| difference.abs() > ROUGH)
        })
    }

    /// The negative Hessian, from second differences along the columns of `steps` and along their sums in pairs.
    /// There is none where the objective is not smooth.
    fn hessian(&mut self, top: f64, steps: &DMatrix<f64>) -> Option<DMatrix<f64>> {
        let count = self.peak.len();
        let mut fall = |step: DVector<f64>| Some(2.0 * top - self.evaluate(&step)? - self.evaluate(&-step)?);
        let mut along = DMatrix::zeros(count, count);
        for i in (0..count).rev() {
            along[(i, i)] = fall(steps.column(i).into())?;
            if (64.0 * fall(steps.column(i) / 8.0)? - along[(i, i)]).abs() > SMOOTH * along[(i, i)] {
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

    /// Each value's error from the inverse of the Hessian, in about p² + 5p likelihoods. There are none unless the
    /// likelihood is a bell that lies clear of the limits.
    pub fn standard_errors(&mut self, shape: &Shape) -> Option<Vec<f64>> {
        let top = self.evaluate(&self.along(0, 0.0)).filter(|_| !self.peak.iter().copied().any(is_on_limit))?;
        // Along these steps the estimates are uncorrelated, so inverting the Hessian does not magnify its errors.
        let covariance = self.hessian(top, &(&shape.factor * STRIDE))?.cholesky()?.inverse();
        let error = |axis: usize| {
            let sd = covariance[(axis, axis)].sqrt();
            let falls = [-2.0, 2.0].map(|out| Some(top - self.evaluate(&(covariance.column(axis) * out / sd))?));
            let slope = |out: f64| self.objective.free()[axis].slope(self.peak[axis] + out * sd).abs();
            // On a logarithmic scale, a wide bell in positions is a skewed one in values.
            let is_even = (0.4..2.5).contains(&(slope(2.0) / slope(0.0)));
            (is_even && falls.iter().all(|fall| fall.is_some_and(|fall| BELL.contains(&fall)))).then(|| sd * slope(0.0))
        };
        (0..covariance.nrows()).map(error).collect()
    }
}
