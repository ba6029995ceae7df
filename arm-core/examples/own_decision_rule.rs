//! ARM's activations driving a decision rule of your own: Luce's choice rule.

use arm_core::{Axis, DecisionRule, Error, Grid, Outcome, Rates, Similarity, Strengths, Trial, simulate_trial};
use rand_core::{Rng, SeedableRng};
use rand_distr::{Distribution, StandardUniform};
use rand_xoshiro::Xoshiro256PlusPlus;

/// Chooses each category in proportion to its evidence.
struct Luce;

impl DecisionRule<f64> for Luce {
    fn log_probability(&self, evidence: &[f64], outcome: Outcome<f64>) -> Result<f64, Error> {
        outcome.check(evidence.len())?;
        Ok(outcome.choice().map_or(0.0, |choice| (evidence[choice] / evidence.iter().sum::<f64>()).ln()))
    }

    fn draw(&self, evidence: &[f64], rng: &mut (impl Rng + ?Sized)) -> Result<Outcome<f64>, Error> {
        let share: f64 = StandardUniform.sample(rng);
        let mut left = share * evidence.iter().sum::<f64>();
        let chosen = evidence.iter().position(|value| {
            left -= value;
            left < 0.0
        });
        Ok(Outcome::Choice(chosen.unwrap_or(0)))
    }
}

fn main() -> Result<(), Error> {
    let (kernel, grid) = (Similarity::gaussian([0.01])?, Grid::new([Axis::new(0.0, 100.0, 50)?])?);
    let mut learner = Strengths::new(kernel, Rates::new(0.99, 0.05)?, grid, 2, [0.0; 200])?.with_baseline(0.2)?;
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);

    for block in 1..=4 {
        let mut correct = 0;
        for (stimulus, category) in [(40.0, 0), (60.0, 1)].repeat(25) {
            let trial = Trial::unanswered(std::slice::from_ref(&stimulus), Some(category));
            let outcome = simulate_trial(&mut learner, &Luce, &trial, None, &mut [0.0; 2], &mut rng)?;
            correct += usize::from(outcome.choice() == Some(category));
        }
        println!("block {block}: {correct} of 50 correct");
    }
    Ok(())
}
