//! Hierarchical models, as sentences for a paper.

use arm_std::group::{FREEDOM, GroupModel};
use arm_std::parameter::Name;
use arm_std::text::{counted, joined, listed};

use super::methods::{Described, SOFTWARE};
use crate::group::GroupPosterior;
use crate::posterior::{Posterior, R_HAT_LIMIT, Sampling};

/// A subject's own draws are few, so their R-hat is rough. Above this, its chains disagree.
const SUBJECT_R_HAT: f64 = 1.1;

pub(super) fn methods(
    groups: &[GroupModel<'_>],
    described: &Described<'_>,
    sampling: &Sampling,
    sources: &[String],
) -> Vec<String> {
    let opening = format!(
        "{SOFTWARE}, a hierarchical model of {} was sampled under {} (seed {}). Each subject's parameters were \
         multivariate normal on their link scales: the logit for those between 0 and 1, the logarithm for others that \
         cannot be negative, and else the natural scale. {} mixed Gibbs, Metropolis and Hamiltonian steps, and the first \
         fifth of each was dropped as warm-up. They ran until every mean, coefficient, SD and correlation of the group \
         had a rank-normalised split R-hat below {R_HAT_LIMIT} and bulk and tail effective sample sizes of at least {} \
         (Vehtari et al., 2021). Intervals are equal-tailed. Bayes factors for effects are Savage-Dickey density ratios, \
         marginal likelihoods are by bridge sampling (Meng & Wong, 1996), and PSIS-LOO leaves out single trials \
         (Vehtari, Gelman & Gabry, 2017).",
        counted(described.subjects.len(), "subject"),
        joined(groups.iter().map(GroupModel::name)),
        described.settings.seed,
        counted(sampling.chains, "chain"),
        sampling.ess,
    );
    let [trials, mechanisms, _] = described.paragraphs(sources);
    [opening, trials, mechanisms].into_iter().chain(groups.iter().map(|it| population(it, described))).collect()
}

/// One model's population and priors.
pub(super) fn population(group: &GroupModel<'_>, described: &Described<'_>) -> String {
    let hierarchy = &group.hierarchy;
    let shared = joined(hierarchy.coordinates[hierarchy.varying()..].iter().map(|it| &it.name));
    let own = Vec::from_iter(group.model.on(&group.subjects[0], &described.settings.constraints()));
    let ranges = || own.iter().flat_map(|own| own.ranges());
    let held = ranges().filter(|it| !it.is_free()).map(|it| format!("{} was held at {}", it.name, it.limits().0));
    let limited = ranges().filter(|it| it.is_free()).filter_map(|it| {
        let (other, limit) = it.product_limit?;
        Some(format!("{} was lowered wherever its product with {other} would pass {limit}", it.name))
    });
    let clauses = [
        Some(format!("the covariance was {}", if hierarchy.correlated { "full" } else { "diagonal" })),
        (!group.effects.is_empty()).then(|| format!("the effects were {}", joined(&group.effects))),
        (!shared.is_empty()).then(|| format!("all subjects shared {shared}")),
    ];
    format!(
        "In {}, {}. {}",
        group.name(),
        Vec::from_iter(clauses.into_iter().flatten().chain(held).chain(limited)).join("; "),
        priors(group)
    )
}

pub(super) fn priors(group: &GroupModel<'_>) -> String {
    let each = group.hierarchy.priors().map(|(name, prior)| format!("{name}={prior}"));
    format!(
        "The priors were {}. The prior of a mean or coefficient was that of the average subject, and SDs had half-t priors with {FREEDOM} \
         degrees of freedom (Huang & Wand, 2013).",
        Vec::from_iter(each).join(", ")
    )
}

/// Names the subjects whose own chains have not mixed, although the group's have.
pub(super) fn caveats(posteriors: &[GroupPosterior]) -> impl Iterator<Item = String> {
    posteriors.iter().filter_map(|posterior| {
        let is_unmixed = |it: &&Posterior| it.marginals.iter().any(|it| it.diagnostics.r_hat > SUBJECT_R_HAT);
        let names = listed(posterior.subjects.iter().filter(is_unmixed).map(|it| &it.fit.subject));
        (!names.is_empty()).then(|| {
            format!(
                "In {}, the chains disagree (R-hat above {SUBJECT_R_HAT}) on the own parameters of subject {names}, whose intervals are \
                 not to be trusted. A higher --ess runs them for longer.",
                posterior.model
            )
        })
    })
}

/// Names the weights whose sign follows the labels, if those are counterbalanced.
pub(super) fn mirrored(group: &GroupModel<'_>) -> Option<String> {
    let typical = Vec::from_iter(group.subjects.iter().map(|subject| group.model.typical_values(subject)));
    // A weight's typical value is half the gap between the categories, in standard scores.
    let is_mirrored = |name: &&Name| {
        [-1.0, 1.0].iter().all(|sign| typical.iter().filter_map(|it| it.of(name)).any(|it| sign * it > 0.25))
    };
    let names = listed(group.hierarchy.coordinates.iter().map(|it| &it.name).filter(is_mirrored));
    (!names.is_empty()).then(|| format!(
        "In {}, {names} has opposite signs for subjects whose labels are counterbalanced. Its mean then says little, and the \
         marginal likelihood is too low by about 1 a subject. Compare by LOO, or give all subjects the same labels.",
        group.name()
    ))
}
