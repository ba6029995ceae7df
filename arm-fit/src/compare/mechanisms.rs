//! What each mechanism is worth.

use arm_core::Variant as V;

use super::Group;

const MECHANISMS: [(&str, &[V], &[V]); 6] = [
    ("background exemplars", &[V::IBM1, V::IBM2], &[V::ICM1, V::ICM2]),
    ("power decay", &[V::IBM1, V::ICM1], &[V::IBM2, V::ICM2]),
    ("free learning rate", &[V::SE], &[V::ICM2]),
    ("Gaussian kernel", &[V::SG, V::SGP, V::SGL], &[V::SE, V::SEP, V::SEL]),
    ("prediction error", &[V::SEP, V::SGP], &[V::SE, V::SG]),
    ("lateral inhibition", &[V::SEL, V::SGL], &[V::SE, V::SG]),
];

/// The variants with a mechanism against their counterparts without it.
#[derive(Clone, Debug, PartialEq)]
pub struct Contrast {
    /// The mechanism's name.
    pub mechanism: &'static str,
    /// The variants that have it.
    pub with: &'static [V],
    /// The variants that lack it.
    pub without: &'static [V],
    /// The mean group BIC with it, less that without it: negative where the mechanism helps.
    pub bic_difference: f64,
}

pub(super) fn contrasts(groups: &[Group]) -> Vec<Contrast> {
    let bic = |variant: &V| groups.iter().find(|group| group.model == variant.name()).map(|group| group.bic);
    let mean = |variants: &[V]| Some(variants.iter().map(bic).sum::<Option<f64>>()? / variants.len() as f64);
    let contrast = |(mechanism, with, without)| {
        Some(Contrast { mechanism, with, without, bic_difference: mean(with)? - mean(without)? })
    };
    MECHANISMS.into_iter().filter_map(contrast).collect()
}
