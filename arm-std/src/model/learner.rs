//! What a kind of learner gives, in order to be fitted, simulated and described.

use std::sync::Arc;

use arm_core::Learner;

use super::{Course, Evidence, Extensions, RACE};
use crate::{Anchoring, Range, Result, Stretch, Subject, VectorLevel};

/// A kind of learner. The first four methods are all that a new one needs; it is then a [`Model`](crate::Model), and
/// joins any decision rule.
pub trait LearnerFamily: Send + Sync {
    /// Its name, and what it can do.
    fn profile(&self) -> LearnerProfile;

    /// Its parameters for `subject`. Values always come in this order.
    fn parameters(&self, subject: &Subject) -> Result<Vec<Range>>;

    /// What a methods section should say of it on these subjects, as clauses that follow "In NAME, ".
    fn methods(&self, subjects: &[&Subject]) -> Vec<String>;

    /// A learner that knows nothing yet, for one stretch of trials. For effects, it implements [`Learner::tune`].
    fn start(&self, stretch: &Stretch<'_>, values: &[f64]) -> Result<Box<dyn Learner<f64> + '_>>;

    /// A faster form for `subject`, which must agree with the plain one; `None` to decline. The `courses` show which
    /// parameters vary.
    fn vectorised(&self, _: &Subject, _courses: &[Course], _: VectorLevel) -> Result<Option<Box<dyn VectorLearner>>> {
        Ok(None)
    }

    /// The learner with those of `extensions` that it has; `None` if that adds nothing.
    fn extended(&self, _: &Extensions) -> Option<Arc<dyn LearnerFamily>> {
        None
    }

    /// Simpler learners to fit first, for their maxima to be starts of this one's search. The search never ends below
    /// a start, so list those that this one contains, and give what they lack a [neutral value](Range::neutral_at).
    fn precursors(&self) -> Vec<Arc<dyn LearnerFamily>> {
        vec![]
    }

    /// The error that drives learning, for a category with this `target` weight and this `evidence`.
    fn prediction_error(&self, _values: &[f64], target: f64, _evidence: f64) -> f64 {
        target
    }
}

/// A learner's name, and what it can do.
#[derive(Clone, Debug)]
pub struct LearnerProfile {
    /// The name that results give it.
    pub name: String,
    /// The decision rule that it has where a model's name gives none.
    pub rule: &'static str,
    /// What it keeps of its trials.
    pub memory: Memory,
    /// The typical value of its `baseline`, if it has one.
    pub baseline: Option<f64>,
    /// Whether it honours [circular dimensions](Subject::periods).
    pub circular: bool,
    /// Whether its evidence has the same sum on every trial. Normalising would then only rescale it, unless it is signed.
    pub constant_sum: bool,
    /// Whether its evidence may be negative. So then may its baseline, and a rule that cannot take a negative
    /// activation is given 0 for it.
    pub signed: bool,
    /// Whether its evidence is a free constant for each category, which alone accounts for all shares of choices.
    pub constant: bool,
    /// Whether it treats all categories alike, and all dimensions. With such a rule, it is searched on trials in
    /// [their own order](Subject::in_own_order), so that labels and the order of columns cannot steer the search.
    pub symmetric: bool,
    /// Whether a position in its ranges means the same model when the stimuli are shifted or rescaled. It is then
    /// searched on [standardised](Subject::standardised) stimuli, so that rounding cannot steer the search.
    pub unit_free: bool,
    /// When it rehearses anchors, if it can.
    pub anchors: Option<Anchoring>,
}

/// What a learner keeps of its trials, which decides how long it takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Memory {
    /// A few numbers.
    Summary,
    /// Something for each distinct stimulus.
    Stimuli,
    /// Weights on a grid with this many points a dimension.
    Grid(usize),
    /// A trace of each trial, which a vector form can sum by recursion.
    Traces,
    /// Something for each trial, which even a vector form must visit on each later one.
    Episodes,
}

impl LearnerProfile {
    /// A learner with a baseline, which refuses circular dimensions.
    pub fn named(name: impl Into<String>) -> Self {
        let (circular, constant_sum, signed, constant, symmetric, unit_free, anchors) = Default::default();
        Self {
            name: name.into(),
            rule: RACE,
            memory: Memory::Stimuli,
            baseline: Some(0.3),
            circular,
            constant_sum,
            signed,
            constant,
            symmetric,
            unit_free,
            anchors,
        }
    }
}

/// A learner prepared for one subject, which works out all trials at once.
pub trait VectorLearner: Send {
    /// Writes every trial's evidence, without the baseline.
    fn evidence(&mut self, courses: &[Course], evidence: &mut Evidence) -> Result<()>;
}
