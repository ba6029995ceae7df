//! Learning curves, forward and backward (note 2), and the simulation of Figure 1.

use std::collections::BTreeMap;

use arm_core::rivals::{Discriminant, Perceptron, Probit, RuleBased};
use arm_core::{Learner, Trial, simulate_trial};
use rand::RngExt;
use rand_core::SeedableRng;

use super::path::share_correct;
use crate::{Generator, Result, stream};

/// The trials in a block.
const BLOCK: usize = 50;
const BLOCKS: usize = 8;
/// A run has learned in the first block with this many correct in a row.
const STREAK: usize = 10;
const PERCEPTRON_RATE: f64 = 0.05;

/// One block of a curve.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct BlockMean {
    /// From 1 on a forward curve; on a backward one, 0 is the block in which a run learned.
    pub number: i32,
    /// The mean share correct.
    pub accuracy: f64,
    /// The runs that have this block.
    pub runs: usize,
}

/// The mean accuracy in each block of `size` trials, with each run aligned on its first block that holds 10 correct in
/// a row. A run says which of its trials were correct; one with no such block is left out.
pub fn backward(runs: &[Vec<bool>], size: usize) -> Vec<BlockMean> {
    let has_streak = |block: &[bool]| block.split(|&correct| !correct).any(|streak| streak.len() >= STREAK);
    aligned(runs, size, |run| run.chunks(size.max(1)).position(has_streak).map(|block| block as i32))
}

/// `zero` says which block of a run, counted from 0, is numbered 0. Blocks that under 5% of the runs have are dropped.
fn aligned(runs: &[Vec<bool>], size: usize, zero: impl Fn(&[bool]) -> Option<i32>) -> Vec<BlockMean> {
    let mut sums = BTreeMap::<i32, (f64, usize)>::new();
    for (run, zero) in runs.iter().filter_map(|run| Some((run, zero(run)?))) {
        for (number, block) in (-zero..).zip(run.chunks(size.max(1))) {
            let sum = sums.entry(number).or_default();
            *sum = (sum.0 + share_correct(block), sum.1 + 1);
        }
    }
    let kept = sums.into_iter().filter(|(_, (_, count))| count * 20 >= runs.len());
    kept.map(|(number, (sum, runs))| BlockMean { number, accuracy: sum / runs as f64, runs }).collect()
}

/// One learner's curves in Figure 1.
#[derive(Clone, Debug, PartialEq)]
pub struct Curves {
    /// `rule-based` or `procedural`.
    pub learner: &'static str,
    /// `continuous` or `binary`.
    pub stimuli: &'static str,
    /// The forward curve.
    pub forward: Vec<BlockMean>,
    /// The backward curve.
    pub backward: Vec<BlockMean>,
}

impl Curves {
    /// The backward curve's rise from block -1 to block 1, if it has both.
    pub fn rise(&self) -> Option<f64> {
        let at = |number| self.backward.iter().find(|block| block.number == number).map(|block| block.accuracy);
        Some(at(1)? - at(-1)?)
    }
}

/// Figure 1: each learner on each kind of stimuli, for this many runs (250 in the paper) of 8 blocks. Of three
/// dimensions, the first decides the category.
pub fn figure_1(runs: usize, seed: u64) -> Result<Vec<Curves>> {
    let cases = [("continuous", false), ("binary", true)].into_iter();
    let cases =
        cases.flat_map(|stimuli| [("rule-based", true), ("procedural", false)].map(|learner| (stimuli, learner)));
    let curves = cases.map(|((stimuli, binary), (learner, by_rule))| {
        let mut rng = stream(seed, &format!("{learner} {stimuli}"));
        let run = |_| match by_rule {
            true => run(RuleBased::new([0.5; 3], Generator::from_rng(&mut rng))?, binary, &mut rng),
            false => run(Perceptron::<f64, 3>::new(Discriminant::random(&mut rng), PERCEPTRON_RATE)?, binary, &mut rng),
        };
        let runs = (0..runs).map(run).collect::<Result<Vec<_>>>()?;
        let forward = aligned(&runs, BLOCK, |_| Some(-1));
        Ok(Curves { learner, stimuli, forward, backward: backward(&runs, BLOCK) })
    });
    curves.collect()
}

fn run(mut learner: impl Learner<f64>, binary: bool, rng: &mut Generator) -> Result<Vec<bool>> {
    let trial = |_| {
        let mut stimulus: [f64; 3] = rng.random();
        let category = usize::from(stimulus[0] < 0.5);
        match binary {
            true => stimulus = stimulus.map(f64::round),
            // The relevant dimension leaves out .4 to .6.
            false => stimulus[0] = 0.8 * stimulus[0] + 0.2 * stimulus[0].round(),
        }
        let trial = Trial::unanswered(&stimulus, Some(category));
        Ok(simulate_trial(&mut learner, &Probit::EXACT, &trial, None, &mut [0.0; 2], rng)?.choice() == Some(category))
    };
    (0..BLOCK * BLOCKS).map(trial).collect()
}
