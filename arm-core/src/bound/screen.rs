//! A bound as slope, intercept and area (notes 3 and 5).

use super::{Bound, Point, dot, wrap};
use crate::Error;

/// A bound in the coordinates in which its moves are measured.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Place {
    /// Degrees counter-clockwise from horizontal with region A above.
    pub slope: f64,
    /// The distance along the screen's edge, counter-clockwise from the lower left corner.
    pub intercept: f64,
}

/// The rectangle on which stimuli appear, with its origin at the lower left.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Screen {
    width: f64,
    height: f64,
}

impl Screen {
    /// The paper's 832 x 624 pixels.
    pub const PAPER: Self = Self { width: 832.0, height: 624.0 };

    /// A screen of this size.
    pub fn new(width: f64, height: f64) -> Result<Self, Error> {
        let sized = [width, height].iter().all(|side| (1e-6..=1e9).contains(side));
        Error::require(sized, "each side of the screen", "from 1e-6 to 1e9").map(|()| Self { width, height })
    }

    /// The width and the height.
    pub fn size(self) -> Point {
        [self.width, self.height]
    }

    /// The length of the edge, at which the intercept returns to 0.
    pub fn perimeter(self) -> f64 {
        2.0 * (self.width + self.height)
    }

    /// Each side's first and last corner, and its length, in the order of the walk.
    fn sides(self) -> [(Point, Point, f64); 4] {
        let Self { width, height } = self;
        let corners = [[0.0, 0.0], [width, 0.0], [width, height], [0.0, height]];
        core::array::from_fn(|side| (corners[side], corners[(side + 1) % 4], self.size()[side % 2]))
    }

    /// The slope, and the crossing at which the walk round the edge leaves region A. A bound off the screen is first
    /// moved, parallel to itself, to the nearest corner.
    pub fn place(self, bound: Bound) -> Place {
        let heights = self.sides().map(|(corner, ..)| dot(bound.normal(), corner));
        let (least, greatest) = heights.iter().fold((0.0_f64, 0.0_f64), |ends, &h| (ends.0.min(h), ends.1.max(h)));
        let offset = bound.offset.max(least).min(greatest);
        let mut intercept = 0.0;
        for (side, (.., length)) in self.sides().into_iter().enumerate() {
            let (from, to) = (heights[side], heights[(side + 1) % 4]);
            if from > to && (to..=from).contains(&offset) {
                intercept += length * (from - offset) / (from - to);
                break;
            }
            intercept += length;
        }
        Place { slope: bound.slope(), intercept: wrap(intercept, self.perimeter()) }
    }

    /// The bound with this slope through this point of the edge, which may be either of its crossings.
    pub fn bound(self, place: Place) -> Bound {
        let (mut left, mut point) = (wrap(place.intercept, self.perimeter()), [0.0; 2]);
        for (from, to, length) in self.sides() {
            if (0.0..length).contains(&left) {
                point = between(from, to, left / length);
            }
            left -= length;
        }
        Bound::through(point, place.slope)
    }

    /// The area of region A.
    pub fn area(self, bound: Bound) -> f64 {
        // Region A is a fan of triangles from any point of the bound: one on the part of each side that it holds.
        let apex = [self.width / 2.0, self.height / 2.0];
        let apex: Point = core::array::from_fn(|axis| apex[axis] - bound.distance(apex) * bound.normal()[axis]);
        let heights = self.sides().map(|(corner, ..)| bound.distance(corner));
        if heights.iter().all(|&height| height >= 0.0) {
            return self.width * self.height;
        }
        let triangle = |(side, (from, to, _)): (usize, (Point, Point, f64))| {
            let (first, last) = (heights[side], heights[(side + 1) % 4]);
            let held =
                if first.max(last) <= 0.0 { 0.0 } else { first.max(last) / (first - last).abs().max(first.max(last)) };
            held * ((from[0] - apex[0]) * (to[1] - apex[1]) - (from[1] - apex[1]) * (to[0] - apex[0])) / 2.0
        };
        self.sides().into_iter().enumerate().map(triangle).sum::<f64>().clamp(0.0, self.width * self.height)
    }

    /// The bound with this slope whose region A has this area.
    pub fn bound_with_area(self, slope: f64, area: f64) -> Bound {
        let central = Bound::through([self.width / 2.0, self.height / 2.0], slope);
        let [across, up] = [self.width * central.normal()[0].abs(), self.height * central.normal()[1].abs()];
        let (short, long) = (across.min(up), across.max(up));
        let share = (area / (self.width * self.height)).clamp(0.0, 1.0);
        // From the nearer corner the smaller region grows as a triangle, and then as a trapezium.
        let smaller = share.min(1.0 - share);
        let depth = match 2.0 * smaller * long < short {
            true => libm::sqrt(2.0 * smaller * short * long),
            false => smaller * long + short / 2.0,
        };
        central.shifted(libm::copysign((short + long) / 2.0 - depth, 0.5 - share))
    }

    /// The change of slope and of intercept, each the short way round.
    pub fn step(self, from: Place, to: Place) -> [f64; 2] {
        let short = |change: f64, period: f64| change - period * libm::round(change / period);
        [short(to.slope - from.slope, 360.0), short(to.intercept - from.intercept, self.perimeter())]
    }
}

fn between(from: Point, to: Point, share: f64) -> Point {
    core::array::from_fn(|axis| from[axis] + share * (to[axis] - from[axis]))
}
