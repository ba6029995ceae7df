//! Running a mover through a task.

use arm_core::bound::{Bound, Point};

use super::{Criterion, Item, Path, Task};
use crate::{Generator, Result};

/// Anything that responds, learns, and has a bound.
pub trait Mover {
    /// Responds to `stimulus`, learns from `feedback`, and returns the category chosen.
    fn trial(&mut self, stimulus: Point, feedback: Option<usize>, rng: &mut Generator) -> Result<Option<usize>>;

    /// Its bound, if it has one yet.
    fn bound(&mut self) -> Result<Option<Bound>>;
}

impl Task {
    /// Runs a fresh `mover` through the stimuli in a new order, until they run out or it meets `stop`. The path starts
    /// at the first bound, and moves to the mover's own only after an error.
    pub fn run(&self, mover: &mut dyn Mover, stop: Option<Criterion>, rng: &mut Generator) -> Result<Path> {
        self.run_in_order(&self.order(rng), mover, stop, rng)
    }

    /// As [`Task::run`], through the given trials.
    pub fn run_in_order(
        &self,
        trials: &[Item],
        mover: &mut dyn Mover,
        stop: Option<Criterion>,
        rng: &mut Generator,
    ) -> Result<Path> {
        let mut path = Path::with_capacity(if stop.is_none() { trials.len() } else { 0 });
        let (mut place, mut last) = (self.start(), self.space().bound(self.start()));
        for item in trials {
            let correct = mover.trial(item.point, item.shown.then_some(item.category), rng)? == Some(item.category);
            path.push(place, correct);
            if stop.is_some_and(|criterion| criterion.is_met(path.correct())) {
                break;
            }
            if !correct
                && item.shown
                && let Some(bound) = mover.bound()?.filter(|&bound| bound != last)
            {
                (place, last) = (self.space().place(bound), bound);
            }
        }
        Ok(path)
    }
}
