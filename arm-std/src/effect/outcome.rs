//! Columns that only repeat what the subject did.

use std::collections::BTreeSet;

use crate::{Feedback, Record, Subject};

/// With fewer responses than this, a column may match them by chance.
const TELLING: usize = 20;

/// Whether `column` is each trial's response, its time, its accuracy or its right-or-wrong feedback, under any name and
/// in any code.
pub fn repeats_outcome(subject: &Subject, column: &str) -> bool {
    let cells = subject.column(column).into_iter().flatten();
    let answered = Vec::from_iter(cells.zip(subject.records()).filter(|(_, record)| record.outcome.choice().is_some()));
    let codes = |code: fn(&Record) -> Option<usize>| {
        let pairs = Vec::from_iter(answered.iter().filter_map(|&(cell, record)| Some((cell, code(record)?))));
        let (cells, codes): (BTreeSet<_>, BTreeSet<_>) = pairs.iter().copied().unzip();
        let is_one_to_one = cells.len() == codes.len() && BTreeSet::from_iter(&pairs).len() == codes.len();
        pairs.len() >= TELLING && codes.len() > 1 && is_one_to_one
    };
    let ratios = answered.iter().map(|(cell, record)| Some(cell.parse::<f64>().ok()? / record.outcome.time()?));
    let is_time = ratios.collect::<Option<Vec<_>>>().is_some_and(|ratios| {
        ratios.len() >= TELLING && ratios.iter().all(|ratio| (ratio / ratios[0] - 1.0).abs() < 1e-6)
    });
    let is_told = |it: &Record| {
        (it.is_judged() && it.target().is_some()).then(|| matches!(it.feedback, Feedback::Right(_)).into())
    };
    // For a subject who never errs, the category would pass for the response.
    is_time
        || codes(|it| it.outcome.choice()) && !codes(|it| it.category)
        || codes(|it| it.is_correct().map(usize::from))
        || codes(is_told)
}
