//! Carrying out a line, and the commands of a trial.

use core::fmt::Display;

use arm_core::{Error, Learner, Outcome, Trial, timed_outcomes};
use embedded_io::Write;

use crate::press::Timing;
use crate::row::{Log, Row, Stimulus};
use crate::words::{self, Words};
use crate::{CATEGORIES, MODELS, Model, Session};

impl Session {
    /// Carries out a line and answers it, or returns why not.
    pub(crate) fn obey(
        &mut self,
        line: Result<&str, Error>,
        await_press: impl FnOnce(Timing) -> Result<Outcome<f32>, Error>,
        log: &mut Log<'_, impl Write>,
    ) -> Result<(), Error> {
        // After a garbled announcement, `go` must not run the one before it.
        let announced = self.announced.take();
        let line = line?;
        let mut words = line.split_ascii_whitespace();
        match words.next().unwrap_or_default() {
            "go" if self.restoring.is_none() => {
                words::end(words)?;
                let unannounced = Error::Invalid { name: "go", expected: "the line after stimulus" };
                let (stimulus, activations) = announced.ok_or(unannounced)?;
                self.finish_trial(stimulus, activations, await_press(self.timing), log);
                return Ok(());
            }
            "header" => return words::end(words).map(|()| log.greet()),
            "clear" => words::end(words).map(|()| self.clear())?,
            command if self.restoring.is_some() => self.continue_restoring(line, command, words)?,
            "stimulus" => return self.announce(words, log),
            "suggest" => return self.suggest(words, log),
            "save" => words::end(words).map(|()| self.save(log))?,
            "restore" => self.begin_restoring(line, words)?,
            command => self.configure(command, words)?,
        }
        log.send(&Row::event("ok"));
        Ok(())
    }

    fn announce(&mut self, mut words: Words<'_>, log: &mut Log<'_, impl Write>) -> Result<(), Error> {
        let value = words::number(words.next(), "a stimulus")?;
        let category = words.next().map(|word| words::category(Some(word))).transpose()?;
        let hidden = words.next();
        Error::require(hidden.is_none_or(|word| word == "hidden"), "the word after the category", "hidden")?;
        words::end(words)?;
        let mut evidence = [0.0; CATEGORIES];
        let predict = |model: &Model<f32>| model.learner.predict(&[value], &mut evidence).map(|()| evidence);
        let activations = self.bank.candidates.first().map(predict).transpose()?;
        let stimulus = Stimulus { value, category, shown: category.is_some() && hidden.is_none() };
        self.announced = Some((stimulus, activations));
        log.send(&Row { activations, ..Row::event("ok") });
        Ok(())
    }

    /// Scores, learns and logs. The subject saw the stimulus, so it is a trial even if a button or a model failed.
    fn finish_trial(
        &mut self,
        stimulus: Stimulus,
        activations: Option<[f32; CATEGORIES]>,
        press: Result<Outcome<f32>, Error>,
        log: &mut Log<'_, impl Write>,
    ) {
        let (value, outcome) = (stimulus.value, press.unwrap_or(Outcome::Missing));
        let caveat = self.caveat(value);
        let trial = Trial { stimulus: &[value], feedback: stimulus.category.filter(|_| stimulus.shown), outcome };
        let fault = press.and(self.bank.observe(&trial, &mut [0.0; CATEGORIES])).err();
        let (least, greatest) = self.progress.range.unwrap_or((value, value));
        self.progress.range = Some((least.min(value), greatest.max(value)));
        self.progress.trials = self.progress.trials.saturating_add(1);
        let mut probabilities = self.bank.probabilities();
        log.send(&Row {
            event: "trial",
            trial: Some((self.progress.trials, stimulus, outcome)),
            activations,
            log_likelihood: self.bank.candidates.first().filter(|_| fault.is_none()).map(|model| model.latest() as f32),
            probabilities: core::array::from_fn(|_| probabilities.next()),
            message: fault.as_ref().map(|fault| fault as &dyn Display).or(caveat.as_ref().map(|text| text as _)),
        });
    }

    /// Why the models' numbers for this stimulus may differ from those of a host with unlimited memory.
    fn caveat(&self, stimulus: f32) -> Option<&'static str> {
        if self.task.is_some_and(|task| !(task.range.0..=task.range.1).contains(&stimulus)) {
            return Some("the stimulus is outside the task's range");
        }
        self.bank.candidates.iter().any(|model| model.learner.is_full()).then_some("a trace store is full")
    }

    fn suggest(&self, words: Words<'_>, log: &mut Log<'_, impl Write>) -> Result<(), Error> {
        let models = self.bank.candidates.len();
        Error::require(models >= 2, "the number of models", "at least 2 for a suggestion")?;
        let stimuli = words.map(|word| words::number(Some(word), "a stimulus").map(|value| [value]));
        stimuli.clone().try_for_each(|stimulus| stimulus.map(drop))?;
        let outcomes = timed_outcomes(CATEGORIES, self.timing.deadline.seconds())?;
        let evidence = &mut [0.0; MODELS * CATEGORIES][..models * CATEGORIES];
        let [best] = self.bank.suggest(stimuli.flatten(), outcomes, evidence)?;
        log.send(&Row::note("ok", &format_args!("{best:?}")));
        Ok(())
    }
}
