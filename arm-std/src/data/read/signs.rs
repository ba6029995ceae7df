//! General signs that a file has been misread. Each can be overruled, since an odd file may be right.

use std::collections::{BTreeSet, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::coding::Coding;
use super::columns::Column;
use super::group::{Group, Row};
use super::messages::{Checked, Fault, quoted};
use super::options::{ReadOptions, Sign};
use crate::results::number;

/// Refuses a row with a `cause`, unless the user accepts the `sign`.
fn doubt(sign: Sign, options: &ReadOptions, row: &Row, cause: String) -> Checked {
    match options.accept.contains(&sign) {
        true => Ok(()),
        false => Err(Fault::at(row.at, format!("{cause}; or if the file is right, pass --accept {}", sign.name()))),
    }
}

fn sorted(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values = Vec::from_iter(values);
    values.sort_unstable_by(f64::total_cmp);
    values
}

/// Doubts the numbers of one stimulus `dimension`.
pub fn check_stimuli(groups: &[Group], dimension: usize, column: &Column, options: &ReadOptions) -> Checked {
    let cells =
        || groups.iter().flat_map(|it| it.rows.iter().enumerate().map(|(i, row)| (row, it.stimulus(i)[dimension])));
    let mut values = sorted(cells().map(|cell| cell.1));
    values.dedup();
    let (name, bare) = (&column.name, column.name.trim_matches('`'));
    if let Some((row, _)) = cells().next().filter(|_| are_digit_strings(&values)) {
        let cause =
            format!("column {name} seems to hold a digit for each feature, not numbers; pass --features {bare}");
        return doubt(Sign::Digits, options, row, cause);
    }
    let Some((low, high)) = main_range(&values) else { return Ok(()) };
    let Some((row, value)) = cells().find(|cell| !(low..=high).contains(&cell.1)) else { return Ok(()) };
    let [value, low, high] = [value, low, high].map(number);
    let cause = format!(
        "`{value}` in column {name} is far from the other stimuli ({low} to {high}); correct the cell, or leave such \
         rows out with --where '{bare}!={value}'"
    );
    doubt(Sign::FarStimuli, options, row, cause)
}

/// Whether distinct `values` are spelled from very few digits, which vary in the last place and in another.
/// A spreadsheet may have dropped their leading zeros.
fn are_digit_strings(values: &[f64]) -> bool {
    let [_, _, _, .., largest] = values else { return false };
    if values.iter().any(|value| value.fract() != 0.0 || value.is_sign_negative()) {
        return false;
    }
    let width = largest.to_string().len();
    // Only the first fifteen digits of a number are exact.
    let mut places = vec![BTreeSet::new(); width.min(15)];
    for value in values {
        places.iter_mut().zip(format!("{value:0width$}").bytes()).for_each(|(place, digit)| _ = place.insert(digit));
    }
    let varying = places.iter().filter(|place| place.len() > 1).count();
    let digits = BTreeSet::from_iter(places.iter().flatten()).len();
    digits <= (varying + 1).min(5) && varying > 1 && (varying > 2 || places[places.len() - 1].len() > 1)
}

/// The range of distinct ascending `values` without one or two at either end, if those are several times as far off
/// as it is wide. A few levels may well be spaced tenfold.
fn main_range(values: &[f64]) -> Option<(f64, f64)> {
    let mut cuts = (0..3).flat_map(|below| (0..3).map(move |above| (below, above))).skip(1);
    cuts.find_map(|(below, above)| {
        let end = values.len().checked_sub(above)?;
        let rest @ &[low, .., high] = values.get(below..end).filter(|rest| rest.len() > below + above)? else {
            return None;
        };
        let far = (high - low) * if rest.len() < 6 { 20.0 } else { 3.0 };
        ((below == 0 || low - values[below - 1] > far) && (above == 0 || values[end] - high > far))
            .then_some((low, high))
    })
}

/// Doubts a long time that comes more often than all those near it or above it, and times that have a sign.
pub fn check_times(groups: &[Group], column: &Column, coding: &Coding, options: &ReadOptions) -> Checked {
    let responses = || groups.iter().flat_map(|group| &group.rows).filter(|row| coding.is_choice(row.response));
    let times = sorted(responses().filter_map(Row::time));
    let ties = Vec::from_iter(times.chunk_by(|a, b| a == b));
    let is_code = |tie: &&&[f64]| {
        let others = || times.len() - times.partition_point(|&time| time <= tie[0] / 2.0) - tie.len();
        // Two people may each have one pause that a program cut short.
        let recurs =
            || tie.len() > 2 || groups.iter().any(|it| it.rows.iter().filter(|row| row.rt == Some(tie[0])).count() > 1);
        tie[0] > 3.0 * ties[(ties.len() - 1) / 2][0] && tie.len() >= others() + 2 && recurs()
    };
    if let Some(tie) = ties.iter().rfind(is_code)
        && let Some(row) = responses().find(|row| row.rt == Some(tie[0]))
    {
        let (code, count, name) = (number(tie[0]), tie.len(), &column.name);
        let cause = format!(
            "`{code}` is in column {name} {count} times, far above the other times; if it stands for no response, pass \
             --missing {code}"
        );
        doubt(Sign::FarTimes, options, row, cause)?;
    }
    // One negative value is a code for no response, and a few are responses that came before the stimulus.
    let negative = Vec::from_iter(responses().filter(|row| row.rt < Some(0.0) && row.rt.is_some()));
    let (wrong, errors) =
        (negative.iter().filter(|row| row.is_error()).count(), responses().filter(|row| row.is_error()));
    let vary = sorted(negative.iter().filter_map(|row| row.rt)).chunk_by(|a, b| a == b).count() > 2;
    if vary && (10 * negative.len() > times.len() || 2 * wrong > errors.count()) {
        let (count, which) = (negative.len(), if wrong == negative.len() { ", all on errors" } else { "" });
        let cause = format!(
            "{count} responses have negative times in column {}{which}, and would count as no response; remove the signs",
            column.name
        );
        doubt(Sign::NegativeTimes, options, negative[0], cause)?;
    }
    Ok(())
}

/// Whether every stimulus and its response come two or three times running, as when each screen has a row with its own
/// time.
fn comes_in_sets(group: &Group) -> bool {
    let (rows, trial) = (Vec::from_iter(0..group.rows.len()), |row| (group.stimulus(row), group.rows[row].response));
    let lengths = Vec::from_iter(rows.chunk_by(|&a, &b| trial(a) == trial(b)).map(<[usize]>::len));
    let is_set = |size: &usize| lengths.contains(size) && lengths.iter().all(|length| length % size == 0);
    lengths.len() >= 20 && [2, 3].iter().any(is_set) && group.rows.iter().any(Row::is_error)
}

/// Doubts trials that have several rows, and stretches of trials that were saved twice.
pub fn check_repeats(group: &Group, options: &ReadOptions) -> Checked {
    let (rows, name) = (&group.rows, quoted(&group.name));
    let echoes = |test: &dyn Fn(&Row, &Row) -> bool| {
        Vec::from_iter(
            (1..rows.len()).filter(|&i| test(&rows[i - 1], &rows[i]) && group.stimulus(i - 1) == group.stimulus(i)),
        )
    };
    let answers = rows.iter().filter_map(Row::answer).count();
    let mut copies = echoes(&|a, b| a.time().is_some() && (a.rt, a.response) == (b.rt, b.response));
    // Now and then two trials are alike by chance, but they do not share a number.
    if 3 * copies.len() < answers || 4 * rows.chunk_by(|a, b| a.rt == b.rt).count() < answers + 8 {
        let is_numbered = rows.iter().any(|row| row.trial != rows[0].trial);
        let place = |i: usize| (rows[i].trial, group.block(i));
        copies.retain(|&i| is_numbered && place(i - 1) == place(i));
    }
    let screens =
        [true, false].map(|first| echoes(&|a, b| (a.answer().is_some(), b.answer().is_some()) == (first, !first)));
    let screens = screens.iter().find(|found| 5 * found.len() >= 4 * answers.max(6));
    if let Some(&index) = screens.unwrap_or(&copies).first().or(comes_in_sets(group).then_some(&1)) {
        let cause = "this row repeats the trial before it, which would be learned twice; remove it, or keep one row a \
                     trial with --where, as in --where screen=choice";
        doubt(Sign::Repeats, options, &rows[index], cause.into())?;
    }

    // Six different times do not come again by chance. Without times, it takes numbered trials with an error.
    let timed = rows.iter().any(|row| row.time().is_some());
    let is_telling = |rows: &[Row]| match timed {
        true => {
            rows.iter().enumerate().all(|(i, row)| row.time().is_some() && rows[..i].iter().all(|it| it.rt != row.rt))
        }
        false => rows[0].trial.is_some() && rows.iter().any(Row::is_error),
    };
    let marks = Vec::from_iter(rows.iter().enumerate().map(|(i, row)| {
        let stimulus = Vec::from_iter(group.stimulus(i).iter().map(|value| value.to_bits()));
        let place = (!timed).then(|| (row.trial.map(f64::to_bits), group.block(i)));
        BuildHasherDefault::<DefaultHasher>::new().hash_one((stimulus, place, row.response, row.rt.map(f64::to_bits)))
    }));
    let (length, mut met) = (if timed { 6 } else { 20 }, HashSet::new());
    let again = Vec::from_iter(marks.windows(length).enumerate().filter(|it| !met.insert(it.1)).map(|it| it.0));
    if !again.iter().any(|&start| is_telling(&rows[start..][..length])) {
        return Ok(());
    }
    let count = length + again.windows(2).map(|pair| length.min(pair[1] - pair[0])).sum::<usize>();
    let cause = format!("{count} rows of subject {name} repeat earlier ones exactly, from here on; remove the copy");
    doubt(Sign::Repeats, options, &rows[again[0]], cause)
}
