//! The sizes that fix how much memory the box takes.

/// How many categories, and so buttons, there are.
pub const CATEGORIES: usize = 2;

/// How many models can run side by side.
pub const MODELS: usize = 4;

/// How many points the grid has.
pub const POINTS: usize = 100;

/// How many traces a model with power decay keeps. Beyond that it forgets the oldest.
pub const TRACES: usize = 128;
