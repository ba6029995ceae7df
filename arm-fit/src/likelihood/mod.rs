//! Likelihoods in two stages: a [`Model`] gives each trial's evidence, and the race scores the responses.

mod carry;
mod custom;
mod evidence;
mod extended;
mod extended_race;
mod race;
mod race_ranges;
mod range;
mod scale;
mod surface;

use arm_std::{Extensions, Subject};
pub(crate) use carry::Carried;
pub use custom::Custom;
pub use evidence::Evidence;
pub use extended::Extended;
pub use race::RaceStage;
pub use range::Range;
pub use surface::Surface;

use crate::{Result, VectorLevel};

/// A learning model that can be fitted: an [`Arm`](arm_std::Arm) variant, or your own through [`Custom`].
///
/// Its evidence drives the race, whose parameters are fitted beside its own.
pub trait Model: Send + Sync {
    /// The name that results give it.
    fn name(&self) -> String;

    /// Its own parameters for `subject`, with their search ranges.
    fn ranges(&self, subject: &Subject) -> Result<Vec<Range>>;

    /// Does the work on `subject`'s trials that no parameter changes.
    fn prepare<'a>(&'a self, subject: &'a Subject, level: VectorLevel) -> Result<Box<dyn Learning + 'a>>;

    /// Whether a fitted `baseline` is added to the evidence.
    fn has_baseline(&self) -> bool {
        false
    }

    /// Whether a position in its ranges means the same model when the stimuli are shifted or rescaled. It is then
    /// searched on [standardised](Subject::standardised) stimuli, so that rounding cannot steer the search.
    fn is_unit_free(&self) -> bool {
        false
    }

    /// What is added to the race.
    fn extensions(&self) -> Extensions {
        Extensions::default()
    }

    /// Simpler models to fit first, for their maxima to be starts of this one's search. The search never ends below a
    /// start, so list the models that this one contains, and give the parameters that they lack a
    /// [neutral value](Range::neutral_at).
    fn precursors(&self) -> Vec<Box<dyn Model>> {
        vec![]
    }
}

/// A model prepared for one subject.
pub trait Learning: Send {
    /// Writes every trial's evidence, given a value for each of [`Model::ranges`].
    fn evidence(&mut self, values: &[f64], evidence: &mut Evidence) -> Result<()>;
}
