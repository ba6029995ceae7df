//! The scale on which effects add.

use arm_core::Scalar;

/// The scale on which a parameter's effects add.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Link {
    /// For a parameter between 0 and 1.
    Logit,
    /// For any other that cannot be negative.
    Log,
    /// For one that can.
    Identity,
}

impl Link {
    /// The link for values from `low` to `high`.
    pub(super) fn between(low: f64, high: f64) -> Self {
        match (low >= 0.0, high <= 1.0) {
            (true, true) => Self::Logit,
            (true, false) => Self::Log,
            (false, _) => Self::Identity,
        }
    }

    /// The value that is 0 on this scale.
    pub(crate) fn origin(self) -> f64 {
        match self {
            Self::Logit => 0.5,
            Self::Log => 1.0,
            Self::Identity => 0.0,
        }
    }

    /// `value` on this scale.
    pub fn of(self, value: f64) -> f64 {
        match self {
            Self::Logit => libm::log(value / (1.0 - value)),
            Self::Log => libm::log(value),
            Self::Identity => value,
        }
    }

    /// The value that is `linked` on this scale.
    pub fn value(self, linked: f64) -> f64 {
        self.shifted(self.origin(), linked)
    }

    /// `value`, moved by `shift` on this scale. No logarithm is taken, so a value of 0 or 1 stays as it is.
    #[inline(always)]
    pub(crate) fn shifted<T: Scalar>(self, value: T, shift: T) -> T {
        if self == Self::Identity {
            return value + shift;
        }
        let scaled = value * shift.max(shift.lit(-300.0)).min(shift.lit(300.0)).exp();
        if self == Self::Log { scaled } else { scaled / (scaled + (value.lit(1.0) - value)) }
    }

    /// The scale's name.
    pub fn name(self) -> &'static str {
        match self {
            Self::Logit => "logit",
            Self::Log => "log",
            Self::Identity => "natural",
        }
    }
}
