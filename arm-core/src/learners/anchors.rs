//! Perceptual anchors: the rehearsal of the most extreme stimuli.

use core::str::FromStr;

use crate::{Error, Real};

/// How far a sequence of trials has come. With its weights or traces, this is all of a learner's state.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Progress<T> {
    /// How many trials are over.
    pub trials: usize,
    /// The least and the greatest stimulus so far, which only [`Anchors`] need.
    pub range: Option<(T, T)>,
}

/// How strengths take in a rehearsal. Instances store a trace of each anchor either way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "kebab-case"))]
pub enum Rehearsal {
    /// Both anchors at once, with no decay and no inhibition, which keeps Appendix B true.
    #[default]
    Together,
    /// As Turner prints it: all of Eq. 9 for the low anchor, and then for the high one.
    InTurn,
}

impl FromStr for Rehearsal {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        match name {
            "together" => Ok(Self::Together),
            "in-turn" => Ok(Self::InTurn),
            _ => Err(Error::Invalid { name: "rehearsal", expected: "together or in-turn" }),
        }
    }
}

/// Every fifth trial ends with a rehearsal of the smallest stimulus so far, as the low category, and the largest, as
/// the high one. Stimuli have one dimension.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Anchors<T> {
    extremes: [(T, usize); 2],
    waited: u8,
}

impl<T: Real> Anchors<T> {
    /// Trials from one rehearsal to the next.
    pub const PERIOD: u8 = 5;

    /// Anchors for the categories `low` and `high`, in a task with these numbers of categories and dimensions.
    pub fn new(low: usize, high: usize, categories: usize, dimensions: usize) -> Result<Self, Error> {
        Error::require(dimensions == 1, "a stimulus", "one-dimensional to have anchors")?;
        Error::require(low != high, "the anchors' categories", "different")?;
        Error::require_category(Some(low.max(high)), categories)?;
        Ok(Self { extremes: [(T::INFINITY, low), (-T::INFINITY, high)], waited: 0 })
    }

    /// Takes up where `progress` left off.
    pub(super) fn resume(&mut self, progress: Progress<T>) -> Result<(), Error> {
        let valid = progress.range.is_none_or(|(low, high)| low.is_finite() && high.is_finite() && low <= high);
        Error::require(valid, "the range of stimuli so far", "finite and in rising order")?;
        let [(least, _), (greatest, _)] = &mut self.extremes;
        (*least, *greatest) = progress.range.unwrap_or((T::INFINITY, -T::INFINITY));
        self.waited = (progress.trials % usize::from(Self::PERIOD)) as u8;
        Ok(())
    }

    /// Notes a trial's stimulus. Returns the stimuli and categories to rehearse after it, if it is time to.
    pub fn observe(&mut self, stimulus: T) -> Option<[(T, usize); 2]> {
        let [(least, _), (greatest, _)] = &mut self.extremes;
        (*least, *greatest) = (least.min(stimulus), greatest.max(stimulus));
        self.waited = (self.waited + 1) % Self::PERIOD;
        (self.waited == 0).then_some(self.extremes)
    }
}
