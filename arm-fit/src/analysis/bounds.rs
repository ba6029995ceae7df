//! `arm bounds`.

use std::num::NonZeroUsize;

use arm_std::{DEFAULT_SEED, Subject};
use serde::{Deserialize, Serialize};

use super::cost::Size;
use super::session::Session;
use super::{Findings, Input};
use crate::bounds::{BlockFits, Blocking, Choices, standings};
use crate::{Result, Settings};

/// The columns that divide trials unless the user says how. Sessions alone do not.
const USUAL_COLUMNS: [&str; 2] = ["session", "block"];

/// Fitting decision-bound models to choices.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
pub struct BoundsAnalysis {
    /// Fit each combination of these columns apart; none fits all trials together (default: block, within session).
    #[cfg_attr(feature = "clap", arg(long, value_name = "COLUMN,...", value_delimiter = ','))]
    pub block: Vec<String>,
    /// Fit blocks of N trials, counted off within any --block.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub block_size: Option<NonZeroUsize>,
    /// Fit only the last N responses: of each block if --block or --block-size is given, and else of each subject.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub last: Option<NonZeroUsize>,
    /// The share of trials that are lapses; 0 gives the paper's models (default: 0.02).
    #[cfg_attr(feature = "clap", arg(long, value_name = "P"))]
    pub lapse: Option<f64>,
    /// Only recorded: nothing in these fits is random.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", hide = true))]
    pub seed: Option<u64>,
    /// Which trials to read, and how.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub input: Input,
}

impl BoundsAnalysis {
    pub(super) fn run(&mut self, session: &mut Session<'_>) -> Result<Findings> {
        self.seed.get_or_insert(DEFAULT_SEED);
        let lapse = arm_core::rules::check_lapse(*self.lapse.get_or_insert(Settings::default().lapse))?;
        let columns: Vec<String> = match &self.block[..] {
            [] if self.block_size.is_none() && self.last.is_none() => USUAL_COLUMNS.map(String::from).into(),
            [only] if only == "none" => vec![],
            given => given.into(),
        };
        let data = self.input.read_choices(columns.clone(), session)?;
        let blocking = |subject: &Subject| {
            let has = |name: &&String| {
                !self.block.is_empty() || subject.column(name).and(subject.column(USUAL_COLUMNS[1])).is_some()
            };
            Blocking { columns: columns.iter().filter(has).cloned().collect(), size: self.block_size }
        };
        let blocks = session.each_block("Fitting", &data.subjects, blocking, Size::bounds, |subject, block| {
            let choices = Choices::new(subject, &block.trials, self.last.map(usize::from))?;
            Ok(BlockFits::new(subject, block, choices.with_lapse(lapse)?))
        })?;
        let standings = standings(&blocks);
        Ok(Findings::Bounds(blocks, standings))
    }
}
