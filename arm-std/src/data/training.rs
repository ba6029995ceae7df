//! The training trials with which Turner's fits begin.

use arm_core::{Error, Outcome};

use crate::statistics::mean;
use crate::text::distinct;
use crate::{Record, Result, Stretch, Subject};

impl Subject {
    /// The same trials, after one unanswered trial at each category's mean stimulus before any reset. The categories
    /// come in order of first appearance, so that their labels change nothing. Trials that begin so already stay as they are.
    pub fn with_training(&self) -> Result<Self> {
        Error::require(self.periods().iter().all(Option::is_none), "a dimension", "straight to have training trials")?;
        let first = Vec::from_iter(Stretch::all(self).take(1).flat_map(|stretch| stretch.iter()));
        let lesson = |category| {
            let own = first.iter().filter(move |(.., record)| record.category == Some(category));
            let centre = (0..self.dimensions()).filter_map(|at| mean(own.clone().map(|(_, stimulus, _)| stimulus[at])));
            (centre.collect(), Record { study_only: true, ..Record::new(category, Outcome::Missing) })
        };
        let categories = distinct(first.iter().filter_map(|(.., record)| record.category));
        let opening = first.iter().take(categories.len()).filter(|(.., record)| !record.outcome.is_scored());
        let is_trained = opening.filter_map(|(.., record)| record.category).eq(categories.iter().copied());
        let is_answered = first.get(categories.len()).is_some_and(|(.., record)| record.outcome.is_scored());
        if is_trained && is_answered { Ok(self.clone()) } else { self.preceded_by(categories.into_iter().map(lesson)) }
    }
}
