//! One trial: read, respond, learn.

use rand_core::Rng;

use crate::{DecisionRule, Error, Learner, Real};

/// What the subject did. Categories count from 0, and times are in seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum Outcome<T> {
    /// A response and its time.
    Response {
        /// The category chosen.
        choice: usize,
        /// The response time.
        time: T,
    },
    /// A response whose time is not known.
    Choice(usize),
    /// No response before the deadline.
    TimedOut {
        /// How long the subject had.
        deadline: T,
    },
    /// No response, for no known reason. The trial is learned from, but not scored.
    Missing,
}

impl<T: Real> Outcome<T> {
    /// The category chosen, if any.
    pub fn choice(self) -> Option<usize> {
        match self {
            Self::Response { choice, .. } | Self::Choice(choice) => Some(choice),
            Self::TimedOut { .. } | Self::Missing => None,
        }
    }

    /// The response time, if any.
    pub fn time(self) -> Option<T> {
        if let Self::Response { time, .. } = self { Some(time) } else { None }
    }

    /// Whether the outcome enters a likelihood.
    pub fn is_scored(self) -> bool {
        self != Self::Missing
    }

    /// The outcome as a rule with no clock sees it: a choice, or missing.
    pub fn without_time(self) -> Self {
        self.choice().map_or(Self::Missing, Self::Choice)
    }

    /// The outcome had the trial ended at `deadline`.
    pub fn with_deadline(self, deadline: T) -> Self {
        if self.time().is_some_and(|time| time > deadline) { Self::TimedOut { deadline } } else { self }
    }

    /// Refuses a category that does not exist, and a time that is not positive and finite.
    pub fn check(self, categories: usize) -> Result<(), Error> {
        if let Self::Response { time, .. } | Self::TimedOut { deadline: time } = self {
            Error::require(time > T::ZERO && time.is_finite(), "a response time or deadline", "positive and finite")?;
        }
        Error::require_category(self.choice(), categories)
    }
}

/// A finished trial.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Trial<'a, T> {
    /// The stimulus: one number a dimension.
    pub stimulus: &'a [T],
    /// The true category, if it was shown.
    pub feedback: Option<usize>,
    /// What the subject did.
    pub outcome: Outcome<T>,
}

impl<'a, T> Trial<'a, T> {
    /// A trial with no response, which is all that ARM needs in order to learn.
    pub const fn unanswered(stimulus: &'a [T], feedback: Option<usize>) -> Self {
        Self { stimulus, feedback, outcome: Outcome::Missing }
    }
}

/// Scores a trial and then learns from it. Returns its log-likelihood (0 if the outcome is missing), and leaves in
/// `evidence` what the learner gave each category beforehand.
pub fn score_trial<T: Real>(
    learner: &mut (impl Learner<T> + ?Sized),
    rule: &impl DecisionRule<T>,
    trial: &Trial<'_, T>,
    evidence: &mut [T],
) -> Result<T, Error> {
    learner.predict(trial.stimulus, evidence)?;
    let log_likelihood = rule.log_probability(evidence, trial.outcome)?;
    learner.learn(trial)?;
    Ok(log_likelihood)
}

/// Draws a response to `trial`, whose own outcome is ignored, and then learns from it.
pub fn simulate_trial<T: Real>(
    learner: &mut (impl Learner<T> + ?Sized),
    rule: &impl DecisionRule<T>,
    trial: &Trial<'_, T>,
    deadline: Option<T>,
    evidence: &mut [T],
    rng: &mut (impl Rng + ?Sized),
) -> Result<Outcome<T>, Error> {
    learner.predict(trial.stimulus, evidence)?;
    let outcome = rule.draw(evidence, rng)?.with_deadline(deadline.unwrap_or(T::INFINITY));
    learner.learn(&Trial { outcome, ..*trial })?;
    Ok(outcome)
}
