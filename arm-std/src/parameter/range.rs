//! All that is known of one parameter.

use arm_core::{Domain, Parameter};

use super::{Link, Name, Prior};
use crate::text::distinct;
use crate::{Error, Result};

/// The trials on which a parameter's value matters, and from which its effects can be learned.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Acts {
    /// All of them.
    Always,
    /// Those with feedback.
    OnFeedback,
    /// Those whose response is scored.
    OnResponses,
}

/// What the likelihood is like along a parameter, which tells a search how to treat it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Terrain {
    /// It has one peak and is cheap to follow, as where the parameter only scales the evidence.
    Smooth,
    /// It is cheap to follow, but may have several peaks.
    Peaked,
    /// The parameter changes the shape of what is learned: there may be several peaks, and every step learns afresh.
    Shaping,
    /// The same, and above this value the likelihood may be covered in steps that gradients cannot see.
    Rugged(f64),
}

impl Terrain {
    /// Whether the parameter changes the shape of what is learned.
    pub fn shapes(self) -> bool {
        matches!(self, Self::Shaping | Self::Rugged(_))
    }
}

/// A change of scale that the data may be unable to see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scale {
    /// All evidence is multiplied by one number.
    Evidence,
    /// Only the decision rule's parameters change.
    Rule,
}

/// One parameter: its name, the range in which it is searched for, and all else that is known of it.
///
/// A search sees it as a position from 0 (low) to 1 (high). Only a name and limits are needed; the rest refines.
///
/// ```
/// let range = arm_std::Range::new("rate", 0.01, 100.0).logarithmic();
/// assert!((range.value(0.5) - 1.0).abs() < 1e-12);
/// ```
#[derive(Clone, Debug)]
pub struct Range {
    /// Its name.
    pub name: Name,
    /// The values that it can have at all.
    pub domain: Domain,
    /// The scale on which its effects add.
    pub link: Link,
    /// The trials on which it matters.
    pub acts: Acts,
    /// Whether its value on a trial bears only on later responses, so that it may depend on that trial's own.
    pub acts_later: bool,
    /// The value at which it has no effect, if there is one.
    pub neutral: Option<f64>,
    /// Whether the data cannot estimate it beside the others, so that it is held at its neutral value.
    pub redundant: bool,
    /// How the likelihood lies along it.
    pub terrain: Terrain,
    /// Whether searches are known to do well from its plausible values. If any parameter is not, they start more often.
    pub well_started: bool,
    /// Whether its limits follow the stimuli's range, so that a position means the same in any unit and a value does not.
    pub in_stimulus_units: bool,
    /// The most by which simulated subjects differ from its typical value, as a factor.
    pub variation: f64,
    /// Its place among the columns of results. Parameters without one follow.
    pub column: Option<usize>,
    /// The highest value to search, from the response times of the trials that it applies to, if it depends on those.
    pub high_from_times: Option<fn(&[f64]) -> f64>,
    /// Another parameter, and the most that the product of the two may be in a search or a posterior. It is for
    /// a parameter whose link is the logarithm.
    pub product_limit: Option<(&'static str, f64)>,
    /// Its limits in words, where they differ from subject to subject.
    pub limits_in_words: Option<&'static str>,
    low: f64,
    high: f64,
    /// Positions are even in the logarithm of the distance from here; with none, in the value.
    pole: Option<f64>,
    plausible: (f64, f64),
    typical: Option<f64>,
    prior: Prior,
    /// For each [`Scale`], the power of the factor by which it changes.
    pub(crate) powers: [i32; 2],
    /// Whether it is the one to hold at 1, where the data cannot see its scale.
    pub(crate) sets_scale: bool,
}

impl Range {
    /// A parameter searched evenly from `low` to `high`. Those also decide its [`Link`].
    pub fn new(name: impl Into<String>, low: f64, high: f64) -> Self {
        Self {
            name: Name::new(name),
            domain: Domain::FINITE,
            link: Link::between(low, high),
            acts: Acts::Always,
            acts_later: false,
            neutral: None,
            redundant: false,
            terrain: Terrain::Shaping,
            well_started: false,
            in_stimulus_units: false,
            variation: 1.5,
            column: None,
            high_from_times: None,
            product_limit: None,
            limits_in_words: None,
            low,
            high,
            pole: None,
            plausible: (low, high),
            typical: None,
            prior: Prior::FLAT,
            powers: [0; 2],
            sets_scale: false,
        }
    }

    /// One of the parameters whose names and domains the core knows.
    pub(crate) fn of(parameter: Parameter, low: f64, high: f64) -> Self {
        let range = Self::new(parameter.name(), low, high).within(parameter.domain());
        Self { well_started: true, column: Some(parameter as usize), ..range }
    }

    /// The same with any changes to its public fields.
    pub fn with(mut self, change: impl FnOnce(&mut Self)) -> Self {
        change(&mut self);
        self
    }

    /// Refuses values outside `domain`, which then decides its [`Link`].
    pub fn within(self, domain: Domain) -> Self {
        Self { domain, link: Link::between(domain.least, domain.greatest), ..self }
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

    /// The value to simulate with, in place of the middle of the plausible ones.
    pub fn typically(self, value: f64) -> Self {
        Self { typical: Some(value), ..self }
    }

    /// The value at which the parameter has no effect.
    pub fn neutral_at(self, value: f64) -> Self {
        Self { neutral: Some(value), ..self }
    }

    /// The default prior, in place of a flat one.
    pub fn with_prior(self, prior: Prior) -> Self {
        Self { prior, ..self }
    }

    /// Marks a parameter that multiplies all of a model's evidence, as ARM's learning rate does. A fit then knows which
    /// parameters the data cannot tell apart, where the decision rule does not see the scale of the evidence.
    pub fn scaling_evidence(self) -> Self {
        let range = self.within(Domain::CAPPED).scaled(Scale::Evidence, 1).setting_scale();
        Self { terrain: Terrain::Smooth, well_started: true, ..range }
    }

    /// Marks a parameter that is multiplied by this power of the factor in a change of `scale`.
    pub fn scaled(mut self, scale: Scale, power: i32) -> Self {
        self.powers[scale as usize] = power;
        self
    }

    /// Marks a [scaled](Range::scaled) parameter as the one to hold at 1. Of several, the first in the model is.
    pub fn setting_scale(self) -> Self {
        Self { sets_scale: true, ..self }
    }

    /// Stretches the limits over many orders of magnitude, to reach a limiting model or to take in what a held
    /// parameter would have given. A flat prior would put all its weight at the far end, so it becomes log-flat.
    pub fn widened(self, low: f64, high: f64) -> Self {
        Self { low, high, prior: Prior::LOG_FLAT, ..self }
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
        match self.domain.contains(value) {
            true => Ok(()),
            false => Err(Error::OutOfDomain { name: self.name.to_string(), expected: self.domain.words }),
        }
    }

    /// The parameter's whole name.
    pub fn name(&self) -> &str {
        self.name.as_str()
    }

    /// Its default prior. One that is flat in the logarithm is flat in `ln(1 + value)` if the range starts at 0.
    pub fn prior(&self) -> Prior {
        if self.prior == Prior::LOG_FLAT && self.low <= 0.0 { Prior::LOG1P_FLAT } else { self.prior }
    }

    /// The value to simulate with.
    pub fn typical(&self) -> f64 {
        self.typical.unwrap_or_else(|| self.value(self.plausible_position(0.5)))
    }

    /// `value` as a subject might have it who stands at `place`, from -1 to 1, among those who differ by its
    /// [variation](Range::variation). Beside a pole above the range, it is the distance from the top that varies.
    pub fn varied(&self, value: f64, place: f64) -> f64 {
        let factor = libm::pow(self.variation, place);
        let varied = match self.pole() {
            Some(pole) if pole > self.high => self.high - (self.high - value) * factor,
            // A value that may be negative has no scale but that of its plausible values.
            _ if self.link == Link::Identity => value + libm::log(factor) * (self.plausible.1 - self.plausible.0) / 2.0,
            _ => value * factor,
        };
        varied.clamp(self.domain.least, self.domain.greatest.min(if self.link == Link::Logit { 1.0 } else { f64::MAX }))
    }

    /// The SD on the link scale of [simulated subjects](Range::varied), and that with which a whole group may differ
    /// from the typical value. The second is three times their greatest distance, or for a value that may be negative,
    /// further still.
    pub fn spreads(&self) -> (f64, f64) {
        let (reach, width) = (libm::log(self.variation.max(1.25)), self.plausible.1 - self.plausible.0);
        let (subjects, groups) = if self.link == Link::Identity { (width / 2.0, 2.0 * width) } else { (1.0, 1.0) };
        (reach * subjects / 3_f64.sqrt(), 3.0 * reach * groups)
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

    /// The change in the value for a unit of position.
    pub fn slope(&self, position: f64) -> f64 {
        let Self { low, high, .. } = *self;
        self.pole().map_or(high - low, |pole| (self.value(position) - pole) * libm::log((high - pole) / (low - pole)))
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
}

/// Each distinct name, given with its [column](Range::column), in the order of result files.
pub fn in_column_order<'a>(all: impl IntoIterator<Item = (&'a str, Option<usize>)>) -> Vec<&'a str> {
    let mut names = Vec::from_iter(all);
    names.sort_by_key(|&(name, column)| column.map_or((usize::MAX, ""), |column| (column, name)));
    distinct(names.into_iter().map(|(name, _)| name))
}
