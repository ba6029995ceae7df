//! The section of a report that shows how well a model fits.

use arm_fit::analysis::Fitted;
use arm_fit::predict::{Prediction, TimeDistribution, cells};
use arm_fit::{Fit, Model, Result};
use rayon::prelude::*;

use super::{measures, times};
use crate::Document;

/// The subjects whose times are held at once, before they are pooled.
const AT_ONCE: usize = 32;

/// Shows the model in this `column`, at each subject's estimates in `fits`.
pub fn add(document: &mut Document, fitted: &Fitted, column: usize, fits: &[&Fit]) {
    document.heading(format!("How well {} fits", fitted.models[column].name()));
    // A figure that cannot be drawn must not cost the user the fits.
    if let Err(cause) = add_figures(document, fitted, &fitted.models[column], fits) {
        document.paragraph(format!("Its predictions could not be drawn: {cause}."));
    }
}

fn add_figures(document: &mut Document, fitted: &Fitted, model: &dyn Model, fits: &[&Fit]) -> Result<()> {
    let (mut by_subject, mut pooled) = (Vec::<Vec<Prediction<'_>>>::new(), Vec::<(String, TimeDistribution)>::new());
    for (subjects, fits) in fitted.subjects.chunks(AT_ONCE).zip(fits.chunks(AT_ONCE)) {
        let predicted = subjects.par_iter().zip(fits).map(|(subject, fit)| {
            Prediction::by_cell(model, subject, &fit.values(), &cells(subject, &fitted.by), &fitted.settings)
        });
        let mut predicted = predicted.collect::<Result<Vec<_>>>()?;
        for prediction in predicted.iter_mut().flatten() {
            match pooled.iter_mut().find(|(cell, _)| cell == prediction.cell()) {
                Some((_, times)) => times.merge(&prediction.take_times()),
                None => pooled.push((prediction.cell().into(), prediction.take_times())),
            }
        }
        by_subject.extend(predicted);
    }
    let name = model.name();
    let each_subject = (by_subject.len() > 1).then(|| measures::by_subject(&name, &by_subject));
    let mut all = Vec::from_iter(by_subject.into_iter().flatten());
    all.sort_by_cached_key(|prediction| pooled.iter().position(|(cell, _)| cell == prediction.cell()));
    let cells = Vec::from_iter(all.chunk_by(|a, b| a.cell() == b.cell()));
    document
        .figure(measures::over_stimuli(&name, &cells))
        .figure(times::quantiles(&name, &pooled))
        .figure(measures::over_trials(&name, &cells, fits.len()))
        .figure(times::histograms(&name, &pooled));
    each_subject.into_iter().for_each(|figure| _ = document.figure(figure));
    Ok(())
}
