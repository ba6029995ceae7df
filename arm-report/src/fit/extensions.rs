//! What the effects and extensions did to a comparison.

use arm_fit::compare::{Group, bic, winner};
use arm_fit::{Comparison, Fit};

use crate::document::LISTED_SUBJECTS;
use crate::{Document, Grid, significant};

/// The gain in BIC of each variant over its base model, and what was added to each subject's best variant.
pub fn add(document: &mut Document, comparison: &Comparison) {
    if comparison.fits.iter().flatten().all(|fit| fit.base.is_none()) {
        return;
    }
    let gains = |(index, group): (usize, &Group)| {
        let fits = || comparison.fits.iter().map(|fits| &fits[index]);
        let bases = || fits().map(|fit| fit.base.as_deref().unwrap_or(fit));
        let base = bic(bases().map(|it| it.log_likelihood).sum(), bases().map(Fit::parameters).sum(), group.trials);
        vec![
            ("variant", group.model.clone()),
            ("BIC without extensions", format!("{base:.1}")),
            ("with", format!("{:.1}", group.bic)),
            ("gain", format!("{:+.1}", base - group.bic)),
            ("subjects who gain", fits().filter(|it| it.bic_gain() > Some(0.0)).count().to_string()),
        ]
    };
    document
        .heading("Effects and extensions")
        .show(Grid::of_named_cells(comparison.groups.iter().enumerate().map(gains)));

    let added = |fits: &Vec<Fit>| {
        let fit = &fits[winner(fits)?];
        let (base, gain) = fit.base.as_ref().zip(fit.bic_gain())?;
        let added = fit.estimates.iter().filter(|added| base.estimate(&added.name).is_none());
        let added = Vec::from_iter(added.map(|it| format!("{} {}", it.name, significant(it.value, 3))));
        Some([fit.subject.clone(), fit.model.clone(), format!("{gain:+.1}"), added.join(", ")])
    };
    let table = Grid::new(
        ["subject", "best", "BIC gain", "the extensions' estimates"],
        comparison.fits.iter().filter_map(added),
    );
    document.folded("Each subject's best variant", comparison.fits.len() <= LISTED_SUBJECTS, |it| it.show(table));
}
