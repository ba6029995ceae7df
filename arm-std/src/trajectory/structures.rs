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

/// The slopes of the initial bounds INI1 to INI4, which pass through the screen's centre.
pub const INITIAL_SLOPES: [f64; 4] = [0.0, 90.0, 180.0, 270.0];

/// A pair of normal categories on the paper's screen, with variance 3,000 and no covariance.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Structure {
    /// The best slope is 30 degrees.
    CS1,
    /// 150 degrees.
    CS2,
    /// 250 degrees.
    CS3,
    /// 290 degrees.
    CS4,
}

impl Structure {
    /// All four.
    pub const ALL: [Self; 4] = [Self::CS1, Self::CS2, Self::CS3, Self::CS4];

    /// The means of A and B.
    pub fn means(self) -> [Point; 2] {
        match self {
            Self::CS1 => [[525.0, 288.0], [575.0, 202.0]],
            Self::CS2 => [[525.0, 202.0], [575.0, 288.0]],
            Self::CS3 => [[597.0, 228.0], [503.0, 262.0]],
            Self::CS4 => [[597.0, 262.0], [503.0, 228.0]],
        }
    }

    /// A hundred stimuli a category, adjusted to have exactly the structure's means and covariance.
    pub fn sample(self, seed: u64) -> Vec<Item> {
        let mut rng = stream(seed, &self.to_string());
        let category = |(category, mean): (usize, Point)| {
            let mut points = Matrix2xX::<f64>::from_fn(SAMPLE, |_, _| rng.sample(StandardNormal));
            let centre = points.column_mean();
            points.column_iter_mut().for_each(|mut point| point -= centre);
            let scatter: nalgebra::Matrix2<f64> = points.column_iter().map(|point| point * point.transpose()).sum();
            let root = (scatter / (VARIANCE * (SAMPLE - 1) as f64)).cholesky().expect("normal draws are spread out");
            root.l().solve_lower_triangular_mut(&mut points);
            let item = |point: Vector2<f64>| Item { point: point.into(), category, shown: true };
            points.column_iter().map(|point| item(point + Vector2::from(mean))).collect::<Vec<_>>()
        };
        self.means().into_iter().enumerate().flat_map(category).collect()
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
