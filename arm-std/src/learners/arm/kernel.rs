//! The similarity of one stimulus to a vector of points (Eq. 3).

use arm_core::Shape;
use arm_core::learners::arc;

use crate::model::Course;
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

    /// The two factors from `start` on, or else the coordinates.
    #[inline(always)]
    fn load<V: Vector>(&self, v: V, start: usize, factorised: bool) -> [V; 2] {
        match factorised {
            true => [v.load(&self.rising, start), v.load(&self.falling, start)],
            false => [v.load(&self.coordinates, start); 2],
        }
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
    /// The specificity of each stimulus; none at first.
    specificities: Vec<f64>,
    /// The first of those.
    specificity: f64,
    period: Option<f64>,
    centre: f64,
    reach: f64,
    stimuli: Side,
    points: Side,
}

impl Dimension {
    /// This dimension's factor of the exponential kernel.
    #[inline(always)]
    fn factor<V: Vector>(&self, [rising, falling]: [V; 2], stimulus: usize) -> V {
        (rising * rising.lit(self.stimuli.falling[stimulus])).min(falling * falling.lit(self.stimuli.rising[stimulus]))
    }

    /// This dimension's term of the kernel's logarithm. It is `SIMPLE` if it is straight and has one specificity.
    #[inline(always)]
    fn term<V: Vector, const SIMPLE: bool>(&self, shape: Shape, points: V, stimulus: usize) -> V {
        let mut difference = points - points.lit(self.stimuli.coordinates[stimulus]);
        if let (false, Some(period)) = (SIMPLE, self.period) {
            difference = arc(difference, points.lit(period));
        }
        shape.log_similarity(
            points.lit(if SIMPLE { self.specificity } else { self.specificities[stimulus] }),
            difference,
        )
    }
}

/// Similarities between fixed stimuli and fixed points, as the specificity changes.
///
/// On straight dimensions with one specificity each, the exponential kernel factorises:
/// `exp(-δ |x - e|) = min(exp(δx) exp(-δe), exp(-δx) exp(δe))`, so it needs one `exp` a coordinate
/// instead of one a pair.
pub(super) struct Similarities {
    shape: Shape,
    dimensions: Vec<Dimension>,
    /// The trial whose specificity each stimulus has.
    trials: Vec<usize>,
    /// Whether every dimension is straight and has one specificity.
    simple: bool,
    factorised: bool,
}

impl Similarities {
    /// Between `stimuli` and `points`, which each hold one after another. A stimulus has its trial's specificity.
    pub fn new(shape: Shape, periods: &[Option<f64>], (stimuli, trials): (&[f64], &[usize]), points: &[f64]) -> Self {
        let dimensions = periods.len();
        let dimension = |index: usize| {
            let [stimuli, points] = [stimuli, points].map(|all| all.iter().copied().skip(index).step_by(dimensions));
            let all = stimuli.clone().chain(points.clone());
            let (least, greatest) = (all.clone().fold(f64::MAX, f64::min), all.fold(f64::MIN, f64::max));
            let centre = least.midpoint(greatest);
            let (stimuli, points) = (Side::new(stimuli, centre), Side::new(points, centre));
            Dimension {
                specificities: vec![],
                specificity: 0.0,
                period: periods[index],
                centre,
                reach: greatest - centre,
                stimuli,
                points,
            }
        };
        Self {
            shape,
            dimensions: (0..dimensions).map(dimension).collect(),
            trials: trials.into(),
            simple: false,
            factorised: false,
        }
    }

    /// Sets the specificity, and tells whether it has changed. A dimension without a course has none.
    #[inline(always)]
    pub fn set<V: Vector>(&mut self, v: V, courses: &[Course]) -> bool {
        let mut changed = false;
        for (index, dimension) in self.dimensions.iter_mut().enumerate() {
            let course = courses.get(index).unwrap_or(&Course::Constant(0.0));
            let compared = if course.varies() { self.trials.len() } else { 1 };
            let wanted = self.trials.iter().map(|&trial| course.at(trial));
            if wanted.clone().take(compared).ne(dimension.specificities.iter().copied().take(compared)) {
                dimension.specificities.clear();
                dimension.specificities.extend(wanted);
                changed = true;
            }
        }
        if !changed {
            return false;
        }
        self.simple = !courses.iter().any(Course::varies) && self.dimensions.iter().all(|it| it.period.is_none());
        self.factorised = self.simple && self.shape == Shape::Exponential;
        for dimension in &mut self.dimensions {
            let specificity = dimension.specificities[0];
            dimension.specificity = specificity;
            self.factorised &= specificity * dimension.reach <= FACTOR_LIMIT;
            if self.factorised {
                dimension.stimuli.factorise(v, specificity, dimension.centre);
                dimension.points.factorise(v, specificity, dimension.centre);
            }
        }
        true
    }

    /// The vector of points from `start` on.
    #[inline(always)]
    pub fn points<V: Vector>(&self, v: V, start: usize) -> Points<'_, V> {
        let Self { shape, simple, factorised, .. } = *self;
        let (first, rest) = (&self.dimensions[0], &self.dimensions[1..]);
        Points { shape, simple, factorised, first, loaded: first.points.load(v, start, factorised), rest, start }
    }
}

/// A vector of points, whose first dimension stays in registers.
pub(super) struct Points<'a, V> {
    shape: Shape,
    simple: bool,
    factorised: bool,
    first: &'a Dimension,
    loaded: [V; 2],
    rest: &'a [Dimension],
    start: usize,
}

impl<V: Vector> Points<'_, V> {
    /// The points' similarity to a stimulus.
    #[inline(always)]
    pub fn similarity(&self, stimulus: usize) -> V {
        if self.factorised { self.product(stimulus) } else { self.logarithm(stimulus).exp() }
    }

    /// Writes their similarity to each stimulus in turn.
    #[inline(always)]
    pub fn fill(&self, table: &mut [f64]) {
        for (stimulus, row) in table.chunks_exact_mut(V::WIDTH).enumerate() {
            if self.factorised { self.product(stimulus) } else { self.logarithm(stimulus) }.store(row, 0);
        }
        // In a pass of its own, `exp` has all the registers.
        for row in table.chunks_exact_mut(V::WIDTH).filter(|_| !self.factorised) {
            self.loaded[0].load(row, 0).exp().store(row, 0);
        }
    }

    #[inline(always)]
    fn product(&self, stimulus: usize) -> V {
        let v = self.loaded[0];
        let mut product = self.first.factor(self.loaded, stimulus).max(v.lit(NEGLIGIBLE));
        for dimension in self.rest {
            let factor = dimension.factor(dimension.points.load(v, self.start, true), stimulus);
            product = (product * factor).max(v.lit(NEGLIGIBLE));
        }
        product
    }

    #[inline(always)]
    fn logarithm(&self, stimulus: usize) -> V {
        if self.simple { self.terms::<true>(stimulus) } else { self.terms::<false>(stimulus) }
    }

    #[inline(always)]
    fn terms<const SIMPLE: bool>(&self, stimulus: usize) -> V {
        let v = self.loaded[0];
        let mut sum = self.first.term::<V, SIMPLE>(self.shape, v, stimulus);
        for dimension in self.rest {
            sum = sum
                + dimension.term::<V, SIMPLE>(self.shape, v.load(&dimension.points.coordinates, self.start), stimulus);
        }
        sum
    }
}
