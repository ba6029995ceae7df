//! The order of presentation. Learning depends on it, so a file that has been sorted is put back or refused.

use std::cmp::Ordering;
use std::collections::HashSet;

use super::columns::{Column, Layout, names};
use super::group::Group;
use super::labels::{Id, Label, Labels};
use super::messages::{Checked, Fault, Notes, quoted};
use crate::statistics::median;

pub const CURE: &str = "name the columns that number the trials, as in --trial session,trial, or pass --trial none if \
                        the rows are in the order of presentation";

/// What is known of the order of one file's rows.
pub struct Order<'a> {
    pub layout: &'a Layout,
    /// The labels of the sessions and blocks.
    pub blocks: &'a Labels,
    /// The labels of the categories and responses.
    pub labels: &'a Labels,
    /// Whether the user named the columns, and so vouches for the order of the blocks' numbers.
    pub named: bool,
    /// Whether the file has one subject only.
    pub alone: bool,
}

impl Order<'_> {
    /// Puts `group`'s rows in the order of presentation.
    pub fn restore(&self, group: &mut Group, notes: &mut Notes) -> Checked {
        if let Some(positions) = self.positions(group)? {
            group.reorder(&positions);
            notes.count(1, "subject", "put the rows of {} back in the order of their trial numbers");
        } else if self.layout.blocks.is_empty() && !group.rows.iter().filter_map(|row| row.trial).is_sorted() {
            notes.count(1, "subject", "trial numbers restart for {}; took that for new blocks, not new people");
        }
        Ok(())
    }

    /// The positions of `group`'s rows in that order, or `None` if they are in it.
    fn positions(&self, group: &Group) -> Checked<Option<Vec<usize>>> {
        let rows = &group.rows;
        let numbered: Vec<_> = (0..rows.len()).filter(|&index| rows[index].trial.is_some()).collect();
        let by_trial = |a: usize, b: usize| rows[a].trial.partial_cmp(&rows[b].trial).unwrap_or(Ordering::Equal);
        if 2 * numbered.len() <= rows.len() || numbered.windows(2).all(|pair| by_trial(pair[0], pair[1]).is_eq()) {
            return self.check_blocks(group).and_then(|()| self.check_unsorted(group)).map(|()| None);
        }
        let by_block = |a, b| self.by_block(group, a, b, Label::naturally);
        let by_both = |a, b| by_block(a, b).then(by_trial(a, b));
        let counted_blocks = group.blocks().iter().all(|cells| self.blocks.are_counted(cells));
        if ascends(&numbered, by_both) || !self.named && ascends(&numbered, by_trial) {
            return Ok(None);
        }
        let sorted = |compare: &dyn Fn(usize, usize) -> Ordering| {
            let mut order = numbered.clone();
            order.sort_by(|&a, &b| compare(a, b));
            (order.len() == rows.len() && ascends(&order, compare)).then_some(order)
        };
        if !self.named
            && let Some(order) = sorted(&by_trial)
        {
            return Ok(Some(order));
        }
        let blocks = runs(&numbered, group.blocks());
        let whole_blocks = are_whole(&blocks, group) && blocks.iter().all(|block| ascends(block, by_trial));
        let refuse = |why: &str| {
            let descent = numbered.windows(2).find(|pair| by_both(pair[0], pair[1]).is_ge());
            let names = names(self.layout.blocks.iter().chain(&self.layout.trial));
            let cause = format!("subject {} is out of order by column {names}, {why}; {CURE}", quoted(&group.name));
            Err(Fault { at: descent.map(|pair| rows[pair[1]].at), cause })
        };
        match sorted(&by_both).filter(|_| counted_blocks) {
            Some(_) if whole_blocks && !self.named => refuse("though whole blocks may have been run in this order"),
            Some(order) => Ok(Some(order)),
            None if whole_blocks || restarts(&Vec::from_iter(rows.iter().filter_map(|row| row.trial))) => {
                self.check_blocks(group).map(|()| None)
            }
            None => refuse("which cannot restore the order of rows that have been sorted"),
        }
    }

    /// The order of two rows by their sessions and blocks.
    fn by_block(&self, group: &Group, a: usize, b: usize, compare: fn(&Label, &Label) -> Ordering) -> Ordering {
        let differing = group.blocks().iter().find(|cells| cells[a] != cells[b]);
        differing.map_or(Ordering::Equal, |cells| compare(&self.blocks[cells[a]], &self.blocks[cells[b]]))
    }

    /// Refuses blocks that follow the alphabet against their numbers: `block1`, `block10`, `block2`.
    fn check_blocks(&self, group: &Group) -> Checked {
        let descent = |compare| (1..group.rows.len()).find(|&row| self.by_block(group, row - 1, row, compare).is_gt());
        let (None, Some(row)) = (descent(Label::alphabetically), descent(Label::naturally)) else { return Ok(()) };
        let (name, columns) = (quoted(&group.name), names(&self.layout.blocks));
        let cause = format!("subject {name} seems to be sorted alphabetically by column {columns}; {CURE}");
        Err(Fault::at(group.rows[row].at, cause))
    }

    /// With no trial numbers to go by, refuses rows that are sorted by what happened on them, throughout or within
    /// each session or block.
    fn check_unsorted(&self, group: &Group) -> Checked {
        let (layout, rows) = (self.layout, &group.rows);
        let all = Vec::from_iter(0..rows.len());
        let levels = Vec::from_iter((0..=group.blocks().len()).map(|depth| runs(&all, &group.blocks()[..depth])));
        let blocks = &levels[group.blocks().len()];
        // Where no block is in pieces, a design may well give each block one category: only its inside can tell.
        let outermost = if are_whole(blocks, group) { group.blocks().len() } else { 0 };
        let check = |column: Option<&Column>, value: &dyn Fn(usize) -> Option<_>| {
            let depth = (outermost..levels.len()).find(|&depth| is_sorted::<(f64, &str)>(&levels[depth], value));
            let Some((column, depth)) = column.zip(depth) else { return Ok(()) };
            let within = layout.blocks[..depth].last().map(|block| format!(" within each {}", block.name));
            let (name, within) = (quoted(&group.name), within.unwrap_or_default());
            let cause = format!("subject {name} seems to be sorted by column {}{within}; {CURE}", column.name);
            Err(Fault::at(rows[0].at, cause))
        };
        // A column of features or items is sorted, if at all, by its first dimension.
        for (dimension, column) in layout.stimulus.iter().enumerate() {
            check(Some(column), &|row| Some((group.stimulus(row)[dimension], "")))?;
        }
        check(layout.category.as_ref(), &|row| Some(self.labels[rows[row].category?].rank()))?;
        check(layout.rt.as_ref(), &|row| Some((rows[row].time()?, "")))?;
        // Among several subjects, one may well have held to one key and then to another.
        check(layout.response.as_ref().filter(|_| self.alone), &|row| Some(self.labels[rows[row].answer()?].rank()))
    }
}

/// The stretches of `rows` over which none of `columns` changes.
fn runs<'a>(rows: &'a [usize], columns: &[Vec<Id>]) -> Vec<&'a [usize]> {
    rows.chunk_by(|&a, &b| columns.iter().all(|cells| cells[a] == cells[b])).collect()
}

/// Whether no block comes twice.
fn are_whole(blocks: &[&[usize]], group: &Group) -> bool {
    let mut met = HashSet::new();
    blocks.iter().all(|block| met.insert(group.block(block[0])))
}

fn ascends(order: &[usize], compare: impl Fn(usize, usize) -> Ordering) -> bool {
    order.is_sorted_by(|&a, &b| compare(a, b).is_lt())
}

/// Whether trial numbers count up and now and then start again: four steps in five are the usual one or a restart.
/// Sorting by one of two categories leaves about half so.
fn restarts(trials: &[f64]) -> bool {
    let first = trials.iter().copied().fold(f64::INFINITY, f64::min);
    let usual = median(trials.windows(2).map(|pair| pair[1] - pair[0])).filter(|&step| step > 0.0);
    let regular =
        trials.windows(2).filter(|pair| Some(pair[1] - pair[0]) == usual || pair[1] == first && pair[0] > first);
    5 * regular.count() >= 4 * (trials.len() - 1)
}

/// Whether, within `runs` of rows, values all but never fall, or all but never rise, though many differ.
/// In a random order, neighbours differ as often as values far apart do, and half of them each way.
/// Values that are held for a block at a time change seldom, but also both ways.
fn is_sorted<T: PartialOrd>(runs: &[&[usize]], value: &dyn Fn(usize) -> Option<T>) -> bool {
    let (mut differing, mut rises, mut falls) = (0, 0, 0);
    for run in runs {
        let values = Vec::from_iter(run.iter().filter_map(|&row| value(row)));
        let apart = values.iter().zip(values.iter().cycle().skip(values.len() / 2));
        // One differing pair, met from both its ends, is sorted one way or the other whatever the order.
        differing += apart.filter(|(a, b)| a != b).count().saturating_sub(2);
        rises += values.windows(2).filter(|pair| pair[0] < pair[1]).count();
        falls += values.windows(2).filter(|pair| pair[0] > pair[1]).count();
    }
    differing >= 18 && 20 * rises.min(falls) < rises.max(falls)
}
