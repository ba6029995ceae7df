//! The softmax choice rule.

use arm_core::rules::{Density, log_softmax};
use arm_core::{Domain, Error, Softmax};

use crate::model::{
    AnyRule, EvidenceScale, Responses, RuleContext, RuleFamily, RuleProfile, Scorer, TrialLanes, VectorRule,
};
use crate::parameter::{Scale, Terrain};
use crate::vector::Vector;
use crate::{Range, Result};

/// `softmax`: choices in proportion to `exp(determinism · activation)`.
#[derive(Clone, Copy, Debug)]
pub struct SoftmaxChoice;

impl RuleFamily for SoftmaxChoice {
    fn profile(&self) -> RuleProfile {
        RuleProfile {
            without_times: EvidenceScale::Cancelled,
            cancels_baseline: true,
            symmetric: true,
            ..RuleProfile::named("softmax")
        }
    }

    fn parameters(&self, _: &RuleContext<'_>) -> Result<Vec<Range>> {
        // It takes in the learner's scale, which is held.
        let range = Range::new("determinism", 0.1, 10.0)
            .widened(1e-4, 1000.0)
            .logarithmic()
            .scaled(Scale::Evidence, -1)
            .setting_scale()
            .typically(1.0);
        Ok(vec![range.within(Domain::CAPPED).with(|it| (it.terrain, it.well_started) = (Terrain::Smooth, true))])
    }

    fn methods(&self) -> Vec<String> {
        vec!["choices were in proportion to the exponential of determinism times activation (softmax)".into()]
    }

    fn rule(&self, values: &[f64], _: &RuleContext<'_>) -> Result<Box<dyn AnyRule>> {
        Ok(Box::new(Softmax::new(values[0])?))
    }

    fn vectorised(&self, responses: Responses, _: &RuleContext<'_>) -> Option<Scorer> {
        Some(responses.scored_by(Self))
    }
}

impl VectorRule for SoftmaxChoice {
    #[inline(always)]
    fn probability<V: Vector>(&self, trials: &TrialLanes<'_, V>) -> Result<Density<V>, Error> {
        let log = log_softmax(
            trials.value(0),
            trials.categories,
            #[inline(always)]
            |category| trials.activation(category),
            trials.choice,
        );
        Ok(Density::from_ln(log))
    }
}
