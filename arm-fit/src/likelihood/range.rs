//! A parameter's search range, and the scale on which it is searched.

use arm_core::Parameter;

use crate::{Error, Result};

/// A parameter's name and the values to search. A search sees it as a position from 0 (low) to 1 (high).
///
/// ```
/// let range = arm_fit::Range::new("rate", 0.01, 100.0).logarithmic();
/// assert!((range.value(0.5) - 1.0).abs() < 1e-12);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Range {
    name: String,
    low: f64,
    high: f64,
    /// Positions are even in the logarithm of the distance from here; with none, in the value.
    pole: Option<f64>,
    plausible: (f64, f64),
    neutral: Option<f64>,
    domain: Option<Parameter>,
    vast: bool,
}

impl Range {
    /// A parameter searched evenly from `low` to `high`.
    pub fn new(name: impl Into<String>, low: f64, high: f64) -> Self {
        Self {
            name: name.into(),
            low,
            high,
            pole: None,
            plausible: (low, high),
            neutral: None,
            domain: None,
            vast: false,
        }
    }

    /// One of ARM's parameters, whose domain is checked.
    pub(crate) fn of(parameter: Parameter, low: f64, high: f64) -> Self {
        Self { domain: Some(parameter), ..Self::new(parameter.name(), low, high) }
    }

    pub(crate) fn renamed(self, name: String) -> Self {
        Self { name, ..self }
    }

    /// Marks a range that spans many orders of magnitude in order to reach a limiting model. A flat prior would put all
    /// its weight at that limit.
    pub(crate) fn vast(self) -> Self {
        Self { vast: true, ..self }
    }

    pub(crate) fn is_vast(&self) -> bool {
        self.vast
    }

    /// Searches evenly in the logarithm of the value.
    pub fn logarithmic(self) -> Self {
        self.logarithmic_from(0.0)
    }

    /// Searches evenly in the logarithm of the distance from `pole`. Just outside a limit, it makes the search finer
    /// there while the limit can still be reached. A pole within the range is taken to be just below it.
    pub fn logarithmic_from(self, pole: f64) -> Self {
        Self { pole: Some(pole), ..self }
    }

    /// Starts searches between these values. They may still end anywhere in the range.
    pub fn plausible(self, low: f64, high: f64) -> Self {
        Self { plausible: (low, high), ..self }
    }

    /// The value at which the parameter has no effect.
    pub fn neutral_at(self, value: f64) -> Self {
        Self { neutral: Some(value), ..self }
    }

    /// Marks a parameter that multiplies all of a model's evidence, as ARM's learning rate does. Without response times,
    /// or with normalised activation, a fit then knows which parameters the data cannot tell apart.
    pub fn scaling_evidence(self) -> Self {
        Self { domain: Some(Parameter::LearningRate), ..self }
    }

    /// The same parameter with other limits, which are checked. Equal limits fix it.
    pub fn limited_to(self, low: f64, high: f64) -> Result<Self> {
        self.check(low).and(self.check(high))?;
        if low > high {
            return Err(Error::Invalid(format!("the range of {} runs backward, from {low} to {high}", self.name)));
        }
        Ok(Self { low, high, ..self })
    }

    /// Refuses a value that the parameter cannot have. One outside the search range may be fine.
    pub fn check(&self, value: f64) -> Result<()> {
        match self.domain {
            Some(parameter) => Ok(parameter.check(value).map(drop)?),
            None if value.is_finite() => Ok(()),
            None => Err(Error::Invalid(format!("{} must be finite", self.name))),
        }
    }

    /// The parameter's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Which of ARM's parameters it is or stands for, if any.
    pub fn parameter(&self) -> Option<Parameter> {
        self.domain
    }

    /// The lowest and highest value.
    pub fn limits(&self) -> (f64, f64) {
        (self.low, self.high)
    }

    /// Whether there is more than one value to search.
    pub fn is_free(&self) -> bool {
        self.low < self.high
    }

    fn pole(&self) -> Option<f64> {
        let outside = |pole: f64| pole < self.low || pole > self.high;
        self.pole.map(|pole| if outside(pole) { pole } else { self.low - 1e-4 * (self.high - self.low) })
    }

    /// The value at a position. Positions 0 and 1 give the limits exactly.
    pub fn value(&self, position: f64) -> f64 {
        let Self { low, high, .. } = *self;
        match self.pole() {
            _ if position <= 0.0 || low == high => low,
            _ if position >= 1.0 => high,
            Some(pole) => pole + (low - pole) * libm::exp(position * libm::log((high - pole) / (low - pole))),
            None => low + (high - low) * position,
        }
        .clamp(low, high)
    }

    /// The position of a value, or of the limit nearest to it.
    pub fn position(&self, value: f64) -> f64 {
        let Self { low, high, .. } = *self;
        match self.pole() {
            _ if value <= low || low == high => 0.0,
            _ if value >= high => 1.0,
            Some(pole) => libm::log((value - pole) / (low - pole)) / libm::log((high - pole) / (low - pole)),
            None => (value - low) / (high - low),
        }
    }

    /// The position that lies the given share of the way through the plausible values.
    pub fn plausible_position(&self, share: f64) -> f64 {
        let (low, high) = (self.position(self.plausible.0), self.position(self.plausible.1));
        if low < high { low + (high - low) * share } else { share }
    }

    /// The neutral value, if there is one.
    pub fn neutral(&self) -> Option<f64> {
        self.neutral
    }

    /// The position of the neutral value, if there is one.
    pub fn neutral_position(&self) -> Option<f64> {
        self.neutral.map(|value| self.position(value))
    }
}
