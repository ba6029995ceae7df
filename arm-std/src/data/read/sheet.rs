//! What is settled file by file: signs of a misreading, the unit of time and the order of the rows.

use super::columns::Layout;
use super::group::Group;
use super::messages::{Checked, Notes};
use super::options::ReadOptions;
use super::order::Order;
use super::rows::Shared;
use super::signs::{check_repeats, check_times};
use super::units;

/// One file's `groups`, in order and in seconds.
pub fn settled(
    mut groups: Vec<Group>,
    layout: &Layout,
    shared: &mut Shared,
    options: &ReadOptions,
    notes: &mut Notes,
) -> Checked<Vec<Group>> {
    if layout.correct.is_some() {
        shared.coding.derive(&mut groups, layout.category.is_some())?;
    }
    layout.rt.iter().try_for_each(|column| check_times(&groups, column, &shared.coding, &mut shared.times, options))?;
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
