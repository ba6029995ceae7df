//! What ARM needs to know of a subject's trials before any parameter has a value.

use std::collections::HashMap;

use arm_core::learning::{Anchors, BACKGROUND_EXEMPLARS, draw_background};
use arm_core::{Axis, Error, Grid, Listed, Points};

use crate::data::limits::GRID_POINTS;
use crate::{ArmOptions, Background, Placement, Result, Subject, stream};

/// [`ArmOptions`], settled for one subject. Its stimuli have only the dimensions that are kept.
#[derive(Clone, Debug)]
pub struct Setup {
    /// The dimensions kept: those that vary, or the first if none does.
    pub dimensions: Vec<usize>,
    /// The low and high categories, if anchors are on.
    pub anchors: Option<(usize, usize)>,
    /// The representation points.
    pub points: OwnedPoints,
    /// The background exemplars and their categories.
    pub background: Vec<(Vec<f64>, usize)>,
}

impl Setup {
    /// Settles `options` for `subject`.
    pub fn new(subject: &Subject, options: &ArmOptions) -> Result<Self> {
        Error::require(!subject.is_empty(), "the number of trials", "at least 1")?;
        let dimensions = Some(subject.varying_dimensions()).filter(|varying| !varying.is_empty()).unwrap_or(vec![0]);
        let keep = |stimulus: &[f64]| -> Result<Vec<f64>> {
            Error::require_finite("a point or exemplar", subject.dimensions(), stimulus)?;
            Ok(project(&dimensions, stimulus))
        };
        let ranges = project(&dimensions, &subject.ranges());
        let sized =
            |&(least, greatest): &(f64, f64)| least == greatest || (1e-100..1e100).contains(&(greatest - least));
        Error::require(ranges.iter().all(sized), "the range of the stimuli", "from 1e-100 to 1e100")?;

        let anchors = options.anchors.categories(subject)?;
        if let Some((low, high)) = anchors {
            Anchors::<f64>::new(low, high, subject.categories(), dimensions.len())?;
        }
        let points = match &options.points {
            Placement::Stimuli => {
                let mut distinct = Distinct::default();
                subject.stimuli().for_each(|stimulus| _ = distinct.index(&project(&dimensions, stimulus)));
                OwnedPoints::Listed(Listed::new(distinct.coordinates, dimensions.len())?)
            }
            Placement::Grid(count) => {
                let axes = ranges.iter().map(|&(least, greatest)| Axis::new(least, greatest, *count));
                let grid = Grid::new(axes.collect::<Result<Vec<_>, _>>()?)?;
                Error::require(grid.count() <= GRID_POINTS, "a grid", "of at most a million points in all")?;
                OwnedPoints::Grid(grid)
            }
            Placement::Listed(points) => {
                let points = points.iter().map(|point| keep(point)).collect::<Result<Vec<_>>>()?;
                OwnedPoints::Listed(Listed::new(points.concat(), dimensions.len())?)
            }
        };
        let background = match &options.background {
            Background::Drawn(seed) => drawn_background(subject, &ranges, *seed)?,
            Background::Listed(exemplars) => {
                let checked = exemplars.iter().map(|(stimulus, category)| {
                    Error::require_category(Some(*category), subject.categories())?;
                    Ok((keep(stimulus)?, *category))
                });
                checked.collect::<Result<_>>()?
            }
        };
        Ok(Self { dimensions, anchors, points, background })
    }

    /// The kept dimensions of one of the subject's stimuli.
    pub fn project(&self, stimulus: &[f64]) -> Vec<f64> {
        project(&self.dimensions, stimulus)
    }
}

pub(super) fn project<T: Copy>(dimensions: &[usize], values: &[T]) -> Vec<T> {
    dimensions.iter().map(|&dimension| values[dimension]).collect()
}

/// Categories draw in order of first appearance, so that renaming them changes nothing.
fn drawn_background(subject: &Subject, ranges: &[(f64, f64)], seed: u64) -> Result<Vec<(Vec<f64>, usize)>> {
    let shown = subject.records().iter().filter_map(|record| record.category);
    let chosen = subject.records().iter().filter_map(|record| record.outcome.choice());
    let (mut rng, mut drawn, mut exemplars) = (stream(seed, "background"), vec![false; subject.categories()], vec![]);
    let mut stimuli = vec![0.0; BACKGROUND_EXEMPLARS * ranges.len()];
    for category in shown.chain(chosen).chain(0..subject.categories()) {
        if !std::mem::replace(&mut drawn[category], true) {
            draw_background(ranges, &mut stimuli, &mut rng)?;
            exemplars.extend(stimuli.chunks_exact(ranges.len()).map(|stimulus| (stimulus.to_vec(), category)));
        }
    }
    Ok(exemplars)
}

/// Numbers distinct stimuli in order of first appearance.
#[derive(Clone, Debug, Default)]
pub struct Distinct {
    indices: HashMap<Vec<u64>, usize>,
    coordinates: Vec<f64>,
}

impl Distinct {
    /// The number of `stimulus`, which is added if it is new.
    pub fn index(&mut self, stimulus: &[f64]) -> usize {
        let next = self.indices.len();
        *self.indices.entry(stimulus.iter().map(|value| value.to_bits()).collect()).or_insert_with(|| {
            self.coordinates.extend(stimulus);
            next
        })
    }

    /// How many there are so far.
    pub fn count(&self) -> usize {
        self.indices.len()
    }

    /// Their coordinates, one stimulus after another.
    pub fn coordinates(&self) -> &[f64] {
        &self.coordinates
    }
}

/// Either kind of representation points, with owned storage.
#[derive(Clone, Debug)]
pub enum OwnedPoints {
    /// Points given one by one.
    Listed(Listed<f64, Vec<f64>>),
    /// An even grid.
    Grid(Grid<f64, Vec<Axis<f64>>>),
}

impl OwnedPoints {
    /// The coordinates of the point nearest to `stimulus`.
    pub fn nearest(&self, stimulus: &[f64]) -> Vec<f64> {
        match self {
            Self::Listed(points) => points.point(points.nearest(stimulus)).collect(),
            Self::Grid(points) => points.point(points.nearest(stimulus)).collect(),
        }
    }
}
