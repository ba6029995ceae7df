//! Where bounds move.

use std::f64::consts::TAU;

use arm_core::bound::{Bound, Place, Screen, wrap};

/// The bounds that a task allows, and how their moves are measured.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Space {
    /// Any line across a screen.
    Screen(Screen),
    /// A criterion on one dimension. It is a place's intercept, and stimuli have 0 as their second coordinate.
    Axis {
        /// The least criterion of a simulated learner.
        low: f64,
        /// The greatest.
        high: f64,
        /// The slope of every bound: 270 if A lies above the criterion, and 90 if below.
        slope: f64,
    },
}

impl Space {
    /// How many numbers make a stimulus.
    pub fn dimensions(self) -> usize {
        if matches!(self, Self::Screen(_)) { 2 } else { 1 }
    }

    /// The longest change of intercept: 1,456 on the paper's screen.
    pub fn longest_step(self) -> f64 {
        match self {
            Self::Screen(screen) => screen.perimeter() / 2.0,
            Self::Axis { low, high, .. } => high - low,
        }
    }

    /// Where `bound` is, or the nearest place to it.
    pub fn place(self, bound: Bound) -> Place {
        match self {
            Self::Screen(screen) => screen.place(bound),
            Self::Axis { low, high, slope } => {
                Place { slope, intercept: (-bound.distance([0.0; 2]) / bound.normal()[0]).max(low).min(high) }
            }
        }
    }

    /// The bound at `place`.
    pub fn bound(self, place: Place) -> Bound {
        match self {
            Self::Screen(screen) => screen.bound(place),
            Self::Axis { slope, .. } => Bound::through([place.intercept, 0.0], slope),
        }
    }

    /// The change of slope and of intercept; on a screen, each the short way round (note 5).
    pub fn step(self, from: Place, to: Place) -> [f64; 2] {
        match self {
            Self::Screen(screen) => screen.step(from, to),
            Self::Axis { .. } => [0.0, to.intercept - from.intercept],
        }
    }

    /// The length of the [step](Self::step).
    pub fn distance(self, from: Place, to: Place) -> f64 {
        let [turn, shift] = self.step(from, to);
        (turn * turn + shift * shift).sqrt()
    }

    /// The mean of some places; on a screen, their circular mean.
    pub fn mean(self, places: impl ExactSizeIterator<Item = Place> + Clone) -> Place {
        let intercepts = places.clone().map(|place| place.intercept);
        match self {
            Self::Screen(screen) => Place {
                slope: circular_mean(places.map(|place| place.slope), 360.0),
                intercept: circular_mean(intercepts, screen.perimeter()),
            },
            Self::Axis { slope, .. } => Place { slope, intercept: intercepts.sum::<f64>() / places.len() as f64 },
        }
    }

    /// Where the bound in force on `trial` (from 0) is drawn: slope against area, or trial against criterion.
    pub fn chart(self, trial: usize, place: Place) -> (f64, f64) {
        match self {
            Self::Screen(screen) => (place.slope, screen.area(screen.bound(place))),
            Self::Axis { .. } => ((trial + 1) as f64, place.intercept),
        }
    }
}

fn circular_mean(values: impl Iterator<Item = f64>, period: f64) -> f64 {
    let (sin, cos) =
        values.map(|value| libm::sincos(value / period * TAU)).fold((0.0, 0.0), |a, b| (a.0 + b.0, a.1 + b.1));
    wrap(libm::atan2(sin, cos) / TAU * period, period)
}
