//! The order of presentation. Learning depends on it, so a file that has been sorted is put back or refused.

use std::cmp::Ordering;
use std::collections::HashSet;

use super::columns::{Column, Layout};
use super::labels::Labels;
use super::messages::{Checked, Fault, quoted};
use super::rows::{Group, Row};
use crate::data::summary::{listed, median};

const CURE: &str = "name the columns that number the trials, as in --trial session,trial, or pass --trial none if the \
                    rows are in the order of presentation";

/// What is known of the order of one file's rows.
pub struct Order<'a> {
    pub layout: &'a Layout,
    /// The labels of each of [`Layout::blocks`].
    pub blocks: &'a [Labels],
    /// Whether the user named the columns, and so vouches for the order of the blocks' numbers.
    pub named: bool,
    /// Whether the file has one subject only.
    pub alone: bool,
}

impl Order<'_> {
    /// The positions of `group`'s rows in the order of presentation, or `None` if they are in it.
    pub fn restore(&self, group: &Group) -> Checked<Option<Vec<usize>>> {
        let rows = &group.rows;
        let numbered: Vec<_> = (0..rows.len()).filter(|&index| rows[index].trial.is_some()).collect();
        let by_trial = |a: usize, b: usize| rows[a].trial.partial_cmp(&rows[b].trial).unwrap_or(Ordering::Equal);
        if 2 * numbered.len() <= rows.len() || numbered.windows(2).all(|pair| by_trial(pair[0], pair[1]).is_eq()) {
            return self.check_unsorted(group).map(|()| None);
        }
        let same = |a: &Row, b: &Row| a.time().is_some() && (a.trial, a.rt, a.response) == (b.trial, b.rt, b.response);
        let stimulus = |index| group.stimuli.chunks_exact(self.layout.stimulus.len()).nth(index);
        let is_copy = |&index: &usize| {
            same(&rows[index - 1], &rows[index])
                && stimulus(index - 1) == stimulus(index)
                && group.blocks.iter().all(|cells| cells[index - 1] == cells[index])
        };
        if let Some(index) = (1..rows.len()).find(is_copy) {
            return Err(Fault::at(rows[index].at, "this row repeats the trial before it; remove one of them".into()));
        }
        let blocks = || self.blocks.iter().zip(&group.blocks);
        let by_block = |a: usize, b: usize| {
            let mut orders = blocks().filter(|(_, cells)| cells[a] != cells[b]);
            orders.next().map_or(Ordering::Equal, |(labels, cells)| labels.compare(cells[a], cells[b]))
        };
        let by_both = |a, b| by_block(a, b).then(by_trial(a, b));
        let counted_blocks =
            blocks().all(|(labels, cells)| cells.iter().all(|&id| id == cells[0] || labels[id].number.is_some()));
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
        let runs = || numbered.chunk_by(|&a, &b| by_block(a, b).is_eq());
        let mut met = HashSet::new();
        let whole_blocks = runs().all(|run| {
            ascends(run, by_trial) && met.insert(Vec::from_iter(group.blocks.iter().map(|cells| cells[run[0]])))
        });
        let refuse = |why: &str| {
            let descent = numbered.windows(2).find(|pair| by_both(pair[0], pair[1]).is_ge());
            let names = listed(self.layout.blocks.iter().chain(&self.layout.trial).map(|column| &column.name));
            let cause = format!("subject {} is out of order by column {names}, {why}; {CURE}", quoted(&group.name));
            Err(Fault { at: descent.map(|pair| rows[pair[1]].at), cause })
        };
        match sorted(&by_both).filter(|_| counted_blocks) {
            Some(_) if whole_blocks && !self.named => refuse("though whole blocks may have been run in this order"),
            Some(order) => Ok(Some(order)),
            None if whole_blocks || restarts(&Vec::from_iter(rows.iter().filter_map(|row| row.trial))) => Ok(None),
            None => refuse("which cannot restore the order of rows that have been sorted"),
        }
    }

    /// With no trial numbers to go by, refuses rows that are sorted by what happened on them.
    fn check_unsorted(&self, group: &Group) -> Checked {
        let (layout, rows) = (self.layout, &group.rows);
        let refuse = |column: &Column| {
            let cause = format!("subject {} seems to be sorted by column {}; {CURE}", quoted(&group.name), column.name);
            Err(Fault::at(rows[0].at, cause))
        };
        for (dimension, column) in layout.stimulus.iter().enumerate() {
            if is_sorted(group.stimuli.iter().skip(dimension).step_by(layout.stimulus.len())) {
                return refuse(column);
            }
        }
        let sorted = [
            (&layout.category, is_sorted(rows.iter().filter_map(|row| row.category))),
            (&layout.rt, is_sorted(rows.iter().filter_map(Row::time))),
            // Among several subjects, one may well have held to one key and then to another.
            (&layout.response, self.alone && is_sorted(rows.iter().filter_map(Row::answer))),
        ];
        sorted.into_iter().find_map(|(column, sorted)| column.as_ref().filter(|_| sorted)).map_or(Ok(()), refuse)
    }
}

/// Refuses a last row without a number below rows that mostly have one: it is likely to hold their sums or means.
pub fn check_last_row(group: &Group, trial: &Column) -> Checked {
    match group.rows.last() {
        Some(Row { trial: None, at, .. })
            if 2 * group.rows.iter().flat_map(|row| row.trial).count() > group.rows.len() =>
        {
            let cure = "remove the row if it is a summary and not a trial, or else number it or pass --trial none";
            Err(Fault::at(*at, format!("a subject's last row has no number in column {}; {cure}", trial.name)))
        }
        _ => Ok(()),
    }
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

/// Whether values all but never fall, or all but never rise, though many differ.
/// In a random order, neighbours differ as often as values far apart do, and half of them each way.
fn is_sorted<T: PartialOrd>(values: impl Iterator<Item = T>) -> bool {
    let values: Vec<_> = values.collect();
    let differing = values.iter().zip(values.iter().cycle().skip(values.len() / 2)).filter(|(a, b)| a != b).count();
    let steps = |way| values.windows(2).filter(|pair| pair[0].partial_cmp(&pair[1]) == Some(way)).count();
    differing >= 20 && 20 * steps(Ordering::Less).min(steps(Ordering::Greater)) < differing
}
