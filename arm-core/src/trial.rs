//! What happened on a trial.

use crate::{Error, Real};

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
    /// The category that was taught, if the feedback named one or left only one possible.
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
