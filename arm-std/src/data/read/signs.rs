//! General signs that a file has been misread. Each can be overruled, since an odd file may be right.

use std::cmp::Ordering::{Equal, Greater, Less};
use std::collections::{BTreeSet, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use super::coding::Coding;
use super::columns::Column;
use super::group::{Group, Row};
use super::messages::{Checked, Fault, quoted};
use super::numbers::Numbers;
use super::options::{ReadOptions, Sign};
use super::table::Line;
use crate::results::number;

/// What a spreadsheet's user calls a row below the data.
const TOTALS: [&str; 8] = ["total", "totals", "grand total", "sum", "mean", "average", "median", "sd"];

/// Refuses the row at byte `at` with a `cause`, unless the user accepts the `sign`.
pub fn doubt(sign: Sign, options: &ReadOptions, at: impl Into<Option<usize>>, cause: String) -> Checked {
    let cure =
        format!("or if the file is right, pass --accept {}", serde_json::json!(sign).as_str().unwrap_or_default());
    if options.accept.contains(&sign) {
        Ok(())
    } else {
        Err(Fault { at: at.into(), cause: format!("{cause}; {cure}") })
    }
}

fn distinct(values: impl Iterator<Item = f64>) -> Vec<f64> {
    let mut values = Vec::from_iter(values);
    values.sort_unstable_by(f64::total_cmp);
    values.dedup();
    values
}

/// Refuses a row of sums or means: a subject's last, if it alone has no number, or the `last` of all, if it has a word
/// such as `Total` that the one before it lacks.
pub fn check_totals(groups: &[Group], trial: &str, last: &[Option<Line>; 2]) -> Checked {
    let refuse =
        |at, why| Err(Fault::at(at, format!("this row seems to hold a summary ({why}), not a trial; remove it")));
    let cells = |line: &Line| Vec::from_iter(line.cells().map(|cell| cell.trim_end_matches(':').to_lowercase()));
    let word = |line| cells(line).into_iter().find(|cell| TOTALS.contains(&&**cell));
    if let [Some(previous), Some(last)] = last
        && let Some(own) = word(last).filter(|own| word(previous).as_ref() != Some(own))
    {
        return refuse(last.at, quoted(&own));
    }
    let numbered = groups.iter().filter(|it| 2 * it.rows.iter().flat_map(|row| row.trial).count() > it.rows.len());
    let unnumbered = numbered.filter_map(|group| group.rows.last()).find(|row| row.trial.is_none());
    unnumbered.map_or(Ok(()), |row| refuse(row.at, format!("no number in column {trial}, which --trial none ignores")))
}

/// Doubts one dimension of the stimuli, in trials or in a table of items. Each of its `cells` has its row's byte.
pub fn check_stimuli(
    cells: impl Iterator<Item = (usize, f64)> + Clone,
    column: &Numbers,
    options: &ReadOptions,
) -> Checked {
    let (values, mut cells) = (distinct(cells.clone().map(|cell| cell.1)), cells);
    let (name, bare, in_table) = (&column.column, column.column.trim_matches('`'), options.stimuli.is_some());
    if are_digit_strings(&values, column.has_leading_zero) {
        let cure = if in_table { "give each its own column".into() } else { format!("pass --features {bare}") };
        let cause = format!("column {name} seems to hold a digit for each feature, not numbers; {cure}");
        return doubt(Sign::Digits, options, cells.next().map(|cell| cell.0), cause);
    }
    let Some((low, high)) = main_range(&values) else { return Ok(()) };
    let Some((at, value)) = cells.find(|cell| !(low..=high).contains(&cell.1)) else { return Ok(()) };
    let [value, low, high] = [value, low, high].map(number);
    let flag = if in_table { format!("--missing {value}") } else { format!("--where '{bare}!={value}'") };
    let cure = format!("correct the cell, or leave such rows out with {flag}");
    let cause = format!("`{value}` in column {name} is far from the other stimuli ({low} to {high}); {cure}");
    doubt(Sign::FarStimuli, options, at, cause)
}

/// Whether distinct `values` are spelled from very few digits, which vary in the last place and in another.
/// A spreadsheet may have dropped their leading zeros; if they `have_zeros`, any digits up to 4 are few.
fn are_digit_strings(values: &[f64], have_zeros: bool) -> bool {
    let [_, _, .., largest] = values else { return false };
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
    let digits = BTreeSet::from_iter(places.iter().flatten());
    let few = values.len() > 3 && digits.len() <= (varying + 1).min(5) || have_zeros && digits.last() <= Some(&&b'4');
    few && varying > 1 && (varying > 2 || places[places.len() - 1].len() > 1)
}

/// The range of distinct ascending `values` without up to three at either end, if those are several times as far off
/// as it is wide. A few levels may well be spaced tenfold, and a value such as -99 or 999 need not be so far.
fn main_range(values: &[f64]) -> Option<(f64, f64)> {
    let mut cuts = (1..16).rev().map(|cut| (cut / 4, cut % 4));
    cuts.find_map(|(below, above)| {
        let end = values.len().checked_sub(above)?;
        let rest @ &[low, .., high] = values.get(below..end).filter(|rest| rest.len() > below + above)? else {
            return None;
        };
        let is_far = |value: f64| {
            let ranges = if [99.0, 999.0, 9999.0].contains(&value.abs()) { 1.0 } else { 3.0 };
            (low - value).max(value - high) > (high - low) * if rest.len() < 6 { 20.0 } else { ranges }
        };
        values[..below].iter().chain(&values[end..]).all(|&value| is_far(value)).then_some((low, high))
    })
}

/// A response's time as it was written, its row's byte, and that of its subject's first row.
pub type Time = (f64, usize, usize);

/// Doubts a long time that comes more often than all those near it or above it.
pub fn check_long_times(times: &mut [Time], options: &ReadOptions) -> Checked {
    times.sort_by(|a, b| a.0.total_cmp(&b.0));
    let ties = Vec::from_iter(times.chunk_by(|a, b| a.0 == b.0));
    let is_code = |tie: &&&[Time]| {
        let others = || times.len() - times.partition_point(|time| time.0 <= tie[0].0 / 2.0) - tie.len();
        // Two people may each have one pause that a program cut short.
        let recurs = || tie.len() > 2 || tie[0].2 == tie[1].2;
        tie[0].0 > 3.0 * ties[(ties.len() - 1) / 2][0].0 && tie.len() >= others() + 2 && recurs()
    };
    let Some(tie) = ties.iter().rfind(is_code) else { return Ok(()) };
    let (code, cure) = (number(tie[0].0), "if it stands for no response, pass --missing");
    let cause = format!("the time `{code}` comes {} times, far above the others; {cure} {code}", tie.len());
    doubt(Sign::FarTimes, options, tie[0].1, cause)
}

/// Doubts one file's long times and those that have a sign, and adds its times to those of `all` files.
pub fn check_times(
    groups: &[Group],
    column: &Column,
    coding: &Coding,
    all: &mut Vec<Time>,
    options: &ReadOptions,
) -> Checked {
    let (rows, earlier) = (groups.iter().flat_map(|it| it.rows.iter().map(|row| (row, it.rows[0].at))), all.len());
    let rows = rows.filter(|(row, _)| coding.is_choice(row.response));
    all.extend(rows.clone().filter_map(|(row, subject)| Some((row.time()?, row.at, subject))));
    let (responses, times) = (|| rows.clone().map(|it| it.0), &mut all[earlier..]);
    check_long_times(times, options)?;
    // One negative value is a code for no response, and a few are responses that came before the stimulus.
    let negative = Vec::from_iter(responses().filter(|row| row.rt < Some(0.0) && row.rt.is_some()));
    let (wrong, errors) =
        (negative.iter().filter(|row| row.is_error()).count(), responses().filter(|row| row.is_error()));
    let vary = distinct(negative.iter().filter_map(|row| row.rt)).len() > 2;
    if vary && (10 * negative.len() > times.len() || 2 * wrong > errors.count()) {
        let (count, which) = (negative.len(), if wrong == negative.len() { ", all on errors" } else { "" });
        let cause = format!(
            "{count} responses have negative times in column {}{which}, and would count as no response; remove the signs",
            column.name
        );
        doubt(Sign::NegativeTimes, options, negative[0].at, cause)?;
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

/// The first row that seems to belong to the trial before it.
fn second_row(group: &Group) -> Option<usize> {
    let (rows, is_alike) = (&group.rows, |a, b| group.stimulus(a) == group.stimulus(b));
    let echoes = |test: &dyn Fn(&Row, &Row) -> bool| {
        Vec::from_iter((1..rows.len()).filter(|&i| test(&rows[i - 1], &rows[i]) && is_alike(i - 1, i)))
    };
    let answered = Vec::from_iter((0..rows.len()).filter(|&i| rows[i].answer().is_some()));
    let (answers, unanswered) = (answered.len(), (rows.len() - answered.len()) as f64);
    let mut copies = echoes(&|a, b| a.time().is_some() && (a.rt, a.response) == (b.rt, b.response));
    // Now and then two trials are alike by chance, but they do not share a number.
    if 3 * copies.len() < answers || 4 * rows.chunk_by(|a, b| a.rt == b.rt).count() < answers + 8 {
        let steps = |way| rows.windows(2).filter(move |it| it[0].trial.partial_cmp(&it[1].trial) == Some(way));
        let [rises, ties, falls] = [Less, Equal, Greater].map(|way| steps(way).count());
        copies = echoes(&|a, b| a.trial.is_some() && a.trial == b.trial);
        // Unless the rows have been sorted, which has a sign of its own.
        let are_in_order = rises > 4 * falls && 2 * copies.len() > ties;
        copies.retain(|&i| are_in_order && group.block(i - 1) == group.block(i));
    }
    let [after, before] =
        [true, false].map(|first| echoes(&|a, b| (a.answer().is_some(), b.answer().is_some()) == (first, !first)));
    // Feedback may follow only some answers. Before an answer such a row may be a time-out, whose trial came again.
    let chance = (answered.windows(2).filter(|it| is_alike(it[0], it[1])).count() + 1) as f64 / (answers + 1) as f64;
    let by_chance = unanswered * chance + 5.0 * (unanswered * chance * (1.0 - chance)).sqrt();
    let is_usual = |found: &[usize]| 5 * found.len() >= 4 * answers.max(6);
    let follows = is_usual(&after) || after.len() as f64 > by_chance.max(unanswered / 2.0).max(4.0);
    let screen = after.first().filter(|_| follows).or(before.first().filter(|_| is_usual(&before)));
    screen.or(copies.first()).copied().or(comes_in_sets(group).then_some(1))
}

/// Doubts trials that have several rows, and stretches of trials that were saved twice.
pub fn check_repeats(group: &Group, options: &ReadOptions) -> Checked {
    let (rows, name) = (&group.rows, quoted(&group.name));
    if let Some(index) = second_row(group) {
        let cause = "this row repeats the trial before it, which would be learned twice; remove it, or keep one row a \
                     trial with --where, as in --where screen=choice";
        doubt(Sign::Repeats, options, rows[index].at, cause.into())?;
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
    doubt(Sign::Repeats, options, rows[again[0]].at, cause)
}
