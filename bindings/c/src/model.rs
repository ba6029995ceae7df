//! A learner joined to a decision rule.

use arm_core::{DecisionRule, Error, Lapses, Outcome, Parameter, Real, Target, Trial};
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::learner::{AnyLearner, Kind};
use crate::memory::Memory;
use crate::recipe::{Fault, Recipe};
use crate::rule::AnyRule;

pub struct Model<'a, T: Real> {
    pub dimensions: usize,
    pub categories: usize,
    learner: AnyLearner<'a, T>,
    baseline: T,
    rule: Lapses<T, AnyRule<T>>,
    rng: Xoshiro256PlusPlus,
}

impl<'a, T: Real> Model<'a, T> {
    /// The most memory that [`Self::new`] takes.
    pub fn bytes(recipe: &Recipe<'_>) -> Option<usize> {
        Kind::of(recipe).ok()?.bytes::<T>(recipe)?.checked_add(Memory::bytes::<Self>(1)?)
    }

    pub fn new<'r>(recipe: &Recipe<'r>, memory: &mut Memory<'a>) -> Result<&'a mut Self, Fault<'r>> {
        let (kind, rule, settings) = (Kind::of(recipe)?, AnyRule::new(recipe)?, recipe.settings);
        let baseline = match kind.has_baseline() && !rule.cancels_baseline() {
            true => Parameter::Baseline.check(recipe.value(Parameter::Baseline.name())?)?,
            false => T::ZERO,
        };
        let (rule, mut rng) =
            (Lapses::new(rule, T::from_f64(settings.lapse))?, Xoshiro256PlusPlus::seed_from_u64(settings.seed));
        let learner = AnyLearner::new(kind, recipe, memory, &mut rng)?;
        recipe.check_all_used()?;
        memory.keep(Self {
            dimensions: recipe.dimensions.len(),
            categories: settings.categories,
            learner,
            baseline,
            rule,
            rng,
        })
    }

    pub fn predict(&self, stimulus: &[T], evidence: &mut [T]) -> Result<(), Error> {
        self.learner.learner().predict(stimulus, evidence)?;
        evidence.iter_mut().for_each(|evidence| *evidence += self.baseline);
        Error::require_finite("the evidence", self.categories, evidence)
    }

    pub fn learn(&mut self, stimulus: &[T], feedback: Option<usize>) -> Result<(), Error> {
        self.learner.learner_mut().learn(&Trial::unanswered(stimulus, feedback))
    }

    pub fn learn_wrong(&mut self, stimulus: &[T], response: usize) -> Result<(), Error> {
        Error::require_category(Some(response), self.categories)?;
        let trial = Trial::unanswered(stimulus, Target::AllBut(response).sole(self.categories));
        self.learner.learner_mut().learn_wrong(&trial, response)
    }

    pub fn score(&self, evidence: &[T], outcome: Outcome<T>) -> Result<T, Error> {
        self.rule.log_probability(evidence, outcome)
    }

    pub fn draw(&mut self, evidence: &[T], deadline: Option<T>) -> Result<Outcome<T>, Error> {
        deadline.map_or(Ok(()), |deadline| Outcome::TimedOut { deadline }.check(self.categories))?;
        Ok(self.rule.draw(evidence, &mut self.rng)?.with_deadline(deadline.unwrap_or(T::INFINITY)))
    }
}
