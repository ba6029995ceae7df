//! Any bytes are read or refused, and what is read is the same once written out and read again.
//! The first two bytes choose the options.
#![no_main]

use arm_std::data::{Columns, Decimal, TimeUnit, describe, write_trials};
use arm_std::{Anchoring, Data, Deadline, ReadOptions, Subject};

fn options(bits: u16) -> ReadOptions {
    let on = |bit: u8| bits >> bit & 1 == 1;
    let name = |bit, name: &str| on(bit).then(|| name.to_owned());
    let list = |bit, names: &str| names.split(',').filter(|_| on(bit)).map(String::from).collect();
    let columns = Columns {
        stimulus: list(0, "2,3"),
        category: name(0, "4"),
        response: name(1, "5"),
        rt: name(2, "none"),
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
        sheet: None,
    }
}

/// Each trial's stimulus and time, and whether it has a category and a choice, and whether they agree.
fn essentials(subject: &Subject) -> Vec<impl PartialEq + std::fmt::Debug> {
    let trials = subject.stimuli().zip(subject.records());
    Vec::from_iter(trials.map(|(stimulus, record)| {
        let (category, choice) = (record.category, record.outcome.choice());
        (stimulus, record.outcome.time(), category.is_some(), choice.is_some(), category == choice)
    }))
}

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((bits, bytes)) = input.split_first_chunk() else { return };
    let options = options(u16::from_le_bytes(*bits));
    let Ok(data) = Data::parse("fuzz.csv", bytes, &options) else { return };
    describe(&data, Some(Anchoring::Auto));

    for subject in data.subjects.iter().take(2) {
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
