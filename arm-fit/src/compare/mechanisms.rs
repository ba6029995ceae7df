//! What each mechanism is worth.

use arm_core::Variant as V;
use arm_std::text::grouped;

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
fn rules<'a>(models: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    let endings = models.map(|name| (&name[name.find('+').unwrap_or(name.len())..], ()));
    grouped(endings).into_iter().map(|(ending, _)| ending).collect()
}

/// From each model's name and BIC. A mechanism is tested under the first rule with which all its variants were fitted.
pub(super) fn contrasts(bics: &[(&str, f64)]) -> Vec<Contrast> {
    let bic = |name: &String| bics.iter().find(|(model, _)| model == name).map(|&(_, bic)| bic);
    let mean = |names: &[String]| Some(names.iter().map(bic).sum::<Option<f64>>()? / names.len() as f64);
    let contrast = |(mechanism, with, without): (_, &[V], &[V])| {
        rules(bics.iter().map(|&(model, _)| model)).into_iter().find_map(|rule| {
            let [with, without] = [with, without].map(|all| Vec::from_iter(all.iter().map(|it| format!("{it}{rule}"))));
            Some(Contrast { mechanism, bic_difference: mean(&with)? - mean(&without)?, with, without })
        })
    };
    MECHANISMS.into_iter().filter_map(contrast).collect()
}

/// What a reader must know of the contrast of SE with ICM2, given each subject's fits and whether SE had a grid.
pub(crate) fn caveats(fits: &[Vec<Fit>], has_grid: bool) -> Vec<String> {
    let caveat = |rule: &str| {
        let [instances, strengths] =
            [V::ICM2, V::SE].map(|it| fits[0].iter().position(|fit| fit.model == format!("{it}{rule}")));
        let (instances, strengths) = instances.zip(strengths)?;
        // With as many parameters and the same maximum, the learning rate was held only because it could not be seen.
        let are_one = |own: &Vec<Fit>| {
            own[instances].parameters() == own[strengths].parameters()
                && (own[instances].log_likelihood - own[strengths].log_likelihood).abs() < 0.1
        };
        match has_grid {
true => Some("ICM2 has no grid, so SE on a grid does not contain it: the free learning rate contrast includes the grid's error. Leave out --grid to test that mechanism.".into()),
false => fits.iter().all(are_one).then(|| format!("ICM2{rule} and SE{rule} are one model here: their probabilities add, and any gap between them is the search's error.")),
}
    };
    rules(fits[0].iter().map(|fit| fit.model.as_str())).into_iter().filter_map(caveat).collect()
}
