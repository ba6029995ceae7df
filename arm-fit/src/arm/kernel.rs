//! The similarity of one stimulus to a vector of points (Eq. 3).

use arm_core::Shape;

use crate::vector::{Column, NEGLIGIBLE, Vector, column};

/// Beyond this half-range times specificity, a factor would pass the least value of a vector's `exp`.
const FACTOR_LIMIT: f64 = 340.0;

/// Coordinates on one dimension, with `exp(±δ (x - centre))` for each.
struct Side {
    coordinates: Column,
    rising: Column,
    falling: Column,
}

impl Side {
    fn new(coordinates: impl Iterator<Item = f64>, centre: f64) -> Self {
        let coordinates = column(coordinates, centre);
        Self { rising: coordinates.clone(), falling: coordinates.clone(), coordinates }
    }

    #[inline(always)]
    fn factorise<V: Vector>(&mut self, v: V, specificity: f64, centre: f64) {
        for start in (0..self.coordinates.len()).step_by(V::WIDTH) {
            // Not a reciprocal, so that mirrored stimuli give the same bits.
            let exponent = v.lit(specificity) * (v.load(&self.coordinates, start) - v.lit(centre));
            exponent.exp().store(&mut self.rising, start);
            (-exponent).exp().store(&mut self.falling, start);
        }
    }
}

struct Dimension {
    specificity: f64,
    centre: f64,
    reach: f64,
    stimuli: Side,
    points: Side,
}

/// Similarities between fixed stimuli and fixed points, as the specificity changes.
///
/// The exponential kernel factorises: `exp(-δ |x - e|) = min(exp(δx) exp(-δe), exp(-δx) exp(δe))`, so it needs
/// one `exp` a coordinate instead of one a pair.
pub(super) struct Similarities {
    shape: Shape,
    dimensions: Vec<Dimension>,
    factorised: bool,
}

impl Similarities {
    /// `stimuli` and `points` each hold one after another.
    pub fn new(shape: Shape, dimensions: usize, stimuli: &[f64], points: &[f64]) -> Self {
        let dimension = |index: usize| {
            let [stimuli, points] = [stimuli, points].map(|all| all.iter().copied().skip(index).step_by(dimensions));
            let all = stimuli.clone().chain(points.clone());
            let (least, greatest) = (all.clone().fold(f64::MAX, f64::min), all.fold(f64::MIN, f64::max));
            let centre = least.midpoint(greatest);
            let (stimuli, points) = (Side::new(stimuli, centre), Side::new(points, centre));
            Dimension { specificity: -1.0, centre, reach: greatest - centre, stimuli, points }
        };
        Self { shape, dimensions: (0..dimensions).map(dimension).collect(), factorised: false }
    }

    /// Sets the specificity, and tells whether it has changed.
    #[inline(always)]
    pub fn set<V: Vector>(&mut self, v: V, specificity: &[f64]) -> bool {
        if self.dimensions.iter().map(|dimension| &dimension.specificity).eq(specificity) {
            return false;
        }
        self.factorised = self.shape == Shape::Exponential;
        for (dimension, &specificity) in self.dimensions.iter_mut().zip(specificity) {
            dimension.specificity = specificity;
            self.factorised &= specificity * dimension.reach <= FACTOR_LIMIT;
            if self.factorised {
                dimension.stimuli.factorise(v, specificity, dimension.centre);
                dimension.points.factorise(v, specificity, dimension.centre);
            }
        }
        true
    }

    /// The similarity of a stimulus to the points from `start` on.
    #[inline(always)]
    pub fn get<V: Vector>(&self, v: V, stimulus: usize, start: usize) -> V {
        if self.factorised {
            let mut product = v.lit(1.0);
            for Dimension { stimuli, points, .. } in &self.dimensions {
                let below = v.load(&points.rising, start) * v.lit(stimuli.falling[stimulus]);
                let above = v.load(&points.falling, start) * v.lit(stimuli.rising[stimulus]);
                product = (product * below.min(above)).max(v.lit(NEGLIGIBLE));
            }
            return product;
        }
        let mut sum = v.lit(0.0);
        for Dimension { specificity, stimuli, points, .. } in &self.dimensions {
            let difference = v.load(&points.coordinates, start) - v.lit(stimuli.coordinates[stimulus]);
            sum = sum + self.shape.log_similarity(v.lit(*specificity), difference);
        }
        sum.exp()
    }
}
