//! Even background exemplars are the mean of exemplars over the whole range.

use arm_core::Shape;
use arm_std::{ArmOptions, Background, stream};

use crate::experiment::{Experiment, random_values, varied};
use crate::surfaces::{both_ways, named};

#[test]
fn the_closed_form_agrees_with_simpson_s_rule() {
    for (shape, power) in
        [Shape::Exponential, Shape::Gaussian].into_iter().flat_map(|it| (-12..4).map(move |p| (it, p)))
    {
        let specificity = 2.0 * 10_f64.powi(power - 2);
        // On the range from 0 to 4, the kink at the stimulus falls on the edge of a panel.
        for stimulus in [-1.0, 0.0, 0.5, 2.0, 4.0, 4.5] {
            let term = |index: u32| {
                let weight = if index.is_multiple_of(40_000) { 1.0 } else { f64::from(2 + 2 * (index % 2)) };
                weight * shape.log_similarity(specificity, f64::from(index) / 1e4 - stimulus).exp()
            };
            let expected = (0..=40_000).map(term).sum::<f64>() / 120_000.0;
            let found = shape.mean_similarity(specificity, [stimulus, 4.0 - stimulus]);
            assert!((found - expected).abs() < 1e-11, "{shape:?}, {specificity}, {stimulus}: {found} for {expected}");
        }
    }
}

#[test]
fn they_act_as_a_fine_grid_of_exemplars_does() {
    const SIDE: usize = 60;
    for (name, seed) in ["IBM1", "IBM2", "IBM1G", "IBM2G"].into_iter().flat_map(|it| (0..4).map(move |seed| (it, seed)))
    {
        let rng = &mut stream(seed, name);
        let experiment = Experiment { dimensions: 1 + seed as usize % 2, circular: seed > 1, ..Experiment::full() };
        let subject = experiment.subject(rng);
        let (ranges, count) = (subject.ranges(), SIDE.pow(experiment.dimensions as u32));
        let place = |index: usize| {
            let shares = [index % SIDE, index / SIDE].map(|step| (step as f64 + 0.5) / SIDE as f64);
            Vec::from_iter(ranges.iter().zip(shares).map(|((low, high), share)| low + (high - low) * share))
        };
        let even = varied(named(name, &ArmOptions::default()), &subject, 0.5, rng);
        let values = random_values(&even, &subject, rng);
        let with = |background| {
            let model = named(name, &ArmOptions { background, ..ArmOptions::default() });
            both_ways(&model.extended(even.extensions.clone()), &subject, &values)
        };
        let [_, none] = with(Background::Listed(vec![]));
        let [_, grid] = with(Background::Listed((0..count).map(|index| (place(index), 0)).collect()));
        for ((even, none), grid) in with(Background::Even).iter().flat_map(|rows| rows.iter().zip(&none).zip(&grid)) {
            let expected = 5.0 * (grid[0] - none[0]) / count as f64;
            // The midpoint rule errs by at most (step / width)² / 8 a dimension, and widths are over four steps.
            for category in 0..4 {
                assert!(
                    (even[category] - none[category] - expected).abs() <= 0.02 * expected + 1e-12,
                    "{name}, {seed}"
                );
            }
        }
    }
}
