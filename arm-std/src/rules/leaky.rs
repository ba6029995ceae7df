//! The leaky competing accumulator.

use arm_core::{LeakyCompetition, Parameter};

use super::parameters::non_decision;
use crate::data::limits::CATEGORIES;
use crate::model::{AnyRule, EvidenceScale, RuleContext, RuleFamily, RuleProfile};
use crate::{Range, Result};

type Rule = LeakyCompetition<CATEGORIES>;

/// `lca`: accumulators that leak and inhibit each other. It can be simulated, but not fitted.
#[derive(Clone, Copy, Debug)]
pub struct LeakyRace;

impl RuleFamily for LeakyRace {
    fn profile(&self) -> RuleProfile {
        RuleProfile {
            with_times: Some(EvidenceScale::Seen),
            symmetric: true,
            draws_only: true,
            ..RuleProfile::named("lca")
        }
    }

    fn parameters(&self, context: &RuleContext<'_>) -> Result<Vec<Range>> {
        let rate = |name| Range::new(name, 0.0, 50.0).within(Rule::RATES).neutral_at(0.0).typically(1.0);
        let threshold = Range::of(Parameter::Threshold, 0.05, 20.0).typically(1.2);
        let ranges = [threshold, rate("leak"), rate("competition")];
        Ok(ranges.into_iter().chain(context.timed.then(|| non_decision(context.lapse))).collect())
    }

    fn methods(&self) -> Vec<String> {
        vec!["responses came from leaky competing accumulators (Usher & McClelland, 2001), simulated in steps of a millisecond".into()]
    }

    fn rule(&self, values: &[f64], _: &RuleContext<'_>) -> Result<Box<dyn AnyRule>> {
        let non_decision = values.get(3).copied().unwrap_or(0.0);
        Ok(Box::new(Rule::new(values[0], values[1], values[2], non_decision)?))
    }
}
