//! Blocks of trials, and which model wins them (Table 5).

use std::collections::BTreeSet;
use std::num::NonZeroUsize;

use arm_std::Subject;

use super::{BoundFit, BoundModel, Choices};
use crate::{Error, Result};

/// Some of a subject's trials.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// Its value in each column that defines it, and its number if the trials were counted off, joined by `/`.
    pub name: String,
    /// Its trials, counted from 0.
    pub trials: Vec<usize>,
}

/// How to divide a subject's trials. By default they are one block, named 1.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Blocking {
    /// Trials that agree in these columns form a block.
    pub columns: Vec<String>,
    /// Each of those is then cut into blocks of this many trials.
    pub size: Option<NonZeroUsize>,
}

impl Blocking {
    /// The blocks of `subject`, in order of first appearance.
    pub fn blocks(&self, subject: &Subject) -> Result<Vec<Block>> {
        let cells =
            |name: &String| subject.column(name).ok_or_else(|| Error::Invalid(format!("there is no column `{name}`")));
        let columns = self.columns.iter().map(cells).collect::<Result<Vec<_>>>()?;
        let mut blocks = vec![];
        for (_, trials) in subject.cells(&self.columns) {
            let key: Vec<_> = columns.iter().map(|cells| cells[trials[0]].as_str()).collect();
            for (index, trials) in trials.chunks(self.size.map_or(usize::MAX, usize::from)).enumerate() {
                let number = (self.size.is_some() || key.is_empty()).then(|| (index + 1).to_string());
                let name = key.iter().copied().chain(number.as_deref()).collect::<Vec<_>>().join("/");
                blocks.push(Block { name, trials: trials.to_vec() });
            }
        }
        Ok(blocks)
    }
}

/// Every model's fit to one block.
#[derive(Clone, Debug)]
pub struct BlockFits {
    /// The subject's name.
    pub subject: String,
    /// The labels of A and B.
    pub labels: Vec<String>,
    /// The block's name.
    pub block: String,
    /// What was fitted.
    pub choices: Choices,
    /// The fits, in the order of [`BoundModel::all`].
    pub fits: Vec<BoundFit>,
}

impl BlockFits {
    /// Fits the `choices` of one of `subject`'s blocks.
    pub fn new(subject: &Subject, block: &Block, choices: Choices) -> Self {
        let (labels, block) = (subject.labels().to_vec(), block.name.clone());
        Self { subject: subject.name().into(), labels, block, fits: choices.fit_all(), choices }
    }

    /// The fit with the least `criterion`, such as [`BoundFit::aic`]; of equal ones, the first.
    pub fn best(&self, criterion: fn(&BoundFit) -> f64) -> &BoundFit {
        self.fits.iter().min_by(|a, b| criterion(a).total_cmp(&criterion(b))).expect("there are always models")
    }
}

/// How one model fares over all blocks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    /// The model.
    pub model: BoundModel,
    /// The share of blocks in which it has the least AIC.
    pub best_by_aic: f64,
    /// The share in which it has the least BIC.
    pub best_by_bic: f64,
    /// The mean share of responses accounted for, in the blocks that it wins by AIC.
    pub accounted: Option<f64>,
}

/// Each model's share of the best fits.
pub fn standings(blocks: &[BlockFits]) -> Vec<Standing> {
    let models: BTreeSet<_> = blocks.iter().flat_map(|block| &block.fits).map(|fit| fit.model).collect();
    let standing = |model| {
        let wins =
            |criterion| blocks.iter().map(move |block| block.best(criterion)).filter(move |fit| fit.model == model);
        let (by_aic, by_bic) = (wins(BoundFit::aic).count() as f64, wins(BoundFit::bic).count() as f64);
        let accounted = (by_aic > 0.0).then(|| wins(BoundFit::aic).map(|fit| fit.accounted).sum::<f64>() / by_aic);
        Standing {
            model,
            best_by_aic: by_aic / blocks.len() as f64,
            best_by_bic: by_bic / blocks.len() as f64,
            accounted,
        }
    };
    models.into_iter().map(standing).collect()
}
