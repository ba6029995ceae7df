//! A learner of your own driving ARM's race: one moving prototype for each category.

use arm_core::{Error, Learner, Race, Trial, simulate_trial};
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

struct Prototypes([f64; 2]);

impl Learner<f64> for Prototypes {
    fn predict(&self, stimulus: &[f64], evidence: &mut [f64]) -> Result<(), Error> {
        for (evidence, prototype) in evidence.iter_mut().zip(self.0) {
            *evidence = 4.0 * (-0.1 * (stimulus[0] - prototype).abs()).exp();
        }
        Ok(())
    }

    fn learn(&mut self, trial: &Trial<'_, f64>) -> Result<(), Error> {
        if let Some(category) = trial.feedback {
            self.0[category] += 0.03 * (trial.stimulus[0] - self.0[category]);
        }
        Ok(())
    }
}

fn main() -> Result<(), Error> {
    let (mut learner, race) = (Prototypes([50.0; 2]), Race::new(1.3, 0.2)?);
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);

    for block in 1..=4 {
        let (mut correct, mut seconds) = (0, 0.0);
        for (stimulus, category) in [(40.0, 0), (60.0, 1)].repeat(25) {
            let trial = Trial::unanswered(std::slice::from_ref(&stimulus), Some(category));
            let outcome = simulate_trial(&mut learner, &race, &trial, None, &mut [0.0; 2], &mut rng)?;
            correct += usize::from(outcome.choice() == Some(category));
            seconds += outcome.time().unwrap_or(0.0);
        }
        println!("block {block}: {correct} of 50 correct, in {:.2} s on average", seconds / 50.0);
    }
    Ok(())
}
