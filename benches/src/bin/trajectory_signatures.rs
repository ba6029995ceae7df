//! `trajectory_signatures` runs Ell & Ashby's Experiment 1 on simulated subjects, and analyses each as they did.

use arm_fit::Result;
use arm_fit::trajectories::{Cooling, Difficulty, Known, PAPER_LIMITS, Region, Simulator, Steps, simulate};
use arm_std::statistics::mean;
use arm_std::stream;
use arm_std::trajectory::{Criterion, INITIAL_SLOPES, Jumps, Structure, Task};

const SEED: u64 = 1;
const EXPERIMENTS: usize = 40;
/// Twenty subjects learn four structures each.
const PATHS: usize = 80;

/// A task, with its structure's name and the optimal learner's region.
type Condition = (String, Task, Region);

/// One experiment's figures, from the paths that meet the criterion.
fn experiment(conditions: &[Condition], learner: &Known, number: usize) -> Result<[Option<f64>; 12]> {
    let (mut rng, mut learned) = (stream(SEED, &format!("{learner} {number}")), vec![]);
    for (structure, task, region) in conditions.iter().cycle().take(PATHS) {
        let path = task.run(&mut *learner.mover(task)?, Some(Criterion::PAPER), &mut rng)?;
        learned.extend(path.trials_to(Criterion::PAPER).map(|_| (structure.as_str(), task, region, path)));
    }
    let paths = || learned.iter();
    let outside = || paths().filter_map(|(.., region, path)| region.share_outside(path));
    let [over_5, over_20] = PAPER_LIMITS.map(|limit| mean(outside().map(|share| f64::from(share > limit))));
    let cooling = Cooling::new(&Vec::from_iter(paths().map(|(_, task, _, path)| Steps::new(task, path))));
    let difficulty = Difficulty::new(&Vec::from_iter(paths().map(|(name, .., path)| (*name, Some(path.len())))));
    Ok([
        Some(learned.len() as f64 / PATHS as f64),
        mean(difficulty.structures.iter().filter_map(|structure| structure.median)),
        difficulty.test.map(|test| f64::from(test.p < 0.05)),
        mean(paths().filter_map(|(_, task, _, path)| path.step_size(task.space()))),
        over_5,
        over_20,
        cooling.statistic.map(|test| test.mean),
        cooling.statistic.map(|test| test.mean / test.t * ((test.df + 1) as f64).sqrt()),
        cooling.statistic.map(|test| f64::from(test.p < 0.05)),
        cooling.trend.map(|test| f64::from(test.mean < 0.0 && test.p < 0.05)),
        cooling.cools().map(f64::from),
        cooling.downhill,
    ])
}

fn main() -> Result<()> {
    let condition = |(structure, slope): (Structure, f64)| {
        let task = Task::paper(structure, slope, SEED)?;
        let runs =
            simulate(&task, &Known::Optimal, None, Known::Optimal.runs(), SEED, &format!("{structure} {slope}"))?;
        let region = Region::new(task.space(), &runs);
        Ok((structure.to_string(), task, region))
    };
    let designs = Structure::ALL.into_iter().flat_map(|cs| INITIAL_SLOPES.map(|slope| (cs, slope)));
    let conditions = designs.map(condition).collect::<Result<Vec<_>>>()?;
    let annealing = [0.5, 1.0, 2.0].map(|heat| (Known::Augmented(Jumps::Annealing { heat }), heat));
    let rules = [0.125, 0.25, 0.5].map(|rate| (Known::Augmented(Jumps::Rules { rate }), rate));
    println!(
        "learner,strength,learned,trials,differ,step_size,over_5,over_20,mean_c,sd_c,c_not_0,trend,cools,downhill"
    );
    for (learner, strength) in [(Known::Optimal, 0.0)].into_iter().chain(annealing).chain(rules) {
        let all =
            (0..EXPERIMENTS).map(|number| experiment(&conditions, &learner, number)).collect::<Result<Vec<_>>>()?;
        let cells = (0..all[0].len()).map(|index| mean(all.iter().filter_map(|figures| figures[index])));
        let cells = Vec::from_iter(cells.map(|cell| cell.map(|it| it.to_string()).unwrap_or_default()));
        println!("{learner},{strength},{}", cells.join(","));
    }
    Ok(())
}
