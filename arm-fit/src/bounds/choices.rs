//! A block's choices, with its stimuli as standard scores.

use arm_std::Subject;
use arm_std::trajectory::check_for_bound;

use crate::{Error, Result, Settings, VectorLevel};
use arm_std::vector::{Column, column};

/// The responses that bounds are fitted to.
#[derive(Clone, Debug)]
pub struct Choices {
    pub(super) dimensions: usize,
    stimuli: Vec<f64>,
    pub(super) responses: Vec<usize>,
    /// Every stimulus of the block whose category is known, and those categories.
    pub(super) labelled: (Vec<f64>, Vec<usize>),
    pub(super) means: Vec<f64>,
    /// 0 for a dimension that does not vary.
    pub(super) sds: Vec<f64>,
    /// A padded column of ones, and then one of standard scores for each dimension.
    pub(super) columns: Vec<Column>,
    /// 1 where the response was A, and -1 where it was B.
    pub(super) signs: Column,
    pub(super) level: VectorLevel,
    pub(super) lapse: f64,
}

/// The mean and the standard deviation, which is exactly 0 if the values are all the same.
pub(super) fn moments(values: impl ExactSizeIterator<Item = f64> + Clone) -> (f64, f64) {
    let (first, count) = (values.clone().next().unwrap_or(0.0), values.len().max(1) as f64);
    let mean = first + values.clone().map(|value| value - first).sum::<f64>() / count;
    (mean, (values.map(|value| (value - mean).powi(2)).sum::<f64>() / count).sqrt())
}

impl Choices {
    /// The responses on these trials of `subject`, or only the `last` so many of them. The optimal bound is always
    /// taken from all the trials.
    pub fn new(subject: &Subject, trials: &[usize], last: Option<usize>) -> Result<Self> {
        check_for_bound(subject, trials)?;
        let (all, dimensions): (Vec<_>, _) = (subject.stimuli().collect(), subject.dimensions());
        let gather = |label: fn(&arm_std::Record) -> Option<usize>, most: usize| -> (Vec<f64>, Vec<usize>) {
            let known: Vec<_> =
                trials.iter().filter_map(|&trial| Some((trial, label(&subject.records()[trial])?))).collect();
            let kept = &known[known.len().saturating_sub(most)..];
            (
                kept.iter().flat_map(|&(trial, _)| all[trial]).copied().collect(),
                kept.iter().map(|pair| pair.1).collect(),
            )
        };
        let (stimuli, responses) = gather(|record| record.outcome.choice(), last.unwrap_or(usize::MAX));
        if responses.len() < dimensions + 2 {
            let (found, needed) = (responses.len(), dimensions + 2);
            return Err(Error::Invalid(format!("a bound needs at least {needed} responses, not {found}")));
        }
        let values = |dimension: usize| stimuli.chunks_exact(dimensions).map(move |stimulus| stimulus[dimension]);
        let labelled = gather(|record| record.category, usize::MAX);
        let sized =
            stimuli.iter().chain(&labelled.0).all(|&value| value == 0.0 || (1e-50..1e50).contains(&value.abs()));
        arm_core::Error::require(sized, "the size of a stimulus", "0, or from 1e-50 to 1e50")?;
        let (means, sds): (Vec<_>, Vec<_>) = (0..dimensions).map(|dimension| moments(values(dimension))).unzip();
        let scores =
            (0..dimensions).map(|d| column(values(d).map(|value| (value - means[d]) * reciprocal(sds[d])), 0.0));
        let columns = std::iter::once(column(responses.iter().map(|_| 1.0), 0.0)).chain(scores).collect();
        let signs = column(responses.iter().map(|&response| 1.0 - 2.0 * response as f64), 0.0);
        let Settings { level, lapse, .. } = Settings::default();
        Ok(Self { dimensions, stimuli, responses, labelled, means, sds, columns, signs, level, lapse })
    }

    /// The same with this share of lapses, in place of 2%. With 0, the models are Ell & Ashby's.
    pub fn with_lapse(self, lapse: f64) -> Result<Self> {
        Ok(Self { lapse: arm_core::rules::check_lapse(lapse)?, ..self })
    }

    /// Each stimulus and the response to it.
    pub fn trials(&self) -> impl ExactSizeIterator<Item = (&[f64], usize)> + Clone {
        self.stimuli.chunks_exact(self.dimensions).zip(self.responses.iter().copied())
    }

    /// How many numbers make a stimulus.
    pub fn dimensions(&self) -> usize {
        self.dimensions
    }
}

pub(super) fn reciprocal(sd: f64) -> f64 {
    if sd > 0.0 { sd.recip() } else { 0.0 }
}
