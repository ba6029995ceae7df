//! What may be added to the race, with any variant.

use serde::Serialize;

use crate::{Result, Subject};

/// Extensions of the race. Each is off by default, and they combine freely.
///
/// ```
/// use arm_core::Variant;
/// use arm_std::{Arm, Design, Extensions};
///
/// let model = Arm::new(Variant::SGP).extended(Extensions { response_bias: true, ..Extensions::default() });
/// let unanswered = Design::named("mean-shift")?.subject("s1", &mut arm_std::rng(1))?;
/// assert!(model.typical_values(&unanswered).iter().any(|(name, _)| name == "threshold_response_2"));
/// # Ok::<(), arm_std::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Extensions {
    /// Score and simulate choices without their times. A subject whose responses have no times needs no setting.
    pub choices_only: bool,
    /// The [column](crate::Subject::column) whose levels each have their own θ: `threshold_<level>`.
    pub threshold_by: Option<String>,
    /// The column whose levels each have their own τ: `non_decision_<level>`.
    pub non_decision_by: Option<String>,
    /// The column whose levels each have their own I₀: `baseline_<level>`.
    pub baseline_by: Option<String>,
    /// One threshold a response: `threshold_response_<label>`, or `threshold_<level>_response_<label>`.
    pub response_bias: bool,
    /// A distance to threshold that is uniform on θ to θ + `start_range`.
    pub start_variability: bool,
    /// Drifts of `gain A_c / (semisaturation + Σ A)`.
    pub normalised: bool,
}

impl Extensions {
    /// The base model of the same observations, if these extensions add parameters to it.
    pub fn base(&self) -> Option<Self> {
        Some(Self { choices_only: self.choices_only, ..Self::default() }).filter(|base| base != self)
    }

    /// `subject` as these extensions see it. For choices only, times are dropped and a time-out is no response.
    pub fn observed(&self, subject: Subject) -> Result<Subject> {
        let choices = subject.records().iter().map(|record| record.outcome.without_time());
        if self.choices_only { subject.with_outcomes(choices.collect()) } else { Ok(subject) }
    }

    /// The condition columns, for [`ReadOptions::keep`](crate::ReadOptions::keep).
    pub fn columns(&self) -> Vec<String> {
        let columns = [&self.threshold_by, &self.non_decision_by, &self.baseline_by].into_iter().flatten().cloned();
        Vec::from_iter(std::collections::BTreeSet::from_iter(columns))
    }
}
