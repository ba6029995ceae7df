//! Where a category's stimuli come from.

use nalgebra::{DMatrix, DVector};
use rand::RngExt;
use rand_core::Rng;
use rand_distr::{Exp1, StandardNormal};

/// The distribution of a category's stimuli, in any number of dimensions.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Distribution {
    /// `root` is the lower Cholesky factor of the covariance.
    Normal {
        mean: DVector<f64>,
        root: DMatrix<f64>,
    },
    Exponential {
        shift: DVector<f64>,
        rate: DVector<f64>,
    },
    Uniform {
        low: DVector<f64>,
        high: DVector<f64>,
    },
    /// One stimulus.
    Point(DVector<f64>),
    /// One or more parts, each equally likely.
    Mixture(Vec<Self>),
}

impl Distribution {
    /// A normal distribution whose dimensions are independent.
    pub fn normal(mean: DVector<f64>, sd: &DVector<f64>) -> Self {
        Self::Normal { mean, root: DMatrix::from_diagonal(sd) }
    }

    /// Its stimuli, if they are listed.
    pub fn listed(&self) -> Option<Vec<DVector<f64>>> {
        match self {
            Self::Point(stimulus) => Some(vec![stimulus.clone()]),
            Self::Mixture(parts) => Some(parts.iter().map(Self::listed).collect::<Option<Vec<_>>>()?.concat()),
            _ => None,
        }
    }

    pub fn mean(&self) -> DVector<f64> {
        match self {
            Self::Normal { mean, .. } | Self::Point(mean) => mean.clone(),
            Self::Exponential { shift, rate } => shift + rate.map(f64::recip),
            Self::Uniform { low, high } => low.zip_map(high, f64::midpoint),
            Self::Mixture(parts) => parts.iter().map(Self::mean).sum::<DVector<f64>>() / parts.len() as f64,
        }
    }

    pub fn draw(&self, rng: &mut impl Rng) -> DVector<f64> {
        match self {
            Self::Normal { mean, root } => mean + root * mean.map(|_| rng.sample::<f64, _>(StandardNormal)),
            Self::Exponential { shift, rate } => shift + rate.map(|rate| rng.sample::<f64, _>(Exp1) / rate),
            Self::Uniform { low, high } => low + (high - low).map(|span| span * rng.random::<f64>()),
            Self::Point(stimulus) => stimulus.clone(),
            Self::Mixture(parts) => parts[rng.random_range(0..parts.len())].draw(rng),
        }
    }
}
