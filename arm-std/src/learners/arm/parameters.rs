//! The parameters of ARM's variants.

use arm_core::Parameter::{self, ErrorWeight, Forgetting, Inhibition, LearningRate, Retention, Specificity};
use arm_core::{RepresentationKind, Shape, Variant};

use crate::parameter::{Acts, Name, Prior, Scale, Terrain};
use crate::{Range, Subject};

/// The parameters that follow the specificities, of which a variant has some.
const RATES: [Parameter; 5] = [Retention, Forgetting, LearningRate, ErrorWeight, Inhibition];

/// Inhibition below this is too weak to put steps in the likelihood. Once λ + β > 1, the leading category at a point
/// suppresses the others and holds it, and which one leads near the boundary flips with small changes of δ, λ and β.
const WEAK_INHIBITION: f64 = 0.033;

/// Where αω is above this, each lesson overshoots by more than the error that it corrects. The weights then swing
/// chaotically, and some setting fits any noise.
const STABLE: f64 = 2.0;

/// Human-like values of retention, the learning rate and the baseline.
pub(super) fn typical(variant: Variant) -> [f64; 3] {
    match variant.representation {
        RepresentationKind::Instances { .. } => [0.9, 1.0, 0.3],
        RepresentationKind::Strengths { prediction_error: true, .. } => [0.97, 0.8, 0.6],
        RepresentationKind::Strengths { inhibition: true, .. } => [0.95, 0.4, 0.4],
        RepresentationKind::Strengths { .. } => [0.95, 0.45, 0.3],
    }
}

/// A specificity for each dimension that varies, and then the variant's rates. Lessons are given on the trials where
/// `teaching` acts.
pub(super) fn ranges(variant: Variant, subject: &Subject, teaching: Acts) -> Vec<Range> {
    let (spans, [retention, learning_rate, _]) = (subject.ranges(), typical(variant));
    let is_binary = |&dimension: &usize| {
        let (least, greatest) = spans[dimension];
        subject.periods()[dimension].is_none() && subject.stimuli().all(|it| [least, greatest].contains(&it[dimension]))
    };
    let has_features = subject.varying_dimensions().iter().all(is_binary);
    let specificity = |dimension: usize| {
        let at = |width: f64| variant.shape.specificity(width * (spans[dimension].1 - spans[dimension].0));
        let (range, words) = match has_features {
            // The two kernels are then one, so they are searched over the same similarities. Many features are
            // best ignored, and a scale that is nearly even near 0 lets a search take one up again.
            true => {
                let [low, high, pole, usual_low, usual_high] = [1e-4, 30.0, -0.05, 0.02, 4.0].map(|it| it * at(1.0));
                let range = Range::of(Specificity, low, high).logarithmic_from(pole).plausible(usual_low, usual_high);
                (range, "so that a changed feature left a similarity of exp(−30) to exp(−0.0001)")
            }
            false => {
                let range = Range::of(Specificity, at(100.0), at(0.001)).logarithmic().plausible(at(3.0), at(0.01));
                (range, "over kernel widths of 0.001 to 100 times the stimulus range")
            }
        };
        range.typically(at(0.12)).with_prior(Prior::LOG_FLAT).with(|range| {
            range.name = Name::new(subject.dimension_name(Specificity.name(), dimension));
            range.limits_in_words = Some(words);
            (range.acts, range.in_stimulus_units) = (teaching, true);
            // Widths differ by a factor of 2.
            range.variation = if variant.shape == Shape::Gaussian { 4.0 } else { 2.0 };
        })
    };
    let rates = [
        Range::of(Retention, 0.0, 1.0).logarithmic_from(1.001).typically(retention).with(|it| it.variation = 2.0),
        Range::of(Forgetting, 0.0, 5.0)
            .logarithmic_from(-0.1)
            .typically(0.85)
            .with(|it| (it.acts, it.variation) = (teaching, 1.25)),
        Range::of(LearningRate, 1e-4, 50.0)
            .logarithmic()
            .plausible(0.01, 5.0)
            .neutral_at(1.0)
            .typically(learning_rate)
            .scaling_evidence()
            .with(|range| {
                // Only with ω does α do more than scale the weights.
                range.terrain = if variant.uses(ErrorWeight) { Terrain::Shaping } else { Terrain::Smooth };
                range.acts = teaching;
            }),
        Range::of(ErrorWeight, 0.0, 10.0)
            .logarithmic_from(-0.03)
            .plausible(0.1, 3.0)
            .neutral_at(0.0)
            .typically(0.35)
            .scaled(Scale::Evidence, -1)
            .with(|it| (it.acts, it.product_limit) = (teaching, Some((LearningRate.name(), STABLE)))),
        Range::of(Inhibition, 0.0, 1.0)
            .logarithmic_from(-1e-3)
            .neutral_at(0.0)
            .typically(0.05)
            .with(|it| (it.terrain, it.variation) = (Terrain::Rugged(WEAK_INHIBITION), 2.0)),
    ];
    let rates = RATES.into_iter().zip(rates).filter_map(|(parameter, range)| variant.uses(parameter).then_some(range));
    subject
        .varying_dimensions()
        .into_iter()
        .map(specificity)
        .chain(rates)
        .map(|it| it.with(|it| it.acts_later = true))
        .collect()
}

/// Something for each of a variant's [`ranges`], by role.
pub(super) struct ByRole<'a, T> {
    pub specificity: &'a [T],
    /// The retention, or with power decay the forgetting.
    pub decay: &'a T,
    pub learning_rate: Option<&'a T>,
    pub error_weight: Option<&'a T>,
    pub inhibition: Option<&'a T>,
}

impl<'a, T> ByRole<'a, T> {
    pub fn new(variant: Variant, all: &'a [T]) -> Self {
        let (specificity, rates) = all.split_at(all.len() - RATES.iter().filter(|&&it| variant.uses(it)).count());
        let mut rest = rates[1..].iter();
        let [learning_rate, error_weight, inhibition] =
            [LearningRate, ErrorWeight, Inhibition].map(|it| if variant.uses(it) { rest.next() } else { None });
        Self { specificity, decay: &rates[0], learning_rate, error_weight, inhibition }
    }
}
