//! Stimuli, a first bound, and the error surface on which it moves.

use arm_core::bound::{Bound, NormalCategories, Place, Point};
use arm_core::{Error, Outcome};
use nalgebra::{Matrix2, Vector2};
use rand::seq::SliceRandom;

use super::Space;
use crate::{Generator, Record, Result, Subject};

/// A stimulus of a task.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Item {
    /// Where it is.
    pub point: Point,
    /// 0 for A, and 1 for B.
    pub category: usize,
    /// Whether its trial has feedback.
    pub shown: bool,
}

/// Two categories of stimuli to be learned from a first bound.
#[derive(Clone, Debug, PartialEq)]
pub struct Task {
    space: Space,
    start: Place,
    items: Vec<Item>,
    keeps_order: bool,
    categories: NormalCategories,
    centre: Vector2<f64>,
    /// The inverse of the stimuli's sums of squares and products about `centre`.
    precision: Matrix2<f64>,
}

fn centre_and_scatter(points: impl Iterator<Item = Point> + Clone) -> (Vector2<f64>, Matrix2<f64>) {
    let points = points.map(Vector2::from);
    let centre = points.clone().sum::<Vector2<f64>>() / points.clone().count() as f64;
    (centre, points.map(|point| (point - centre) * (point - centre).transpose()).sum())
}

/// The categories' means and pooled covariance. On an axis, the unused dimension is given the same variance.
pub(super) fn estimate_categories(items: &[Item], dimensions: usize) -> Result<NormalCategories> {
    let of = |category: usize| items.iter().filter(move |item| item.category == category).map(|item| item.point);
    Error::require_category(items.iter().map(|item| item.category).max(), 2)?;
    Error::require(of(0).count().min(of(1).count()) >= 2, "each category", "given at least two trials")?;
    let [(a, scatter_a), (b, scatter_b)] = [0, 1].map(|category| centre_and_scatter(of(category)));
    let covariance = padded(scatter_a + scatter_b, dimensions) / (items.len() - 2) as f64;
    Ok(NormalCategories::new([a.into(), b.into()], covariance.into())?)
}

fn padded(scatter: Matrix2<f64>, dimensions: usize) -> Matrix2<f64> {
    if dimensions == 1 { Matrix2::from_diagonal_element(scatter.m11) } else { scatter }
}

impl Task {
    /// A task whose every run has a new order. The categories' means and pooled covariance come from `items`.
    pub fn new(space: Space, start: Place, items: Vec<Item>) -> Result<Self> {
        Error::require_finite("the first bound", 2, &[start.slope, start.intercept])?;
        let categories = estimate_categories(&items, space.dimensions())?;
        let (centre, scatter) = centre_and_scatter(items.iter().map(|item| item.point));
        let precision = padded(scatter, space.dimensions()).try_inverse();
        let precision = precision.ok_or(Error::Invalid { name: "the stimuli", expected: "spread out" })?;
        Ok(Self { space, start, items, keeps_order: false, categories, centre, precision })
    }

    /// Makes runs keep the order of the categories and of feedback, and shuffle the stimuli only within each category.
    pub fn keeping_order(self) -> Self {
        Self { keeps_order: true, ..self }
    }

    /// Where bounds move.
    pub fn space(&self) -> Space {
        self.space
    }

    /// The bound on the first trial.
    pub fn start(&self) -> Place {
        self.start
    }

    /// The stimulus set: one for each trial.
    pub fn items(&self) -> &[Item] {
        &self.items
    }

    /// The mean stimulus.
    pub fn centre(&self) -> Point {
        self.centre.into()
    }

    /// The categories' means and covariance.
    pub fn categories(&self) -> &NormalCategories {
        &self.categories
    }

    /// The standard deviation within a category, on each dimension.
    pub fn spread(&self) -> Point {
        [0, 1].map(|dimension| self.categories.covariance()[dimension][dimension].sqrt())
    }

    /// The variance within a category, averaged over the dimensions.
    pub(super) fn variance(&self) -> f64 {
        self.spread().iter().map(|sd| sd * sd).sum::<f64>() / 2.0
    }

    /// The place of the bound with the least error.
    pub fn best(&self) -> Place {
        self.space.place(self.categories.best())
    }

    /// The error surface.
    pub fn error(&self, place: Place) -> f64 {
        self.categories.error(self.space.bound(place))
    }

    /// The error surface's gradient in slope and intercept, by central differences.
    pub fn gradient(&self, place: Place) -> [f64; 2] {
        let rise = |turn: f64, shift: f64| {
            let nudged =
                |sign: f64| Place { slope: place.slope + sign * turn, intercept: place.intercept + sign * shift };
            (self.error(nudged(1.0)) - self.error(nudged(-1.0))) / (2.0 * (turn + shift))
        };
        [rise(1e-3, 0.0), rise(0.0, 1e-6 * self.space.longest_step())]
    }

    /// Where the least-squares plane through `leads` is zero; `None` if it is flat. `leads` is the evidence for A minus
    /// that for B at each of [`Task::items`].
    pub fn plane(&self, leads: &[f64]) -> Option<Bound> {
        let mean = leads.iter().sum::<f64>() / leads.len() as f64;
        let centred =
            self.items.iter().zip(leads).map(|(item, lead)| (Vector2::from(item.point) - self.centre) * (lead - mean));
        let weights = self.precision * centred.sum::<Vector2<f64>>();
        // Below this the tilt is rounding error, and its direction means nothing.
        let tilted = weights.component_mul(&Vector2::from(self.spread())).amax() > 1e-12 * mean.abs();
        Bound::from_discriminant(weights.into(), mean - weights.dot(&self.centre)).filter(|_| tilted)
    }

    /// The stimulus set as unanswered trials, on which a model is set up.
    pub fn subject(&self) -> Result<Subject> {
        let mut subject = Subject::new("task", ["A", "B"], self.space.dimensions())?;
        for item in &self.items {
            subject.push(&item.point[..self.space.dimensions()], Record::new(item.category, Outcome::Missing))?;
        }
        Ok(subject)
    }

    /// The trials of one run.
    pub fn order(&self, rng: &mut Generator) -> Vec<Item> {
        let mut shuffled = self.items.clone();
        shuffled.shuffle(rng);
        if !self.keeps_order {
            return shuffled;
        }
        let mut pools = [0, 1].map(|category| shuffled.iter().filter(move |item| item.category == category));
        self.items.iter().filter_map(|item| Some(Item { shown: item.shown, ..*pools[item.category].next()? })).collect()
    }
}
