//! The settings of ARM that are not fitted.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{DEFAULT_SEED, Error, Extensions, Result, Subject};

/// The settings of ARM that are not fitted.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct ArmOptions {
    /// Whether the extreme stimuli are rehearsed.
    pub anchors: Anchoring,
    /// Where strengths are kept.
    pub points: Placement,
    /// The exemplars that IBM1 and IBM2 start with.
    pub background: Background,
    /// What is added to the race.
    pub extensions: Extensions,
}

/// Whether every fifth trial ends with a rehearsal of the extreme stimuli.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Anchoring {
    /// On if one dimension varies and the categories are ordered along it: their lowest and highest means differ by
    /// at least half the root mean square distance of the stimuli from their own category's mean.
    #[default]
    Auto,
    /// On, for the categories with the lowest and the highest mean stimulus.
    On,
    /// Off.
    Off,
    /// On, for these low and high categories.
    Between(usize, usize),
}

impl Anchoring {
    /// The low and high categories for `subject`, or `None` if anchors are off.
    pub fn categories(self, subject: &Subject) -> Result<Option<(usize, usize)>> {
        let order = || match subject.varying_dimensions()[..] {
            [dimension] => category_order(subject, dimension),
            _ => None,
        };
        match self {
            Self::Off => Ok(None),
            Self::Between(low, high) => Ok(Some((low, high))),
            Self::Auto => Ok(order().filter(|&(_, clear)| clear).map(|(ends, _)| ends)),
            Self::On => order().map(|(ends, _)| Some(ends)).ok_or_else(|| {
                Error::Invalid(
                    "anchors need stimuli that vary on one dimension, and categories with different means".into(),
                )
            }),
        }
    }
}

/// The categories with the lowest and highest mean, and whether those means are clearly apart.
fn category_order(subject: &Subject, dimension: usize) -> Option<((usize, usize), bool)> {
    let labelled = subject.stimuli().zip(subject.records());
    let labelled: Vec<_> =
        labelled.filter_map(|(stimulus, record)| Some((record.category?, stimulus[dimension]))).collect();
    let mut sums = vec![(0.0, 0.0); subject.categories()];
    for &(category, value) in &labelled {
        sums[category] = (sums[category].0 + value, sums[category].1 + 1.0);
    }
    let mean = |category: usize| sums[category].0 / sums[category].1;
    // In trial order, so that a tie does not depend on the labels.
    let seen = || labelled.iter().map(|&(category, _)| category);
    let low = seen().min_by(|&a, &b| mean(a).total_cmp(&mean(b)))?;
    let high = seen().rev().max_by(|&a, &b| mean(a).total_cmp(&mean(b)))?;
    let squares: f64 = labelled.iter().map(|&(category, value)| (value - mean(category)).powi(2)).sum();
    let spread = (squares / labelled.len() as f64).sqrt();
    (low != high).then_some(((low, high), mean(high) - mean(low) >= spread / 2.0))
}

impl FromStr for Anchoring {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text {
            "auto" => Ok(Self::Auto),
            "on" => Ok(Self::On),
            "off" => Ok(Self::Off),
            _ => Err(Error::Invalid("anchors must be auto, on or off".into())),
        }
    }
}

/// The representation points of the strength variants.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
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
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Background {
    /// Five a category, one within each fifth of the stimulus range, drawn from this seed.
    Drawn(u64),
    /// These stimuli and categories.
    Listed(Vec<(Vec<f64>, usize)>),
}

impl Default for Background {
    fn default() -> Self {
        Self::Drawn(DEFAULT_SEED)
    }
}
