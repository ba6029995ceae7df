//! The report of `arm fit`.

mod conclusion;
mod contributions;
mod estimates;
mod extensions;
mod ranking;
mod representation;

use arm_fit::Comparison;
use arm_fit::analysis::{Fitted, Log};

use crate::{Document, counted, predictions};

pub fn document(fitted: &Fitted, comparison: &Comparison, log: &Log) -> Document {
    let column = comparison.best();
    let (model, fits) = (&fitted.models[column], Vec::from_iter(comparison.fits.iter().map(|fits| &fits[column])));

    let title = format!("Category learning: fits to {}", counted(fits.len(), "subject"));
    let mut document = Document::new(&title, &conclusion::sentences(comparison));
    ranking::add(document.introduce("What was read", log), comparison);
    contributions::add(&mut document, &fits[0].model, &comparison.exchanges(&fitted.models));
    extensions::add(&mut document, comparison);

    predictions::add(&mut document, fitted, column, &fits);
    // A figure that cannot be drawn must not cost the user the fits.
    if let Err(cause) = representation::add(&mut document, model, &fitted.subjects, &fits) {
        document.paragraph(format!("The representation could not be drawn: {cause}."));
    }
    estimates::add(&mut document, comparison, column);
    document
}
