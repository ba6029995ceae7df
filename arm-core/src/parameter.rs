//! The names and domains of ARM's parameters.

use core::fmt;
use core::str::FromStr;

use crate::{Domain, Error, Real};

/// One of ARM's parameters. Its name is the same in code, flags and files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Parameter {
    /// δ: how fast similarity falls with distance. There is one for each dimension.
    Specificity,
    /// λ: the share of memory that survives a trial.
    Retention,
    /// η: the exponent of power decay.
    Forgetting,
    /// α: how much a trial adds.
    LearningRate,
    /// ω: the weight of the prediction in the prediction error.
    ErrorWeight,
    /// β: lateral inhibition between categories.
    Inhibition,
    /// I₀: the constant input to every category.
    Baseline,
    /// θ: the evidence that a response needs.
    Threshold,
    /// τ: the seconds of a response time that are not spent deciding.
    NonDecision,
    /// With start-point variability, how far beyond θ the distance to threshold may be.
    StartRange,
    /// With normalised activation, the most that the drifts can sum to.
    Gain,
    /// k: with normalised activation, the summed activation at which the drifts sum to half the gain.
    Semisaturation,
}

impl Parameter {
    /// Every parameter, in the order of result files.
    pub const ALL: [Self; 12] = [
        Self::Specificity,
        Self::Retention,
        Self::Forgetting,
        Self::LearningRate,
        Self::ErrorWeight,
        Self::Inhibition,
        Self::Baseline,
        Self::Threshold,
        Self::NonDecision,
        Self::StartRange,
        Self::Gain,
        Self::Semisaturation,
    ];

    /// The parameter's name.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Specificity => "specificity",
            Self::Retention => "retention",
            Self::Forgetting => "forgetting",
            Self::LearningRate => "learning_rate",
            Self::ErrorWeight => "error_weight",
            Self::Inhibition => "inhibition",
            Self::Baseline => "baseline",
            Self::Threshold => "threshold",
            Self::NonDecision => "non_decision",
            Self::StartRange => "start_range",
            Self::Gain => "gain",
            Self::Semisaturation => "semisaturation",
        }
    }

    /// The values that the parameter can have.
    #[inline]
    pub const fn domain(self) -> Domain {
        match self {
            Self::Specificity => Domain::NOT_NEGATIVE,
            Self::Retention | Self::Inhibition => Domain::SHARE,
            Self::Threshold => Domain::new(1e-6, 1e6, "from 1e-6 to 1e6"),
            Self::Gain | Self::Semisaturation => Domain::new(0.0, 1e12, "from 0 to 1e12"),
            _ => Domain::CAPPED,
        }
    }

    /// `value`, if it is in the parameter's domain.
    #[inline]
    pub fn check<T: Real>(self, value: T) -> Result<T, Error> {
        self.domain().check(self.name(), value)
    }
}

impl fmt::Display for Parameter {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Parameter {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let unknown = Error::Invalid { name: "a parameter", expected: "one of ARM's, such as retention" };
        Self::ALL.into_iter().find(|parameter| parameter.name() == name).ok_or(unknown)
    }
}
