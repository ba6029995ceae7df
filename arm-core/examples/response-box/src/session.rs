//! What the box knows, and how it is set up.

use arm_core::learners::Progress;
use arm_core::{Bank, Error};
use heapless::Vec;

use crate::checksum::Checksum;
use crate::model::Rule;
use crate::press::Timing;
use crate::row::Stimulus;
use crate::words::Words;
use crate::{CATEGORIES, MODELS, Memory, Model, Recipe, Task};

/// Everything that the box knows. It takes 7 KiB, so firmware keeps it in a `static`, where it is never copied.
pub struct Session {
    pub(crate) timing: Timing,
    pub(crate) task: Option<Task>,
    pub(crate) recipes: Vec<Recipe, MODELS>,
    pub(crate) bank: Bank<f32, Memory<f32>, Rule<f32>, Vec<Model<f32>, MODELS>>,
    pub(crate) progress: Progress<f32>,
    pub(crate) restoring: Option<Restoring>,
    /// The stimulus that the previous line announced, with the first model's activations.
    pub(crate) announced: Option<(Stimulus, Option<[f32; CATEGORIES]>)>,
}

/// A snapshot that is coming in.
pub struct Restoring {
    pub checksum: Checksum,
    /// Held back until the snapshot has proved whole.
    pub timing: Option<Timing>,
    pub refused: bool,
}

impl Default for Session {
    fn default() -> Self {
        Self::new()
    }
}

impl Session {
    /// A session with no task, no models and no trials.
    pub const fn new() -> Self {
        Self {
            timing: Timing::DEFAULT,
            task: None,
            recipes: Vec::new(),
            bank: Bank::new(Vec::new()),
            progress: Progress { trials: 0, range: None },
            restoring: None,
            announced: None,
        }
    }

    /// Forgets the task, the models and the trials.
    pub(crate) fn clear(&mut self) {
        self.recipes.clear();
        self.bank.candidates.clear();
        (self.task, self.progress, self.restoring) = (None, Progress::default(), None);
    }

    /// The commands that set a session up.
    pub(crate) fn configure(&mut self, command: &str, words: Words<'_>) -> Result<(), Error> {
        match command {
            "timing" => self.timing = self.timing.updated(words)?,
            "task" => {
                Error::require(self.recipes.is_empty(), "task", "sent before any model or after clear")?;
                self.task = Some(Task::parse(words)?);
            }
            "model" => self.add_model(Recipe::parse(words)?)?,
            _ => {
                let expected = "header timing task model stimulus go suggest save restore or clear";
                return Err(Error::Invalid { name: "a command", expected });
            }
        }
        Ok(())
    }

    /// Never inlined, so that the stack holds a model's copies only while one is built.
    #[inline(never)]
    fn add_model(&mut self, recipe: Recipe) -> Result<(), Error> {
        let task = self.task.ok_or(Error::Invalid { name: "task", expected: "sent before model" })?;
        Error::require(self.progress.trials == 0, "model", "sent before the first trial or after clear")?;
        let full = Error::Invalid { name: "the number of models", expected: "no more than the probability columns" };
        self.bank.candidates.push(recipe.build_blank(&task)?).map_err(|_| full)?;
        self.recipes.push(recipe).map_err(|_| full)?;
        match self.bank.candidates.last_mut() {
            // A snapshot already holds what is left of the background.
            Some(model) if self.restoring.is_none() => recipe.add_background(&task, &mut model.learner),
            _ => Ok(()),
        }
    }
}
