//! Any bytes are read or refused, and what is read is the same once written out and read again.
//! The first two bytes choose the options. With their last bit, the next line gives those that are free text.
//! A table of stimuli may follow the trials, after a form feed.
#![no_main]

use std::mem::discriminant;

use arm_std::data::{Columns, Decimal, Selection, Sign, TimeUnit, describe, write_trials};
use arm_std::{Anchoring, Data, Deadline, Feedback, ReadOptions, Subject};

/// `text` is `FEEDBACK_CORRECT;FEEDBACK_SHOWN;RESET_BY;PERIOD,...;WHERE;MISSING,...;FEATURES;SELECTION`, and any part may be
/// empty.
fn options(bits: u16, text: &str) -> ReadOptions {
    let part = |index| text.split(';').nth(index).filter(|part| !part.is_empty()).map(String::from);
    let on = |bit: u8| bits >> bit & 1 == 1;
    let name = |bit, name: &str| on(bit).then(|| name.to_owned());
    let list = |bit, names: &str| names.split(',').filter(|_| on(bit)).map(String::from).collect();
    let columns = Columns {
        stimulus: list(0, "2,3"),
        features: part(6),
        category: name(0, "4"),
        response: name(1, "5"),
        rt: name(2, "none"),
        feedback_correct: part(0),
        feedback_shown: part(1),
        correct: name(3, "acc"),
        trial: if on(4) { list(4, "none") } else { list(5, "block,trial") },
        ..Columns::default()
    };
    ReadOptions {
        columns,
        rt_unit: on(6).then_some(TimeUnit::Milliseconds),
        decimal: on(7).then_some(if on(8) { Decimal::Comma } else { Decimal::Point }),
        response_map: name(9, "z=1,m=2,q=").map(|map| map.parse().unwrap()).unwrap_or_default(),
        categories: list(10, "1,2"),
        deadline: name(11, "deadline").map(Deadline::Column).or(on(12).then_some(Deadline::Seconds(2.0))),
        keep: list(13, "block,criterion"),
        choices_only: on(14),
        reset_by: part(2),
        period: part(3).unwrap_or_default().split(',').filter_map(|period| period.parse().ok()).collect(),
        wanted: part(4).into_iter().collect(),
        missing: part(5).iter().flat_map(|codes| codes.split(',')).map(String::from).collect(),
        accept: if on(6) { vec![Sign::Repeats, Sign::Digits, Sign::FarStimuli] } else { vec![] },
        keep_all: on(8),
        ..ReadOptions::default()
    }
}

/// Each trial's stimulus and time, whether it has a category and a choice, whether they agree, and its kind of feedback.
fn essentials(subject: &Subject) -> Vec<impl PartialEq + std::fmt::Debug> {
    let trials = subject.stimuli().zip(subject.records());
    Vec::from_iter(trials.map(|(stimulus, record)| {
        let (category, choice) = (record.category, record.outcome.choice());
        let told = discriminant(&record.target().map_or(Feedback::None, |_| record.feedback));
        (stimulus, record.outcome.time(), category.is_some(), choice.is_some(), category == choice, told)
    }))
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((bits, bytes)) = input.split_first_chunk() else { return };
    let bits = u16::from_le_bytes(*bits);
    let line = bytes.iter().position(|&byte| byte == b'\n').filter(|_| bits >> 15 == 1);
    let (text, bytes) = bytes.split_at(line.map_or(0, |end| end + 1));
    let text = String::from_utf8_lossy(text);
    let mut options = options(bits, text.trim_end());
    let selection = text.split(';').nth(7).and_then(|condition| condition.parse::<Selection>().ok());
    if let Some(selection) = &selection {
        assert_eq!(&selection.to_string().parse::<Selection>().unwrap(), selection);
        options.keep.push(selection.column().into());
    }
    // A workbook may hold any byte.
    let end = bytes.iter().position(|&byte| byte == b'\x0c').filter(|_| !bytes.starts_with(b"PK"));
    let table = end.map(|end| {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, &bytes[end + 1..]).unwrap();
        file
    });
    options.stimuli = table.as_ref().map(|file| file.path().into());
    let bytes = &bytes[..end.unwrap_or(bytes.len())];
    let Ok(data) = Data::parse("fuzz.csv", bytes, &options) else { return };
    describe(&data, Some(Anchoring::Auto));

    for subject in data.subjects.iter().take(2) {
        assert!(subject.input_columns().all(|(_, cells)| cells.len() == subject.len()));
        if let Some(Ok(selected)) = selection.as_ref().map(|selection| selection.trials(subject)) {
            assert_eq!(selected.len(), subject.len());
        }
        for (value, period) in subject.stimuli().flat_map(|stimulus| stimulus.iter().zip(subject.periods())) {
            assert!(period.is_none_or(|period| (0.0..period).contains(value)), "{value} of {period:?}");
        }
        let mut written = vec![];
        write_trials(std::slice::from_ref(subject), &mut written).unwrap();
        let (rt_unit, categories) = (Some(TimeUnit::Seconds), options.categories.clone());
        // On its own a subject may be ambiguous, but it is never read another way.
        if let Ok(again) =
            Data::parse("again.csv", &written, &ReadOptions { rt_unit, categories, ..Default::default() })
        {
            assert_eq!(again.subjects.iter().map(essentials).collect::<Vec<_>>(), [essentials(subject)]);
        }
    }
});
