//! What can go wrong with data, models and files.

use std::io;
use std::path::PathBuf;

/// A result with this crate's [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A refused input or a failed write.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The core refused a value.
    #[error(transparent)]
    Core(#[from] arm_core::Error),
    /// A setting that cannot be read or used, in words.
    #[error("{0}")]
    Invalid(String),
    /// A name is that of no learner or decision rule.
    #[error("there is no {kind} `{name}`, only {}", known.join(", "))]
    UnknownModel {
        /// `variant` or `decision rule`.
        kind: &'static str,
        /// The name given.
        name: String,
        /// Those that there are.
        known: Vec<String>,
    },
    /// A name is that of no parameter of the models.
    #[error("there is no parameter {name} here, only {}", known.join(", "))]
    UnknownParameter {
        /// The name given.
        name: String,
        /// Those that there are.
        known: Vec<String>,
    },
    /// Two parameters of one model have this name.
    #[error("two parameters would both be called {0}; rename one, or the level or label that it is named after")]
    DuplicateParameter(String),
    /// This parameter needs a value.
    #[error("no value is given for {0}")]
    MissingValue(String),
    /// A parameter is given a value that it cannot have.
    #[error("{name} must be {expected}")]
    OutOfDomain {
        /// The parameter.
        name: String,
        /// Its domain, in words.
        expected: &'static str,
    },
    /// The formula of an effect cannot be read or used.
    #[error("in the effect `{formula}`, {cause}")]
    Effect {
        /// The formula.
        formula: String,
        /// What is wrong.
        cause: String,
    },
    /// A column that a model needs is not in the trials, or cannot be used.
    #[error("the column `{column}` {cause}")]
    Column {
        /// The column's name.
        column: String,
        /// What is wrong.
        cause: String,
    },
    /// A model cannot do what the trials or the settings ask of it.
    #[error("{model} cannot {task}")]
    Unsupported {
        /// The model's name.
        model: String,
        /// What was asked, and perhaps what to do instead.
        task: &'static str,
    },
    /// A subject has no more scored trials than a model has free parameters.
    #[error("{trials} scored trials are too few for the {parameters} parameters of {model}")]
    TooFewTrials {
        /// The scored trials.
        trials: usize,
        /// The free parameters.
        parameters: usize,
        /// The model's name.
        model: String,
    },
    /// The model of this name gives some response a probability of 0, as it can without lapses.
    #[error("a response is impossible under {0} within its ranges; allow for lapses")]
    Impossible(String),
    /// Every subject was skipped.
    #[error("no subject could be {done}; {first}: {cause}")]
    NoSubject {
        /// What could not be done, such as `fitted`.
        done: &'static str,
        /// The first that was skipped.
        first: String,
        /// Why.
        cause: Box<Error>,
    },
    /// Markov chains did not converge, so their draws are no answer.
    #[error(
        "the chains did not converge in {steps} steps ({shortfall}); raise --max-steps, or narrow the posterior with --prior, --fix or a single subject's --range"
    )]
    Unconverged {
        /// The steps that each chain took.
        steps: usize,
        /// The R-hat and effective sample size of each parameter that fell short.
        shortfall: String,
    },
    /// An input is past one of the [limits](crate::data::limits).
    #[error("{0}")]
    TooLarge(String),
    /// An input file cannot be read or understood.
    #[error("{file}{}: {cause}", line.map(|line| format!(", line {line}")).unwrap_or_default())]
    Input {
        /// The file's name.
        file: String,
        /// The line at fault, counted from 1.
        line: Option<u64>,
        /// What is wrong.
        cause: String,
    },
    /// The run that was to be resumed had finished, and its results are in this folder.
    #[error("The run had already finished. Results are in {}.", .0.display())]
    Finished(PathBuf),
    /// No folder was named, and the run that was to be resumed belongs in this one.
    #[error("the run to resume belongs in {path}; pass --out {path}", path = .0.display())]
    Elsewhere(PathBuf),
    /// A result cannot be written.
    #[error("cannot write {}: {source}", path.display())]
    Write {
        /// The file or folder.
        path: PathBuf,
        /// The system's reason.
        source: io::Error,
    },
}
