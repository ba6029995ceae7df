//! The core's decision rules, by name.

use arm_core::{
    DecisionRule, Diffusion, Error, ExtendedRace, Lba, LeakyCompetition, Luce, Outcome, Race, Real, Softmax,
};
use rand_core::Rng;

use crate::recipe::{Fault, Recipe, MOST};

pub enum AnyRule<T> {
    Race(Race<T>),
    FeedForward(ExtendedRace<[f64; 1]>),
    Lba(Lba),
    Diffusion(Diffusion),
    Leaky(LeakyCompetition<MOST>),
    Luce(Luce<T>),
    Softmax(Softmax<T>),
}

/// Evaluates an expression on whichever rule it is.
macro_rules! whichever {
    ($any:expr, |$rule:ident| $work:expr) => {
        match $any {
            AnyRule::Race($rule) => $work,
            AnyRule::FeedForward($rule) => $work,
            AnyRule::Lba($rule) => $work,
            AnyRule::Diffusion($rule) => $work,
            AnyRule::Leaky($rule) => $work,
            AnyRule::Luce($rule) => $work,
            AnyRule::Softmax($rule) => $work,
        }
    };
}

impl<T: Real> AnyRule<T> {
    pub fn new<'r>(recipe: &Recipe<'r>) -> Result<Self, Fault<'r>> {
        let value = |name| recipe.value::<f64>(name);
        let [threshold, non_decision] = ["threshold", "non_decision"].map(|name| move || value(name));
        Ok(match recipe.rule {
            "race" => Self::Race(Race::new(T::from_f64(threshold()?), T::from_f64(non_decision()?))?),
            "ffi" => Self::FeedForward(
                ExtendedRace::new([threshold()?], non_decision()?)?.with_feed_forward(value("feed_forward")?)?,
            ),
            "lba" => Self::Lba(Lba::new(threshold()?, value("start_range")?, non_decision()?)?),
            "diffusion" => {
                Error::require(recipe.settings.categories == 2, "categories", "2 for the diffusion")?;
                Self::Diffusion(Diffusion::new(threshold()?, value("drift_sd")?, non_decision()?)?)
            }
            "lca" => Self::Leaky(LeakyCompetition::new(
                threshold()?,
                value("leak")?,
                value("competition")?,
                non_decision()?,
            )?),
            "luce" => Self::Luce(Luce::new(recipe.value("determinism")?)?),
            "softmax" => Self::Softmax(Softmax::new(recipe.value("determinism")?)?),
            name => return Err(Fault::Name("there is no rule", name)),
        })
    }

    /// Whether it sees only differences in evidence, so that a model has no baseline.
    pub fn cancels_baseline(&self) -> bool {
        matches!(self, Self::Diffusion(_) | Self::Softmax(_))
    }
}

impl<T: Real> DecisionRule<T> for AnyRule<T> {
    fn log_probability(&self, evidence: &[T], outcome: Outcome<T>) -> Result<T, Error> {
        whichever!(self, |rule| rule.log_probability(evidence, outcome))
    }

    fn draw(&self, evidence: &[T], rng: &mut (impl Rng + ?Sized)) -> Result<Outcome<T>, Error> {
        whichever!(self, |rule| rule.draw(evidence, rng))
    }
}
