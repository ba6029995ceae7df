//! From one file's table to each of its subjects' rows, in order and in seconds.

use super::columns::Layout;
use super::group::Group;
use super::messages::{Checked, Fault, Notes};
use super::options::ReadOptions;
use super::order::{Order, check_last_row};
use super::rows::{Rows, Vocabulary};
use super::signs::{check_repeats, check_stimuli, check_times};
use super::stimuli::Notation;
use super::table::Table;
use super::units;
use crate::data::limits;

/// A table, and what is known of the file that holds it.
pub struct Sheet<'a> {
    pub table: &'a Table<'a>,
    pub layout: &'a Layout,
    /// The file's name, without its extension.
    pub stem: &'a str,
    pub notation: Notation<'a>,
    /// How many trials earlier files had.
    pub earlier_trials: usize,
}

impl Sheet<'_> {
    pub fn groups(&self, vocabulary: &mut Vocabulary, options: &ReadOptions, notes: &mut Notes) -> Checked<Vec<Group>> {
        let (layout, mut groups) = (self.layout, self.rows(vocabulary, options, notes)?);
        if let Some(trial) = &layout.trial {
            groups.iter().try_for_each(|group| check_last_row(group, trial))?;
        }
        if layout.correct.is_some() {
            vocabulary.coding.derive(&mut groups, layout.category.is_some())?;
        }
        if let Notation::Number = self.notation {
            layout.stimulus.iter().zip(0..).try_for_each(|(column, at)| check_stimuli(&groups, at, column, options))?;
        }
        layout.rt.iter().try_for_each(|column| check_times(&groups, column, &vocabulary.coding, options))?;
        groups.iter().try_for_each(|group| check_repeats(group, options))?;
        units::convert(&mut groups, layout, options, notes)?;

        let (named, alone) = (!options.columns.trial.is_empty(), groups.len() == 1);
        let order = Order { layout, blocks: &vocabulary.blocks, labels: &vocabulary.coding.labels, named, alone };
        for group in groups.iter_mut().filter(|_| !named || layout.trial.is_some()) {
            if let Some(positions) = order.restore(group)? {
                group.reorder(&positions);
                notes.count(1, "subject", "put the rows of {} back in the order of their trial numbers");
            } else if layout.blocks.is_empty() && !group.rows.iter().filter_map(|row| row.trial).is_sorted() {
                notes.count(1, "subject", "trial numbers restart for {}; took that for new blocks, not new people");
            }
        }
        Ok(groups)
    }

    fn rows(&self, vocabulary: &mut Vocabulary, options: &ReadOptions, notes: &mut Notes) -> Checked<Vec<Group>> {
        let mut rows = Rows::new(self.layout, self.stem, self.notation, vocabulary, options);
        let (mut trials, mut unwanted, mut others, mut latest) = (self.earlier_trials, 0, 0, [None; 2]);
        self.table.for_each_line(|line| {
            if !rows.is_wanted(line)? {
                unwanted += 1;
            } else if !rows.is_trial(line) {
                others += 1;
            } else {
                trials += 1;
                latest = [latest[1], Some(line.at)];
                limits::check(trials, limits::ALL_TRIALS, "trials in all")
                    .map_err(|cause| Fault::at(line.at, cause))?;
                self.table.check_width(line)?;
                rows.push(line)?;
            }
            Ok(())
        })?;
        if let [Some(previous), Some(last)] = latest {
            self.table.check_not_total(previous, last)?;
        }
        notes.count(self.table.titles, "row", "skipped {} above the table");
        notes.count(unwanted, "row", "left out {} by --where");
        notes.count(others, "row", "skipped {} with no stimulus and no category");
        rows.finish(self.table.separator == b';')
    }
}
