//! Any parameter values give a log-likelihood that is a number, or are refused. Within the search ranges, and with
//! lapses, it is finite.
#![no_main]

use arm_core::Outcome;
use arm_fit::{Error, Settings, Surface};
use arm_std::model::Catalogue;
use arm_std::{ArmOptions, Extensions, Feedback, Placement, Record, Subject};
use libfuzzer_sys::arbitrary::{self, Arbitrary};

#[derive(Debug, Arbitrary)]
struct Case {
    variant: u8,
    switches: [bool; 8],
    lapse: Option<f64>,
    /// A position in each parameter's search range, and perhaps any value in its place.
    parameters: [(u8, Option<f64>); 14],
    /// The stimulus, the category, the choice and the time.
    trials: Vec<([i8; 2], u8, u8, u16)>,
}

fn subject(case: &Case, dimensions: usize, categories: usize) -> Subject {
    let mut subject = Subject::new("s", (0..categories).map(|label| label.to_string()), dimensions).unwrap();
    for &(stimulus, category, choice, time) in case.trials.iter().take(16) {
        // From a millisecond to a quarter of an hour.
        let time = 1e-3 * 1e6_f64.powf(f64::from(time) / f64::from(u16::MAX));
        let outcome = match choice {
            254 => Outcome::Missing,
            255 => Outcome::TimedOut { deadline: time },
            _ => Outcome::Response { choice: usize::from(choice) % categories, time },
        };
        let record = Record::new(usize::from(category) % categories, outcome);
        let record = if category < 200 { record } else { Record { feedback: Feedback::None, ..record } };
        subject.push(&stimulus.map(f64::from)[..dimensions], record).unwrap();
    }
    subject
}

libfuzzer_sys::fuzz_target!(|case: Case| {
    let [plane, three, grid, choices_only, response_bias, start_variability, normalised, prior_knowledge] =
        case.switches;
    let extensions = Extensions {
        choices_only,
        response_bias,
        start_variability,
        normalised,
        prior_knowledge,
        ..Extensions::default()
    };
    let subject = subject(&case, 1 + usize::from(plane), 2 + usize::from(three));
    let (catalogue, points) = (Catalogue::default(), if grid { Placement::Grid(5) } else { Placement::Stimuli });
    let names = catalogue.expand("all+all").unwrap();
    let options = ArmOptions { points, ..ArmOptions::default() };
    let model = catalogue.model(&names[usize::from(case.variant) % names.len()], &options, &extensions).unwrap();
    let settings = Settings { lapse: case.lapse.unwrap_or(0.02), ..Settings::default() };
    let Ok(mut surface) = Surface::new(&model, &subject, &settings) else { return };

    let given = || surface.ranges().iter().zip(case.parameters);
    let inside: Vec<_> = given().map(|(range, (position, _))| range.value(f64::from(position) / 255.0)).collect();
    let anywhere: Vec<_> = given().zip(&inside).map(|((_, (_, value)), &inside)| value.unwrap_or(inside)).collect();
    match surface.log_likelihood(&inside) {
        // For choices without times, the quadrature may refuse a far corner of the ranges; a search then goes elsewhere.
        Err(Error::Core(error)) if error == arm_core::rules::EXTREME => {}
        Ok(total) if total.is_finite() => {}
        other => assert!(case.lapse.is_some(), "{other:?} at {inside:?}"),
    }
    if let Ok(total) = surface.log_likelihood(&anywhere) {
        assert!(total < f64::INFINITY, "{total} at {anywhere:?}");
    }
});
