//! The scales that all subjects of a group have in common.

use serde::{Deserialize, Serialize};

use crate::data::Unit;
use crate::{Effect, Extensions, Result, Subject};

/// What gives a parameter the same meaning for every subject. It is stored with their results.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Common {
    /// The effects within subjects, in which `scale()` is that of all their trials.
    pub effects: Vec<Effect>,
    /// The units of all their stimuli.
    pub units: Vec<Unit>,
}

impl Common {
    pub(super) fn new(effects: Vec<Effect>, subjects: &[Subject]) -> Result<Self> {
        let dimensions = subjects[0].dimensions();
        let are_alike = subjects.iter().all(|subject| subject.dimensions() == dimensions);
        arm_core::Error::require(are_alike, "the number of dimensions", "the same for all subjects of a group")?;
        let unit = |dimension: usize| {
            let ends = subjects.iter().map(|subject| subject.ranges()[dimension]);
            let ends = ends.fold((f64::MAX, f64::MIN), |all, own| (all.0.min(own.0), all.1.max(own.1)));
            Unit::new(subjects.iter().flat_map(Subject::stimuli).map(|stimulus| stimulus[dimension]), ends)
        };
        Ok(Self { effects, units: (0..dimensions).map(unit).collect() })
    }

    /// What is left of a group's `extensions` for each subject.
    pub fn extensions(&self, extensions: &Extensions) -> Extensions {
        let effect = self.effects.clone();
        Extensions { effect, threshold_by: None, non_decision_by: None, baseline_by: None, ..extensions.clone() }
    }
}
