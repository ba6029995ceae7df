//! Each subject's rows, as the file gives them.

use super::labels::Id;

/// A trial as the file gives it, in the file's units.
pub struct Row {
    /// The byte at which it begins.
    pub at: usize,
    pub category: Option<Id>,
    pub response: Option<Id>,
    pub correct: Option<bool>,
    pub feedback_shown: bool,
    /// Whether the subject was told "right", where feedback was right or wrong.
    pub told_right: Option<bool>,
    pub rt: Option<f64>,
    pub deadline: Option<f64>,
    pub trial: Option<f64>,
}

impl Row {
    /// The response, unless its time says that there was none.
    pub fn answer(&self) -> Option<Id> {
        self.response.filter(|_| self.rt.is_none_or(|rt| rt > 0.0))
    }

    pub fn time(&self) -> Option<f64> {
        self.rt.filter(|&rt| rt > 0.0)
    }
}

/// One subject's rows, in the file's order.
pub struct Group {
    pub name: String,
    pub rows: Vec<Row>,
    /// The stimuli, one after another.
    pub stimuli: Vec<f64>,
    /// The cells of each of the columns of sessions and blocks.
    pub blocks: Vec<Vec<Id>>,
    /// The cells of each of the other columns that are kept.
    pub kept: Vec<Vec<Id>>,
}
