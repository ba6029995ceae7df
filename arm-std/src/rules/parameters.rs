//! The parameters that accumulators share.

use arm_core::Parameter::{self, NonDecision, StartRange, Threshold};

use crate::Range;
use crate::model::RuleContext;
use crate::parameter::{Scale, Terrain};
use crate::statistics::quantile;

pub(super) fn smooth(parameter: Parameter, low: f64, high: f64) -> Range {
    Range::of(parameter, low, high).with(|it| it.terrain = Terrain::Smooth)
}

/// θ. Without times it trades with other parameters along `scale`, and is held if there are any to take it in.
pub(super) fn threshold(context: &RuleContext<'_>, scale: Scale) -> Range {
    let range =
        smooth(Threshold, 0.05, 20.0).logarithmic().plausible(0.5, 4.0).typically(1.3).with(|it| it.variation = 1.25);
    match (context.timed, context.scalable || scale == Scale::Rule) {
        (true, _) => range,
        (false, true) => range.plausible(0.5, 2.0).widened(1.0 / 400.0, 400.0).scaled(scale, -1).setting_scale(),
        (false, false) => range.plausible(0.01, 5.0).widened(5e-6, 1000.0).scaled(scale, -1),
    }
}

pub(super) fn start_range() -> Range {
    smooth(StartRange, 0.0, 20.0).logarithmic_from(-1.0).plausible(0.0, 2.0).neutral_at(0.0).typically(0.8)
}

/// τ, up to the median response time; with no lapses to explain faster responses, to just below the least.
pub(super) fn non_decision(lapse: f64) -> Range {
    Range::of(NonDecision, 0.0, 1.0).typically(0.2).with(|range| {
        // Its peaks differ in which fast responses count as lapses.
        range.terrain = Terrain::Peaked;
        if lapse > 0.0 {
            range.high_from_times = Some(|times| quantile(times.iter().copied(), 0.5).unwrap_or(0.0));
            range.limits_in_words = Some("from 0 to the median response time");
        } else {
            range.high_from_times = Some(|times| quantile(times.iter().copied(), 0.0).unwrap_or(0.0) * (1.0 - 1e-9));
            range.limits_in_words = Some("from 0 to just below the fastest response");
        }
    })
}
