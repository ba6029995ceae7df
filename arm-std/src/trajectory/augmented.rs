//! The two learners that the paper's discussion proposes. It gives no equations for either.

use arm_core::bound::{Bound, Point};
use arm_core::rivals::Probit;
use arm_core::{Error, Trial, simulate_trial};
use rand::RngExt;
use rand_distr::StandardNormal;

use super::{Mover, Optimal, Space, Task};
use crate::{Generator, Result};

/// The trials after which the heat has halved: the decay of note 1.
const DECAY: f64 = 42.0;

/// What follows each step of gradient descent.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Jumps {
    /// A normal shake that turns the bound about the mean stimulus and shifts it. On trial n its standard deviation is
    /// `heat / (1 + n / 42)`, in radians and in standard deviations of a category, which cost the same error.
    Annealing {
        /// The shake's size at the start.
        heat: f64,
    },
    /// Now and then, a rule on one dimension with its criterion at the stimulus just missed. It is kept until it fails.
    Rules {
        /// The share of errors after which a rule is tried.
        rate: f64,
    },
}

impl Jumps {
    /// The learner named `annealing`.
    pub const ANNEALING: Self = Self::Annealing { heat: 1.0 };
    /// The learner named `rules`.
    pub const RULES: Self = Self::Rules { rate: 0.25 };
}

/// The [`Optimal`] learner, which is the paper's gradient descent on the stimuli seen so far, with [`Jumps`].
#[derive(Clone, Debug)]
pub struct Augmented<'a> {
    task: &'a Task,
    learner: Optimal,
    rule: Probit<f64>,
    jumps: Jumps,
    trials: f64,
}

impl<'a> Augmented<'a> {
    /// A mover at the task's first bound.
    pub fn new(task: &'a Task, jumps: Jumps) -> Result<Self> {
        match jumps {
            Jumps::Annealing { heat } => Error::require((0.0..=1e6).contains(&heat), "the heat", "from 0 to 1e6")?,
            Jumps::Rules { rate } => Error::require((0.0..=1.0).contains(&rate), "the rate of rules", "from 0 to 1")?,
        }
        let (learner, rule) = task.optimal_and_rule()?;
        Ok(Self { task, learner, rule, jumps, trials: 0.0 })
    }

    fn jump(&self, missed: Point, rng: &mut Generator) -> Option<Bound> {
        let (bound, centre) = (self.learner.bound(), self.task.centre());
        let turned = |degrees: f64| match self.task.space() {
            Space::Screen(_) => degrees,
            Space::Axis { slope, .. } => slope,
        };
        match self.jumps {
            Jumps::Annealing { heat } => {
                let size = heat / (1.0 + self.trials / DECAY);
                let [turn, shift] = [(); 2].map(|()| size * rng.sample::<f64, _>(StandardNormal));
                let shift = shift * self.task.variance().sqrt() - bound.distance(centre);
                Some(Bound::through(centre, turned(bound.slope() + turn.to_degrees())).shifted(shift))
            }
            Jumps::Rules { rate } => {
                rng.random_bool(rate).then(|| Bound::through(missed, turned(90.0 * f64::from(rng.random_range(0..4)))))
            }
        }
    }
}

impl Mover for Augmented<'_> {
    fn trial(&mut self, stimulus: Point, feedback: Option<usize>, rng: &mut Generator) -> Result<Option<usize>> {
        let trial = Trial::unanswered(&stimulus, feedback);
        let choice = simulate_trial(&mut self.learner, &self.rule, &trial, None, &mut [0.0; 2], rng)?.choice();
        self.trials += 1.0;
        if feedback.is_some()
            && feedback != choice
            && let Some(bound) = self.jump(stimulus, rng)
        {
            self.learner.move_to(self.task.space().place(bound));
        }
        Ok(choice)
    }

    fn bound(&mut self) -> Result<Option<Bound>> {
        Ok(Some(self.learner.bound()))
    }
}
