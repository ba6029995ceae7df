//! What happened on one trial: the truth, the response, and what the subject was told.

use arm_core::{Error, Learner, Outcome, Target, Trial};

/// What a subject was told at the end of a trial. It need not be true.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feedback {
    /// Nothing.
    None,
    /// That the stimulus was of this category.
    Shown(usize),
    /// That this response was right.
    Right(usize),
    /// That this response was wrong.
    Wrong(usize),
    /// Nothing, for want of a response. One would have been called right or wrong.
    Unjudged {
        /// Whether it would have been called the opposite of what it was.
        falsely: bool,
    },
}

/// All that is known of a trial, but for its stimulus. Categories index [`Subject::labels`](crate::Subject::labels).
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Record {
    /// The true category, if it is known. Accuracy is judged against it.
    pub category: Option<usize>,
    /// What the subject was told, and learns from.
    pub feedback: Feedback,
    /// What the subject did.
    pub outcome: Outcome<f64>,
    /// The seconds allowed for a response, if they were limited.
    pub deadline: Option<f64>,
    /// Whether no response was asked for, so that a simulated subject gives none.
    pub study_only: bool,
    /// Whether memory starts afresh before this trial.
    pub reset: bool,
    /// Whether the outcome is left out of the likelihood. Learners still see it.
    pub held_out: bool,
}

impl Record {
    /// A trial whose category was shown, with no deadline.
    pub fn new(category: usize, outcome: Outcome<f64>) -> Self {
        let (category, feedback) = (Some(category), Feedback::Shown(category));
        Self { category, feedback, outcome, deadline: None, study_only: false, reset: false, held_out: false }
    }

    /// Whether the outcome enters a likelihood.
    pub fn is_scored(&self) -> bool {
        self.outcome.is_scored() && !self.held_out
    }

    /// Whether the response was the true category, if there are both.
    pub fn is_correct(&self) -> Option<bool> {
        Some(self.outcome.choice()? == self.category?)
    }

    /// What the trial teaches.
    pub fn target(&self) -> Option<Target> {
        match self.feedback {
            Feedback::Shown(category) | Feedback::Right(category) => Some(Target::Only(category)),
            Feedback::Wrong(response) => Some(Target::AllBut(response)),
            Feedback::None | Feedback::Unjudged { .. } => None,
        }
    }

    /// Whether the feedback is about the response, and not the category.
    pub fn is_judged(&self) -> bool {
        !matches!(self.feedback, Feedback::None | Feedback::Shown(_))
    }

    /// Whether the feedback contradicts the true category.
    pub fn has_false_feedback(&self) -> bool {
        match self.feedback {
            Feedback::Shown(said) | Feedback::Right(said) => self.category.is_some_and(|truth| truth != said),
            Feedback::Wrong(response) => self.category == Some(response),
            Feedback::Unjudged { falsely } => falsely,
            Feedback::None => false,
        }
    }

    /// The same trial with another outcome. Right-or-wrong feedback judges the new response, falsely where it was false.
    pub fn answered(self, outcome: Outcome<f64>) -> Result<Self, Error> {
        let falsely = self.has_false_feedback();
        let feedback = match outcome.choice() {
            _ if !self.is_judged() => self.feedback,
            Some(response) => {
                Error::require(self.category.is_some(), "the true category", "known to judge a simulated response")?;
                let is_right = self.category == Some(response);
                if is_right != falsely { Feedback::Right(response) } else { Feedback::Wrong(response) }
            }
            None => Feedback::Unjudged { falsely },
        };
        Ok(Self { outcome, feedback, ..self })
    }

    /// The same trial, with each category at a new `place`.
    pub(super) fn renumbered(self, place: impl Fn(usize) -> usize) -> Self {
        let feedback = match self.feedback {
            Feedback::Shown(category) => Feedback::Shown(place(category)),
            Feedback::Right(response) => Feedback::Right(place(response)),
            Feedback::Wrong(response) => Feedback::Wrong(place(response)),
            other => other,
        };
        let outcome = match self.outcome {
            Outcome::Response { choice, time } => Outcome::Response { choice: place(choice), time },
            Outcome::Choice(choice) => Outcome::Choice(place(choice)),
            other => other,
        };
        Self { category: self.category.map(place), feedback, outcome, ..self }
    }

    /// The trial as a learner sees it, in a task with so many `categories`.
    pub fn trial<'a>(&self, stimulus: &'a [f64], categories: usize) -> Trial<'a, f64> {
        Trial { stimulus, feedback: self.target().and_then(|target| target.sole(categories)), outcome: self.outcome }
    }

    /// Has `learner` learn from the trial, whatever its kind of feedback.
    pub fn teach(
        &self,
        learner: &mut (impl Learner<f64> + ?Sized),
        stimulus: &[f64],
        categories: usize,
    ) -> Result<(), Error> {
        match self.feedback {
            Feedback::Wrong(response) => learner.learn_wrong(&self.trial(stimulus, categories), response),
            _ => learner.learn(&self.trial(stimulus, categories)),
        }
    }
}
