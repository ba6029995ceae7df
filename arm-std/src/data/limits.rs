//! The largest inputs that are accepted. Each is far above real use, so that a wrong file is refused quickly.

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
/// Numbers in one stimulus.
pub const DIMENSIONS: usize = 64;
/// Levels of a factor in an effect.
pub const LEVELS: usize = 64;
/// Values and coefficients that one effect can give a parameter.
pub const COEFFICIENTS: usize = 256;
/// Points of a grid, over all its dimensions.
pub const GRID_POINTS: usize = 1_000_000;

/// Refuses a `count` of `things` that is past its `limit`.
pub(crate) fn check(count: usize, limit: usize, things: &str) -> Result<(), String> {
    if count <= limit { Ok(()) } else { Err(format!("there are more than {limit} {things}, which is the limit")) }
}
