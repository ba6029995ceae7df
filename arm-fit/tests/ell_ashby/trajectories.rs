//! Small versions of the error-rate studies in `benches/src/bin/trajectory_errors.rs`.

use arm_core::bound::Place;
use arm_fit::trajectories::{Cooling, Known, Region, Steps, TTest, Test, simulate};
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
        let experiment = |_: &usize| {
            let steps = tasks.iter().cycle().take(48).map(|task| {
                let mut mover = Descent::new(task, 200.0).cooling(decay).jittered(0.5);
                Steps::new(task, &task.run(&mut mover, STOP, &mut rng).unwrap())
            });
            Cooling::new(&steps.collect::<Vec<_>>()).cools() == Some(true)
        };
        (0..300).filter(experiment).count()
    };
    let (hits, false_alarms) = (found(42.0), found(f64::INFINITY));
    assert!(hits > 270 && false_alarms <= 15, "{hits} and {false_alarms} of 300");
}

#[test]
fn the_cooling_statistic_is_the_paper_s() {
    let task = Task::paper(Structure::CS1, 0.0, 1).unwrap();
    let error = |slope, intercept| task.error(Place { slope, intercept });
    let steps = Steps::new(&task, &path_of([(20.0, 30.0), (20.0, 30.0), (50.0, 70.0)]));
    let expected = 0.6 * 50.0 / (1456.0 * (error(20.0, 30.0) - error(23.0, 34.0)));
    assert!(steps.statistics.len() == 1 && (steps.statistics[0].1 / expected - 1.0).abs() < 1e-9);

    // |C| falls from 20 to 1 over twenty trials, so by 4 a block, give or take the last trial's 0.5.
    let falling = (1..=20).map(|left| (left, if left == 1 { -1.5 } else { left as f64 })).collect();
    let cooling = Cooling::new(&[Steps { statistics: falling, slope: None }]);
    assert_eq!((cooling.blocks, cooling.downhill), (Some([18.5, 14.5, 10.5, 6.5, 2.625]), Some(0.95)));
    assert!((cooling.trend.unwrap().mean + 3.975).abs() < 1e-12 && cooling.cools().is_none());
}

/// The values are those of SciPy's `ttest_1samp`.
#[test]
fn the_t_test_agrees_with_scipy() {
    let test = TTest::new(&[1.2, -0.4, 2.5, 0.9, 1.7]).unwrap();
    assert!((test.t - 2.463685687445004).abs() < 1e-12 && (test.p - 0.0694159088547888).abs() < 1e-12);
    assert_eq!([TTest::new(&[1.0]), TTest::new(&[2.0, 2.0])], [None, None]);
}
