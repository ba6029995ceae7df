//! A fitted bound, in the stimuli's own units.

use arm_core::bound::{Bound, Normal};
use nalgebra::DMatrix;

/// A discriminant h of at most second degree, positive for A.
#[derive(Clone, Debug, PartialEq)]
pub struct Polynomial(
    /// The symmetric Q of `h = (1, x) Q (1, x)ᵀ`.
    pub(super) DMatrix<f64>,
);

impl Polynomial {
    /// The constant term.
    pub fn constant(&self) -> f64 {
        self.0[(0, 0)]
    }

    /// The coefficient of one dimension, counted from 0.
    pub fn weight(&self, dimension: usize) -> f64 {
        2.0 * self.0[(0, dimension + 1)]
    }

    /// The coefficient of the product of two dimensions, or of the square of one.
    pub fn product(&self, first: usize, second: usize) -> f64 {
        self.0[(first + 1, second + 1)] * if first == second { 1.0 } else { 2.0 }
    }

    /// The number of dimensions.
    pub fn dimensions(&self) -> usize {
        self.0.nrows() - 1
    }

    /// Whether it has no terms of second degree.
    pub(crate) fn is_linear(&self) -> bool {
        self.0.view_range(1.., 1..).iter().all(|&coefficient| coefficient == 0.0)
    }

    /// h at `stimulus`.
    pub fn at(&self, stimulus: &[f64]) -> f64 {
        let terms = || std::iter::once(&1.0).chain(stimulus);
        let row = |column: usize| self.0.column(column).iter().zip(terms()).map(|(q, x)| q * x).sum::<f64>();
        (0..self.0.ncols()).zip(terms()).map(|(column, x)| row(column) * x).sum()
    }
}

/// A fitted bound and its noise. A model that fits no better than one which it contains takes that one's form.
#[derive(Clone, Debug, PartialEq)]
pub enum Form {
    /// No bound: A is chosen with this probability.
    Guess(f64),
    /// `P(A) = Φ(h(x) / noise)`.
    Curve {
        /// Scaled so that its gradient over the stimuli has a root mean square of 1. For a line, h is the distance.
        h: Polynomial,
        /// σ, in the stimuli's units.
        noise: f64,
    },
    /// `P(label) = Φ(±(x₁ - ε₁) / noise) Φ(±(x₂ - ε₂) / noise)`.
    Corner {
        /// ε₁ and ε₂.
        criteria: [f64; 2],
        /// Whether the corner lies above each criterion.
        above: [bool; 2],
        /// The category chosen in the corner.
        label: usize,
        /// σ, in the stimuli's units.
        noise: f64,
    },
}

impl Form {
    /// The probability of choosing A; for a bound, on a trial that is no lapse.
    pub fn probability(&self, stimulus: &[f64]) -> f64 {
        match self {
            Self::Guess(probability) => *probability,
            Self::Curve { h, noise } => Normal::at(h.at(stimulus) / noise).cdf(),
            Self::Corner { criteria, above, label, noise } => {
                let depths =
                    stimulus.iter().zip(criteria).zip(above).map(|((x, at), &up)| if up { x - at } else { at - x });
                let inside: f64 = depths.map(|depth| Normal::at(depth / noise).cdf()).product();
                if *label == 0 { inside } else { 1.0 - inside }
            }
        }
    }

    /// σ, unless the subject guesses.
    pub fn noise(&self) -> Option<f64> {
        match self {
            Self::Guess(_) => None,
            Self::Curve { noise, .. } | Self::Corner { noise, .. } => Some(*noise),
        }
    }

    /// The discriminant, if the bound has one.
    pub fn discriminant(&self) -> Option<&Polynomial> {
        if let Self::Curve { h, .. } = self { Some(h) } else { None }
    }

    /// The criterion on `dimension`, for a corner or for a line that uses no other dimension.
    pub fn criterion(&self, dimension: usize) -> Option<f64> {
        if let Self::Corner { criteria, .. } = self {
            return criteria.get(dimension).copied();
        }
        let h = self.discriminant().filter(|h| h.is_linear())?;
        let alone = (0..h.dimensions()).filter(|&other| h.weight(other) != 0.0).eq([dimension]);
        alone.then(|| -h.constant() / h.weight(dimension))
    }

    /// The bound, if it is a line in two dimensions.
    pub(crate) fn line(&self) -> Option<Bound> {
        let h = self.discriminant().filter(|h| h.is_linear() && h.dimensions() == 2)?;
        Bound::from_discriminant([h.weight(0), h.weight(1)], h.constant())
    }
}
