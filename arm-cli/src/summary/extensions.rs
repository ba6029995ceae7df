//! What the extensions did to a comparison, as text for a terminal.

use std::io::{self, Write};

use arm_core::{Parameter, Variant};
use arm_fit::compare::{bic, winner};
use arm_fit::{Comparison, Fit};
use arm_std::{ArmOptions, Placement};

use super::LISTED_SUBJECTS;

/// What a reader must know of fits in which the data cannot tell parameters, or models, apart.
pub fn caveats(comparison: &Comparison, options: &ArmOptions) -> Vec<String> {
    let timed = |fit: &Fit| fit.estimates.iter().any(|it| it.name.starts_with(Parameter::NonDecision.name()));
    let (untimed, normalised) = (!comparison.fits.iter().flatten().any(timed), options.extensions.normalised);
    let parameters =
        |variant: Variant| comparison.groups.iter().find(|it| it.model == variant.name()).map(|it| it.parameters);
    let twins = parameters(Variant::SE).is_some() && parameters(Variant::SE) == parameters(Variant::ICM2);
    let caveats = [
        (
            untimed,
            "Without response times only the products of threshold and drifts matter: there is no non_decision, and a threshold is held at 1 wherever other parameters can scale the drifts.",
        ),
        (
            normalised,
            "Normalisation cancels the scale of the activations: learning_rate is held at 1 unless a fixed parameter sets that scale.",
        ),
        (
            (untimed || normalised) && twins && options.points == Placement::Stimuli,
            "ICM2 and SE are one model here: their probabilities add, and any gap between them is the search's error.",
        ),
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
