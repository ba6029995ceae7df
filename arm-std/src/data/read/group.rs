//! Each subject's rows, as the file gives them.

use super::labels::Id;
use crate::data::input::Input;

/// A trial as the file gives it.
#[derive(Clone, Copy)]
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

    pub fn is_error(&self) -> bool {
        self.response.zip(self.category).is_some_and(|(response, category)| response != category)
    }

    pub fn time(&self) -> Option<f64> {
        self.rt.filter(|&rt| rt > 0.0)
    }
}

/// One subject's rows.
#[derive(Default)]
pub struct Group {
    pub name: String,
    /// Whether the name is from a column or BIDS, and so means the same person in another file.
    pub is_identified: bool,
    pub rows: Vec<Row>,
    /// The rows at which its second and later files begin.
    pub sessions: Vec<usize>,
    pub dimensions: usize,
    /// The stimuli, one after another.
    pub stimuli: Vec<f64>,
    /// The cells of each column that is kept, and then of each column of sessions and blocks.
    pub cells: Vec<Vec<Id>>,
    /// Whether its files have each column that is kept.
    pub has_kept: Vec<bool>,
    /// How many of the others are of sessions.
    pub session_columns: usize,
    /// The BIDS task of its first file.
    pub task: Option<String>,
    pub input: Input,
}

impl Group {
    pub fn stimulus(&self, row: usize) -> &[f64] {
        &self.stimuli[row * self.dimensions..][..self.dimensions]
    }

    pub fn blocks(&self) -> &[Vec<Id>] {
        &self.cells[self.has_kept.len()..]
    }

    /// A row's session and block.
    pub fn block(&self, row: usize) -> Vec<Id> {
        self.blocks().iter().map(|cells| cells[row]).collect()
    }

    pub fn reorder(&mut self, positions: &[usize]) {
        self.stimuli = positions.iter().flat_map(|&row| self.stimulus(row)).copied().collect();
        self.rows = positions.iter().map(|&row| self.rows[row]).collect();
        self.input.reorder(positions);
        for cells in &mut self.cells {
            *cells = positions.iter().map(|&row| cells[row]).collect();
        }
    }
}
