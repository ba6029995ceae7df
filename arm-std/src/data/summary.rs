//! What was read, in words.

use arm_core::Outcome;

use crate::statistics::{mean, median};
use crate::text::{counted, distinct, listed};
use crate::{Anchoring, Data, Record, Subject};

/// What was read, a sentence a line. `anchors` is the setting in force, where a model has one.
pub fn describe(data: &Data, anchors: Option<Anchoring>) -> Vec<String> {
    let records = || data.subjects.iter().flat_map(Subject::records);
    let (trials, scored) = (records().count(), data.subjects.iter().map(Subject::scored).sum::<usize>());
    let mut lines = describe_choices(data);
    if 0 < scored && scored < trials {
        let limited = records().any(|record| record.deadline.is_some());
        let cure = if limited { "" } else { " To score time-outs, pass --deadline." };
        let left_out = counted(trials - scored, "trial");
        lines.push(format!("Left out of the likelihood, but learned from: {left_out} with no usable response.{cure}"));
    }
    lines.push(match median(records().filter_map(|record| record.outcome.time())) {
        Some(median) => format!("The median response time is {median:.3} seconds."),
        None if scored == 0 => "There are no responses.".into(),
        None => "There are no response times in what is modelled.".into(),
    });
    lines.extend(lone_long_time(data));
    let untimed = listed(data.subjects.iter().filter(|it| it.scored() > 0 && !it.has_times()).map(Subject::name));
    if !untimed.is_empty() && data.subjects.iter().any(Subject::has_times) {
        lines.push(format!("No response times, unlike the others: subject {untimed}."));
    }
    if let resets @ 1.. = records().filter(|record| record.reset).count() {
        lines.push(format!("Memory is reset {} in all.", counted(resets, "time")));
    }
    if let Some(anchors) = anchors {
        let anchored = data.subjects.iter().filter(|subject| anchors.applies_to(subject));
        lines.push(format!("Anchors are on for {} of {}.", anchored.count(), counted(data.subjects.len(), "subject")));
    }
    lines
}

/// The part of [`describe`] that is not about times or learning.
pub fn describe_choices(data: &Data) -> Vec<String> {
    let records = || data.subjects.iter().flat_map(Subject::records);
    let trials = records().count();
    let scored = records().filter(|record| record.outcome.is_scored()).count();
    let timed_out = records().filter(|record| matches!(record.outcome, Outcome::TimedOut { .. })).count();
    let untaught = records().filter(|record| record.target().is_none()).count();
    let judged = records().filter(|record| record.is_judged() && record.target().is_some());
    let misled = judged.clone().filter(|record| record.has_false_feedback()).count();
    let subjects = counted(data.subjects.len(), "subject");

    let mut lines = data.notes.clone();
    let parts = [
        (scored, "scored"),
        (timed_out, "timed out"),
        (untaught, "without feedback"),
        (judged.count(), "told right or wrong"),
        (misled, "of those falsely"),
    ];
    let parts = parts.iter().filter(|part| part.0 > 0).map(|(count, kind)| format!("; {count} {kind}"));
    lines.push(format!("Read {subjects} and {}{}.", counted(trials, "trial"), parts.collect::<String>()));
    lines.push(categories(&data.subjects));
    for dimensions in distinct(data.subjects.iter().map(Subject::dimensions)) {
        lines.push(format!("Stimuli have {}.", counted(dimensions, "dimension")));
    }
    if mean(data.subjects.iter().filter_map(neighbourliness)).is_some_and(|agreement| agreement < 0.1) {
        let cure = "If it only numbers the items, pass --stimulus with another column, or --stimuli";
        lines.push(format!("The stimulus says nothing of the category: similar values do not share one. {cure}."));
    }
    let reversed: Vec<_> = data.subjects.iter().filter(|subject| is_below_chance(subject)).map(Subject::name).collect();
    if !reversed.is_empty() {
        lines.push(format!("Far below chance, as if the response keys were swapped: subject {}.", listed(reversed)));
    }
    lines
}

/// A note on a time that is ten times any other. It may be a pause, so it is no reason to refuse the file.
fn lone_long_time(data: &Data) -> Option<String> {
    let subjects = data.subjects.iter();
    let times =
        subjects.flat_map(|it| it.records().iter().filter_map(|record| Some((record.outcome.time()?, it.name()))));
    let (longest, name) = times.clone().max_by(|a, b| a.0.total_cmp(&b.0))?;
    let next = times.map(|it| it.0).filter(|&time| time < longest).max_by(f64::total_cmp)?;
    let cure = "If it is a code for no response, pass it to --missing";
    (longest > 10.0 * next)
        .then(|| format!("Subject {name} has a time of {longest} seconds, over ten times any other. {cure}."))
}

fn categories(subjects: &[Subject]) -> String {
    let all = distinct(subjects.iter().flat_map(Subject::labels));
    let labels = listed(&all);
    match subjects.iter().filter(|subject| subject.categories() < all.len()).count() {
        0 => format!("Categories: {labels}."),
        fewer => format!("Categories: {labels}; only some of them for {}.", counted(fewer, "subject")),
    }
}

/// Whether the number correct is over four standard deviations below a guesser's.
fn is_below_chance(subject: &Subject) -> bool {
    let marks = subject.records().iter().filter_map(Record::is_correct);
    let (trials, correct) = marks.fold((0.0, 0.0), |sums, correct| (sums.0 + 1.0, sums.1 + f64::from(correct)));
    let chance = 1.0 / subject.categories() as f64;
    correct < trials * chance - 4.0 * (trials * chance * (1.0 - chance)).sqrt()
}

/// How often neighbouring values of a one-dimensional stimulus share a category, from 0 at chance to 1 (Cohen's kappa).
/// It takes several values for each category to tell.
fn neighbourliness(subject: &Subject) -> Option<f64> {
    let trials = subject.stimuli().zip(subject.records()).filter(|_| subject.dimensions() == 1);
    let mut trials = Vec::from_iter(trials.filter_map(|(stimulus, record)| Some((stimulus[0], record.category?))));
    trials.sort_by(|a, b| a.0.total_cmp(&b.0));
    let agreement = |a: &[(f64, usize)], b: &[(f64, usize)]| {
        let share =
            |trials: &[(f64, usize)], of| trials.iter().filter(|it| it.1 == of).count() as f64 / trials.len() as f64;
        (0..subject.categories()).map(|category| share(a, category) * share(b, category)).sum::<f64>()
    };
    let values = Vec::from_iter(trials.chunk_by(|a, b| a.0 == b.0));
    let observed = mean(values.windows(2).map(|pair| agreement(pair[0], pair[1])))?;
    let chance = agreement(&trials, &trials);
    (values.len() >= 3 * subject.categories() && chance < 1.0).then(|| (observed - chance) / (1.0 - chance))
}
