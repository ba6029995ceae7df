//! The linear ballistic accumulator.

use arm_core::rules::{Ballistic, Density};
use arm_core::{Error, Lba};
use smallvec::SmallVec;

use super::parameters::{non_decision, start_range, threshold};
use super::race_lanes::race_probability;
use crate::model::{
    AnyRule, EvidenceScale, Responses, RuleContext, RuleFamily, RuleProfile, Scorer, TrialLanes, VectorRule,
};
use crate::parameter::Scale;
use crate::vector::Vector;
use crate::{Range, Result};

/// `lba`: a race of accumulators that each keep one speed, which is normal about their activation.
#[derive(Clone, Copy, Debug)]
pub struct BallisticRace;

impl RuleFamily for BallisticRace {
    fn profile(&self) -> RuleProfile {
        RuleProfile { with_times: Some(EvidenceScale::Seen), symmetric: true, ..RuleProfile::named("lba") }
    }

    /// Without times, only the ratio of the start range to the threshold matters.
    fn parameters(&self, context: &RuleContext<'_>) -> Result<Vec<Range>> {
        let threshold = threshold(context, Scale::Rule).typically(0.7);
        Ok(match context.timed {
            true => {
                vec![threshold.limited_to(0.001, 20.0)?.plausible(0.2, 3.0), start_range(), non_decision(context.lapse)]
            }
            false => vec![threshold, start_range().widened(0.0, 400.0).scaled(Scale::Rule, -1)],
        })
    }

    fn methods(&self) -> Vec<String> {
        vec!["responses came from linear ballistic accumulators (Brown & Heathcote, 2008), with distances uniform from threshold to threshold plus start_range, and speeds normal about the activation with SD 1, truncated at 0".into()]
    }

    fn rule(&self, values: &[f64], _: &RuleContext<'_>) -> Result<Box<dyn AnyRule>> {
        Ok(Box::new(Lba::new(values[0], values[1], values.get(2).copied().unwrap_or(0.0))?))
    }

    fn vectorised(&self, responses: Responses, context: &RuleContext<'_>) -> Option<Scorer> {
        Some(responses.scored_by(Lanes { non_decision: context.timed.then_some(2) }))
    }
}

struct Lanes {
    non_decision: Option<usize>,
}

impl VectorRule for Lanes {
    const IS_A_CHAIN: bool = false;

    #[inline(always)]
    fn probability<V: Vector>(&self, trials: &TrialLanes<'_, V>) -> Result<Density<V>, Error> {
        let mut field = SmallVec::<[_; 2]>::with_capacity(trials.categories);
        for category in 0..trials.categories {
            field.push(Ballistic {
                drift: trials.drift(category),
                threshold: trials.value(0),
                start_range: trials.value(1),
            });
        }
        race_probability(&mut field, self.non_decision, trials)
    }
}
