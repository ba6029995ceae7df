//! What the extensions did to a comparison, as text for a terminal.

use std::collections::HashSet;
use std::io::{self, Write};

use arm_core::{Parameter, Variant};
use arm_fit::compare::{bic, winner};
use arm_fit::{Comparison, Fit};
use arm_std::data::listed;
use arm_std::{ArmOptions, Placement, Subject};

use super::LISTED_SUBJECTS;

/// What a reader must know of fits in which the data cannot tell parameters, or models, apart.
pub fn caveats(comparison: &Comparison, subjects: &[Subject], options: &ArmOptions) -> Vec<String> {
    let timed = |fit: &Fit| fit.estimates.iter().any(|it| it.name.starts_with(Parameter::NonDecision.name()));
    let untimed = comparison.fits.iter().filter(|fits| !fits.iter().any(timed));
    let untimed = Vec::from_iter(untimed.map(|fits| &fits[0].subject));
    let (all_untimed, normalised) = (untimed.len() == comparison.fits.len(), options.extensions.normalised);
    let fitted: HashSet<_> = comparison.fits.iter().map(|fits| fits[0].subject.as_str()).collect();
    let untaught = subjects.iter().filter(|it| it.records().iter().all(|record| record.feedback().is_none()));
    let untaught = Vec::from_iter(untaught.map(Subject::name).filter(|name| fitted.contains(name)));
    let parameters =
        |variant: Variant| comparison.groups.iter().find(|it| it.model == variant.name()).map(|it| it.parameters);
    let twins = parameters(Variant::SE).is_some() && parameters(Variant::SE) == parameters(Variant::ICM2);
    let choices_alone = format!(
        "Fitted on choices alone, yet summed with subjects who have response times: subject {}.",
        listed(&untimed)
    );
    let no_feedback = format!(
        "With no feedback to learn from, the estimates of learning and the best variant are arbitrary: subject {}.",
        listed(&untaught)
    );
    let caveats = [
        (!untimed.is_empty() && !all_untimed, choices_alone.as_str()),
        (
            !untimed.is_empty(),
            "Without response times only the products of threshold and drifts matter: there is no non_decision, and a threshold is held at 1 wherever other parameters can scale the drifts.",
        ),
        (
            normalised,
            "Normalisation cancels the scale of the activations: learning_rate is held at 1 unless a fixed parameter sets that scale.",
        ),
        (
            (all_untimed || normalised) && twins && options.points == Placement::Stimuli,
            "ICM2 and SE are one model here: their probabilities add, and any gap between them is the search's error.",
        ),
        (
            parameters(Variant::SE).and(parameters(Variant::ICM2)).is_some() && options.points != Placement::Stimuli,
            "ICM2 has no grid, so SE on a grid does not contain it: the free learning rate contrast includes the grid's error. Leave out --grid to test that mechanism.",
        ),
        (!untaught.is_empty(), no_feedback.as_str()),
    ];
    caveats.into_iter().filter(|(applies, _)| *applies).map(|(_, text)| text.to_owned()).collect()
}

/// The gain in BIC of each variant over its base model, and the extensions' estimates in each subject's best variant.
pub fn write_gains(comparison: &Comparison, mut out: impl Write) -> io::Result<()> {
    if comparison.fits.iter().flatten().all(|fit| fit.base.is_none()) {
        return Ok(());
    }
    writeln!(out, "\nvariant  BIC without extensions        with        gain  subjects who gain")?;
    for (index, group) in comparison.groups.iter().enumerate() {
        let fits = || comparison.fits.iter().map(|fits| &fits[index]);
        let bases = || fits().map(|fit| fit.base.as_deref().unwrap_or(fit));
        let (log_likelihood, parameters) =
            (bases().map(|it| it.log_likelihood).sum(), bases().map(Fit::parameters).sum());
        let (base, gainers) =
            (bic(log_likelihood, parameters, group.trials), fits().filter(|it| it.bic_gain() > Some(0.0)));
        writeln!(
            out,
            "{:<8}{base:>23.1}{:>12.1}{:>+12.1}{:>19}",
            group.model,
            group.bic,
            base - group.bic,
            gainers.count()
        )?;
    }
    if comparison.fits.len() > LISTED_SUBJECTS {
        return Ok(());
    }
    let width = comparison.fits.iter().map(|fits| fits[0].subject.chars().count()).fold(7, usize::max);
    writeln!(out, "\n{:<width$}  best     BIC gain  the extensions' estimates", "subject")?;
    for fit in comparison.fits.iter().filter_map(|fits| Some(&fits[winner(fits)?])) {
        let Some((base, gain)) = fit.base.as_ref().zip(fit.bic_gain()) else { continue };
        let added = fit.estimates.iter().filter(|added| base.estimates.iter().all(|it| it.name != added.name));
        let added: Vec<_> = added.map(|estimate| format!("{} {:.3}", estimate.name, estimate.value)).collect();
        writeln!(out, "{:<width$}  {:<8}{gain:>+9.1}  {}", fit.subject, fit.model, added.join(", "))?;
    }
    Ok(())
}
