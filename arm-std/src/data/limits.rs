//! The largest inputs that are accepted. Each is far above real use, so that a wrong file is refused quickly.

use super::Record;

/// Bytes in a file of trials.
pub const FILE_BYTES: usize = 1 << 30;
/// Bytes in one of its lines.
pub const LINE_BYTES: usize = 1_000_000;
/// Trials read at once, over all subjects and files.
pub const ALL_TRIALS: usize = 10_000_000;
/// Subjects read at once.
pub const SUBJECTS: usize = 100_000;
/// Trials of one subject.
pub const TRIALS: usize = 1_000_000;
/// Categories of one subject.
pub const CATEGORIES: usize = 64;
/// Different values in a column of labels or blocks, or in one that is kept for a model.
pub const LABELS: usize = 2_000_000;
/// Rows in a table of stimuli.
pub const ITEMS: usize = 1_000_000;
/// Numbers in one stimulus.
pub const DIMENSIONS: usize = 64;
/// Levels of a factor in an effect.
pub const LEVELS: usize = 64;
/// Values and coefficients that one effect can give a parameter.
pub const COEFFICIENTS: usize = 256;
/// Free parameters of each subject in a hierarchical model.
pub const GROUP_PARAMETERS: usize = 40;
/// Points of a grid, over all its dimensions.
pub const GRID_POINTS: usize = 1_000_000;
/// Numbers that one effect holds for a subject: its columns times the trials.
pub const EFFECT_CELLS: usize = 10_000_000;
/// Columns of conditions in a design.
pub const DESIGN_COLUMNS: usize = 64;
/// Bytes that a run is expected to hold at once.
pub const MEMORY: u64 = 3 << 30;
/// Hours that one core is expected to take over one subject, which is the least that can be resumed.
pub const HOURS: u64 = 48;

/// About how many bytes a subject holds for a trial with so many `dimensions`, and so many `cells` of text.
pub fn trial_bytes(dimensions: usize, cells: usize) -> usize {
    size_of::<Record>() + size_of::<f64>() * dimensions + 56 * cells
}

/// How much has been read, over all files.
#[derive(Default)]
pub(crate) struct Tally {
    trials: usize,
    bytes: u64,
}

impl Tally {
    /// Counts a file's text, which is held twice while it is decoded, and may treble unless it is UTF-8.
    pub fn add_file(&mut self, bytes: &[u8]) -> Result<(), String> {
        self.add_bytes(bytes.len().saturating_mul(if str::from_utf8(bytes).is_ok() { 2 } else { 6 }))
    }

    /// Counts a subject's name, and the first cell in each of so many `columns`.
    pub fn add_subject(&mut self, columns: usize) -> Result<(), String> {
        self.add_bytes(500 + 100 * columns)
    }

    /// Counts a trial, both as a row and as its subject will hold it.
    pub fn add_trial(&mut self, dimensions: usize, cells: usize) -> Result<(), String> {
        self.trials += 1;
        check(self.trials, ALL_TRIALS, "trials in all")?;
        self.add_bytes(trial_bytes(dimensions, 0) + trial_bytes(dimensions, cells))
    }

    fn add_bytes(&mut self, bytes: usize) -> Result<(), String> {
        self.bytes += bytes as u64;
        let cause = || format!("the data would need more than {} GiB of memory, which is the limit", MEMORY >> 30);
        if self.bytes <= MEMORY { Ok(()) } else { Err(cause() + "; take fewer subjects or columns at a time") }
    }
}

/// Refuses a `count` of `things` that is past its `limit`.
pub(crate) fn check(count: usize, limit: usize, things: &str) -> Result<(), String> {
    if count <= limit { Ok(()) } else { Err(format!("there are more than {limit} {things}, which is the limit")) }
}
