//! Small versions of the error-rate studies in `benches/src/bin/trajectory_errors.rs`.

use arm_core::bound::Place;
use arm_fit::trajectories::{Cooling, Difficulty, Known, RankTest, Region, Steps, TTest, Test, simulate};
use arm_std::rng;
use arm_std::trajectory::{Criterion, Descent, INITIAL_SLOPES, Item, Path, Space, Structure, Task};

const STOP: Option<Criterion> = Some(Criterion::PAPER);

pub fn axis_task() -> Task {
    let items = Structure::CS3.sample(1).into_iter().map(|item| Item { point: [item.point[0].round(), 0.0], ..item });
    let space = Space::Axis { low: 300.0, high: 800.0, slope: 270.0 };
    Task::new(space, Place { slope: 270.0, intercept: 400.0 }, items.collect()).unwrap()
}

fn path_of(places: impl IntoIterator<Item = (f64, f64)>) -> Path {
    let mut path = Path::default();
    places.into_iter().for_each(|(slope, intercept)| path.push(Place { slope, intercept }, false));
    path
}

#[test]
fn a_region_spans_the_typical_runs_and_no_more() {
    let space = Task::paper(Structure::CS1, 0.0, 1).unwrap().space();
    // Nineteen runs either side of 0 degrees, whose plain mean would be nearer to the one stray.
    let typical = (0..19).map(|run| path_of([(90.0, 416.0), ([359.0, 1.0][run % 2], 2600.0 + run as f64)]));
    let runs: Vec<_> = typical.chain([path_of([(90.0, 416.0), (170.0, 2609.0)])]).collect();
    let region = Region::new(space, &runs);
    assert!(region.spans().map(|span| span.across.0).eq([0.0, 90.0, 355.0]));
    let tested = path_of([(90.0, 416.0), (1.0, 2610.0), (1.0, 2610.0), (1.0, 2640.0), (6.0, 2610.0), (170.0, 2609.0)]);
    assert_eq!(region.share_outside(&tested), Some(0.75));
}

#[test]
fn steps_that_go_back_and_forth_cancel_in_the_mean_path() {
    let space = Task::paper(Structure::CS1, 0.0, 1).unwrap().space();
    // Each step turns 3 degrees, across 0, and shifts 4 pixels, give or take 100.
    let runs = [100.0, -100.0].map(|jitter| path_of([(358.0, 500.0), (1.0, 504.0 + jitter), (4.0, 508.0)]));
    assert!((Region::new(space, &runs).mean_path_step().unwrap() - 5.0).abs() < 1e-9);
    assert!(runs.iter().all(|run| run.step_size(space).unwrap() > 100.0));
    assert_eq!([&[][..], &[path_of([(1.0, 1.0)])]].map(|runs| Region::new(space, runs).mean_path_step()), [None; 2]);
}

#[test]
fn learners_pass_their_own_test_and_a_jumper_does_not() {
    for task in [Task::paper(Structure::CS3, 180.0, 1).unwrap(), axis_task()] {
        let jumps = simulate(&task, &Known::Jumper, STOP, 100, 1, "test").unwrap();
        for learner in [Known::Optimal, Known::Adaptive, Known::Alcove(3)] {
            let test = Test::new(&task, &learner, STOP, Criterion::PAPER, 100, 1).unwrap();
            let flagged = jumps.iter().filter(|path| test.violated_by(path)).count();
            assert!(test.false_alarms < 0.15 && flagged > 90, "{learner}: {} and {flagged}", test.false_alarms);
        }
    }
}

#[test]
fn cooling_is_found_where_the_rate_falls_and_not_where_it_is_constant() {
    let tasks: Vec<_> = Structure::ALL
        .into_iter()
        .flat_map(|cs| INITIAL_SLOPES.map(|slope| Task::paper(cs, slope, 1).unwrap()))
        .collect();
    let mut rng = rng(1);
    let mut found = |decay: f64| {
        let experiment = |_| {
            let steps = tasks.iter().cycle().take(48).map(|task| {
                let mut mover = Descent::new(task, 200.0).cooling(decay).jittered(0.5);
                Steps::new(task, &task.run(&mut mover, STOP, &mut rng).unwrap())
            });
            let cooling = Cooling::new(&steps.collect::<Vec<_>>());
            [cooling.cools() == Some(true), cooling.trend.is_some_and(|trend| trend.mean < 0.0 && trend.p < 0.05)]
        };
        let verdicts = Vec::from_iter((0..300).map(experiment));
        [0, 1].map(|test| verdicts.iter().filter(|found| found[test]).count())
    };
    // By the regression, and by the paper's trend.
    for (hits, false_alarms) in found(42.0).into_iter().zip(found(f64::INFINITY)) {
        assert!(hits > 270 && false_alarms <= 15, "{hits} and {false_alarms} of 300");
    }
}

#[test]
fn the_cooling_statistic_is_the_paper_s() {
    let task = Task::paper(Structure::CS1, 0.0, 1).unwrap();
    let error = |slope, intercept| task.error(Place { slope, intercept });
    let steps = Steps::new(&task, &path_of([(20.0, 30.0), (20.0, 30.0), (50.0, 70.0)]));
    let expected = 0.6 * 50.0 / (1456.0 * (error(20.0, 30.0) - error(23.0, 34.0)));
    assert!(steps.statistics.len() == 1 && (steps.statistics[0].1 / expected - 1.0).abs() < 1e-9);

    // A move of 1 unit is too short for G's 5, so its own fall is taken five times.
    let steps = Steps::new(&task, &path_of([(20.0, 30.0), (20.6, 30.8)]));
    let expected = 0.6 / (1456.0 * 5.0 * (error(20.0, 30.0) - error(20.6, 30.8)));
    assert!((steps.statistics[0].1 / expected - 1.0).abs() < 1e-9);

    // |C| falls from 20 to 1 over twenty trials, so by 4 a block, give or take the last trial's 0.5.
    let falling = (1..=20).map(|left| (left, if left == 1 { -1.5 } else { left as f64 })).collect();
    let downhill = (1..=20).map(|left| left > 1).collect();
    let cooling = Cooling::new(&[Steps { statistics: falling, downhill, slope: None }]);
    assert_eq!((cooling.blocks, cooling.downhill), (Some([18.5, 14.5, 10.5, 6.5, 2.625]), Some(0.95)));
    assert!((cooling.trend.unwrap().mean + 3.975).abs() < 1e-12 && cooling.cools().is_none());
}

#[test]
fn a_move_on_nearly_level_ground_has_a_direction_but_no_cooling_statistic() {
    let task = Task::paper(Structure::CS1, 0.0, 1).unwrap();
    // A vertical bound that is 4.1 standard deviations left of A's mean, with A on its right, moves toward it.
    let top = |x: f64| (270.0, 832.0 + 624.0 + 832.0 - x);
    let steps = Steps::new(&task, &path_of([top(300.0), top(500.0)]));
    assert_eq!((steps.statistics, steps.downhill), (vec![], vec![false]));
}

/// The values are those of SciPy's `kruskal`, and of NumPy's `percentile`.
#[test]
fn structures_are_compared_as_scipy_compares_them() {
    let trials: [(_, &[usize]); 4] = [
        ("a", &[62, 40, 40, 95, 71]),
        ("b", &[82, 40, 120, 77]),
        ("c", &[76, 71, 200, 58, 64, 90]),
        ("d", &[41, 69, 55]),
    ];
    let paths = trials.iter().flat_map(|&(name, trials)| trials.iter().map(move |&count| (name, Some(count))));
    let Difficulty { structures, test } = Difficulty::new(&Vec::from_iter(paths.chain([("b", None), ("e", None)])));
    let (test, b) = (test.unwrap(), &structures[1]);
    assert!((test.chi_squared - 3.4843533886583598).abs() < 1e-12 && (test.p - 0.3227971109671759).abs() < 1e-12);
    assert_eq!((test.df, b.paths, b.learned, b.median, b.interquartile_range), (3, 5, 4, Some(79.5), Some(23.75)));
    assert_eq!((structures[4].learned, structures[4].median), (0, None));
    for groups in [&[][..], &[vec![1.0, 2.0]], &[vec![1.0], vec![2.0]], &[vec![4.0, 4.0], vec![4.0]]] {
        assert_eq!(RankTest::new(groups), None);
    }
}

/// The values are those of SciPy's `ttest_1samp`.
#[test]
fn the_t_test_agrees_with_scipy() {
    let test = TTest::new(&[1.2, -0.4, 2.5, 0.9, 1.7]).unwrap();
    assert!((test.t - 2.463685687445004).abs() < 1e-12 && (test.p - 0.0694159088547888).abs() < 1e-12);
    assert_eq!([TTest::new(&[1.0]), TTest::new(&[2.0, 2.0])], [None, None]);
}
