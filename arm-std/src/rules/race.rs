//! The race of Wald accumulators (Eq. 10, 11), with its extensions.

use std::sync::Arc;

use arm_core::ExtendedRace;
use arm_core::Parameter::{Gain, NonDecision, Semisaturation, StartRange, Threshold};
use arm_core::rules::Normalisation;

use super::race_lanes::{Places, PlainRace};
use crate::model::{AnyRule, EvidenceScale, Responses, RuleContext, RuleFamily, RuleProfile, Scorer};
use crate::parameter::{Scale, Start, Terrain};
use crate::statistics::quantile;
use crate::{Extensions, Range, Result};

/// `race`: one accumulator a category, with its activation as the drift. [`Extensions`] add to it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct WaldRace {
    response_bias: bool,
    start_variability: bool,
    normalised: bool,
}

impl WaldRace {
    /// The rule's name, which a model's name leaves out.
    pub const NAME: &str = "race";

    fn places(&self, context: &RuleContext<'_>) -> Places {
        let thresholds = if self.response_bias { context.subject.categories() } else { 1 };
        let start_range = thresholds + usize::from(context.timed);
        Places {
            thresholds,
            non_decision: context.timed.then_some(thresholds),
            start_range: self.start_variability.then_some(start_range),
            gain: self.normalised.then_some(start_range + usize::from(self.start_variability)),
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
            symmetric: true,
            ..RuleProfile::named(Self::NAME)
        }
    }

    fn parameters(&self, context: &RuleContext<'_>) -> Result<Vec<Range>> {
        let smooth = |parameter, low, high| Range::of(parameter, low, high).with(|it| it.terrain = Terrain::Smooth);
        let mut threshold = smooth(Threshold, 0.05, 20.0).logarithmic().plausible(0.5, 4.0).typically(1.3);
        let mut start_range =
            smooth(StartRange, 0.0, 20.0).logarithmic_from(-1.0).plausible(0.0, 2.0).neutral_at(0.0).typically(0.8);
        // The base model is the limit gain = k -> ∞, which these must all but reach.
        let mut gain = smooth(Gain, 1.0, 10.0).widened(0.001, 1e12).logarithmic().typically(6.0);
        let semisaturation = smooth(Semisaturation, 0.0, 20.0)
            .widened(0.0, 1e9)
            .logarithmic_from(-1.0)
            .scaled(Scale::Evidence, 1)
            .typically(2.0);
        threshold.variation = 1.25;

        if !context.timed {
            let scale = if self.normalised { Scale::Rule } else { Scale::Evidence };
            threshold = match context.scalable || self.normalised {
                true => threshold.plausible(0.5, 2.0).widened(1.0 / 400.0, 400.0).scaled(scale, -1).setting_scale(),
                false => threshold.plausible(0.01, 5.0).widened(5e-6, 1000.0).scaled(scale, -1),
            };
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
        Ok(ranges)
    }

    fn methods(&self) -> Vec<String> {
        let clauses = [
            (true, "responses came from a race of Wald accumulators, one for each category"),
            (self.response_bias, "the race had a threshold for each response"),
            (self.start_variability, "the race had start-point variability (Logan et al., 2014)"),
            (self.normalised, "the drifts were normalised activations"),
        ];
        clauses.into_iter().filter(|(holds, _)| *holds).map(|(_, clause)| clause.into()).collect()
    }

    fn rule(&self, values: &[f64], context: &RuleContext<'_>) -> Result<Box<dyn AnyRule>> {
        let Places { thresholds, non_decision, start_range, gain } = self.places(context);
        let or_zero = |place: Option<usize>| place.map_or(0.0, |place| values[place]);
        let race = ExtendedRace::new(values[..thresholds].to_vec(), or_zero(non_decision))?;
        let race = race.with_start_range(or_zero(start_range))?;
        let normalisation = gain.map(|place| Normalisation { gain: values[place], semisaturation: values[place + 1] });
        Ok(Box::new(normalisation.into_iter().try_fold(race, ExtendedRace::with_normalisation)?))
    }

    fn vectorised(&self, responses: Responses, context: &RuleContext<'_>) -> Option<Scorer> {
        let is_plain = *self == Self::default() && context.timed && !responses.has_untimed();
        Some(if is_plain { responses.scored_by(PlainRace) } else { responses.scored_by(self.places(context)) })
    }

    fn extended(&self, extensions: &Extensions) -> Option<Arc<dyn RuleFamily>> {
        let Extensions { response_bias, start_variability, normalised, .. } = *extensions;
        Some(Self { response_bias, start_variability, normalised }).filter(|it| it != self).map(|it| Arc::new(it) as _)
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

/// τ, up to the median response time; with no lapses to explain faster responses, to just below the least.
fn non_decision(lapse: f64) -> Range {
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
