//! The vectorised likelihood is held to the plain one on random subjects, over the whole search range.

use arm_core::{Outcome, Variant};
use arm_fit::{Settings, Surface, VectorLevel};
use arm_std::{Anchoring, Arm, Feedback, Placement, Record, Subject, Values};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::{assert_close, plain, vectorised};

/// Stimuli are few, many or all distinct, and there are enough trials to fill several vectors.
fn subjects() -> impl Strategy<Value = Subject> {
    let levels = prop_oneof![Just(4.0), Just(50.0), Just(1e9)];
    (prop_oneof![Just(2), 2..6_usize], prop_oneof![Just(1), 1..4_usize], levels).prop_flat_map(
        |(categories, dimensions, levels)| {
            let outcome = prop_oneof![
                8 => (0..categories, 0.05..4.0).prop_map(|(choice, time)| Outcome::Response { choice, time }),
                1 => (0.5..3.0).prop_map(|deadline| Outcome::TimedOut { deadline }),
                1 => Just(Outcome::Missing),
            ];
            let stimulus = vec((0.0..1.0).prop_map(move |share: f64| (share * levels).floor()), dimensions);
            vec((stimulus, 0..categories, proptest::bool::weighted(0.8), outcome), 10..130).prop_map(move |trials| {
                let mut subject = Subject::new("", (0..categories).map(|label| label.to_string()), dimensions).unwrap();
                for (stimulus, category, shown, outcome) in trials {
                    let feedback = if shown { Feedback::Shown(category) } else { Feedback::None };
                    subject.push(&stimulus, Record { feedback, ..Record::new(category, outcome) }).unwrap();
                }
                subject
            })
        },
    )
}

fn models() -> impl Strategy<Value = Arm> {
    let points = prop_oneof![2 => Just(Placement::Stimuli), 1 => (2..9_usize).prop_map(Placement::Grid)];
    (proptest::sample::select(Variant::all().collect::<Vec<_>>()), points, any::<bool>()).prop_map(
        |(variant, points, anchored)| {
            let mut model = Arm::new(variant);
            model.options.points = points;
            model.options.anchors = if anchored { Anchoring::Between(1, 0) } else { Anchoring::Off };
            model
        },
    )
}

/// A position for every parameter, some on a limit.
fn positions() -> impl Strategy<Value = Vec<f64>> {
    vec(-0.1..1.1, 12)
}

fn for_subject(mut model: Arm, subject: &Subject) -> Arm {
    if subject.varying_dimensions().len() > 1 {
        model.options.anchors = Anchoring::Off;
    }
    model
}

proptest! {
    #![proptest_config(Config { cases: 600, rng_seed: RngSeed::Fixed(2019), failure_persistence: None, ..Config::default() })]

    #[test]
    fn vectorised_equals_plain(subject in subjects(), model in models(), positions in positions(), lapsing: bool) {
        let (model, lapse) = (for_subject(model, &subject), if lapsing { 0.02 } else { 0.0 });
        let surface = Surface::new(&model, &subject, &Settings::default())?;
        let mut values: Vec<_> = surface.ranges().iter().map(|range| range.name()).zip(surface.values_at(&positions)).collect();
        // Beyond αω = 1 weights overshoot and rounding errors grow from trial to trial, in any implementation.
        let rate = values.iter().find(|(name, _)| *name == "learning_rate").map_or(1.0, |pair| pair.1);
        values.iter_mut().filter(|(name, _)| *name == "error_weight").for_each(|pair| pair.1 = pair.1.min(1.0 / rate));
        let values: Values = values.into_iter().collect();

        let expected = plain(&model, &subject, &values, lapse);
        for level in VectorLevel::available() {
            assert_close(&vectorised(&model, &subject, &values, lapse, level), &expected, level.name());
        }
    }

    #[test]
    fn earlier_calls_leave_no_trace(
        subject in subjects(), model in models(), mut positions in positions(), moves in vec((0..8_usize, 0..3_u8), 12),
    ) {
        let (model, settings) = (for_subject(model, &subject), Settings::default());
        let mut used = Surface::new(&model, &subject, &settings)?;
        for (index, level) in moves {
            positions[index] = f64::from(level) / 2.0;
            let values = used.values_at(&positions);
            prop_assert_eq!(used.log_likelihood(&values)?, Surface::new(&model, &subject, &settings)?.log_likelihood(&values)?);
        }
    }
}
