//! What each mechanism is worth.

use arm_core::Variant as V;
use arm_std::statistics::mean;
use arm_std::text::{distinct, joined};

use crate::Fit;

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
    pub with: Vec<String>,
    /// The variants that lack it.
    pub without: Vec<String>,
    /// The mean group BIC with it, less that without it: negative where the mechanism helps.
    pub bic_difference: f64,
}

/// What the names of models end in, such as `+luce`: once for each rule.
fn rules(fits: &[Fit]) -> Vec<&str> {
    distinct(fits.iter().map(|Fit { model, .. }| &model[model.find('+').unwrap_or(model.len())..]))
}

/// From each subject's fits and each model's BIC. A mechanism is tested under the first rule with which all its variants
/// were fitted, unless effects or extensions gave one side more parameters than the other.
pub(super) fn contrasts(fits: &[Vec<Fit>], bics: &[f64]) -> Vec<Contrast> {
    let contrast = |(mechanism, [with, without]): (_, [Vec<usize>; 2])| {
        let names = |side: &[usize]| side.iter().map(|&at| fits[0][at].model.clone()).collect();
        let bic = |side: &[usize]| mean(side.iter().map(|&at| bics[at]));
        Some(Contrast {
            mechanism,
            with: names(&with),
            without: names(&without),
            bic_difference: bic(&with)? - bic(&without)?,
        })
    };
    sides(fits).filter(|(_, sides)| is_fair(fits, sides)).filter_map(contrast).collect()
}

/// Each mechanism whose variants were fitted, and the places of those with and without it.
fn sides(fits: &[Vec<Fit>]) -> impl Iterator<Item = (&'static str, [Vec<usize>; 2])> {
    MECHANISMS.into_iter().filter_map(|(mechanism, with, without)| {
        rules(&fits[0]).into_iter().find_map(|rule| {
            let places = |side: &[V]| side.iter().map(|&variant| place(&fits[0], variant, rule)).collect::<Option<_>>();
            Some((mechanism, [places(with)?, places(without)?]))
        })
    })
}

fn place(fits: &[Fit], variant: V, rule: &str) -> Option<usize> {
    fits.iter().position(|fit| fit.model == format!("{variant}{rule}"))
}

fn is_fair(fits: &[Vec<Fit>], [with, without]: &[Vec<usize>; 2]) -> bool {
    let of = |side: &[usize]| mean(side.iter().flat_map(|&at| fits.iter().map(move |own| own[at].added() as f64)));
    of(with) == of(without)
}

/// What a reader must know of the contrasts, given each subject's fits and any `flags` that keep SE from containing ICM2.
pub(crate) fn caveats(fits: &[Vec<Fit>], flags: &[&str]) -> Vec<String> {
    let is_mixed = !flags.is_empty() && sides(fits).any(|(mechanism, _)| mechanism == "free learning rate");
    let mixed = is_mixed.then(|| format!("With {}, which instances do not have, SE does not contain ICM2: the free learning rate contrast includes that difference too.", joined(flags)));
    let unfair = joined(sides(fits).filter(|(_, sides)| !is_fair(fits, sides)).map(|(mechanism, _)| mechanism));
    let unfair = (!unfair.is_empty())
        .then(|| format!("There is no contrast for {unfair}, since an effect applies to only one side."));
    mixed.into_iter().chain(unfair).collect()
}
