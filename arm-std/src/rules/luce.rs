//! Luce's choice rule.

use arm_core::rules::{Density, log_softmax};
use arm_core::{Domain, Error, Luce};

use crate::model::{
    AnyRule, EvidenceScale, Responses, RuleContext, RuleFamily, RuleProfile, Scorer, TrialLanes, VectorRule,
};
use crate::parameter::Terrain;
use crate::vector::Vector;
use crate::{Range, Result};

/// `luce`: choices in proportion to `activation^determinism`.
#[derive(Clone, Copy, Debug)]
pub struct LuceChoice;

impl RuleFamily for LuceChoice {
    fn profile(&self) -> RuleProfile {
        RuleProfile {
            without_times: EvidenceScale::Cancelled,
            unsigned: true,
            symmetric: true,
            ..RuleProfile::named("luce")
        }
    }

    fn parameters(&self, _: &RuleContext<'_>) -> Result<Vec<Range>> {
        let range = Range::new("determinism", 0.01, 100.0).logarithmic().plausible(0.5, 5.0).typically(1.5);
        Ok(vec![range.within(Domain::CAPPED).with(|it| (it.terrain, it.well_started) = (Terrain::Smooth, true))])
    }

    fn methods(&self) -> Vec<String> {
        vec!["choices were in proportion to activation raised to the power determinism (Luce, 1959; Ashby & Maddox, 1993)".into()]
    }

    fn rule(&self, values: &[f64], _: &RuleContext<'_>) -> Result<Box<dyn AnyRule>> {
        Ok(Box::new(Luce::new(values[0])?))
    }

    fn vectorised(&self, responses: Responses, _: &RuleContext<'_>) -> Option<Scorer> {
        Some(responses.scored_by(Self))
    }
}

impl VectorRule for LuceChoice {
    #[inline(always)]
    fn probability<V: Vector>(&self, trials: &TrialLanes<'_, V>) -> Result<Density<V>, Error> {
        if trials.any_negative() {
            return Err(Luce::<f64>::NEGATIVE);
        }
        let log = log_softmax(
            trials.value(0),
            trials.categories,
            #[inline(always)]
            |category| Luce::log_evidence(trials.activation(category)),
            trials.choice,
        );
        Ok(Density::from_ln(Luce::restored(log)))
    }
}
