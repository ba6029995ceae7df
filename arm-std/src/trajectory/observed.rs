//! A subject's own path, from the bound recorded on each trial.

use arm_core::bound::{Place, Screen};

use super::task::estimate_categories;
use super::{Item, Path, Space, Task};
use crate::{Error, Result, Subject};

/// The columns that can hold a bound, for [`ReadOptions::keep`](crate::ReadOptions::keep).
pub const BOUND_COLUMNS: [&str; 3] = ["slope", "intercept", "criterion"];

/// Refuses a subject who does not have two categories, and trials that the subject does not have.
pub fn check_for_bound(subject: &Subject, trials: &[usize]) -> Result<()> {
    if subject.categories() != 2 {
        return Err(Error::Invalid(format!("a bound needs two categories, not {}", subject.categories())));
    }
    Ok(arm_core::Error::require(trials.iter().all(|&trial| trial < subject.len()), "a trial", "one of the subject's")?)
}

impl Task {
    /// The task that `subject` did on these trials, and the path taken. A is the first label.
    ///
    /// Stimuli with two dimensions lie on `screen` and need the columns `slope` and `intercept`; those with one need
    /// `criterion`. A trial with no bound keeps the last one. Trials before the first bound, and those with no category,
    /// are left out.
    pub fn observed(subject: &Subject, trials: &[usize], screen: Screen) -> Result<(Self, Path)> {
        check_for_bound(subject, trials)?;
        let bounds = recorded_bounds(subject)?;
        let stimuli: Vec<_> = subject.stimuli().collect();
        let (mut items, mut places, mut last) = (vec![], vec![], None);
        for &trial in trials {
            let (stimulus, record) = (stimuli[trial], subject.records()[trial]);
            last = bounds[trial].or(last);
            if let (Some(place), Some(category)) = (last, record.category) {
                let point = [stimulus[0], stimulus.get(1).copied().unwrap_or(0.0)];
                items.push(Item { point, category, shown: record.target().is_some() });
                places.push(place);
            }
        }
        let Some(first) = places.first().copied() else {
            return Err(Error::Invalid("no trial has both a bound and a category".into()));
        };
        let space = if subject.dimensions() == 1 { axis(&items, first)? } else { checked_screen(&items, screen)? };
        for place in &mut places {
            *place = match space {
                Space::Screen(screen) => screen.place(screen.bound(*place)),
                Space::Axis { slope, .. } => Place { slope, ..*place },
            };
        }
        let mut path = Path::default();
        for (item, &place) in items.iter().zip(&places) {
            path.push(place, (space.bound(place).distance(item.point) > 0.0) == (item.category == 0));
        }
        Ok((Self::new(space, places[0], items)?.keeping_order(), path))
    }
}

/// The bound written on each trial, if there is one.
fn recorded_bounds(subject: &Subject) -> Result<Vec<Option<Place>>> {
    let [slope, intercept, criterion] = BOUND_COLUMNS;
    let (slopes, intercepts) = match subject.dimensions() {
        1 => (vec![Some(0.0); subject.len()], numbers(subject, criterion)?),
        2 => (numbers(subject, slope)?, numbers(subject, intercept)?),
        count => return Err(Error::Invalid(format!("a path needs stimuli of one or two dimensions, not {count}"))),
    };
    Ok(slopes.into_iter().zip(intercepts).map(|(slope, at)| Some(Place { slope: slope?, intercept: at? })).collect())
}

fn numbers(subject: &Subject, name: &str) -> Result<Vec<Option<f64>>> {
    let cells = subject.column(name).ok_or_else(|| {
        Error::Invalid(format!(
            "there is no column `{name}`; give each trial's bound as `criterion` for stimuli of one dimension, or as \
             `slope` and `intercept` for two"
        ))
    })?;
    let number = |(trial, cell): (usize, &String)| {
        if cell.is_empty() {
            return Ok(None);
        }
        let value = cell.parse().ok().filter(|value: &f64| value.abs() < 1e100);
        let wrong = || Error::Invalid(format!("column `{name}` needs a number on trial {}, not `{cell}`", trial + 1));
        value.map(Some).ok_or_else(wrong)
    };
    cells.iter().enumerate().map(number).collect()
}

fn axis(items: &[Item], first: Place) -> Result<Space> {
    let ends = (first.intercept, first.intercept);
    let (low, high) = items.iter().fold(ends, |ends, item| (ends.0.min(item.point[0]), ends.1.max(item.point[0])));
    let above = estimate_categories(items, 1)?.best().normal()[0] > 0.0;
    Ok(Space::Axis { low, high, slope: if above { 270.0 } else { 90.0 } })
}

fn checked_screen(items: &[Item], screen: Screen) -> Result<Space> {
    let [width, height] = screen.size();
    let is_off = |item: &&Item| !(0.0..=width).contains(&item.point[0]) || !(0.0..=height).contains(&item.point[1]);
    // A normal sample may stray over the edge, as the paper's can.
    match items.iter().filter(is_off).count() {
        off if off * 20 > items.len() => Err(Error::Invalid(format!(
            "{off} of {} stimuli are off the {width} x {height} screen, whose origin is at its lower left; give its \
             size with --screen",
            items.len()
        ))),
        _ => Ok(Space::Screen(screen)),
    }
}
