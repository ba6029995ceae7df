//! All that C sees, from which cbindgen writes the header.

mod double;
mod float;

use core::ffi::c_char;

/// How a call ended. After any error the model is as it was.
#[repr(C)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// It succeeded.
    Ok = 0,
    /// A pointer is null, or a name or number is not one that can be used.
    Invalid = 1,
    /// There is no such category.
    Category = 2,
    /// The model has no room for another trace, node or cluster.
    Full = 3,
    /// The memory is too small for the model.
    Memory = 4,
}

/// A parameter, under the name that it has in `fits.csv`.
#[repr(C)]
pub struct Parameter {
    /// Such as "threshold". "specificity" stands for every dimension that lacks its own, such as "specificity_2".
    pub name: *const c_char,
    /// Its value.
    pub value: f64,
}

/// The stimuli along one dimension.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Dimension {
    /// The least of them.
    pub least: f64,
    /// The greatest.
    pub greatest: f64,
    /// For SE to SGPL, how many evenly spaced points of the grid lie from one to the other.
    pub points: usize,
}

/// What a model is made of. Nothing that it points to is needed once the model is made.
#[repr(C)]
pub struct Settings {
    /// One of ARM's sixteen variants, such as "SGP", or "GCM", "prototype", "delta", "ALCOVE" or "SUSTAIN".
    pub learner: *const c_char,
    /// "race", "ffi", "lba", "diffusion", "lca", "luce" or "softmax".
    pub rule: *const c_char,
    /// Every parameter of both, and no other.
    pub parameters: *const Parameter,
    /// How many those are.
    pub parameter_count: usize,
    /// Each dimension of a stimulus.
    pub dimensions: *const Dimension,
    /// How many those are, from 1 to 64.
    pub dimension_count: usize,
    /// The number of categories, from 2 to 64. They are counted from 0.
    pub categories: usize,
    /// The most traces of an instance model, nodes of ALCOVE or clusters of SUSTAIN.
    pub capacity: usize,
    /// The category whose anchor is the lowest stimulus. If it is the same as the next, there are no anchors.
    pub low_anchor: usize,
    /// The category whose anchor is the highest stimulus.
    pub high_anchor: usize,
    /// The share of trials that are lapses.
    pub lapse: f64,
    /// The seed of the draws, and of any background exemplars.
    pub seed: u64,
}

/// What a subject did.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct Outcome {
    /// The category chosen, or -1 for no response.
    pub choice: i32,
    /// The seconds that a response took, or with none the deadline that passed. It is 0 where that is not known.
    pub time: f64,
}

/// The same, in float.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct OutcomeF {
    /// The category chosen, or -1 for no response.
    pub choice: i32,
    /// The seconds that a response took, or with none the deadline that passed. It is 0 where that is not known.
    pub time: f32,
}

/// A model that computes in double. It lives in the memory that it was made in, which must not be moved or copied.
pub struct Model {
    _private: [u8; 0],
}

/// The same, in float.
pub struct ModelF {
    _private: [u8; 0],
}
