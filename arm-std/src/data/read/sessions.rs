//! Joining the sessions of a subject that are in several files.

use std::cmp::Ordering;

use super::group::Group;
use super::labels::Labels;
use super::messages::{Checked, Fault, quoted};

/// The subject that a file's name gives in BIDS: `sub-01` for `sub-01_task-sort_run-2_events`.
pub fn bids_subject(stem: &str) -> Option<&str> {
    stem.split('_').next().filter(|entity| entity.strip_prefix("sub-").is_some_and(|label| !label.is_empty()))
}

/// Adds `later` to `whole`, the same subject in earlier files.
pub fn append(whole: &mut Group, later: Group) -> Checked {
    let refuse = |why| {
        Err(Fault::at(later.rows[0].at, format!("subject {} is in an earlier file too, {why}", quoted(&later.name))))
    };
    if !(whole.is_identified && later.is_identified) {
        return refuse("but only by the file's name; rename one of the files, or add a subject column");
    } else if whole.dimensions != later.dimensions {
        return refuse("with another number of stimulus dimensions; fit the files apart");
    }
    whole.sessions.push(whole.rows.len());
    whole.rows.extend(later.rows);
    whole.stimuli.extend(later.stimuli);
    whole.input.append(later.input);
    // Columns of blocks say nothing of the order unless every file has them.
    whole.blocks.truncate(if whole.blocks.len() == later.blocks.len() { usize::MAX } else { 0 });
    whole.blocks.iter_mut().zip(later.blocks).for_each(|(cells, more)| cells.extend(more));
    whole.kept.iter_mut().zip(later.kept).for_each(|(cells, more)| cells.extend(more));
    whole.has_kept.iter_mut().zip(later.has_kept).for_each(|(has, too)| *has |= too);
    Ok(())
}

/// The order of a joined subject's rows by their session, block and trial numbers, if those keep each file's rows in
/// order and tell the files apart.
pub fn numbered_order(group: &Group, labels: &Labels) -> Option<Vec<usize>> {
    let rows = &group.rows;
    let file = |row: usize| group.sessions.partition_point(|&start| start <= row);
    let counted = group.blocks.iter().take_while(|cells| labels.are_counted(cells)).count();
    let numbered = rows.iter().all(|row| row.trial.is_some());
    let ways = (1..=counted).map(|depth| (depth, false)).chain([(counted, numbered), (0, numbered)]);
    { ways }.find_map(|(depth, by_trial)| {
        let compare = |&a: &usize, &b: &usize| {
            let blocks = group.blocks[..depth].iter().map(|cells| labels[cells[a]].naturally(&labels[cells[b]]));
            let trials = rows[a].trial.partial_cmp(&rows[b].trial).filter(|_| by_trial);
            blocks.chain(trials).fold(Ordering::Equal, Ordering::then)
        };
        let mut order = Vec::from_iter(0..rows.len());
        let keeps_files = order.is_sorted_by(|a, b| file(*a) != file(*b) || compare(a, b).is_le());
        order.sort_by(compare);
        (keeps_files && order.is_sorted_by(|a, b| file(*a) == file(*b) || compare(a, b).is_lt())).then_some(order)
    })
}
