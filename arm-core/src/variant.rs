//! The family of models, and the paper's ten named members.

use core::fmt;
use core::str::FromStr;

use crate::{Error, Parameter, Shape};

/// How an instance's strength falls with its age.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum DecayLaw {
    /// `(age + 1)^-η`: the paper's M1.
    Power,
    /// `λ^age`: the paper's M2.
    Exponential,
}

/// What a learner keeps of its trials.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RepresentationKind {
    /// A trace of every trial.
    Instances {
        /// Whether memory starts with background exemplars, in place of a constant input.
        background: bool,
        /// How traces fade.
        decay: DecayLaw,
    },
    /// One weight for each category and point.
    Strengths {
        /// Whether learning is driven by prediction error.
        prediction_error: bool,
        /// Whether categories inhibit each other.
        inhibition: bool,
    },
}

/// A combination of mechanisms. Beside the paper's ten there are `SEPL` and `SGPL`, with both prediction error and
/// inhibition, and `IBM1G`, `IBM2G`, `ICM1G` and `ICM2G`, instances with a Gaussian kernel.
///
/// ```
/// use arm_core::Variant;
///
/// assert!("SGPL".parse::<Variant>()?.contains(Variant::SGP));
/// # Ok::<(), arm_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Variant {
    /// The shape of the similarity kernel.
    pub shape: Shape,
    /// What is learned.
    pub representation: RepresentationKind,
}

impl Variant {
    /// Instances, background exemplars, power decay.
    pub const IBM1: Self = Self::instances(true, DecayLaw::Power);
    /// Instances, background exemplars, exponential decay.
    pub const IBM2: Self = Self::instances(true, DecayLaw::Exponential);
    /// Instances, constant input, power decay.
    pub const ICM1: Self = Self::instances(false, DecayLaw::Power);
    /// Instances, constant input, exponential decay.
    pub const ICM2: Self = Self::instances(false, DecayLaw::Exponential);
    /// Strengths, exponential kernel.
    pub const SE: Self = Self::strengths(false, false);
    /// Strengths, Gaussian kernel.
    pub const SG: Self = Self::SE.gaussian();
    /// Strengths, exponential kernel, prediction error.
    pub const SEP: Self = Self::strengths(true, false);
    /// Strengths, Gaussian kernel, prediction error.
    pub const SGP: Self = Self::SEP.gaussian();
    /// Strengths, exponential kernel, lateral inhibition.
    pub const SEL: Self = Self::strengths(false, true);
    /// Strengths, Gaussian kernel, lateral inhibition.
    pub const SGL: Self = Self::SEL.gaussian();

    /// The paper's ten variants, in its order.
    pub const TEN: [Self; 10] = [
        Self::IBM1,
        Self::IBM2,
        Self::ICM1,
        Self::ICM2,
        Self::SE,
        Self::SG,
        Self::SEP,
        Self::SGP,
        Self::SEL,
        Self::SGL,
    ];

    const fn instances(background: bool, decay: DecayLaw) -> Self {
        Self { shape: Shape::Exponential, representation: RepresentationKind::Instances { background, decay } }
    }

    const fn strengths(prediction_error: bool, inhibition: bool) -> Self {
        Self {
            shape: Shape::Exponential,
            representation: RepresentationKind::Strengths { prediction_error, inhibition },
        }
    }

    const fn gaussian(self) -> Self {
        Self { shape: Shape::Gaussian, ..self }
    }

    /// All sixteen combinations.
    pub fn all() -> impl Iterator<Item = Self> {
        let both = Self::strengths(true, true);
        [Self::IBM1, Self::IBM2, Self::ICM1, Self::ICM2, Self::SE, Self::SEP, Self::SEL, both]
            .into_iter()
            .flat_map(|variant| [variant, variant.gaussian()])
    }

    /// The variant's name.
    pub const fn name(self) -> &'static str {
        use DecayLaw::{Exponential, Power};
        use RepresentationKind::{Instances, Strengths};
        let [exponential, gaussian] = match self.representation {
            Instances { background: true, decay: Power } => ["IBM1", "IBM1G"],
            Instances { background: true, decay: Exponential } => ["IBM2", "IBM2G"],
            Instances { background: false, decay: Power } => ["ICM1", "ICM1G"],
            Instances { background: false, decay: Exponential } => ["ICM2", "ICM2G"],
            Strengths { prediction_error: false, inhibition: false } => ["SE", "SG"],
            Strengths { prediction_error: true, inhibition: false } => ["SEP", "SGP"],
            Strengths { prediction_error: false, inhibition: true } => ["SEL", "SGL"],
            Strengths { prediction_error: true, inhibition: true } => ["SEPL", "SGPL"],
        };
        if matches!(self.shape, Shape::Gaussian) { gaussian } else { exponential }
    }

    /// Whether memory starts with background exemplars.
    pub const fn has_background(self) -> bool {
        matches!(self.representation, RepresentationKind::Instances { background: true, .. })
    }

    /// Whether the variant has `parameter`.
    pub const fn uses(self, parameter: Parameter) -> bool {
        use RepresentationKind::{Instances, Strengths};
        let power = matches!(self.representation, Instances { decay: DecayLaw::Power, .. });
        match parameter {
            Parameter::Specificity | Parameter::Threshold | Parameter::NonDecision => true,
            Parameter::StartRange | Parameter::Gain | Parameter::Semisaturation => false,
            Parameter::Retention => !power,
            Parameter::Forgetting => power,
            Parameter::LearningRate => matches!(self.representation, Strengths { .. }),
            Parameter::ErrorWeight => matches!(self.representation, Strengths { prediction_error: true, .. }),
            Parameter::Inhibition => matches!(self.representation, Strengths { inhibition: true, .. }),
            Parameter::Baseline => !self.has_background(),
        }
    }

    /// The variant's parameters.
    pub fn parameters(self) -> impl Iterator<Item = Parameter> {
        Parameter::ALL.into_iter().filter(move |&parameter| self.uses(parameter))
    }

    /// Whether `other` is this variant with some parameters switched off: α = 1, ω = 0 or β = 0 (Appendix B).
    pub fn contains(self, other: Self) -> bool {
        self != other
            && self.shape == other.shape
            && self.has_background() == other.has_background()
            && other.parameters().all(|parameter| self.uses(parameter))
    }
}

impl fmt::Display for Variant {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Variant {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        Self::all().find(|variant| variant.name().eq_ignore_ascii_case(name)).ok_or(Error::Invalid {
            name: "a variant",
            expected: "IBM1, IBM2, ICM1, ICM2 (each also with a final G), SE, SG, SEP, SGP, SEL, SGL, SEPL or SGPL",
        })
    }
}
