//! An analysis under way: what it has to say, and its loop over subjects.

use arm_std::data::Source;
use arm_std::model::Catalogue;
use arm_std::results::{Folder, Run};
use rayon::prelude::*;
use serde::Serialize;
use serde_json::json;

use super::budget::Budget;
use super::keeper::Keeper;
use crate::{Error, Result};

/// Beyond this many subjects skipped at once, only [`Log::skipped`] names them.
const NOTED: usize = 50;

/// What watches an analysis as it runs. `()` watches nothing.
pub trait Observer: Sync {
    /// There is something that a user should know.
    fn note(&self, _line: &str) {}

    /// A stage begins, of `total` units of work.
    fn begin(&self, _doing: &'static str, _total: usize) {}

    /// So many more units are done. It is called from any thread.
    fn advance(&self, _units: usize) {}
}

impl Observer for () {}

/// What an analysis says in words.
#[derive(Clone, Debug, Default)]
pub struct Log {
    /// The files that were read.
    pub sources: Vec<Source>,
    /// What was read, and who was skipped.
    pub notes: Vec<String>,
    /// Each subject or block that has no result, and why.
    pub skipped: Vec<(String, String)>,
    /// What the data cannot tell apart, and all else that a reader must know in order not to be misled.
    pub caveats: Vec<String>,
    /// The models and what was done with them, as paragraphs for a paper.
    pub methods: Vec<String>,
}

pub(super) struct Session<'a> {
    pub catalogue: &'a Catalogue,
    pub observer: &'a dyn Observer,
    pub log: Log,
    /// Where finished work is kept.
    pub folder: Option<&'a Folder>,
    /// Whether subjects are done one at a time, for want of memory.
    pub takes_turns: bool,
}

impl<'a> Session<'a> {
    pub fn new(catalogue: &'a Catalogue, observer: &'a dyn Observer, folder: Option<&'a Folder>) -> Self {
        Self { catalogue, observer, log: Log::default(), folder, takes_turns: false }
    }

    /// Keeps to a `budget`, and says if the run will be long. That is no part of the results, since threads decide it.
    pub fn adopt(&mut self, budget: &Budget) -> Result<()> {
        self.takes_turns |= budget.is_crowded();
        budget.forecast()?.iter().for_each(|line| self.observer.note(line));
        Ok(())
    }

    /// Begins to keep work, or takes up an interrupted run's. The files must be read and the `settings` settled.
    pub fn begin_keeping(&mut self, command: &str, settings: &impl Serialize) -> Result<()> {
        let Some(folder) = self.folder else { return Ok(()) };
        // The seed is among the settings.
        folder.begin(&Run::new(command, 0, json!(settings), &self.log.sources))
    }

    pub fn keeper(&self, stage: &'static str) -> Keeper<'a> {
        Keeper { folder: self.folder, stage }
    }

    pub fn note(&mut self, line: impl Into<String>) {
        let line = line.into();
        self.observer.note(&line);
        self.log.notes.push(line);
    }

    /// Records that a subject has no result.
    pub fn skip(&mut self, subject: String, cause: String) {
        match self.log.skipped.len() {
            ..NOTED => self.note(format!("Skipped subject {subject}: {cause}.")),
            NOTED => self.note("Skipped more, which any run.json lists."),
            _ => {}
        }
        self.log.skipped.push((subject, cause));
    }

    /// Does `work` on each item in parallel, and keeps those for which it succeeds. It fails only if none can be `done`.
    pub fn each<T: Send + Sync, R: Send>(
        &mut self,
        done: &'static str,
        items: Vec<T>,
        name: impl Fn(&T) -> String,
        work: impl Fn(&T) -> Result<R> + Sync,
    ) -> Result<(Vec<T>, Vec<R>)> {
        let outcomes: Vec<_> = match self.takes_turns {
            true => items.iter().map(&work).collect(),
            false => items.par_iter().with_max_len(1).map(&work).collect(),
        };
        let (mut kept, mut first) = ((Vec::<T>::new(), Vec::<R>::new()), None);
        for (item, outcome) in items.into_iter().zip(outcomes) {
            match outcome {
                Ok(result) => kept.extend([(item, result)]),
                Err(cause @ Error::Write { .. }) => return Err(cause),
                Err(cause) => {
                    self.skip(name(&item), cause.to_string());
                    first = first.or(Some((name(&item), cause)));
                }
            }
        }
        match (first, kept.0.is_empty()) {
            (Some((first, cause)), true) => {
                Err(Error::NoSubject { done, first: format!("subject {first}"), cause: cause.into() })
            }
            (None, true) => Err(Error::Invalid(format!("there is no subject to be {done}"))),
            (_, false) => Ok(kept),
        }
    }
}
