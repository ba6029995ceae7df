//! Saving and restoring a session. A snapshot is a list of commands that the host keeps and later sends back, so a
//! port needs no storage, and a restored value is checked like any other.

use core::fmt::{Arguments, from_fn};

use arm_core::Error;
use arm_core::learners::Progress;
use embedded_io::Write;

use crate::checksum::Checksum;
use crate::row::{Log, Row};
use crate::session::{Restoring, Session};
use crate::words::{self, Words};
use crate::{CATEGORIES, Memory, POINTS, TRACES};

/// Raise this whenever a snapshot's meaning changes.
const VERSION: usize = 1;
const WEIGHTS_A_LINE: usize = 10;
const OUT_OF_PLACE: Error = Error::Invalid { name: "a line after restore", expected: "the snapshot's next or clear" };

impl Session {
    /// Sends a `state` row for each line of the snapshot.
    pub(crate) fn save(&self, log: &mut Log<'_, impl Write>) {
        let mut checksum = Checksum::new();
        let mut send = |line: Arguments<'_>| {
            checksum.add(&line);
            log.send(&Row::note("state", &line));
        };
        send(format_args!("restore {VERSION} {CATEGORIES} {POINTS} {TRACES}"));
        send(format_args!("timing {}", self.timing));
        if let Some(task) = self.task {
            send(format_args!("task {task}"));
        }
        for (recipe, model) in self.recipes.iter().zip(&self.bank.candidates) {
            send(format_args!("model {recipe}"));
            send(format_args!("score {:?}", model.log_likelihood));
            save_memory(&model.learner, &mut send);
        }
        if let Some((least, greatest)) = self.progress.range {
            send(format_args!("progress {} {least:?} {greatest:?}", self.progress.trials));
        }
        log.send(&Row::note("state", &format_args!("commit {}", checksum.finish())));
    }

    /// Only an empty session is restored into, so a bad snapshot destroys nothing.
    pub(crate) fn begin_restoring(&mut self, line: &str, words: Words<'_>) -> Result<(), Error> {
        let empty = self.task.is_none() && self.progress.trials == 0;
        Error::require(empty, "restore", "sent after a reset or clear")?;
        let format = words.map(str::parse).eq([VERSION, CATEGORIES, POINTS, TRACES].map(Ok));
        let mut checksum = Checksum::new();
        checksum.add(&line);
        // The rest of a foreign snapshot must not be taken for ordinary commands.
        self.restoring = Some(Restoring { checksum, timing: None, refused: !format });
        Error::require(format, "a snapshot", "of this version and these sizes")
    }

    /// Takes a line that follows `restore`. Unless all of them were right, `commit` leaves the session empty.
    pub(crate) fn continue_restoring(&mut self, line: &str, command: &str, words: Words<'_>) -> Result<(), Error> {
        if command == "commit" {
            return self.commit(words).inspect_err(|_| self.clear());
        }
        let result = self.restore(command, words);
        if let Some(restoring) = &mut self.restoring {
            restoring.checksum.add(&line);
            restoring.refused |= result.is_err();
        }
        result
    }

    fn restore(&mut self, command: &str, mut words: Words<'_>) -> Result<(), Error> {
        match (command, self.bank.candidates.last_mut()) {
            ("timing", _) => {
                let timing = self.timing.updated(words)?;
                self.restoring.iter_mut().for_each(|restoring| restoring.timing = Some(timing));
                return Ok(());
            }
            ("task" | "model", _) => return self.configure(command, words),
            ("progress", _) => {
                let trials = words::count(words.next(), "trials")?;
                let range = (words::number(words.next(), "least")?, words::number(words.next(), "greatest")?);
                self.progress = Progress { trials, range: Some(range) };
            }
            ("score", Some(model)) => {
                let score: f64 = words::parse(words.next(), "a score", "a number")?;
                Error::require(score < f64::INFINITY, "a score", "a number")?;
                model.log_likelihood = score;
            }
            (_, Some(model)) => restore_memory(&mut model.learner, command, &mut words)?,
            _ => return Err(OUT_OF_PLACE),
        }
        words::end(words)
    }

    fn commit(&mut self, mut words: Words<'_>) -> Result<(), Error> {
        let Restoring { checksum, timing, refused } = self.restoring.take().ok_or(OUT_OF_PLACE)?;
        Error::require(!refused, "every line of a snapshot", "accepted")?;
        let sent: u32 = words::parse(words.next(), "a checksum", "a whole number")?;
        words::end(words)?;
        Error::require(sent == checksum.finish(), "a snapshot", "whole and match its checksum")?;
        let models = &mut self.bank.candidates;
        let possible = models.is_empty() || models.iter().any(|model| model.log_likelihood.is_finite());
        Error::require(possible, "at least one score", "finite")?;
        models.iter_mut().try_for_each(|model| model.learner.resume(self.progress))?;
        self.timing = timing.unwrap_or(self.timing);
        Ok(())
    }
}

fn save_memory(memory: &Memory<f32>, send: &mut impl FnMut(Arguments<'_>)) {
    match memory {
        Memory::Weights(learner) => {
            for (label, row) in (1..).zip(learner.weights()) {
                for (first, weights) in (0..).step_by(WEIGHTS_A_LINE).zip(row.chunks(WEIGHTS_A_LINE)) {
                    let weights = from_fn(|out| weights.iter().try_for_each(|weight| write!(out, " {weight:?}")));
                    send(format_args!("weights {label} {first}{weights}"));
                }
            }
        }
        Memory::Traces(learner) => {
            for (stimulus, target, age) in learner.traces() {
                send(format_args!("trace {} {:?} {age}", target.category() + 1, stimulus[0]));
            }
        }
    }
}

fn restore_memory(memory: &mut Memory<f32>, command: &str, words: &mut Words<'_>) -> Result<(), Error> {
    match (command, memory) {
        ("weights", Memory::Weights(learner)) => {
            let (category, first) = (words::category(words.next())?, words::count(words.next(), "a point")?);
            for (offset, word) in words.enumerate() {
                learner.set_weight(category, first.saturating_add(offset), words::number(Some(word), "a weight")?)?;
            }
            Ok(())
        }
        ("trace", Memory::Traces(learner)) => {
            let (category, stimulus) = (words::category(words.next())?, words::number(words.next(), "a stimulus")?);
            learner.add_trace(&[stimulus], category, words::count(words.next(), "an age")?)
        }
        _ => Err(OUT_OF_PLACE),
    }
}
