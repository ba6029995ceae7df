//! Finding the next bound.

use arm_core::bound::{Bound, Normal, Place, Point, dot};
use arm_core::rivals::{checked_stimulus, was_wrong, write_discriminant};
use arm_core::{Error, Learner, Trial};
use nalgebra::{Matrix2, U2, Vector2};

use super::grid::{Grid, Line, Memory};
use crate::newton::{Local, Newton};
use crate::trajectory::{Space, Task};

/// Bounds whose expected errors are this close to the least count as equally good.
const TOLERANCE: f64 = 0.01;

/// Beyond this many noise deviations from the bound, a stimulus's response is certain to within 2e-8.
const CERTAIN: f64 = 5.5;

const LEAST_CURVATURE: f64 = 1e-9;

/// After an error, moves to the bound with the fewest expected errors on all stimuli so far; among those within 0.01
/// of the fewest, to the nearest.
#[derive(Clone, Debug)]
pub struct Optimal {
    space: Space,
    bound: Bound,
    noise: f64,
    centre: Point,
    memory: Vec<Memory>,
    grid: Grid,
}

impl Optimal {
    /// A learner at the first bound of `task`, whose responses have noise of this standard deviation on the distance
    /// to its bound. It learns from stimuli no farther from the task's centre than the task's own.
    pub fn new(task: &Task, noise: f64) -> Result<Self, Error> {
        let (space, centre) = (task.space(), task.centre());
        let reach = |point: Point| libm::hypot(point[0] - centre[0], point[1] - centre[1]) / noise;
        let radius = task.items().iter().map(|item| reach(item.point)).fold(0.0, f64::max);
        let near = noise > 0.0 && noise.is_finite() && radius < 1e4;
        Error::require(near, "the stimuli", "within 10,000 deviations of the optimal learner's noise of their mean")?;
        let grid = match space {
            Space::Screen(_) => Grid::new((0..360).map(f64::from), radius),
            Space::Axis { slope, .. } => Grid::new([slope], radius),
        };
        Ok(Self { space, bound: space.bound(task.start()), noise, centre, memory: vec![], grid })
    }

    /// Its bound.
    pub fn bound(&self) -> Bound {
        self.bound
    }

    /// Puts its bound at `place`, from which it goes on.
    pub(crate) fn move_to(&mut self, place: Place) {
        self.bound = self.space.bound(place);
    }

    fn bound_at(&self, line: Line) -> Bound {
        Bound::through(self.centre, line.x).shifted(line.y * self.noise)
    }

    /// `Σ Φ(-z)` over the remembered stimuli, where z is how far each lies on its own side of `line`.
    fn expected_errors(&self, line: Line) -> Local<U2> {
        let normal = Bound::through([0.0; 2], line.x).normal();
        let degree = 1.0_f64.to_radians();
        let mut sum = Local { value: 0.0, gradient: Vector2::zeros(), hessian: Matrix2::zeros() };
        for &(point, sign) in &self.memory {
            let height = dot(normal, point);
            let z = sign * (height - line.y);
            if z.abs() < CERTAIN {
                let (tail, rise) =
                    (Normal::at(-z), Vector2::new(degree * dot([-normal[1], normal[0]], point), -1.0) * sign);
                sum.value += tail.cdf();
                sum.gradient -= rise * tail.density();
                sum.hessian += rise * rise.transpose() * (z * tail.density());
                sum.hessian.m11 += tail.density() * sign * height * degree * degree;
            } else {
                sum.value += f64::from(z < 0.0);
            }
        }
        sum
    }

    /// The floor of each basin that could hold the least expected errors, lowest first.
    fn floors(&mut self) -> Vec<(Line, f64)> {
        // About twice the most by which a basin's lowest cell lies above its floor, which grows as stimuli crowd.
        let slack = 0.1 + 0.02 * (self.memory.len() as f64).sqrt();
        let (mut floors, mut least) = (vec![], f64::INFINITY);
        for (line, coarse) in self.grid.basins(&self.memory, slack) {
            if coarse > least + slack {
                break;
            }
            let floor = self.descend(line, 1.5, 1e-5, |line| self.expected_errors(line));
            least = least.min(floor.1);
            floors.push(floor);
        }
        floors.sort_by(|a, b| a.1.total_cmp(&b.1));
        floors
    }

    /// A local minimum of `function` and the value there, by steps no longer than `reach`.
    fn descend(&self, start: Line, reach: f64, tolerance: f64, function: impl Fn(Line) -> Local<U2>) -> (Line, f64) {
        let step = |here: &Local<U2>| match self.space {
            Space::Screen(_) => here.step(LEAST_CURVATURE),
            Space::Axis { .. } => Line::new(0.0, -here.gradient.y / here.hessian.m22.abs().max(LEAST_CURVATURE)),
        };
        let newton = Newton { steps: 40, halvings: 20, sufficient: 0.01, tolerance };
        let (line, there, _) = newton.descend(start, |&line| function(line), |_, here| step(here).cap_magnitude(reach));
        (line, there.value)
    }

    fn step_to(&self, from: Place, line: Line) -> Vector2<f64> {
        self.space.step(from, self.space.place(self.bound_at(line))).into()
    }

    /// Slides from `line` toward `from` as far as the expected errors stay under `limit`.
    fn slide(&self, from: Place, mut line: Line, limit: f64) -> Line {
        // Each pass ends within about `gap` of the least distance, and never crosses the limit.
        for gap in [0.5, 0.05, 0.005].map(|gap| gap * self.noise) {
            let weight = gap * self.step_to(from, line).norm().max(gap);
            let barrier = |line: Line| {
                let errors = self.expected_errors(line);
                let room = limit - errors.value;
                if room <= 0.0 {
                    return Local { value: f64::INFINITY, ..errors };
                }
                let step = self.step_to(from, line);
                let nudged = [Line::x(), Line::y()].map(|axis| (self.step_to(from, line + 1e-6 * axis) - step) * 1e6);
                let (jacobian, push) = (Matrix2::from_columns(&nudged), errors.gradient / room);
                Local {
                    value: step.norm_squared() / (2.0 * weight) - libm::log(room),
                    gradient: jacobian.tr_mul(&step) / weight + push,
                    hessian: jacobian.tr_mul(&jacobian) / weight + push * push.transpose() + errors.hessian / room,
                }
            };
            line = self.descend(line, 30.0, 0.05, barrier).0;
        }
        line
    }

    fn next_bound(&mut self) -> Bound {
        let floors = self.floors();
        let limit = floors[0].1 + TOLERANCE;
        let here = Line::new(self.bound.slope(), -self.bound.distance(self.centre) / self.noise);
        if self.expected_errors(here).value <= limit {
            return self.bound;
        }
        let from = self.space.place(self.bound);
        let nearest_first = |lines: Vec<Line>| {
            let mut measured: Vec<_> = lines.into_iter().map(|line| (self.step_to(from, line).norm(), line)).collect();
            measured.sort_by(|a, b| a.0.total_cmp(&b.0));
            measured.into_iter().map(|(_, line)| line)
        };
        // The grid finds the near edge of a wide plateau, and the floors find basins too narrow for it.
        let edge = nearest_first(self.grid.edges(limit)).find(|&line| self.expected_errors(line).value < limit);
        let basins = nearest_first(floors.iter().filter(|floor| floor.1 < limit).map(|floor| floor.0).collect());
        let ends = edge.into_iter().chain(basins.take(3)).map(|start| self.slide(from, start, limit));
        nearest_first(ends.collect()).next().map_or(self.bound, |line| self.bound_at(line))
    }
}

impl Learner<f64> for Optimal {
    fn predict(&self, stimulus: &[f64], evidence: &mut [f64]) -> Result<(), Error> {
        write_discriminant(self.bound.distance(checked_stimulus(stimulus)?), evidence)
    }

    fn learn(&mut self, trial: &Trial<'_, f64>) -> Result<(), Error> {
        let stimulus: Point = checked_stimulus(trial.stimulus)?;
        let Some(wrong) = was_wrong(trial, self.bound.distance(stimulus))? else { return Ok(()) };
        let point = [0, 1].map(|axis| (stimulus[axis] - self.centre[axis]) / self.noise);
        Error::require(self.grid.covers(point), "the stimulus", "within the range of the optimal learner's task")?;
        if self.memory.len() == Grid::CAPACITY {
            return Err(Error::StoreFull);
        }
        self.memory.push((point, if trial.feedback == Some(0) { 1.0 } else { -1.0 }));
        if wrong {
            self.bound = self.next_bound();
        }
        Ok(())
    }
}
