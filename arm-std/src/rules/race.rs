//! The race of Wald accumulators (Eq. 10, 11), with its extensions.

use std::sync::Arc;

use arm_core::Parameter::{Gain, Semisaturation, StartRange, Threshold};
use arm_core::rules::Normalisation;
use arm_core::{Domain, ExtendedRace};

use super::parameters::{non_decision, smooth, start_range, threshold};
use super::race_lanes::{Places, PlainRace};
use crate::model::{AnyRule, EvidenceScale, RACE, Responses, RuleContext, RuleFamily, RuleProfile, Scorer};
use crate::parameter::{Scale, Start, Terrain};

use crate::{Extensions, Range, Result};

/// `race`: one accumulator a category, with its activation as the drift. [`Extensions`] add to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WaldRace {
    feed_forward: bool,
    response_bias: bool,
    start_variability: bool,
    normalised: bool,
}

impl WaldRace {
    /// `ffi`: the race with feed-forward inhibition. Its drifts may be negative, so it has no start-point variability.
    pub const FEED_FORWARD: Self =
        Self { feed_forward: true, response_bias: false, start_variability: false, normalised: false };

    fn places(&self, context: &RuleContext<'_>) -> Places {
        let thresholds = if self.response_bias { context.subject.categories() } else { 1 };
        let mut next = thresholds;
        let mut place = |has: bool, count: usize| {
            has.then(|| {
                next += count;
                next - count
            })
        };
        Places {
            thresholds,
            non_decision: place(context.timed, 1),
            start_range: place(self.start_variability, 1),
            gain: place(self.normalised, 2),
            feed_forward: place(self.feed_forward, 1),
        }
    }
}

impl RuleFamily for WaldRace {
    fn profile(&self) -> RuleProfile {
        // Without times, only the products of distances and drifts matter.
        let [with_times, without_times] =
            if self.normalised { [EvidenceScale::Cancelled; 2] } else { [EvidenceScale::Seen, EvidenceScale::Traded] };
        let unsigned = self.start_variability || self.normalised;
        RuleProfile {
            with_times: Some(with_times),
            without_times,
            unsigned,
            inhibits: self.feed_forward,
            symmetric: true,
            ..RuleProfile::named(if self.feed_forward { "ffi" } else { RACE })
        }
    }

    fn parameters(&self, context: &RuleContext<'_>) -> Result<Vec<Range>> {
        let (scale, mut start_range) = (if self.normalised { Scale::Rule } else { Scale::Evidence }, start_range());
        let threshold = threshold(context, scale);
        // The base model is the limit gain = k -> ∞, which these must all but reach.
        let mut gain = smooth(Gain, 1.0, 10.0).widened(0.001, 1e12).logarithmic().typically(6.0);
        let semisaturation = smooth(Semisaturation, 0.0, 20.0)
            .widened(0.0, 1e9)
            .logarithmic_from(-1.0)
            .scaled(Scale::Evidence, 1)
            .typically(2.0);

        if !context.timed {
            (start_range, gain) = (start_range.widened(0.0, 400.0).scaled(scale, -1), gain.scaled(scale, 1));
        }
        let for_response = |label: &String| threshold.clone().with(|it| it.name = it.name.for_response(label));
        let mut ranges = if self.response_bias {
            context.subject.labels().iter().map(for_response).collect()
        } else {
            vec![threshold]
        };
        ranges.extend(context.timed.then(|| non_decision(context.lapse)));
        ranges.extend(self.start_variability.then_some(start_range));
        ranges.extend([gain, semisaturation].into_iter().filter(|_| self.normalised));
        ranges.extend(self.feed_forward.then(|| feed_forward(context)));
        Ok(ranges)
    }

    fn methods(&self) -> Vec<String> {
        let clauses = [
            (true, "responses came from a race of Wald accumulators, one for each category"),
            (self.response_bias, "the race had a threshold for each response"),
            (self.start_variability, "the race had start-point variability (Logan et al., 2014)"),
            (self.normalised, "the drifts were normalised activations"),
            (
                self.feed_forward,
                "each drift lost feed_forward times the mean of the others (feed-forward inhibition; Shadlen & Newsome, 2001)",
            ),
        ];
        clauses.into_iter().filter(|(holds, _)| *holds).map(|(_, clause)| clause.into()).collect()
    }

    fn rule(&self, values: &[f64], context: &RuleContext<'_>) -> Result<Box<dyn AnyRule>> {
        let Places { thresholds, non_decision, start_range, gain, feed_forward } = self.places(context);
        let or_zero = |place: Option<usize>| place.map_or(0.0, |place| values[place]);
        let race = ExtendedRace::new(values[..thresholds].to_vec(), or_zero(non_decision))?;
        let race = race.with_start_range(or_zero(start_range))?.with_feed_forward(or_zero(feed_forward))?;
        let normalisation = gain.map(|place| Normalisation { gain: values[place], semisaturation: values[place + 1] });
        Ok(Box::new(normalisation.into_iter().try_fold(race, ExtendedRace::with_normalisation)?))
    }

    fn vectorised(&self, responses: Responses, context: &RuleContext<'_>) -> Option<Scorer> {
        let is_plain = *self == Self::default() && context.timed && !responses.has_untimed();
        Some(if is_plain { responses.scored_by(PlainRace) } else { responses.scored_by(self.places(context)) })
    }

    fn extended(&self, extensions: &Extensions) -> Option<Arc<dyn RuleFamily>> {
        let Extensions { response_bias, start_variability, normalised, .. } = *extensions;
        let start_variability = start_variability && !self.feed_forward;
        Some(Self { response_bias, start_variability, normalised, ..*self })
            .filter(|it| it != self)
            .map(|it| Arc::new(it) as _)
    }

    fn precursors(&self) -> Vec<Arc<dyn RuleFamily>> {
        if self.feed_forward { vec![Arc::new(Self::default())] } else { vec![] }
    }

    /// A start range of 0 and an infinite semisaturation are stationary points, so where these are new there is a
    /// second start away from them.
    fn starts<'a>(&self, mut same: Start<'a>) -> Vec<Start<'a>> {
        let (mut away, rescaled) = (same.clone(), same.rescaled);
        let (start_range, semisaturation) = (same.added(StartRange.name()), same.added(Semisaturation.name()));
        if start_range.is_some() {
            // The mean distance stays as it was.
            away.change(StartRange.name(), |_| Some(0.6 * same.get(Threshold.name())?));
            away.change(Threshold.name(), |threshold| Some(0.7 * threshold?));
        }
        if let Some(limit) = semisaturation.map(|range| range.limits().1) {
            // Away from the limit, drifts that summed to 3 stay as they were.
            for (start, gain, semisaturation) in
                [(&mut same, limit / rescaled, limit), (&mut away, 6.0, 3.0 * rescaled)]
            {
                start.change(Gain.name(), |_| Some(gain));
                start.change(Semisaturation.name(), |_| Some(semisaturation));
            }
        }
        if start_range.or(semisaturation).is_some() { vec![same, away] } else { vec![same] }
    }
}

/// Inhibition only scales and shifts a linear learner's evidence.
fn feed_forward(context: &RuleContext<'_>) -> Range {
    let range = Range::new("feed_forward", 0.0, 1.0).within(Domain::SHARE).neutral_at(0.0);
    range.typically(if context.linear { 0.0 } else { 0.5 }).with(|range| {
        (range.terrain, range.well_started, range.redundant) = (Terrain::Smooth, true, context.linear);
    })
}
