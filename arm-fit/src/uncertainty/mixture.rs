//! A mixture of multivariate t distributions, fitted to draws. Several components can follow a bent ridge.

use arm_std::group::standard_normal;
use libm::{exp, lgamma, log, log1p};
use nalgebra::{DMatrix, DVector};
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};

use super::log_sum::LogSum;

/// The degrees of freedom: few, so that draws reach into the tails.
const FREEDOM: usize = 6;
/// The rounds of expectation-maximisation. A proposal need only be roughly right.
const REFITS: usize = 6;
/// Each component's covariance is drawn toward that of all points, as if by this many more.
const SHRINKAGE: f64 = 5.0;
/// The weight, beside the others' 1, of a component that covers all points.
const COVER: f64 = 0.15;

pub(crate) struct Mixture(Vec<Component>);

impl Mixture {
    /// Fitted to the columns of `points`, unless they all lie in a plane.
    pub fn fitted_to(points: &DMatrix<f64>, components: usize, rng: &mut impl Rng) -> Option<Self> {
        let (length, count) = points.shape();
        let whole = Component::fitted_to(points, &DVector::repeat(count, 1.0), &DMatrix::zeros(length, length))?;
        if components < 2 {
            return Some(Self(vec![whole]));
        }
        let covariance = &whole.factor * whole.factor.transpose();
        let seed = |_| Component { centre: points.column(rng.random_range(0..count)).into(), ..whole.clone() };
        let mut parts: Vec<_> = (0..components).map(seed).collect();
        for _ in 0..REFITS {
            let densities = |part: &Component| {
                DVector::from_fn(count, |index, _| exp(part.ln_density(points.column(index) - &part.centre)))
            };
            let densities: Vec<_> = parts.iter().map(densities).collect();
            let total: DVector<f64> = densities.iter().sum();
            let refit = |own: &DVector<f64>| Component::fitted_to(points, &own.component_div(&total), &covariance);
            parts = densities.iter().filter_map(refit).collect();
            parts.first()?;
        }
        parts.push(Component { weight: COVER, ..whole });
        Some(Self(parts))
    }

    /// Components with these weights, centres, and lower Cholesky factors of their scales.
    pub fn new(parts: impl Iterator<Item = (f64, DVector<f64>, DMatrix<f64>)>) -> Self {
        Self(parts.map(|(weight, centre, factor)| Component::new(weight, centre, factor)).collect())
    }

    pub fn draw(&self, rng: &mut impl Rng) -> DVector<f64> {
        let part = self.0.choose_weighted(rng, |part| part.weight).expect("the weights are positive");
        let stretch = (FREEDOM as f64).sqrt() / standard_normal(FREEDOM, rng).norm();
        &part.centre + &part.factor * standard_normal(part.centre.len(), rng) * stretch
    }

    /// The log density, but for a constant that depends only on the number of dimensions.
    pub fn ln_density(&self, point: &DVector<f64>) -> f64 {
        let mut sum = LogSum::EMPTY;
        self.0.iter().for_each(|part| sum.add(part.ln_density(point - &part.centre)));
        sum.ln() - log(self.0.iter().map(|part| part.weight).sum())
    }

    /// That constant.
    pub fn ln_constant(&self) -> f64 {
        let (length, freedom) = (self.0[0].centre.len() as f64, FREEDOM as f64);
        lgamma((freedom + length) / 2.0) - lgamma(freedom / 2.0) - length / 2.0 * log(freedom * std::f64::consts::PI)
    }
}

#[derive(Clone)]
struct Component {
    weight: f64,
    centre: DVector<f64>,
    /// The lower Cholesky factor of the scale, and the log of its determinant.
    factor: DMatrix<f64>,
    ln_volume: f64,
}

impl Component {
    fn new(weight: f64, centre: DVector<f64>, factor: DMatrix<f64>) -> Self {
        Self { weight, centre, ln_volume: factor.diagonal().map(log).sum(), factor }
    }

    /// With the mean and covariance of `points`, each counted by its share.
    fn fitted_to(points: &DMatrix<f64>, shares: &DVector<f64>, toward: &DMatrix<f64>) -> Option<Self> {
        let count = Some(shares.sum()).filter(|&count| count >= 1.0)?;
        let centre = points * shares / count;
        let (mut scatter, mut offset) = (toward * SHRINKAGE, centre.clone());
        for (point, &share) in points.column_iter().zip(shares) {
            point.sub_to(&centre, &mut offset);
            scatter.syger(share, &offset, &offset, 1.0);
        }
        let factor = (scatter / (count + SHRINKAGE)).cholesky()?.unpack();
        Some(Self::new(count / shares.len() as f64, centre, factor))
    }

    /// The log of the weight times the density, at this offset from the centre.
    fn ln_density(&self, mut offset: DVector<f64>) -> f64 {
        self.factor.solve_lower_triangular_unchecked_mut(&mut offset);
        log(self.weight)
            - self.ln_volume
            - 0.5 * (FREEDOM + offset.len()) as f64 * log1p(offset.norm_squared() / FREEDOM as f64)
    }
}
