//! Expected errors on a grid of lines: a row a slope, and a cell an offset.
//!
//! A stimulus adds a smooth step to each row, so a row is kept as differences, of which it changes a few. Errors only
//! accumulate, so a row is brought up to date only while its last minimum could still be the lowest.

use std::sync::LazyLock;

use arm_core::bound::{Bound, Normal, Point, dot};
use nalgebra::Vector2;

/// A bound as its slope in degrees, and its distance from the stimuli's centre in noise deviations.
pub(super) type Line = Vector2<f64>;

/// A remembered stimulus: in noise deviations from the centre, and with +1 for A or -1 for B.
pub(super) type Memory = (Point, f64);

/// The distance between cells, in noise deviations.
const CELL: f64 = 0.7;
/// One error, in the whole numbers that keep a plateau exactly level.
const ONE: f64 = 16384.0;
/// The cells that a step spans.
const SPAN: usize = 16;
/// How many places within a cell a stimulus is rounded to.
const PHASES: usize = 64;

/// The differences of Φ across [`SPAN`] cells, for each phase. They sum to [`ONE`].
static STEPS: LazyLock<[[i32; SPAN]; PHASES]> = LazyLock::new(|| {
    std::array::from_fn(|phase| {
        let centre = (SPAN / 2) as f64 + (phase as f64 + 0.5) / PHASES as f64;
        let level = |cell: usize| (ONE * Normal::at((cell as f64 - centre) * CELL).cdf()).round() as i32;
        std::array::from_fn(|cell| level(cell + 1) - level(cell))
    })
});

#[derive(Clone, Debug)]
struct Row {
    slope: f64,
    normal: Point,
    differences: Vec<i32>,
    /// How many stimuli it holds.
    seen: usize,
    least: i32,
}

impl Row {
    fn values(&self) -> impl Iterator<Item = i32> {
        self.differences.iter().scan(0, |value, difference| {
            *value += difference;
            Some(*value)
        })
    }

    fn update(&mut self, memory: &[Memory]) {
        let (steps, middle) = (&*STEPS, (self.differences.len() / 2) as f64);
        for &(point, sign) in &memory[self.seen..] {
            let place = ((dot(self.normal, point) / CELL + middle) * PHASES as f64) as usize;
            let cells = &mut self.differences[place / PHASES + 1 - SPAN / 2..][..SPAN];
            // An A is missed by the lines beyond it, and a B by those short of it.
            let flip = -i32::from(sign < 0.0);
            cells.iter_mut().zip(steps[place % PHASES]).for_each(|(cell, step)| *cell += (step ^ flip) - flip);
            self.differences[0] += ONE as i32 & flip;
        }
        self.seen = memory.len();
        self.least = self.values().fold(i32::MAX, i32::min);
    }

    fn line(&self, cell: usize) -> Line {
        Line::new(self.slope, (cell as f64 - (self.differences.len() / 2) as f64) * CELL)
    }

    /// The cells no higher than `limit` that are lower than the one before, and no higher than the one after.
    fn dips(&self, limit: i32) -> Vec<(usize, i32)> {
        let is_dip = |cell: usize| {
            (cell == 0 || self.differences[cell] < 0) && self.differences.get(cell + 1).is_none_or(|&next| next >= 0)
        };
        let low = (self.least <= limit).then(|| self.values().enumerate().filter(|&(_, value)| value <= limit));
        low.into_iter().flatten().filter(|&(cell, _)| is_dip(cell)).collect()
    }
}

#[derive(Clone, Debug)]
pub(super) struct Grid {
    rows: Vec<Row>,
    radius: f64,
}

impl Grid {
    /// The most stimuli whose errors a cell can count.
    pub const CAPACITY: usize = 100_000;

    /// A grid for stimuli within `radius` of the centre.
    pub fn new(slopes: impl IntoIterator<Item = f64>, radius: f64) -> Self {
        let cells = 2 * ((radius / CELL) as usize + SPAN / 2 + 3);
        let row = |slope| {
            let normal = Bound::through([0.0; 2], slope).normal();
            Row { slope, normal, differences: vec![0; cells], seen: 0, least: 0 }
        };
        Self { rows: slopes.into_iter().map(row).collect(), radius }
    }

    pub fn covers(&self, point: Point) -> bool {
        dot(point, point).sqrt() <= self.radius + CELL
    }

    /// The lowest cell of each basin within `slack` of the lowest of all, with its expected errors, lowest first.
    pub fn basins(&mut self, memory: &[Memory], slack: f64) -> Vec<(Line, f64)> {
        let (count, slack) = (self.rows.len(), (slack * ONE) as i32);
        let mut limit = i32::MAX;
        // The row that was lowest comes first, since it is likely to rule most others out.
        let first = (0..count).min_by_key(|&row| self.rows[row].least).unwrap_or(0);
        let (before, after) = self.rows.split_at_mut(first);
        for row in after.iter_mut().chain(before) {
            if row.least <= limit {
                row.update(memory);
                limit = limit.min(row.least + slack);
            }
        }
        let dips: Vec<_> = self.rows.iter().map(|row| row.dips(limit)).collect();
        let mut basins = vec![];
        for (row, own) in dips.iter().enumerate() {
            for &(cell, value) in own {
                let undercuts = |other: usize| {
                    dips[other].iter().any(|dip| dip.0.abs_diff(cell) <= 2 && (dip.1, other) < (value, row))
                };
                if !undercuts((row + 1) % count) && !undercuts((row + count - 1) % count) {
                    basins.push((self.rows[row].line(cell), f64::from(value) / ONE));
                }
            }
        }
        basins.sort_by(|a, b| a.1.total_cmp(&b.1));
        basins
    }

    /// The cells under `limit` whose neighbour in the row is not. The limit is within the last [`Grid::basins`]'s slack.
    pub fn edges(&self, limit: f64) -> Vec<Line> {
        let (limit, mut edges) = ((limit * ONE) as i32, vec![]);
        for row in self.rows.iter().filter(|row| row.least < limit) {
            let mut was_under = row.differences[0] < limit;
            for (cell, value) in row.values().enumerate() {
                if (value < limit) != was_under {
                    edges.push(row.line(cell - usize::from(was_under)));
                    was_under = !was_under;
                }
            }
        }
        edges
    }
}
