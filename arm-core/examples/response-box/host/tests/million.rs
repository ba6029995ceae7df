//! A million trials in `f32`, beside `f64`. `cargo test --test million -- --nocapture` prints the distances.

use arm_core::{Parameter, Variant};
use response_box::Recipe;
use response_box_host::{TASK, recipe, simulated_trials};

const TRIALS: usize = 1_000_000;

/// Asserts the worst relative distance of an activation, the worst distance of a trial's log-likelihood, and that of
/// the mean log-likelihood.
fn assert_within(bounds: [f64; 3], recipes: impl Iterator<Item = Recipe>) {
    let trials: Vec<_> = simulated_trials(8).take(TRIALS).collect();
    for recipe in recipes {
        let (mut single, mut double) = (recipe.build::<f32>(&TASK).unwrap(), recipe.build::<f64>(&TASK).unwrap());
        let (mut activation, mut worst, mut sum) = (0.0_f64, 0.0_f64, 0.0);
        for trial in &trials {
            let (rough, rough_evidence) = trial.score(&mut single.learner, &single.rule);
            let (fine, fine_evidence) = trial.score(&mut double.learner, &double.rule);
            assert!(rough.is_finite() && fine.is_finite() && rough_evidence.iter().all(|value| value.is_finite()));
            for (rough, fine) in rough_evidence.into_iter().zip(fine_evidence) {
                activation = activation.max((rough - fine).abs() / fine.max(1.0));
            }
            worst = worst.max((rough - fine).abs());
            sum += rough - fine;
        }
        let distances = [activation, worst, sum.abs() / TRIALS as f64];
        println!("{:.1e} {:.1e} {:.1e} {recipe}", distances[0], distances[1], distances[2]);
        assert!(distances.iter().zip(bounds).all(|(&distance, bound)| distance <= bound));
    }
}

fn in_fixed_memory() -> impl Iterator<Item = Recipe> {
    Variant::all().filter(|variant| !variant.uses(Parameter::Forgetting)).map(recipe)
}

#[test]
fn with_decay_rounding_errors_fade() {
    assert_within([1e-4, 1e-3, 1e-6], in_fixed_memory());
}

/// At retention 1 nothing fades, and without prediction error the weights grow until a small lesson is lost in them.
#[test]
fn without_decay_they_stay_small() {
    let lasting = |recipe: Recipe| {
        let value = |parameter| if parameter == Parameter::Retention { Some(1.0) } else { recipe.value(parameter) };
        Recipe::new(recipe.variant(), Parameter::ALL.into_iter().filter_map(|name| Some((name, value(name)?)))).unwrap()
    };
    assert_within([1e-2, 1e-3, 1e-6], in_fixed_memory().map(lasting));
}
