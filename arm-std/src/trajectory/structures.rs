//! The paper's four category structures.

use std::fmt;

use arm_core::bound::{Bound, Point, Screen};
use nalgebra::{Matrix2xX, Vector2};
use rand::RngExt;
use rand_distr::StandardNormal;

use super::{Item, Space, Task};
use crate::{Result, stream};

/// The stimuli in a category.
const SAMPLE: usize = 100;
const VARIANCE: f64 = 3000.0;
/// The means of A and B in CS1, and the point midway, about which it is turned to make the others.
const MEANS: [Point; 2] = [[525.0, 288.0], [575.0, 202.0]];
const CENTRE: Point = [550.0, 245.0];

/// The slopes of the initial bounds INI1 to INI4, which pass through the screen's centre. As in Figures 7 and 8, INI4
/// is near the best bound of CS1, and neither INI1 nor INI3 is near that of CS3.
pub const INITIAL_SLOPES: [f64; 4] = [90.0, 270.0, 180.0, 0.0];

/// A pair of normal categories on the paper's screen, with variance 3,000 and no covariance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Structure {
    /// The best slope is 30 degrees.
    CS1,
    /// 150 degrees.
    CS2,
    /// 250 degrees.
    CS3,
    /// 300 degrees.
    CS4,
}

impl Structure {
    /// All four.
    pub const ALL: [Self; 4] = [Self::CS1, Self::CS2, Self::CS3, Self::CS4];

    /// The means of A and B.
    pub fn means(self) -> [Point; 2] {
        MEANS.map(|mean| self.turned(mean))
    }

    /// Where a point of CS1 lies in this structure.
    fn turned(self, point: Point) -> Point {
        let degrees: f64 = match self {
            Self::CS1 => return point,
            Self::CS2 => 120.0,
            Self::CS3 => 220.0,
            Self::CS4 => 270.0,
        };
        let ((sin, cos), [x, y]) = (libm::sincos(degrees.to_radians()), [0, 1].map(|axis| point[axis] - CENTRE[axis]));
        [CENTRE[0] + cos * x - sin * y, CENTRE[1] + sin * x + cos * y]
    }

    /// A hundred stimuli a category: one sample of CS1, adjusted to have exactly its means and covariance, and turned.
    pub fn sample(self, seed: u64) -> Vec<Item> {
        let mut rng = stream(seed, &Self::CS1.to_string());
        let category = |(category, mean): (usize, Point)| {
            let mut points = Matrix2xX::<f64>::from_fn(SAMPLE, |_, _| rng.sample(StandardNormal));
            let centre = points.column_mean();
            points.column_iter_mut().for_each(|mut point| point -= centre);
            let scatter: nalgebra::Matrix2<f64> = points.column_iter().map(|point| point * point.transpose()).sum();
            let root = (scatter / (VARIANCE * (SAMPLE - 1) as f64)).cholesky().expect("normal draws are spread out");
            root.l().solve_lower_triangular_mut(&mut points);
            let item = |point: Vector2<f64>| Item { point: self.turned(point.into()), category, shown: true };
            points.column_iter().map(|point| item(point + Vector2::from(mean))).collect::<Vec<_>>()
        };
        MEANS.into_iter().enumerate().flat_map(category).collect()
    }
}

impl fmt::Display for Structure {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}

impl Task {
    /// One of the paper's tasks: 200 trials of `structure`, from the bound with this slope through the screen's centre.
    pub fn paper(structure: Structure, slope: f64, seed: u64) -> Result<Self> {
        let start = Screen::PAPER.place(Bound::through(Screen::PAPER.size().map(|side| side / 2.0), slope));
        Self::new(Space::Screen(Screen::PAPER), start, structure.sample(seed))
    }
}
