//! The section of a report that shows how well a model fits.

use arm_fit::analysis::Fitted;
use arm_fit::predict::{Prediction, cells};
use arm_fit::{Fit, Model, Result};
use arm_std::text::distinct;
use rayon::prelude::*;

use super::{measures, times};
use crate::Document;

/// Shows the model in this `column`, at each subject's estimates in `fits`.
pub fn add(document: &mut Document, fitted: &Fitted, column: usize, fits: &[&Fit]) {
    let (model, name) = (&fitted.models[column], fitted.models[column].name());
    let predicted = fitted.subjects.par_iter().zip(fits).map(|(subject, fit)| {
        Prediction::by_cell(model, subject, &fit.values(), &cells(subject, &fitted.by)?, &fitted.settings)
    });
    document.heading(format!("How well {name} fits"));
    // A figure that cannot be drawn must not cost the user the fits.
    let by_subject = match predicted.collect::<Result<Vec<_>>>() {
        Ok(predicted) => predicted,
        Err(cause) => {
            document.paragraph(format!("Its predictions could not be drawn: {cause}."));
            return;
        }
    };
    let each_subject = (by_subject.len() > 1).then(|| measures::by_subject(&name, &by_subject));
    let mut all = Vec::from_iter(by_subject.into_iter().flatten());
    let order = distinct(all.iter().map(|prediction| prediction.cell().to_owned()));
    all.sort_by_cached_key(|prediction| order.iter().position(|cell| cell == prediction.cell()));
    let cells = Vec::from_iter(all.chunk_by(|a, b| a.cell() == b.cell()));
    document
        .figure(measures::over_stimuli(&name, &cells))
        .figure(times::quantiles(&name, &cells))
        .figure(measures::over_trials(&name, &cells, fits.len()))
        .figure(times::histograms(&name, &cells));
    each_subject.into_iter().for_each(|figure| _ = document.figure(figure));
}
