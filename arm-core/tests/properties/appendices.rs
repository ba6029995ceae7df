//! Appendices A, B and C. `Strengths` updates weights recursively and `Instances` sums stored traces on reading, so
//! the two sides share no update code.

use arm_core::{Decay, Kernel, Rates, Shape};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::sequences::{Task, gap, stimulus, tasks};

const ROUNDING: f64 = 1e-12;

fn instance_readings(task: &Task, kernel: impl Kernel<Real = f64>, probes: &[Vec<f64>]) -> Vec<f64> {
    task.readings(task.instances(kernel, Decay::exponential(task.retention).unwrap()), probes)
}

/// How far strengths with these rates are from instances, at the points.
fn gap_at_points(task: &Task, kernel: impl Kernel<Real = f64> + Clone, rates: Rates<f64>) -> f64 {
    gap(
        &task.readings(task.strengths(kernel.clone(), rates), &task.points),
        instance_readings(task, kernel, &task.points),
    )
}

/// Tasks whose first two trials teach different categories and whose kernel and memory are not trivial, so that a
/// broken premise must show.
fn telling_tasks() -> impl Strategy<Value = Task> {
    (tasks(), 0.5..1.0, 0.02..0.05).prop_map(|(mut task, retention, specificity)| {
        let beside: Vec<_> = task.points[0].iter().map(|x| x + 1.0).collect();
        task.trials.splice(0..0, [(beside.clone(), Some(0)), (beside, Some(1))]);
        task.specificity.fill(specificity);
        Task { retention, ..task }
    })
}

/// Similarity that falls twice as fast on one side.
#[derive(Clone)]
struct Lopsided(usize);

impl Kernel for Lopsided {
    type Real = f64;

    fn dimensions(&self) -> usize {
        self.0
    }

    fn similarity(&self, point: impl Iterator<Item = f64>, stimulus: &[f64]) -> f64 {
        point.zip(stimulus).map(|(x, e)| (0.1 * (x - e).min(2.0 * (e - x))).exp()).product()
    }
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn b_strengths_equal_instances_at_the_points(task in tasks()) {
        prop_assert!(gap_at_points(&task, task.kernel(), Rates::new(task.retention, 1.0)?) < ROUNDING);
    }

    #[test]
    fn b_the_learning_rate_only_scales_them(task in tasks(), rate in 0.0..50.0) {
        let strengths = task.readings(task.strengths(task.kernel(), Rates::new(task.retention, rate)?), &task.points);
        let instances = instance_readings(&task, task.kernel(), &task.points);
        prop_assert!(gap(&strengths, instances.iter().map(|value| rate * value)) < ROUNDING);
    }

    #[test]
    fn b_off_the_points_they_equal_instances_at_the_nearest_point(
        (task, probes) in tasks().prop_flat_map(|task| (Just(task.clone()), vec(stimulus(task.specificity.len()), 1..6))),
    ) {
        let nearest = |probe: &Vec<f64>| {
            let distance = |point: &Vec<f64>| point.iter().zip(probe).map(|(x, e)| (x - e).powi(2)).sum::<f64>();
            task.points.iter().min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap().clone()
        };
        let strengths = task.readings(task.strengths(task.kernel(), Rates::new(task.retention, 1.0)?), &probes);
        let nearest: Vec<_> = probes.iter().map(nearest).collect();
        prop_assert!(gap(&strengths, instance_readings(&task, task.kernel(), &nearest)) < ROUNDING);
    }

    #[test]
    fn b_fails_with_prediction_error(task in telling_tasks(), weight in 0.05..1.0) {
        let rates = Rates::new(task.retention, 1.0)?.with_error_weight(weight)?;
        prop_assert!(gap_at_points(&task, task.kernel(), rates) > 1e-3);
    }

    #[test]
    fn b_fails_with_inhibition(task in telling_tasks(), inhibition in 0.05..1.0) {
        let rates = Rates::new(task.retention, 1.0)?.with_inhibition(inhibition)?;
        prop_assert!(gap_at_points(&task, task.kernel(), rates) > 1e-3);
    }

    #[test]
    fn b_fails_with_an_asymmetric_kernel(task in telling_tasks()) {
        prop_assert!(gap_at_points(&task, Lopsided(task.specificity.len()), Rates::new(task.retention, 1.0)?) > 1e-3);
    }

    /// After n trials a weight is `α Σ λ^(n - i) K(x, e_i)` over the trials i that taught its category.
    #[test]
    fn a_the_recursion_unrolls_into_a_sum(task in tasks(), rate in 0.0..5.0) {
        let task = Task { anchors: None, ..task };
        let power = if task.shape == Shape::Gaussian { 2 } else { 1 };
        let similarity = |x: &[f64], e: &[f64]| -> f64 {
            (0..x.len()).map(|d| (-task.specificity[d] * (x[d] - e[d]).abs().powi(power)).exp()).product()
        };
        let mut sums = vec![];
        for done in 1..=task.trials.len() {
            for point in &task.points {
                sums.extend((0..task.categories).map(|category| -> f64 {
                    let taught = task.trials[..done].iter().rev().zip(0..).filter(|(trial, _)| trial.1 == Some(category));
                    taught.map(|(trial, age)| rate * task.retention.powi(age) * similarity(point, &trial.0)).sum()
                }));
            }
        }
        let strengths = task.readings(task.strengths(task.kernel(), Rates::new(task.retention, rate)?), &task.points);
        prop_assert!(gap(&strengths, sums) < ROUNDING);
    }

    #[test]
    fn c_background_exemplars_add_to_the_rest(task in tasks(), forgetting in proptest::option::of(0.0..3.0)) {
        let decay = forgetting.map_or(Decay::exponential(task.retention), Decay::power)?;
        let with_background = |task: &Task| {
            let exemplars = task.points.iter().zip((0..task.categories).cycle());
            let empty = task.instances(task.kernel(), decay);
            let learner = exemplars.fold(empty, |learner, (point, category)| learner.with_exemplar(point, category).unwrap());
            task.readings(learner, &task.points)
        };
        let untaught = task.trials.iter().map(|(stimulus, _)| (stimulus.clone(), None)).collect();
        let background = with_background(&Task { trials: untaught, anchors: None, ..task.clone() });
        let learned = task.readings(task.instances(task.kernel(), decay), &task.points);
        prop_assert!(task.retention == 0.0 || background[0] > 0.0);
        prop_assert!(gap(&with_background(&task), background.iter().zip(learned).map(|(a, b)| a + b)) < ROUNDING);
    }
}
