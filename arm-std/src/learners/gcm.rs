//! The generalised context model (Nosofsky, 1986), with recency.

use std::sync::Arc;

use arm_core::{Learner, Variant};

use crate::model::{Course, LearnerFamily, LearnerProfile, VectorLearner};
use crate::{Anchoring, Arm, ArmOptions, Range, Result, Stretch, Subject, VectorLevel};

/// `GCM`: ICM2 without anchors. Named alone, it has Luce's rule.
#[derive(Clone, Debug, Default)]
pub struct Gcm {
    /// The settings of the ICM2 that is fitted first. Where that has no anchors, the two are found to be one model.
    pub beside: ArmOptions,
}

fn exemplars() -> Arm {
    Arm { variant: Variant::ICM2, options: ArmOptions { anchors: Anchoring::Off, ..ArmOptions::default() } }
}

impl LearnerFamily for Gcm {
    fn profile(&self) -> LearnerProfile {
        LearnerProfile { name: "GCM".into(), rule: "luce", anchors: None, ..exemplars().profile() }
    }

    fn parameters(&self, subject: &Subject) -> Result<Vec<Range>> {
        exemplars().parameters(subject)
    }

    fn methods(&self, _: &[&Subject]) -> Vec<String> {
        vec!["a category's evidence was the summed exponential similarity to its exemplars (the generalised context model; Nosofsky, 1986), each of which kept the share retention of its strength from trial to trial".into()]
    }

    fn start(&self, stretch: &Stretch<'_>, values: &[f64]) -> Result<Box<dyn Learner<f64> + '_>> {
        Ok(Box::new(exemplars().plain(stretch, values, 0.0)?))
    }

    fn vectorised(
        &self,
        subject: &Subject,
        courses: &[Course],
        level: VectorLevel,
    ) -> Result<Option<Box<dyn VectorLearner>>> {
        exemplars().vectorised(subject, courses, level)
    }

    fn precursors(&self) -> Vec<Arc<dyn LearnerFamily>> {
        vec![Arc::new(Arm { variant: Variant::ICM2, options: self.beside.clone() })]
    }
}
