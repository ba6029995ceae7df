//! Work that is done block by block.

use arm_fit::bounds::Block;
use arm_std::Subject;
use rayon::prelude::*;

use crate::Failure;
use crate::progress::{bar, note};

/// Beyond this many skipped blocks, only `run.json` lists them.
const NOTED: usize = 10;

/// The results of the blocks that could be used, and why each other was skipped.
pub struct Done<T> {
    pub results: Vec<T>,
    pub skipped: serde_json::Map<String, serde_json::Value>,
}

/// Does `work` on each block of each subject, in parallel. It fails only if no block can be used.
pub fn each_block<T: Send>(
    doing: &'static str,
    subjects: &[Subject],
    blocks: impl Fn(&Subject) -> arm_std::Result<Vec<Block>>,
    work: impl Fn(&Subject, &Block) -> arm_std::Result<T> + Sync,
) -> Result<Done<T>, Failure> {
    let mut all = vec![];
    for subject in subjects {
        let blocks =
            blocks(subject).map_err(|cause| Failure::invalid(format!("subject {}: {cause}", subject.name())))?;
        let divided = blocks.len() > 1;
        all.extend(blocks.into_iter().map(|block| {
            let which = if divided { format!(", block {}", block.name) } else { String::new() };
            (format!("subject {}{which}", subject.name()), subject, block)
        }));
    }
    let progress = bar(doing, all.len());
    let outcomes: Vec<_> =
        all.par_iter().map(|(_, subject, block)| work(subject, block)).inspect(|_| progress.inc(1)).collect();
    drop(progress);

    let (mut results, mut skipped) = (vec![], vec![]);
    for ((name, ..), outcome) in all.into_iter().zip(outcomes) {
        match outcome {
            Ok(result) => results.push(result),
            Err(cause) => skipped.push((name, cause.to_string())),
        }
    }
    if results.is_empty() {
        let first = skipped.first().map(|(name, cause)| format!("; {name}: {cause}")).unwrap_or_default();
        return Err(Failure::invalid(format!("no subject could be used{first}")));
    }
    skipped.iter().take(NOTED).for_each(|(name, cause)| note(format!("Skipped {name}: {cause}.")));
    if skipped.len() > NOTED {
        note(format!("Skipped {} more, which run.json lists.", skipped.len() - NOTED));
    }
    Ok(Done { results, skipped: skipped.into_iter().map(|(name, cause)| (name, cause.into())).collect() })
}
