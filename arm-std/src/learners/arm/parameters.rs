//! The parameters of ARM's variants.

use arm_core::Parameter::{self, ErrorWeight, Forgetting, Inhibition, LearningRate, Retention};
use arm_core::{Domain, RepresentationKind, Variant};

use crate::learners::specificity::specificities;
use crate::parameter::{Acts, Scale, Terrain};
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
    let [retention, learning_rate, _] = typical(variant);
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
    let ranges = specificities(variant.shape, subject, teaching).into_iter().chain(rates);
    ranges.map(|it| it.with(|it| it.acts_later = true)).collect()
}

/// The strength of what a subject knows beforehand. Only strengths have a learning rate to share its scale.
pub(super) fn prior_knowledge(variant: Variant) -> Range {
    let range =
        Range::new("prior_knowledge", 0.0, 1000.0).within(Domain::CAPPED).logarithmic_from(-0.3).plausible(0.0, 30.0);
    range
        .neutral_at(0.0)
        .typically(10.0)
        .scaled(Scale::Evidence, variant.uses(LearningRate).into())
        .with(|it| it.well_started = true)
}

/// Something for each of a variant's [`ranges`] and any [`prior_knowledge`], by role.
pub(super) struct ByRole<'a, T> {
    pub specificity: &'a [T],
    /// The retention, or with power decay the forgetting.
    pub decay: &'a T,
    pub learning_rate: Option<&'a T>,
    pub error_weight: Option<&'a T>,
    pub inhibition: Option<&'a T>,
    pub prior_knowledge: Option<&'a T>,
}

impl<'a, T> ByRole<'a, T> {
    pub fn new(variant: Variant, practised: bool, all: &'a [T]) -> Self {
        let (all, last) = all.split_at(all.len() - usize::from(practised));
        let (specificity, rates) = all.split_at(all.len() - RATES.iter().filter(|&&it| variant.uses(it)).count());
        let mut rest = rates[1..].iter();
        let [learning_rate, error_weight, inhibition] =
            [LearningRate, ErrorWeight, Inhibition].map(|it| if variant.uses(it) { rest.next() } else { None });
        Self { specificity, decay: &rates[0], learning_rate, error_weight, inhibition, prior_knowledge: last.first() }
    }
}
