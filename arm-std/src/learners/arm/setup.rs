//! What ARM needs to know of a subject's trials before any parameter has a value.

use std::collections::HashMap;

use arm_core::bound::wrap;
use arm_core::learners::{Anchors, BACKGROUND_EXEMPLARS, draw_background};
use arm_core::{Axis, Circular, Error, Grid, Listed, Parameter, Points, Rehearsal, Variant};

use super::even::Spread;
use super::{ArmOptions, Background, Placement};

use crate::{Result, Stretch, Subject, stream};

/// [`ArmOptions`], settled for one stretch of trials. Its stimuli have only the dimensions that are kept.
#[derive(Clone, Debug)]
pub(super) struct Setup {
    /// The dimensions kept: those that vary, or the first if none does.
    pub dimensions: Vec<usize>,
    /// The period of each that is circular.
    pub periods: Vec<Option<f64>>,
    /// The low and high categories, if anchors are on.
    pub anchors: Option<(usize, usize)>,
    /// Whether they are rehearsed one after the other, which only strengths can tell.
    pub in_turn: bool,
    /// The representation points, unless they are the stimuli themselves.
    pub points: Option<OwnedPoints>,
    /// The background exemplars and their categories.
    pub background: Vec<(Vec<f64>, usize)>,
    /// Even background exemplars, in place of those.
    pub spread: Option<Spread>,
    /// With prior knowledge, each distinct stimulus of each category, and its share of the trials.
    pub known: Vec<(Vec<f64>, usize, f64)>,
}

impl Setup {
    pub fn new(variant: Variant, options: &ArmOptions, stretch: &Stretch<'_>) -> Result<Self> {
        let subject = stretch.subject;
        Error::require(!subject.is_empty(), "the number of trials", "at least 1")?;
        let dimensions = Some(subject.varying_dimensions()).filter(|varying| !varying.is_empty()).unwrap_or(vec![0]);
        let (ranges, periods) = (project(&dimensions, &subject.ranges()), project(&dimensions, subject.periods()));
        let keep = |stimulus: &[f64]| -> Result<Vec<f64>> {
            Error::require_finite("a point or exemplar", subject.dimensions(), stimulus)?;
            let wrapped =
                |(&at, period): (&usize, &Option<f64>)| period.map_or(stimulus[at], |it| wrap(stimulus[at], it));
            Ok(dimensions.iter().zip(&periods).map(wrapped).collect())
        };
        let sized =
            |&(least, greatest): &(f64, f64)| least == greatest || (1e-100..1e100).contains(&(greatest - least));
        Error::require(ranges.iter().all(sized), "the range of the stimuli", "from 1e-100 to 1e100")?;

        let anchors = options.anchors.categories(stretch)?;
        if let Some((low, high)) = anchors {
            Anchors::<f64>::new(low, high, subject.categories(), dimensions.len())?;
            Error::require(periods[0].is_none(), "a dimension", "straight to have anchors")?;
        }
        let listed = |points: &[Vec<f64>]| -> Result<_> {
            let points = points.iter().map(|point| keep(point)).collect::<Result<Vec<_>>>()?;
            Ok(OwnedPoints::Listed(listed_points(points.concat(), &periods)?))
        };
        let points = match &options.points {
            _ if !variant.uses(Parameter::LearningRate) => None,
            // Points do not interact, so any probes can stand in for the stimuli, of which there may be thousands.
            Placement::Stimuli => stretch.probes.map(listed).transpose()?,
            Placement::Listed(points) => Some(listed(points)?),
            Placement::Grid(count) => {
                let axes = ranges.iter().map(|&(least, greatest)| Axis::new(least, greatest, *count));
                Some(OwnedPoints::Grid(Grid::new(axes.collect::<Result<Vec<_>, _>>()?)?))
            }
        };
        let background = match &options.background {
            _ if !variant.has_background() => vec![],
            Background::Even => vec![],
            Background::Drawn(seed) => drawn_background(subject, &ranges, *seed)?,
            Background::Listed(exemplars) => {
                let checked = exemplars.iter().map(|(stimulus, category)| {
                    Error::require_category(Some(*category), subject.categories())?;
                    Ok((keep(stimulus)?, *category))
                });
                checked.collect::<Result<_>>()?
            }
        };
        let varying = ranges.iter().zip(&periods).filter(|(range, _)| range.0 < range.1);
        let spread = (variant.has_background() && options.background == Background::Even).then(|| Spread {
            shape: variant.shape,
            dimensions: varying.map(|(&range, period)| (range, period.is_some())).collect(),
        });
        let in_turn = options.rehearsal == Rehearsal::InTurn && variant.uses(Parameter::LearningRate);
        let known = if options.prior_knowledge { known_stimuli(stretch, &dimensions) } else { vec![] };
        Ok(Self { dimensions, periods, anchors, in_turn, points, background, spread, known })
    }

    /// The kept dimensions of one of the subject's stimuli.
    pub fn project(&self, stimulus: &[f64]) -> Vec<f64> {
        project(&self.dimensions, stimulus)
    }

    /// The anchors before the first trial, if they are on.
    pub fn rehearsals(&self, categories: usize) -> Result<Option<Anchors<f64>>, Error> {
        self.anchors.map(|(low, high)| Anchors::new(low, high, categories, 1)).transpose()
    }
}

pub(super) fn project<T: Copy>(dimensions: &[usize], values: &[T]) -> Vec<T> {
    dimensions.iter().map(|&dimension| values[dimension]).collect()
}

/// Those of the stretch alone, since a reset may bring another problem.
fn known_stimuli(stretch: &Stretch<'_>, dimensions: &[usize]) -> Vec<(Vec<f64>, usize, f64)> {
    let (mut places, mut known) = (Distinct::default(), vec![]);
    for (_, stimulus, record) in stretch.iter() {
        let Some(category) = record.category else { continue };
        let stimulus = project(dimensions, stimulus);
        let place = places.index(&[&stimulus[..], &[category as f64]].concat());
        known.resize(places.count(), (stimulus, category, 0.0));
        known[place].2 += 1.0 / stretch.trials.len() as f64;
    }
    known
}

/// Categories draw in order of first appearance, so that renaming them changes nothing.
fn drawn_background(subject: &Subject, ranges: &[(f64, f64)], seed: u64) -> Result<Vec<(Vec<f64>, usize)>> {
    let shown = subject.records().iter().filter_map(|record| record.category);
    let chosen = subject.records().iter().filter_map(|record| record.outcome.choice());
    let (mut rng, mut drawn, mut exemplars) = (stream(seed, "background"), vec![false; subject.categories()], vec![]);
    let mut stimuli = vec![0.0; BACKGROUND_EXEMPLARS * ranges.len()];
    for category in shown.chain(chosen).chain(0..subject.categories()) {
        if exemplars.len() == BACKGROUND_EXEMPLARS * drawn.len() {
            break;
        } else if !std::mem::replace(&mut drawn[category], true) {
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
    count: usize,
}

impl Distinct {
    /// The number of `stimulus`, which is added if it is new.
    pub fn index(&mut self, stimulus: &[f64]) -> usize {
        let key = Vec::from_iter(stimulus.iter().map(|value| value.to_bits()));
        self.indices.get(&key).copied().unwrap_or_else(|| {
            self.indices.insert(key, self.count);
            self.copy(stimulus)
        })
    }

    /// The number of a further copy of `stimulus`, which no other shares.
    pub fn copy(&mut self, stimulus: &[f64]) -> usize {
        self.coordinates.extend(stimulus);
        self.count += 1;
        self.count - 1
    }

    /// How many there are so far.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Their coordinates, one stimulus after another.
    pub fn coordinates(&self) -> &[f64] {
        &self.coordinates
    }
}

/// Points given one by one, with any circular dimensions.
pub type ListedPoints = Circular<Listed<f64, Vec<f64>>, Vec<Option<f64>>>;

pub fn listed_points(coordinates: Vec<f64>, periods: &[Option<f64>]) -> Result<ListedPoints, Error> {
    Circular::of_points(Listed::new(coordinates, periods.len())?, periods.into())
}

/// Either kind of representation points, with owned storage.
#[derive(Clone, Debug)]
pub enum OwnedPoints {
    /// Points given one by one.
    Listed(ListedPoints),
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
