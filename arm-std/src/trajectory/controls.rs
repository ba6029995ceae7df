//! Movers whose ways are known, with which the trajectory tests are themselves tested.

use arm_core::bound::{Bound, Place, Point};
use rand::RngExt;
use rand_distr::StandardNormal;

use super::{Mover, Space, Task};
use crate::{Generator, Result};

fn side(bound: Bound, stimulus: Point) -> usize {
    usize::from(bound.distance(stimulus) <= 0.0)
}

/// Jumps after each error to a random slope through a random point: no kind of gradient descent.
#[derive(Clone, Copy, Debug)]
pub struct Jumper {
    space: Space,
    bound: Bound,
}

impl Jumper {
    /// A mover at the task's first bound.
    pub fn new(task: &Task) -> Self {
        Self { space: task.space(), bound: task.space().bound(task.start()) }
    }
}

impl Mover for Jumper {
    fn trial(&mut self, stimulus: Point, feedback: Option<usize>, rng: &mut Generator) -> Result<Option<usize>> {
        let choice = side(self.bound, stimulus);
        if feedback.is_some_and(|category| category != choice) {
            self.bound = match self.space {
                Space::Screen(screen) => {
                    Bound::through(screen.size().map(|side| side * rng.random::<f64>()), 360.0 * rng.random::<f64>())
                }
                Space::Axis { low, high, slope } => {
                    Bound::through([low + (high - low) * rng.random::<f64>(), 0.0], slope)
                }
            };
        }
        Ok(Some(choice))
    }

    fn bound(&mut self) -> Result<Option<Bound>> {
        Ok(Some(self.bound))
    }
}

/// Steps `-γ ∇error` in slope and intercept after each error (Eq. 1): the null of the cooling test.
#[derive(Clone, Copy, Debug)]
pub struct Descent<'a> {
    task: &'a Task,
    bound: Bound,
    rate: f64,
    decay: f64,
    jitter: f64,
    trials: f64,
}

impl<'a> Descent<'a> {
    /// A mover at the task's first bound, with the constant rate γ.
    pub fn new(task: &'a Task, rate: f64) -> Self {
        Self { task, bound: task.space().bound(task.start()), rate, decay: f64::INFINITY, jitter: 0.0, trials: 0.0 }
    }

    /// Makes the rate `γ / (1 + n / decay)` on trial n.
    pub fn cooling(self, decay: f64) -> Self {
        Self { decay, ..self }
    }

    /// Multiplies each step by a log-normal draw, whose logarithm has this standard deviation.
    pub fn jittered(self, jitter: f64) -> Self {
        Self { jitter, ..self }
    }
}

impl Mover for Descent<'_> {
    fn trial(&mut self, stimulus: Point, feedback: Option<usize>, rng: &mut Generator) -> Result<Option<usize>> {
        let choice = side(self.bound, stimulus);
        self.trials += 1.0;
        if feedback.is_some_and(|category| category != choice) {
            let jitter = libm::exp(self.jitter * rng.sample::<f64, _>(StandardNormal));
            let (rate, place) =
                (jitter * self.rate / (1.0 + self.trials / self.decay), self.task.space().place(self.bound));
            let [turn, shift] = self.task.gradient(place).map(|rise| -rate * rise);
            self.bound =
                self.task.space().bound(Place { slope: place.slope + turn, intercept: place.intercept + shift });
        }
        Ok(Some(choice))
    }

    fn bound(&mut self) -> Result<Option<Bound>> {
        Ok(Some(self.bound))
    }
}
