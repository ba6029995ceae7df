//! What is settled file by file: signs of a misreading, the unit of time and the order of the rows.

use super::columns::Layout;
use super::group::Group;
use super::messages::{Checked, Notes};
use super::options::ReadOptions;
use super::order::{Order, check_last_row};
use super::rows::Shared;
use super::signs::{check_repeats, check_stimuli, check_times};
use super::units;

/// One file's `groups`, in order and in seconds.
pub fn settled(
    mut groups: Vec<Group>,
    layout: &Layout,
    shared: &Shared,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Checked<Vec<Group>> {
    if let Some(trial) = &layout.trial {
        groups.iter().try_for_each(|group| check_last_row(group, trial))?;
    }
    if layout.correct.is_some() {
        shared.coding.derive(&mut groups, layout.category.is_some())?;
    }
    if options.stimuli.is_none() && options.columns.features.is_none() {
        layout.stimulus.iter().zip(0..).try_for_each(|(column, at)| check_stimuli(&groups, at, column, options))?;
    }
    layout.rt.iter().try_for_each(|column| check_times(&groups, column, &shared.coding, options))?;
    groups.iter().try_for_each(|group| check_repeats(group, options))?;
    if !options.choices_only {
        units::convert(&mut groups, layout, options, notes)?;
    }
    let (named, alone) = (!options.columns.trial.is_empty(), groups.len() == 1);
    let order = Order { layout, blocks: &shared.blocks, labels: &shared.coding.labels, named, alone };
    if !named || layout.trial.is_some() {
        groups.iter_mut().try_for_each(|group| order.restore(group, notes))?;
    }
    Ok(groups)
}
