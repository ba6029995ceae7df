//! Whether a task has perceptual anchors, and which categories they are.

use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{Error, Result, Stretch, Subject};

/// Whether every fifth trial ends with a rehearsal of the extreme stimuli.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Anchoring {
    /// On if one dimension varies, it is not circular, and the categories are ordered along it: their lowest and highest means differ by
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
    /// Whether anchors are on in any stretch of `subject`'s trials.
    pub fn applies_to(self, subject: &Subject) -> bool {
        Stretch::all(subject).any(|stretch| matches!(self.categories(&stretch), Ok(Some(_))))
    }

    /// The low and high categories in a stretch of trials, or `None` if anchors are off.
    pub fn categories(self, stretch: &Stretch<'_>) -> Result<Option<(usize, usize)>> {
        let order = || match stretch.subject.varying_dimensions()[..] {
            [dimension] if stretch.subject.periods()[dimension].is_none() => category_order(stretch, dimension),
            _ => None,
        };
        match self {
            Self::Off => Ok(None),
            Self::Between(low, high) => Ok(Some((low, high))),
            Self::Auto => Ok(order().filter(|&(_, clear)| clear).map(|(ends, _)| ends)),
            Self::On => order().map(|(ends, _)| Some(ends)).ok_or_else(|| {
                Error::Invalid(
                    "anchors need stimuli that vary on one straight dimension, and categories with different means"
                        .into(),
                )
            }),
        }
    }
}

/// The categories with the lowest and highest mean, and whether those means are clearly apart.
fn category_order(stretch: &Stretch<'_>, dimension: usize) -> Option<((usize, usize), bool)> {
    let labelled = stretch.iter().filter_map(|(_, stimulus, record)| Some((record.category?, stimulus[dimension])));
    let labelled = Vec::from_iter(labelled);
    let mut sums = vec![(0.0, 0.0); stretch.subject.categories()];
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
