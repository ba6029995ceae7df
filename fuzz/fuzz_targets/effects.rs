//! Any formula is read or refused, and is the same once printed and read again. On any trials, with their resets,
//! periods and feedback, its model is refused or gives a log-likelihood that is a number.
//! The first line is `MODEL;FORMULA;RESET_BY;PERIOD,...;POSITIONS`, and the rest is a file of trials.
#![no_main]

use arm_fit::{Settings, Surface};
use arm_std::model::Catalogue;
use arm_std::{ArmOptions, Data, Effect, Extensions, ReadOptions};

libfuzzer_sys::fuzz_target!(|input: &str| {
    let (line, trials) = input.split_once('\n').unwrap_or((input, ""));
    let part = |index| line.split(';').nth(index).unwrap_or_default();
    let Ok(effect) = part(1).parse::<Effect>() else { return };
    assert_eq!(effect.to_string().parse::<Effect>().unwrap(), effect);

    let extensions = Extensions { effect: vec![effect], ..Extensions::default() };
    let options = ReadOptions {
        reset_by: Some(part(2).to_owned()).filter(|column| !column.is_empty()),
        period: part(3).split(',').filter_map(|period| period.parse().ok()).collect(),
        keep: extensions.columns(),
        ..ReadOptions::default()
    };
    let Ok(model) = Catalogue::default().model(part(0), &ArmOptions::default(), &extensions) else { return };
    let Ok(data) = Data::parse("fuzz.csv", trials.as_bytes(), &options) else { return };

    // The digits 0 to 9 run from one end of a free parameter's range to the other.
    let digits = part(4).chars().filter_map(|digit| digit.to_digit(10));
    let positions = Vec::from_iter(digits.map(|digit| f64::from(digit) / 9.0));
    for subject in data.subjects.iter().take(2) {
        for prepare in [Surface::new, Surface::plain] {
            let Ok(mut surface) = prepare(&model, subject, &Settings::default()) else { continue };
            let values = surface.values_at(&positions);
            if let Ok(total) = surface.log_likelihood(&values) {
                assert!(total < f64::INFINITY, "{total} at {values:?}");
            }
        }
    }
});
