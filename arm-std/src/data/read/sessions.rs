//! Joining the sessions of a subject that are in several files.

use std::cmp::Ordering;

use super::group::Group;
use super::labels::Labels;
use super::messages::{Checked, Fault, Notes, quoted};
use super::options::{ReadOptions, Sign};
use super::order::CURE;
use super::signs::{check_repeats, doubt};

/// Adds `later` to `whole`, the same subject in earlier files.
pub fn append(whole: &mut Group, later: Group, options: &ReadOptions) -> Checked {
    let (at, again) = (later.rows[0].at, format!("subject {} is in an earlier file too", quoted(&later.name)));
    let refuse = |why| Err(Fault::at(at, format!("{again}, {why}")));
    if !(whole.is_identified && later.is_identified) {
        return refuse("but only by the file's name; rename one of the files, or add a subject column");
    } else if whole.dimensions != later.dimensions {
        return refuse("with another number of stimulus dimensions; fit the files apart");
    } else if let Some((first, _)) = whole.task.as_ref().zip(later.task.as_ref()).filter(|(a, b)| a != b) {
        let cause = format!("{again}, in {}, and learning would carry on from it; fit each task apart", quoted(first));
        doubt(Sign::Tasks, options, at, cause)?;
    }
    whole.sessions.push(whole.rows.len());
    whole.rows.extend(later.rows);
    whole.stimuli.extend(later.stimuli);
    whole.input.append(later.input);
    // Columns of blocks say nothing of the order unless every file has them.
    whole.cells.truncate(if whole.cells.len() == later.cells.len() { usize::MAX } else { whole.has_kept.len() });
    whole.cells.iter_mut().zip(later.cells).for_each(|(cells, more)| cells.extend(more));
    whole.has_kept.iter_mut().zip(later.has_kept).for_each(|(has, too)| *has |= too);
    Ok(())
}

/// Checks a joined subject's rows, and puts them in order where their numbers give one.
pub fn put_in_order(group: &mut Group, labels: &Labels, options: &ReadOptions, notes: &mut Notes) -> Checked {
    check_repeats(group, options)?;
    let named = !options.columns.trial.is_empty();
    let order = if options.trusts_order() { None } else { numbered_order(group, labels, named)? };
    let ways = ["in which they were given, or that BIDS names give", "of their sessions, blocks and trials"];
    notes.count(1, "subject", format!("joined the files of {{}}, in the order {}", ways[usize::from(order.is_some())]));
    order.inspect(|positions| group.reorder(positions));
    Ok(())
}

/// The order of a joined subject's rows by their session, block and trial numbers, if those keep each file's rows in
/// order and tell the files apart. As within a file, trial numbers that all differ come first, and blocks are not moved
/// unless the user has `named` their columns.
fn numbered_order(group: &Group, labels: &Labels, named: bool) -> Checked<Option<Vec<usize>>> {
    let rows = &group.rows;
    let file = |row: usize| group.sessions.partition_point(|&start| start <= row);
    let counted = group.blocks().iter().take_while(|cells| labels.are_counted(cells)).count();
    let numbered = rows.iter().all(|row| row.trial.is_some());
    let ways = (usize::from(named)..=counted).flat_map(|depth| [(depth, false), (depth, numbered)]);
    let found = ways.chain([(0, numbered)]).find_map(|(depth, by_trial)| {
        let compare = |&a: &usize, &b: &usize| {
            let blocks = group.blocks()[..depth].iter().map(|cells| labels[cells[a]].naturally(&labels[cells[b]]));
            let trials = rows[a].trial.partial_cmp(&rows[b].trial).filter(|_| by_trial);
            blocks.chain(trials).fold(Ordering::Equal, Ordering::then)
        };
        let mut order = Vec::from_iter(0..rows.len());
        let keeps_files = order.is_sorted_by(|a, b| file(*a) != file(*b) || compare(a, b).is_le());
        order.sort_by(compare);
        let parts_files = order.is_sorted_by(|a, b| file(*a) == file(*b) || compare(a, b).is_lt());
        (keeps_files && parts_files).then_some((depth, order))
    });
    if found.as_ref().is_some_and(|(depth, order)| !named && *depth > group.session_columns && !order.is_sorted()) {
        let why = "are out of order by their blocks, though whole blocks may have been run in this order";
        return Err(Fault::at(rows[0].at, format!("the files of subject {} {why}; {CURE}", quoted(&group.name))));
    }
    Ok(found.map(|found| found.1))
}
