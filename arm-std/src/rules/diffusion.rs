//! The diffusion model.

use arm_core::rules::{Density, EXTREME, Elapsed, Wiener};
use arm_core::{Diffusion, Domain, Error};

use super::parameters::{non_decision, threshold};
use crate::model::{
    AnyRule, EvidenceScale, Responses, RuleContext, RuleFamily, RuleProfile, Scorer, TrialLanes, VectorRule,
};
use crate::parameter::{Scale, Terrain};
use crate::vector::Vector;
use crate::{Range, Result};

/// `diffusion`: one accumulator between two boundaries, whose drift is normal about the difference in evidence.
#[derive(Clone, Copy, Debug)]
pub struct DriftDiffusion;

impl RuleFamily for DriftDiffusion {
    fn profile(&self) -> RuleProfile {
        RuleProfile {
            with_times: Some(EvidenceScale::Seen),
            // Only the products of the threshold with the drift and its SD then matter.
            without_times: EvidenceScale::Traded,
            cancels_baseline: true,
            symmetric: true,
            ..RuleProfile::named("diffusion")
        }
    }

    fn parameters(&self, context: &RuleContext<'_>) -> Result<Vec<Range>> {
        if context.subject.categories() != 2 {
            return Err(crate::Error::Unsupported {
                model: "a diffusion".into(),
                task: "choose among more than two categories",
            });
        }
        let drift_sd =
            Range::new("drift_sd", 0.0, 10.0).within(Domain::CAPPED).logarithmic_from(-1.0).plausible(0.1, 2.0);
        let drift_sd = drift_sd.neutral_at(0.0).typically(0.8).scaled(Scale::Evidence, 1);
        let drift_sd = drift_sd.with(|it| (it.terrain, it.well_started) = (Terrain::Smooth, true));
        let ranges = [threshold(context, Scale::Evidence).typically(0.8), drift_sd];
        Ok(ranges.into_iter().chain(context.timed.then(|| non_decision(context.lapse))).collect())
    }

    fn methods(&self) -> Vec<String> {
        vec!["responses came from a diffusion with unit noise from 0 to plus or minus threshold (Ratcliff, 1978), whose drift was normal about the difference in evidence with SD drift_sd".into()]
    }

    fn rule(&self, values: &[f64], _: &RuleContext<'_>) -> Result<Box<dyn AnyRule>> {
        Ok(Box::new(Diffusion::new(values[0], values[1], values.get(2).copied().unwrap_or(0.0))?))
    }

    fn vectorised(&self, responses: Responses, context: &RuleContext<'_>) -> Option<Scorer> {
        Some(responses.scored_by(Lanes { timed: context.timed }))
    }
}

struct Lanes {
    timed: bool,
}

impl VectorRule for Lanes {
    const IS_A_CHAIN: bool = false;

    #[inline(always)]
    fn probability<V: Vector>(&self, trials: &TrialLanes<'_, V>) -> Result<Density<V>, Error> {
        let (zero, lead) = (trials.time.lit(0.0), trials.drift(0) - trials.drift(1));
        let drift = V::select(zero.less(trials.choice), -lead, lead);
        let wiener = Wiener { drift, threshold: trials.value(0), drift_sd: trials.value(1) };
        let (untimed, timed_out) = (trials.time.less(zero), zero.lit(1.0).less(trials.choice));
        let mut probability = Density::from_ln(zero);
        if self.timed {
            let elapsed = Elapsed::new(trials.time - trials.value(2));
            probability = wiener.density(&elapsed);
            if V::any(timed_out) {
                let log = zero.outlined(
                    #[inline(always)]
                    || wiener.log_survival(&elapsed),
                );
                probability = Density::select(timed_out, Density::from_ln(log.ok_or(EXTREME)?), probability);
            }
        }
        if V::any(untimed) {
            let log = zero.outlined(
                #[inline(always)]
                || wiener.log_choice_probability(),
            );
            probability = Density::select(untimed, Density::from_ln(log.ok_or(EXTREME)?), probability);
        }
        Ok(probability)
    }
}
