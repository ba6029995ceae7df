//! The paper's structures, and the learners' paths.

use arm_core::bound::{Bound, Place, Screen};
use arm_core::{Learner, Outcome, Trial, Variant};
use arm_std::statistics::mean;
use arm_std::trajectory::curves::{backward, figure_1};
use arm_std::trajectory::{
    Augmented, Criterion, INITIAL_SLOPES, Item, Jumps, Mover, Optimal, Path, Space, Structure, Task,
};
use arm_std::{Arm, Record, Subject, Values, rng};

const SCREEN: Screen = Screen::PAPER;

#[test]
fn the_structures_have_their_slopes_intercepts_areas_and_errors() {
    let table = [
        "30.2 128.6 375339 0.1819",
        "150.2 915.3 267758 0.1819",
        "250.2 1601.4 160894 0.1819",
        "300.2 1958.3 200275 0.1819",
    ];
    for (structure, row) in Structure::ALL.into_iter().zip(table) {
        let task = Task::paper(structure, 0.0, 7).unwrap();
        let (best, area) = (task.best(), SCREEN.area(task.categories().best()));
        assert_eq!(format!("{:.1} {:.1} {area:.0} {:.4}", best.slope, best.intercept, task.error(best)), row);
        let moments = [task.categories().means(), task.categories().covariance()].concat().concat();
        let exact = [structure.means(), [[3000.0, 0.0], [0.0, 3000.0]]].concat().concat();
        assert!(moments.iter().zip(exact).all(|(found, exact)| (found - exact).abs() < 1e-9), "{moments:?}");
        assert!(task.gradient(best).iter().all(|rise| rise.abs() < 1e-8));
    }
}

#[test]
fn the_structures_are_one_sample_turned() {
    let polar = |item: Item| {
        let [x, y] = [item.point[0] - 550.0, item.point[1] - 245.0];
        (item.category, x.hypot(y), y.atan2(x).to_degrees())
    };
    for (structure, turn) in Structure::ALL.into_iter().zip([0.0, 120.0, 220.0, 270.0]) {
        for (own, first) in
            structure.sample(3).into_iter().map(polar).zip(Structure::CS1.sample(3).into_iter().map(polar))
        {
            let off = (own.2 - first.2 - turn + 180.0).rem_euclid(360.0) - 180.0;
            assert!(own.0 == first.0 && (own.1 - first.1).abs() < 1e-9 && off.abs() < 1e-9);
        }
    }
}

fn expected_errors(seen: &[Item], bound: Bound) -> f64 {
    let margins = seen.iter().map(|item| bound.distance(item.point) * if item.category == 0 { 1.0 } else { -1.0 });
    margins
        .map(
            |margin| {
                if margin.abs() > 20.0 { f64::from(margin < 0.0) } else { libm::erfc(margin / 20.0_f64.sqrt()) / 2.0 }
            },
        )
        .sum()
}

/// Every line of a coarse grid, and of a fine one round each that is within an error of the best.
fn brute_force(task: &Task, seen: &[Item]) -> Vec<(Bound, f64)> {
    let scored = |(slope, offset): (f64, f64)| {
        let bound = Bound::through(task.centre(), slope).shifted(offset);
        (bound, expected_errors(seen, bound))
    };
    let slopes: Vec<_> = match task.space() {
        Space::Screen(_) => (0..360).map(f64::from).collect(),
        Space::Axis { slope, .. } => vec![slope],
    };
    let coarse: Vec<_> =
        slopes.iter().flat_map(|&slope| (-110..110).map(move |cell| (slope, 2.0 * f64::from(cell)))).collect();
    let values: Vec<_> = coarse.iter().map(|&line| scored(line).1).collect();
    let least = values.iter().copied().fold(f64::INFINITY, f64::min);
    let low: Vec<_> = coarse.iter().zip(values).filter(|(_, value)| *value < least + 0.6).collect();
    // A wide plateau needs no fine grid to find its level, and would be slow.
    let (reach, turn) = (if low.len() > 1500 { 0 } else { 5 }, if slopes.len() > 1 { 0.1 } else { 0.0 });
    let nudges =
        || (-reach..=reach).flat_map(|a| (-reach..=reach).map(move |b| (turn * f64::from(a), 0.2 * f64::from(b))));
    low.iter().flat_map(|(line, _)| nudges().map(|nudge| scored((line.0 + nudge.0, line.1 + nudge.1)))).collect()
}

fn axis_task() -> Task {
    let items = Structure::CS3.sample(1).into_iter().map(|item| Item { point: [item.point[0], 0.0], ..item });
    let space = Space::Axis { low: 300.0, high: 800.0, slope: 270.0 };
    Task::new(space, Place { slope: 270.0, intercept: 400.0 }, items.collect()).unwrap()
}

#[test]
fn the_optimal_learner_is_as_good_and_as_near_as_brute_force() {
    let tasks = Structure::ALL.into_iter().zip(INITIAL_SLOPES).map(|(cs, slope)| Task::paper(cs, slope, 1).unwrap());
    let (mut rng, mut checked) = (rng(1), 0);
    for task in tasks.chain([axis_task()]) {
        let (space, trials) = (task.space(), task.order(&mut rng));
        let mut learner = Optimal::new(&task, 10.0_f64.sqrt()).unwrap();
        for (index, item) in trials.iter().enumerate() {
            let before = learner.bound();
            learner.learn(&Trial::unanswered(&item.point, Some(item.category))).unwrap();
            if (before.distance(item.point) > 0.0) == (item.category == 0) {
                assert_eq!(learner.bound(), before);
            } else if index < 20 || index % 4 == 0 {
                let (seen, moved) = (&trials[..=index], |to| space.distance(space.place(before), space.place(to)));
                let lines = brute_force(&task, seen);
                let least = lines.iter().map(|line| line.1).fold(f64::INFINITY, f64::min);
                let own = expected_errors(seen, learner.bound());
                assert!(own <= least + 0.0101, "trial {index}: {own} errors, but {least} is possible");
                // Brute force may overstate the least by the fine grid's rounding, hence the narrower band.
                let good = lines.iter().filter(|line| line.1 <= least + 0.008);
                let nearest = good.map(|line| moved(line.0)).fold(f64::INFINITY, f64::min);
                assert!(
                    moved(learner.bound()) <= nearest + 0.1,
                    "trial {index}: {} > {nearest}",
                    moved(learner.bound())
                );
                checked += 1;
            }
        }
    }
    assert!(checked > 50);
}

#[test]
fn the_adaptive_learner_is_slow_but_arrives() {
    let (mut rng, mut off) = (rng(1), [vec![], vec![]]);
    // How near it comes depends on the sample of stimuli, so the medians are taken over samples too.
    for slope in INITIAL_SLOPES {
        for task in (0..25).map(|sample| Task::paper(Structure::CS3, slope, sample).unwrap()) {
            let trials: Vec<_> = (0..25).flat_map(|_| task.order(&mut rng)).collect();
            let path = task.run_in_order(&trials, &mut task.adaptive().unwrap(), None, &mut rng).unwrap();
            for (off, trial) in off.iter_mut().zip([199, 4999]) {
                off.push(task.space().step(path.places()[trial], task.best())[0].abs());
            }
        }
    }
    let [early, late] = off.map(|mut off| *off.select_nth_unstable_by(50, f64::total_cmp).1);
    assert!((15.0..70.0).contains(&early) && late < 4.0, "{early} {late}");
}

#[test]
fn annealing_shakes_the_optimal_learner_s_bound_by_half_as_much_after_42_trials() {
    let (task, mut rng) = (Task::paper(Structure::CS1, 0.0, 1).unwrap(), rng(1));
    let mut after_an_error = |heat: f64, trial: usize| {
        let mut mover = Augmented::new(&task, Jumps::Annealing { heat }).unwrap();
        for feedback in (1..=trial).map(|number| (number == trial).then_some(0)) {
            mover.trial([550.0, 245.0], feedback, &mut rng).unwrap();
        }
        let bound = mover.bound().unwrap().unwrap();
        [(bound.slope() + 180.0).rem_euclid(360.0).to_radians(), bound.distance(task.centre()) / 3000.0_f64.sqrt()]
    };
    let still = after_an_error(0.0, 1);
    for (trial, size) in [(1, 0.4 * 42.0 / 43.0), (42, 0.2)] {
        let shaken = Vec::from_iter((0..400).map(|_| after_an_error(0.4, trial)));
        for axis in 0..2 {
            // The root mean square of 400 normal draws has a standard error of 3.5%.
            let found = mean(shaken.iter().map(|it| (it[axis] - still[axis]).powi(2))).unwrap().sqrt();
            assert!((found / size - 1.0).abs() < 0.14, "trial {trial}: {found}");
        }
    }
}

#[test]
fn rules_are_tried_at_their_rate_and_pass_through_the_stimulus_just_missed() {
    for (task, slopes) in [(Task::paper(Structure::CS1, 0.0, 1).unwrap(), 4), (axis_task(), 1)] {
        let (mut rng, mut errors, mut tried) = (rng(1), 0.0, vec![]);
        for _ in 0..20 {
            let (trials, mut mover) = (task.order(&mut rng), Augmented::new(&task, Jumps::RULES).unwrap());
            let path = task.run_in_order(&trials, &mut mover, None, &mut rng).unwrap();
            errors += path.correct()[..199].iter().filter(|&&correct| !correct).count() as f64;
            let is_rule = |trial: usize, to| task.space().bound(to).distance(trials[trial].point).abs() < 1e-9;
            tried.extend(path.moves().filter(|step| is_rule(step.trial, step.to)).map(|step| step.to.slope));
        }
        assert!((tried.len() as f64 - errors / 4.0).abs() < 4.0 * (errors * 3.0 / 16.0).sqrt());
        tried.sort_by(f64::total_cmp);
        tried.dedup();
        assert!(tried.len() == slopes && tried.iter().all(|slope| slope % 90.0 == 0.0), "{tried:?}");
        for jumps in [Jumps::Rules { rate: 1.1 }, Jumps::Annealing { heat: f64::NAN }] {
            assert!(Augmented::new(&task, jumps).is_err());
        }
    }
}

#[test]
fn a_plane_gives_back_a_linear_learner_s_line() {
    let task = Task::paper(Structure::CS2, 0.0, 1).unwrap();
    let line = Bound::through([500.0, 200.0], 117.0);
    let leads: Vec<_> = task.items().iter().map(|item| 1e-9 * line.distance(item.point)).collect();
    assert!(task.space().distance(SCREEN.place(line), SCREEN.place(task.plane(&leads).unwrap())) < 1e-8);
    assert_eq!([task.plane(&[0.0; 200]), task.plane(&[0.3; 200])], [None, None]);
}

#[test]
fn arm_has_a_path_that_moves_only_after_errors() {
    for task in [Task::paper(Structure::CS1, 180.0, 1).unwrap(), axis_task()] {
        let model = Arm::new(Variant::SGP).extended(Default::default());
        let mut mover = task.model(&model, &Values::default()).unwrap();
        let path = task.run(&mut mover, None, &mut rng(1)).unwrap();
        assert!(path.places()[0] == task.start() && path.moves().all(|step| !path.correct()[step.trial]));
        // One bound is noisy, so the second half is averaged. Guessing has an error of 0.5.
        let late = path.places()[100..].iter().map(|&place| task.error(place)).sum::<f64>() / 100.0;
        assert!(late < 0.3, "{late}");
    }
}

#[test]
fn backward_curves_align_on_the_first_streak() {
    let run = |wrong: usize| [vec![false; wrong], vec![true; 40 - wrong]].concat();
    let curve = backward(&[run(10), run(15), vec![false; 40]], 10);
    let found: Vec<_> = curve.iter().map(|block| (block.number, block.accuracy, block.runs)).collect();
    assert_eq!(found, [(-2, 0.0, 1), (-1, 0.25, 2), (0, 1.0, 2), (1, 1.0, 2), (2, 1.0, 1)]);
}

#[test]
fn only_the_perceptron_on_continuous_stimuli_climbs() {
    for curves in figure_1(250, 1).unwrap() {
        let (rise, climbs) = (curves.rise().unwrap(), (curves.learner, curves.stimuli) == ("procedural", "continuous"));
        assert!(if climbs { (0.22..0.32).contains(&rise) } else { rise > 0.38 }, "{curves:?}");
    }
}

#[test]
fn the_criterion_needs_32_of_the_last_40() {
    let mut path = Path::default();
    (0..60).for_each(|trial| path.push(Place { slope: 0.0, intercept: 0.0 }, trial >= 12));
    assert_eq!(
        [Criterion::PAPER, Criterion::new(0.75).unwrap()].map(|rule| path.trials_to(rule)),
        [Some(44), Some(42)]
    );
    assert_eq!(path.backward_curve(Criterion::PAPER)[43], (0.0, 0.8));
}

#[test]
fn a_subject_s_runs_keep_the_order_of_the_categories() {
    let mut subject = Subject::new("s", ["A", "B"], 1).unwrap();
    for (stimulus, category) in [(1.0, 0), (2.0, 0), (6.0, 1), (3.0, 0), (8.0, 1), (4.0, 1)] {
        subject.push(&[stimulus], Record::new(category, Outcome::Missing)).unwrap();
    }
    subject.set_column("criterion", ["", "1.5", "5", "", "5", "4.5"].map(String::from).into()).unwrap();
    let (task, path) = Task::observed(&subject, &[0, 1, 2, 3, 4, 5], SCREEN).unwrap();
    assert_eq!((path.correct(), path.moves().count()), (&[false, true, true, true, false][..], 2));
    assert_eq!(path.step_size(task.space()), Some(3.5));
    let mut rng = rng(1);
    let orders: Vec<_> = (0..20).map(|_| task.order(&mut rng)).collect();
    assert!(orders.iter().all(|order| order.iter().map(|item| item.category).eq([0, 1, 0, 1, 1])));
    assert!(orders.iter().any(|order| order != task.items()));
}
