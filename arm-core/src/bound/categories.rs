//! The error surface of two normal categories.

use super::{Bound, Normal, Point, dot};
use crate::Error;

/// Two equally likely normal categories, A and B, with one covariance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct NormalCategories {
    means: [Point; 2],
    covariance: [Point; 2],
    best: Bound,
}

impl NormalCategories {
    /// Categories with these means, A's first.
    pub fn new(means: [Point; 2], covariance: [Point; 2]) -> Result<Self, Error> {
        let [[across, shared], [mirrored, up]] = covariance;
        let spread = shared == mirrored && across > 0.0 && shared * shared < (1.0 - 1e-12) * across * up;
        Error::require(spread, "the stimuli of a category", "spread in every direction")?;
        let gap = [means[0][0] - means[1][0], means[0][1] - means[1][1]];
        let best = midway(means, covariance, gap);
        let best = best.ok_or(Error::Invalid { name: "the categories' means", expected: "finite and different" })?;
        Ok(Self { means, covariance, best })
    }

    /// The means of A and B.
    pub fn means(&self) -> [Point; 2] {
        self.means
    }

    /// The covariance within each category.
    pub fn covariance(&self) -> [Point; 2] {
        self.covariance
    }

    /// The bound with the least error.
    pub fn best(&self) -> Bound {
        self.best
    }

    /// The GCM's equivocality contour: where a stimulus is as similar to A as to B, summed over endless exemplars with
    /// the similarity `exp(-Σ k_d (x_d - y_d)²)`. `None` if the dimensions with a weight k do not tell A from B.
    ///
    /// Each sum is a normal density with the covariance `Σ + (2K)⁻¹`, so the contour is the line midway between the
    /// means whose normal is `(Σ + (2K)⁻¹)⁻¹ Δμ`. That is solved as `(I + 2KΣ)⁻¹ 2K Δμ`, in which a weight may be 0.
    pub fn equivocality_contour(&self, weights: Point) -> Option<Bound> {
        let [a, b] = self.means;
        let row = |d: usize| [0, 1].map(|e| f64::from(d == e) + 2.0 * weights[d] * self.covariance[d][e]);
        midway(self.means, [row(0), row(1)], [0, 1].map(|d| 2.0 * weights[d] * (a[d] - b[d])))
    }

    /// The probability of an error with `bound`: the mean of the two categories' tails beyond it.
    pub fn error(&self, bound: Bound) -> f64 {
        let sd = libm::sqrt(dot(bound.normal(), self.covariance.map(|row| dot(row, bound.normal()))));
        let [a, b] = self.means.map(|mean| bound.distance(mean) / sd);
        (Normal::at(-a).cdf() + Normal::at(b).cdf()) / 2.0
    }
}

/// The line midway between `means` whose normal is `matrix⁻¹ gap`, for a matrix with a positive determinant.
fn midway(means: [Point; 2], [[a, b], [c, d]]: [Point; 2], gap: Point) -> Option<Bound> {
    let weights = [dot([d, -b], gap), dot([-c, a], gap)];
    Bound::from_discriminant(weights, -(dot(weights, means[0]) + dot(weights, means[1])) / 2.0)
}
