//! Seconds or milliseconds.
//!
//! A file has one unit. A subject whose own times say otherwise has the file refused, so no subject is read in a unit
//! that only the others suggest.

use super::columns::{Column, Layout};
use super::group::{Group, Row};
use super::messages::{Checked, Fault, Notes, quoted};
use super::options::ReadOptions;
use super::options::TimeUnit::{self, Milliseconds, Seconds};
use super::roles::words;
use crate::statistics::median;

/// No experiment allows more seconds than this, or fewer milliseconds.
pub const LONGEST_DEADLINE: f64 = 120.0;

/// The median of fewer times than this says nothing of a subject's unit: it may be one long pause.
const TELLING_TIMES: usize = 5;

/// So many times in a row are no pause.
const LONG_RUN: usize = 10;

/// A typical response time above this is in milliseconds.
const LONGEST_SECONDS: f64 = 50.0;

/// One below this is in seconds.
const SHORTEST_MS: f64 = 20.0;

impl TimeUnit {
    fn to_seconds(self, time: f64) -> f64 {
        if self == Seconds {
            return time;
        }
        // 655.2 / 1000 is not the number that 0.6552 reads as; whole nanoseconds over 1e9 is.
        let nanoseconds = (time * 1e6).round();
        if (nanoseconds / 1e6 - time).abs() <= 1e-15 * time { nanoseconds / 1e9 } else { time / 1e3 }
    }

    fn note(self, column: &Column, notes: &mut Notes) {
        if self == Milliseconds {
            notes.add(format!("read column {} as milliseconds (ms)", column.name));
        }
    }
}

/// Puts one file's times and deadlines in seconds. The two need not have the same unit.
pub fn convert(groups: &mut [Group], layout: &Layout, options: &ReadOptions, notes: &mut Notes) -> Checked {
    let mut units = [options.rt_unit, None];
    if let Some(column) = layout.rt.as_ref().filter(|_| options.rt_unit.is_none()) {
        units[0] = of_responses(groups, column)?.inspect(|unit| unit.note(column, notes));
    } else if options.rt_unit == Some(Milliseconds)
        && let Some(median @ ..SHORTEST_MS) = median(groups.iter().flat_map(|group| &group.rows).filter_map(Row::time))
    {
        return Err(format!("the median time is {median}, too short for --rt-unit ms; pass --rt-unit s").into());
    }
    if let Some(column) = &layout.deadline {
        let unit = |median| Some(if median > LONGEST_DEADLINE { Milliseconds } else { Seconds });
        let median = shared_median(groups, |row| row.deadline, unit);
        let median = median.map_err(|cause| mixed(column, &cause, "leave it empty for no deadline"))?;
        units[1] = median.and_then(unit).inspect(|unit| unit.note(column, notes));
    }
    let [responses, deadlines] = units.map(|unit| unit.unwrap_or(Seconds));
    for row in groups.iter_mut().flat_map(|group| &mut group.rows) {
        row.rt = row.rt.map(|time| responses.to_seconds(time));
        row.deadline = row.deadline.map(|time| deadlines.to_seconds(time));
    }
    Ok(())
}

/// The unit of the response times, if there are any, by their median and the column's name.
fn of_responses(groups: &[Group], column: &Column) -> Checked<Option<TimeUnit>> {
    let unit =
        |median| if median > LONGEST_SECONDS { Some(Milliseconds) } else { (median < SHORTEST_MS).then_some(Seconds) };
    let cure = "pass --rt-unit s or --rt-unit ms";
    groups.iter().try_for_each(|group| check_runs(group, column, cure))?;
    let Some(median) = shared_median(groups, Row::time, unit).map_err(|cause| mixed(column, &cause, cure))? else {
        return Ok(None);
    };
    let why = match (unit(median), words(&column.name).last().and_then(|word| word.parse().ok())) {
        (Some(unit), Some(named)) if unit != named => "belies the unit in its name",
        (None, None) => "may be seconds or ms",
        (unit, named) => return Ok(unit.or(named)),
    };
    Err(format!("the median of column {} is {median}, which {why}; {cure}", column.name).into())
}

/// Refuses a subject with a long run of times in seconds and another, a hundred times as slow, in milliseconds.
fn check_runs(group: &Group, column: &Column, cure: &str) -> Checked {
    // A trial with no response may have a code, such as 9999, for its time.
    let times = Vec::from_iter(group.rows.iter().filter_map(|row| Some((row.answer().and(row.time())?, row.at))));
    let alike = |a: &(f64, usize), b: &(f64, usize)| (a.0 > LONGEST_SECONDS) == (b.0 > LONGEST_SECONDS);
    let runs = times.chunk_by(alike).filter(|run| run.len() >= LONG_RUN);
    let runs = Vec::from_iter(runs.filter_map(|run| Some((median(run.iter().map(|time| time.0))?, run[0].1))));
    for (before, after) in runs.iter().zip(runs.iter().skip(1)) {
        if !alike(before, after) && before.0.max(after.0) >= 100.0 * before.0.min(after.0) {
            let cause =
                format!("the median of subject {} goes from {} to {} here", quoted(&group.name), before.0, after.0);
            return Err(Fault::at(after.1, mixed(column, &cause, cure)));
        }
    }
    Ok(())
}

/// The file's median time, unless two subjects' own medians are of different units.
fn shared_median(
    groups: &[Group],
    time: impl Fn(&Row) -> Option<f64> + Copy,
    unit: impl Fn(f64) -> Option<TimeUnit>,
) -> Result<Option<f64>, String> {
    let Some(whole) = median(groups.iter().flat_map(|group| &group.rows).filter_map(time)) else { return Ok(None) };
    for group in groups {
        let times = || group.rows.iter().filter_map(time);
        if let Some(own) = times().nth(TELLING_TIMES - 1).and_then(|_| median(times()))
            && unit(own).zip(unit(whole)).is_some_and(|(own, whole)| own != whole)
        {
            return Err(format!("its median is {whole}, but {own} for subject {}", quoted(&group.name)));
        }
    }
    Ok(Some(whole))
}

fn mixed(column: &Column, cause: &str, cure: &str) -> String {
    format!("column {} seems to mix seconds and ms: {cause}; convert it to one unit, or {cure}", column.name)
}
