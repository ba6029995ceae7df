//! The settings of ARM that are not fitted.

use arm_core::Rehearsal;

use crate::Anchoring;

/// The settings of ARM that are not fitted.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ArmOptions {
    /// Whether the extreme stimuli are rehearsed.
    pub anchors: Anchoring,
    /// How strengths take in a rehearsal.
    pub rehearsal: Rehearsal,
    /// Where strengths are kept.
    pub points: Placement,
    /// The exemplars that IBM1 and IBM2 start with.
    pub background: Background,
    /// Whether memory starts with knowledge of the categories, as [`Extensions`](crate::Extensions) may also ask.
    pub prior_knowledge: bool,
    /// Whether ω is held at 1, as in Eq. 9, unless a fit gives it another value or a range.
    pub unit_error_weight: bool,
}

/// The representation points of the strength variants.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Placement {
    /// The subject's distinct stimuli: the limit of an ever finer grid.
    #[default]
    Stimuli,
    /// The paper's even grid, with this many points a dimension, from the least to the greatest stimulus.
    Grid(usize),
    /// These points.
    Listed(Vec<Vec<f64>>),
}

/// The background exemplars of IBM1 and IBM2.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Background {
    /// Five exemplars' worth for each category, spread evenly over the stimulus range: the mean of all draws.
    #[default]
    Even,
    /// Five a category, one within each fifth of the stimulus range, drawn from this seed.
    Drawn(u64),
    /// These stimuli and categories.
    Listed(Vec<(Vec<f64>, usize)>),
}
