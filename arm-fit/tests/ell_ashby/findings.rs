//! What the paper says of its learners and of its error surface.

use arm_core::bound::Bound;
use arm_fit::bounds::{BoundFit, BoundModel};
use arm_fit::trajectories::{Cooling, Known, PAPER_LIMITS, Region, Simulator, Steps, simulate};
use arm_std::rng;
use arm_std::statistics::{mean, variance};
use arm_std::trajectory::Structure::{CS1, CS3};
use arm_std::trajectory::{Criterion, INITIAL_SLOPES, Path, Structure, Task};

use super::bounds::{choices, subject};

const STOP: Option<Criterion> = Some(Criterion::PAPER);

fn task(structure: Structure, start: usize) -> Task {
    Task::paper(structure, INITIAL_SLOPES[start - 1], 1).unwrap()
}

fn runs(task: &Task, learner: &Known, stop: Option<Criterion>, count: usize) -> Vec<Path> {
    simulate(task, learner, stop, count, 1, if stop.is_some() { "stopped" } else { "whole" }).unwrap()
}

fn step_sizes(task: &Task, paths: &[Path]) -> Vec<f64> {
    paths.iter().filter_map(|path| path.step_size(task.space())).collect()
}

#[test]
fn different_routes_can_have_one_learning_curve() {
    let task = task(CS1, 1);
    let turned = |turn: f64| task.space().place(Bound::through(task.centre(), task.best().slope + turn));
    for turn in [150.0, 120.0, 90.0, 60.0, 30.0] {
        let (left, right) = (turned(turn), turned(-turn));
        assert!((task.error(left) - task.error(right)).abs() < 1e-12 && task.space().distance(left, right) > 59.0);
        assert!(task.error(turned(turn - 30.0)) < task.error(left));
    }
    // The surface's range, and the best accuracy, to the paper's one decimal.
    let (least, greatest) = (task.error(task.best()), task.error(turned(180.0)));
    assert_eq!(format!("{:.1} {:.1}", greatest - least, 1.0 - least), "0.6 0.8");
}

#[test]
fn from_near_the_best_bound_the_optimal_learner_strays_beyond_chance_and_then_settles() {
    // Figure 7 shows slope, area and error, and the initial bounds have the same area.
    let far = |it: &Task| [it.space().step(it.start(), it.best())[0].abs(), it.error(it.start())];
    let (others, task) = ([1, 2, 3].map(|start| far(&task(CS1, start))), task(CS1, 4));
    let [turn, error] = far(&task);
    assert!(error < 0.5 && others.iter().all(|other| turn < other[0] && error < other[1]));
    let paths = runs(&task, &Known::Optimal, None, 100);
    let region = Region::new(task.space(), &paths);
    assert!(paths.iter().flat_map(Path::moves).any(|it| task.error(it.to) > 0.5 && region.contains(it.trial, it.to)));
    // A count of errors locates a bound at the cube root's rate, so twenty times the trials narrow it 2.7 times.
    let off = |trial| mean(paths.iter().map(|path| task.space().distance(path.places()[trial], task.best()))).unwrap();
    assert!(off(199) < off(10) / 2.0, "{} and {}", off(10), off(199));
}

#[test]
fn the_optimal_learner_steps_less_than_people_and_the_other_two_less_than_it() {
    let task = task(CS3, 3);
    let step = |learner: &Known| mean(step_sizes(&task, &runs(&task, learner, None, 50))).unwrap();
    let optimal = step(&Known::Optimal);
    // The paper's ratios are 2.6, 3.9 and 5.9.
    assert!(optimal < 138.6 / 2.0, "{optimal}");
    assert!((1..=8).all(|set| step(&Known::Contour(set)) < optimal / 2.0));
    let adaptive = runs(&task, &Known::Adaptive, None, 1000);
    assert!(Region::new(task.space(), &adaptive).mean_path_step().unwrap() < optimal / 2.0);
}

#[test]
fn annealing_and_rules_lengthen_the_steps_and_leave_the_region() {
    let task = task(CS3, 3);
    let region = Region::new(task.space(), &runs(&task, &Known::Optimal, None, 250));
    let measures = |paths: &[Path]| {
        let flagged = paths.iter().filter_map(|path| Some(f64::from(region.share_outside(path)? > PAPER_LIMITS[0])));
        [step_sizes(&task, paths), flagged.collect()]
            .map(|all| (mean(all.iter().copied()).unwrap(), variance(&all).unwrap() / all.len() as f64))
    };
    let plain = measures(&runs(&task, &Known::Optimal, STOP, 80));
    for learner in Known::PROPOSED {
        for (own, plain) in measures(&runs(&task, &learner, STOP, 80)).into_iter().zip(plain) {
            assert!(own.0 - plain.0 > 3.0 * (own.1 + plain.1).sqrt(), "{learner}: {own:?} and {plain:?}");
        }
    }
}

#[test]
fn annealing_cools() {
    let task = task(CS3, 3);
    let steps = Vec::from_iter(runs(&task, &Known::PROPOSED[0], STOP, 80).iter().map(|path| Steps::new(&task, path)));
    assert_eq!(Cooling::new(&steps).cools(), Some(true));
}

/// Notes 7 and 8: though the line moves, and more often by BIC than by AIC.
#[test]
fn the_last_40_responses_of_a_moving_line_are_mostly_fitted_best_by_a_line() {
    let (task, mut rng, mut linear) = (task(CS3, 3), rng(1), [0, 0]);
    for _ in 0..40 {
        let trials = task.order(&mut rng);
        let path = task.run_in_order(&trials, &mut *Known::Optimal.mover(&task).unwrap(), STOP, &mut rng).unwrap();
        let last = trials.iter().zip(path.correct()).skip(path.len() - 40);
        let subject =
            subject(last.map(|(item, &right)| (item.point, item.category, item.category ^ usize::from(!right))));
        let choices = choices(&subject).with_lapse(0.0).unwrap();
        let [optimal, line, curve] =
            [BoundModel::Optimal, BoundModel::Linear, BoundModel::Quadratic].map(|model| choices.fit(model));
        for (count, score) in linear.iter_mut().zip([BoundFit::aic, BoundFit::bic]) {
            *count += usize::from(score(&optimal).min(score(&line)) <= score(&curve));
        }
    }
    assert!(linear[0] > 20 && linear[1] >= linear[0], "{linear:?}");
}
