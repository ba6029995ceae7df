//! `trajectory_ties` measures how the optimal learner's step size depends on its rule for ties.

use arm_core::DecisionRule;
use arm_core::bound::{Bound, Place, Point};
use arm_core::rivals::Probit;
use arm_std::statistics::mean;
use arm_std::trajectory::{INITIAL_SLOPES, Mover, Structure, Task};
use arm_std::{Generator, Result, stream};
use rand::seq::IndexedRandom;

const SEED: u64 = 1;
const RUNS: usize = 25;
/// The lines are a degree and a pixel apart, and pass within this many pixels of the mean stimulus.
const REACH: i32 = 200;

#[derive(Clone, Copy)]
enum Tie {
    Nearest,
    Random,
}

/// The optimal learner with a plain count of errors, which many lines share.
struct Counter<'a> {
    task: &'a Task,
    lines: &'a [(Bound, Place)],
    errors: Vec<u8>,
    place: Place,
    tie: Tie,
}

impl Mover for Counter<'_> {
    fn trial(&mut self, stimulus: Point, feedback: Option<usize>, rng: &mut Generator) -> Result<Option<usize>> {
        let space = self.task.space();
        let evidence = [space.bound(self.place).distance(stimulus), 0.0];
        let choice = Probit::new(10.0_f64.sqrt())?.draw(&evidence, rng)?.choice();
        let width = 2 * REACH as usize;
        for (lines, errors) in self.lines.chunks(width).zip(self.errors.chunks_mut(width)) {
            let (as_a, as_b) = errors.split_at_mut(lines.partition_point(|line| line.0.distance(stimulus) > 0.0));
            (if feedback == Some(0) { as_b } else { as_a }).iter_mut().for_each(|count| *count += 1);
        }
        if choice != feedback {
            let fewest = self.errors.iter().copied().min();
            let tied = self.lines.iter().zip(&self.errors).filter(|line| Some(*line.1) == fewest).map(|line| line.0.1);
            let next = match self.tie {
                Tie::Nearest => {
                    let measured = tied.map(|place| (space.distance(self.place, place), place));
                    measured.min_by(|a, b| a.0.total_cmp(&b.0)).map(|nearest| nearest.1)
                }
                Tie::Random => Vec::from_iter(tied).choose(rng).copied(),
            };
            self.place = next.unwrap_or(self.place);
        }
        Ok(choice)
    }

    fn bound(&mut self) -> Result<Option<Bound>> {
        Ok(Some(self.task.space().bound(self.place)))
    }
}

fn main() -> Result<()> {
    let tasks = Structure::ALL.into_iter().flat_map(|cs| INITIAL_SLOPES.map(|slope| Task::paper(cs, slope, SEED)));
    let tasks = tasks.collect::<Result<Vec<_>>>()?;
    let (space, centre) = (tasks[0].space(), tasks[0].centre());
    let row = |slope| (-REACH..REACH).map(move |offset| Bound::through(centre, slope).shifted(offset.into()));
    let lines = Vec::from_iter((0..360).map(f64::from).flat_map(row).map(|bound| (bound, space.place(bound))));
    println!("ties,step_size,accuracy");
    for (name, tie) in [("nearest", Tie::Nearest), ("random", Tie::Random)] {
        let mut rng = stream(SEED, name);
        let paths = tasks.iter().cycle().take(RUNS * tasks.len()).map(|task| {
            let mut mover = Counter { task, lines: &lines, errors: vec![0; lines.len()], place: task.start(), tie };
            task.run(&mut mover, None, &mut rng)
        });
        let paths = paths.collect::<Result<Vec<_>>>()?;
        let step_size = mean(paths.iter().filter_map(|path| path.step_size(space))).unwrap_or(0.0);
        println!("{name},{step_size},{}", mean(paths.iter().map(|path| path.accuracy())).unwrap_or(0.0));
    }
    Ok(())
}
