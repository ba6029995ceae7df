//! `trajectory_errors` measures how often the violation test and the cooling test are wrong.

use arm_fit::Result;
use arm_fit::trajectories::{Case, Cooling, Known, Plan, Simulator, Steps, Test, simulate};
use arm_std::statistics::mean;
use arm_std::stream;
use arm_std::trajectory::{Criterion, Descent, INITIAL_SLOPES, Structure, Task};

const STOP: Option<Criterion> = Some(Criterion::PAPER);
const SEED: u64 = 1;
const JUMPERS: usize = 500;
const OWN_TASKS: usize = 96;
const OWN_RUNS: usize = 100;
const EXPERIMENTS: usize = 500;
const SUBJECTS: usize = 48;
/// γ. Above about 300, steps overshoot the best bound.
const RATE: f64 = 200.0;

fn percent(shares: impl IntoIterator<Item = f64>) -> String {
    format!("{:.1}", 100.0 * mean(shares).unwrap_or(0.0))
}

/// Each learner on each task: its false alarms, and how often it flags the jumper.
fn violations(tasks: &[Task]) -> Result<()> {
    println!("learner,false_alarms,worst_false_alarms,at_5_percent,worst_at_5_percent,jumper_flagged,least_flagged");
    for learner in Known::paper() {
        let rates = (SEED..).zip(tasks).map(|(seed, task)| {
            let test = Test::new(task, &learner, STOP, Criterion::PAPER, learner.runs(), seed)?;
            let jumps = simulate(task, &Known::Jumper, STOP, JUMPERS, seed, "power")?;
            let flagged = jumps.iter().filter(|path| test.violated_by(path)).count() as f64 / JUMPERS as f64;
            Ok([test.false_alarms, test.paper_false_alarms[0], flagged])
        });
        let rates = rates.collect::<Result<Vec<_>>>()?;
        let cells = [f64::max, f64::max, f64::min].into_iter().enumerate().map(|(index, worst)| {
            let shares = rates.iter().map(|rates| rates[index]);
            format!("{},{}", percent(shares.clone()), percent(shares.reduce(worst)))
        });
        println!("{learner},{}", cells.collect::<Vec<_>>().join(","));
    }
    Ok(())
}

/// False alarms as a user's file meets them: each path is tested on only the trials that it had, in their order.
fn own_tasks(tasks: &[Task]) -> Result<()> {
    println!("\nlearner,false_alarms_on_own_trials");
    for learner in [Known::Optimal, Known::Adaptive, Known::Alcove(1)] {
        let plan = Plan { learners: &[&learner], runs: Some(OWN_RUNS), criterion: Criterion::PAPER, seed: SEED };
        let mut rng = stream(SEED, "own tasks");
        let verdicts = tasks.iter().cycle().take(OWN_TASKS).map(|task| {
            let trials = task.order(&mut rng);
            let path = task.run_in_order(&trials, &mut *learner.mover(task)?, STOP, &mut rng)?;
            let own = Task::new(task.space(), task.start(), trials[..path.len()].into())?.keeping_order();
            Ok(f64::from(Case::observed(String::new(), own, &path, &plan)?.tests[0].violated_by(&path)))
        });
        println!("{learner},{}", percent(verdicts.collect::<Result<Vec<_>>>()?));
    }
    Ok(())
}

/// Experiments whose subjects descend the gradient: how often each test finds cooling.
fn cooling(tasks: &[Task]) -> Result<()> {
    println!("\nrate,jitter,regression,paper_trend");
    let mut rng = stream(SEED, "cooling");
    for (name, decay) in [("falling", 42.0), ("constant", f64::INFINITY)] {
        for jitter in [0.0, 0.5, 1.0] {
            let verdicts = (0..EXPERIMENTS).map(|_| {
                let steps = tasks.iter().cycle().take(SUBJECTS).map(|task| {
                    let mut mover = Descent::new(task, RATE).cooling(decay).jittered(jitter);
                    Ok(Steps::new(task, &task.run(&mut mover, STOP, &mut rng)?))
                });
                let cooling = Cooling::new(&steps.collect::<Result<Vec<_>>>()?);
                Ok([
                    cooling.cools() == Some(true),
                    cooling.trend.is_some_and(|trend| trend.mean < 0.0 && trend.p < 0.05),
                ])
            });
            let verdicts = verdicts.collect::<Result<Vec<_>>>()?;
            let [regression, trend] = [0, 1].map(|test| percent(verdicts.iter().map(|found| f64::from(found[test]))));
            println!("{name},{jitter},{regression},{trend}");
        }
    }
    Ok(())
}

fn main() -> Result<()> {
    let tasks = Structure::ALL.into_iter().flat_map(|cs| INITIAL_SLOPES.map(|slope| Task::paper(cs, slope, SEED)));
    let tasks = tasks.collect::<Result<Vec<_>>>()?;
    // Every fifth task gives each structure and each initial bound once.
    violations(&tasks.iter().step_by(5).cloned().collect::<Vec<_>>())?;
    own_tasks(&tasks)?;
    cooling(&tasks)
}
