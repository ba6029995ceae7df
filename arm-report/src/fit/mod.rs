//! The report of `arm fit`.

mod estimates;
mod extensions;
mod predictions;
mod ranking;
mod representation;

use arm_fit::Comparison;
use arm_fit::analysis::{Fitted, Log};
use arm_fit::predict::predict_subjects;

use crate::{Document, counted};

pub fn document(fitted: &Fitted, comparison: &Comparison, log: &Log) -> Document {
    let best = &comparison.ranking()[0].model;
    let column = comparison.groups.iter().position(|group| group.model == *best).unwrap_or(0);
    let (model, fits) = (&fitted.models[column], Vec::from_iter(comparison.fits.iter().map(|fits| &fits[column])));

    let title = format!("Category learning: fits to {}", counted(fits.len(), "subject"));
    let mut document = Document::new(&title, &ranking::conclusion(comparison));
    ranking::add(document.introduce("What was read", log), comparison);
    extensions::add(&mut document, comparison);

    // A figure that cannot be drawn must not cost the user the fits.
    document.heading(format!("How well {best} fits"));
    match predict_subjects(model, &fitted.subjects, &fits, &fitted.settings) {
        Ok(predicted) => predictions::add(&mut document, best, &predicted),
        Err(cause) => _ = document.paragraph(format!("Its predictions could not be drawn: {cause}.")),
    }
    if let Err(cause) = representation::add(&mut document, model, &fitted.subjects, &fits) {
        document.paragraph(format!("The representation could not be drawn: {cause}."));
    }
    estimates::add(&mut document, comparison, column);
    document
}
