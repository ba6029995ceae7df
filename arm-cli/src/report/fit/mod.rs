//! The page of `arm fit`.

mod estimates;
mod predictions;
mod ranking;
mod representation;

use arm_fit::predict::predict_subjects;
use arm_fit::{Comparison, Model, Settings};
use arm_std::Data;

use super::methods::{describe_fitting, describe_sources};
use super::{Page, counted};
use crate::options::ModelArgs;

/// All that a run of `arm fit` knows.
pub struct FitReport<'a> {
    pub data: &'a Data,
    /// What was read and skipped, in sentences.
    pub notes: &'a [String],
    /// What the data cannot tell apart.
    pub caveats: &'a [String],
    pub models: &'a [&'a dyn Model],
    pub model_args: &'a ModelArgs,
    pub settings: &'a Settings,
    pub comparison: &'a Comparison,
    /// The folds of any held-out prediction.
    pub folds: u16,
}

impl FitReport<'_> {
    pub fn page(&self) -> Page {
        let Self { data, comparison, settings, .. } = *self;
        let best = &comparison.ranking()[0].model;
        let column = comparison.groups.iter().position(|group| group.model == *best).unwrap_or(0);
        let fits: Vec<_> = comparison.fits.iter().map(|fits| &fits[column]).collect();

        let mut page = Page::new(&format!("Category learning: fits to {}", counted(fits.len(), "subject")));
        page.conclusion(ranking::conclusion(comparison));
        self.caveats.iter().for_each(|caveat| _ = page.paragraph(caveat));
        page.heading("What was read").list(describe_sources(&data.sources).chain(self.notes.iter().cloned()));
        ranking::add(&mut page, comparison);

        // A figure that cannot be drawn must not cost the user the fits.
        page.heading(format!("How well {best} fits"));
        match predict_subjects(self.models[column], &data.subjects, &fits, settings) {
            Ok(predicted) => predictions::add(&mut page, best, &predicted),
            Err(cause) => _ = page.paragraph(format!("Its predictions could not be drawn: {cause}.")),
        }
        if let Err(cause) = representation::add(&mut page, self) {
            page.paragraph(format!("The representation could not be drawn: {cause}."));
        }
        estimates::add(&mut page, comparison, column);
        page.heading("Methods").paragraph(self.methods());
        page
    }

    fn methods(&self) -> String {
        let fitting = describe_fitting(&self.data.subjects, self.models, self.model_args, self.settings);
        let held_out = self.comparison.held_out.iter();
        let held_out: String = held_out
            .map(|_| format!(" Held-out scores are by {}-fold cross-validation of responses.", self.folds))
            .collect();
        format!(
            "{fitting} Over subjects, log-likelihoods, parameters and trials were summed before AIC and BIC were \
             taken. Expected frequencies and protected exceedance probabilities (Stephan et al., 2009; Rigoux et al., \
             2014) take −BIC/2 as the log evidence. Standard errors come from the curvature at the maximum. \
             Predictions are {} draws for each answered trial, from each subject's own estimates and trial sequence.\
             {held_out}",
            arm_fit::predict::DRAWS
        )
    }
}
