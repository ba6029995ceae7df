//! The verbal system of COVIS (Ashby et al., 1998), with the numbers of Ell & Ashby's note 1.

use rand_core::Rng;
use rand_distr::{Distribution, Poisson, StandardUniform};

use super::{checked_stimulus, was_wrong, write_discriminant};
use crate::{Error, Learner, Real, Trial};

const INITIAL_SALIENCE: f64 = 0.33;
const REWARD: f64 = 0.04;
const PENALTY: f64 = 0.01;
/// γ: added to the active rule's salience when the next is drawn.
const PERSEVERATION: f64 = 10.0;
/// λ: the mean of what is added for one rule picked at random.
const SELECTION: f64 = 12.0;
const RATE: f64 = 0.3;
const MOMENTUM: f64 = 0.93;
/// The number of trials after which the rate has halved.
const DECAY: f64 = 42.0;

/// Tests one rule at a time: A if `x_d > ε_d`, or A if `x_d < ε_d`. After an error it moves that rule's criterion and
/// draws the next rule by salience, with the generator that it owns.
#[derive(Clone, Debug)]
pub struct RuleBased<T, R, const D: usize> {
    criteria: [T; D],
    last_steps: [T; D],
    /// For each dimension, the salience of "A above" and of "A below".
    saliences: [[f64; 2]; D],
    /// An index into the flattened saliences.
    active: usize,
    trials: usize,
    rng: R,
}

impl<T: Real, R: Rng, const D: usize> RuleBased<T, R, D> {
    /// A learner with these criteria, usually mid-range, and a first rule picked at random.
    pub fn new(criteria: [T; D], mut rng: R) -> Result<Self, Error> {
        const { assert!(D > 0, "a rule needs a dimension") };
        Error::require_finite("the criteria", D, &criteria)?;
        let (saliences, active) = ([[INITIAL_SALIENCE; 2]; D], Self::any_rule(&mut rng));
        Ok(Self { criteria, last_steps: [T::ZERO; D], saliences, active, trials: 0, rng })
    }

    /// The active rule: its dimension, its criterion, and whether A is above it.
    pub fn rule(&self) -> (usize, T, bool) {
        (self.active / 2, self.criteria[self.active / 2], self.active.is_multiple_of(2))
    }

    fn discriminant(&self, stimulus: [T; D]) -> T {
        let (dimension, criterion, above) = self.rule();
        if above { stimulus[dimension] - criterion } else { criterion - stimulus[dimension] }
    }

    fn any_rule(rng: &mut R) -> usize {
        (Distribution::<f64>::sample(&StandardUniform, rng) * (2 * D) as f64) as usize
    }

    fn next_rule(&mut self) -> usize {
        let mut weights = self.saliences;
        let weights = weights.as_flattened_mut();
        weights[self.active] += PERSEVERATION;
        let boost = Poisson::new(SELECTION).expect("the mean is positive").sample(&mut self.rng);
        weights[Self::any_rule(&mut self.rng)] += boost;
        let mut left = Distribution::<f64>::sample(&StandardUniform, &mut self.rng) * weights.iter().sum::<f64>();
        let chosen = weights.iter().position(|weight| {
            left -= weight;
            left < 0.0
        });
        chosen.unwrap_or(self.active)
    }
}

impl<T: Real, R: Rng, const D: usize> Learner<T> for RuleBased<T, R, D> {
    fn predict(&self, stimulus: &[T], evidence: &mut [T]) -> Result<(), Error> {
        write_discriminant(self.discriminant(checked_stimulus(stimulus)?), evidence)
    }

    fn learn(&mut self, trial: &Trial<'_, T>) -> Result<(), Error> {
        let stimulus = checked_stimulus(trial.stimulus)?;
        let wrong = was_wrong(trial, self.discriminant(stimulus))?;
        self.trials = self.trials.saturating_add(1);
        let Some(wrong) = wrong else { return Ok(()) };
        let salience = &mut self.saliences.as_flattened_mut()[self.active];
        *salience = f64::max(0.0, *salience + if wrong { -PENALTY } else { REWARD });
        if wrong {
            let (dimension, criterion, _) = self.rule();
            let rate = T::from_f64(RATE / (1.0 + self.trials as f64 / DECAY));
            let step = &mut self.last_steps[dimension];
            *step = T::from_f64(MOMENTUM) * *step + rate * (stimulus[dimension] - criterion);
            self.criteria[dimension] += *step;
            self.active = self.next_rule();
        }
        Ok(())
    }
}
