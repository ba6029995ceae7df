//! The default search ranges of the race's parameters.

use arm_core::Parameter;
use arm_std::Subject;
use arm_std::model::RaceLayout;

use super::Range;

/// A range for each of [`RaceLayout::parameters`].
pub(super) fn race_ranges(subject: &Subject, layout: &RaceLayout, lapse: f64) -> Vec<Range> {
    let mut limits = non_decision_limits(subject, layout, lapse).into_iter();
    let range = |(parameter, name): &(Parameter, String)| {
        let within = |low, high| Range::of(*parameter, low, high).renamed(name.clone());
        match parameter {
            Parameter::Baseline => within(0.0, 20.0).logarithmic_from(-1.0).plausible(0.0, 3.0),
            Parameter::Threshold => within(0.05, 20.0).logarithmic().plausible(0.5, 4.0),
            Parameter::StartRange => within(0.0, 20.0).logarithmic_from(-1.0).plausible(0.0, 2.0).neutral_at(0.0),
            // The base model is the limit gain = k -> ∞, which these must all but reach.
            Parameter::Gain => within(0.001, 1e12).logarithmic().plausible(1.0, 10.0).vast(),
            Parameter::Semisaturation => within(0.0, 1e9).logarithmic_from(-1.0).plausible(0.0, 20.0).vast(),
            _ => {
                let limit = limits.next().unwrap_or_default();
                within(0.0, limit).plausible(0.0, 0.7 * limit)
            }
        }
    };
    layout.parameters.iter().map(range).collect()
}

/// For each level, the median response time: its own, or the subject's if that is longer, so that the base model is
/// contained. With no lapses to explain faster responses, just below the level's least.
fn non_decision_limits(subject: &Subject, layout: &RaceLayout, lapse: f64) -> Vec<f64> {
    let limit = |level: Option<usize>| {
        let wanted = |trial: usize| level.is_none_or(|level| layout.non_decision.level(trial) == level);
        let records = subject.records().iter().enumerate().filter(|&(trial, _)| wanted(trial));
        let mut times: Vec<_> = records.filter_map(|(_, record)| record.outcome.time()).collect();
        times.sort_by(f64::total_cmp);
        match times.len() {
            0 => 0.0,
            _ if lapse == 0.0 => times[0] * (1.0 - 1e-9),
            count => times[(count - 1) / 2].midpoint(times[count / 2]),
        }
    };
    match (limit(None), layout.non_decision.levels()) {
        (overall, 1) => vec![overall],
        (overall, levels) => (0..levels).map(|level| limit(Some(level)).max(overall)).collect(),
    }
}
