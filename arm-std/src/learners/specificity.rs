//! The parameters of a similarity kernel.

use arm_core::Parameter::Specificity;
use arm_core::Shape;

use crate::parameter::{Acts, Name, Prior};
use crate::{Range, Subject};

/// A specificity for each dimension that varies.
pub(super) fn specificities(shape: Shape, subject: &Subject, acts: Acts) -> Vec<Range> {
    let spans = subject.ranges();
    let is_binary = |&dimension: &usize| {
        let (least, greatest) = spans[dimension];
        subject.periods()[dimension].is_none() && subject.stimuli().all(|it| [least, greatest].contains(&it[dimension]))
    };
    let has_features = subject.varying_dimensions().iter().all(is_binary);
    let specificity = |dimension: usize| {
        let at = |width: f64| shape.specificity(width * (spans[dimension].1 - spans[dimension].0));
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
        range.typically(if has_features { 1.5 * at(1.0) } else { at(0.12) }).with_prior(Prior::LOG_FLAT).with(|range| {
            range.name = Name::new(subject.dimension_name(Specificity.name(), dimension));
            range.limits_in_words = Some(words);
            (range.acts, range.in_stimulus_units) = (acts, true);
            // Widths differ by a factor of 2.
            range.variation = if shape == Shape::Gaussian { 4.0 } else { 2.0 };
        })
    };
    subject.varying_dimensions().into_iter().map(specificity).collect()
}
