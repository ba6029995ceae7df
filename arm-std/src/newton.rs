//! Newton's method, damped by halving a step until it gains enough.

use nalgebra::allocator::Allocator;
use nalgebra::{DefaultAllocator, Dim, DimDiff, DimSub, OMatrix, OVector, U1};

/// A function's value and derivatives at one point.
pub struct Local<D: Dim>
where
    DefaultAllocator: Allocator<D> + Allocator<D, D>,
{
    /// The value, which is infinite where the point is not allowed.
    pub value: f64,
    /// The first derivatives.
    pub gradient: OVector<f64, D>,
    /// The second derivatives.
    pub hessian: OMatrix<f64, D, D>,
}

impl<D: DimSub<U1>> Local<D>
where
    DefaultAllocator: Allocator<D> + Allocator<D, D> + Allocator<DimDiff<D, U1>>,
{
    /// The Newton step with every curvature taken as positive and at least `floor`, so that it leads downhill.
    pub fn step(&self, floor: f64) -> OVector<f64, D> {
        let eigen = self.hessian.clone().symmetric_eigen();
        let curvatures = eigen.eigenvalues.map(|curvature| curvature.abs().max(floor));
        -(&eigen.eigenvectors * eigen.eigenvectors.tr_mul(&self.gradient).component_div(&curvatures))
    }
}

/// Which steps a descent takes, and when it ends. A step *promises* the fall that the gradient predicts for it.
#[derive(Clone, Copy, Debug)]
pub struct Newton {
    /// The most steps.
    pub steps: usize,
    /// The most lengths at which a step is tried, each half the last.
    pub halvings: i32,
    /// A step must gain more than this share of its promise.
    pub sufficient: f64,
    /// The descent ends when a whole step promises less than this.
    pub tolerance: f64,
}

impl Newton {
    /// Descends `function` from an allowed `point`, by the whole steps that `propose` gives or parts of them. Returns
    /// the last point, the function there, and the last whole step's promise.
    pub fn descend<D: Dim>(
        self,
        mut point: OVector<f64, D>,
        mut function: impl FnMut(&OVector<f64, D>) -> Local<D>,
        propose: impl Fn(&OVector<f64, D>, &Local<D>) -> OVector<f64, D>,
    ) -> (OVector<f64, D>, Local<D>, f64)
    where
        DefaultAllocator: Allocator<D> + Allocator<D, D>,
    {
        let (mut here, mut promise) = (function(&point), 0.0);
        for _ in 0..self.steps {
            let step = propose(&point, &here);
            promise = -here.gradient.dot(&step);
            if promise < self.tolerance {
                break;
            }
            let lower = (0..self.halvings).map(|halvings| libm::ldexp(1.0, -halvings)).find_map(|share| {
                let next = &point + &step * share;
                let there = function(&next);
                let gains = there.value < here.value - self.sufficient * share * promise;
                (gains && there.hessian.iter().all(|x| x.is_finite())).then_some((next, there))
            });
            let Some(lower) = lower else { break };
            (point, here) = lower;
        }
        (point, here, promise)
    }
}
