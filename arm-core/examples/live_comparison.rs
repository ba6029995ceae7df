//! How many trials it takes a bank to name a simulated subject's model, with its own suggestions and without.
//!
//! `cargo run --release -p arm-core --example live_comparison`

use arm_core::{
    Axis, Bank, Candidate, Error, Grid, Lapses, Learner, Race, Rates, Shape, Similarity, Strengths, Trial,
    simulate_trial, timed_outcomes,
};
use rand_core::SeedableRng;
use rand_distr::{Distribution, StandardNormal, StandardUniform};
use rand_xoshiro::Xoshiro256PlusPlus;

const SUBJECTS: usize = 200;
const CERTAINTY: f64 = 0.95;
const MOST_TRIALS: usize = 20_000;
const DEADLINE: f64 = 4.0;
/// The categories are normal, with means 40 and 60 and this SD.
const SD: f64 = 6.67;

/// SE, SG, SEP and SGP as fitted to one simulated subject, which makes them hard to tell apart:
/// the kernel, then δ, λ, α, ω and I₀.
const MODELS: [(Shape, [f64; 5]); 4] = [
    (Shape::Exponential, [0.104, 0.84, 0.83, 0.0, 0.33]),
    (Shape::Gaussian, [0.0083, 0.81, 0.76, 0.0, 0.50]),
    (Shape::Exponential, [0.124, 0.90, 1.22, 0.24, 0.28]),
    (Shape::Gaussian, [0.0106, 0.87, 1.02, 0.24, 0.43]),
];

type Rule = Lapses<f64, Race<f64>>;

fn candidate(index: usize) -> Result<Candidate<impl Learner<f64>, Rule>, Error> {
    let (shape, [specificity, retention, learning_rate, error_weight, baseline]) = MODELS[index];
    let rates = Rates::new(retention, learning_rate)?.with_error_weight(error_weight)?;
    let grid = Grid::new([Axis::new(0.0, 99.0, 100)?])?;
    let learner = Strengths::new(Similarity::new(shape, [specificity])?, rates, grid, 2, [0.0; 400])?;
    let rule = Lapses::new(Race::new(1.17, 0.21)?, 0.02)?;
    Ok(Candidate::new(learner.with_baseline(baseline)?.with_anchors(0, 1)?, rule))
}

#[derive(Clone, Copy, Debug)]
enum Order {
    /// Random stimuli from the two categories, as in the paper.
    Categories,
    /// Random stimuli from 20, 25, ..., 80.
    Uniform,
    /// The bank's choice among 20, 25, ..., 80.
    Suggested,
}

/// The trials until one model is certain enough, and whether it is the subject's.
fn identify(subject: usize, order: Order) -> Result<(usize, bool), Error> {
    let rng = &mut Xoshiro256PlusPlus::seed_from_u64(subject as u64);
    let uniform = |rng: &mut Xoshiro256PlusPlus| -> f64 { StandardUniform.sample(rng) };
    let pool: [[f64; 1]; 13] = std::array::from_fn(|index| [20.0 + 5.0 * index as f64]);
    let mut truth = candidate(subject % MODELS.len())?;
    let mut bank = Bank::new((0..MODELS.len()).map(candidate).collect::<Result<Vec<_>, _>>()?);
    for trials in 1..=MOST_TRIALS {
        let stimulus = match order {
            Order::Categories => {
                let noise: f64 = StandardNormal.sample(rng);
                [(if uniform(rng) < 0.5 { 40.0 } else { 60.0 } + SD * noise).round()]
            }
            Order::Uniform => pool[(uniform(rng) * pool.len() as f64) as usize],
            Order::Suggested => bank.suggest(pool, timed_outcomes(2, DEADLINE)?, &mut [0.0; 2 * MODELS.len()])?,
        };
        // Whatever the order, feedback follows the categories' odds at the stimulus.
        let odds = (20.0 * (stimulus[0] - 50.0) / (SD * SD)).exp();
        let mut trial = Trial::unanswered(&stimulus, Some(usize::from(uniform(rng) < odds / (1.0 + odds))));
        trial.outcome = simulate_trial(&mut truth.learner, &truth.rule, &trial, Some(DEADLINE), &mut [0.0; 2], rng)?;
        bank.observe(&trial, &mut [0.0; 2])?;
        if let Some(winner) = bank.probabilities().position(|probability| probability >= CERTAINTY) {
            return Ok((trials, winner == subject % MODELS.len()));
        }
    }
    Ok((MOST_TRIALS, false))
}

fn main() -> Result<(), Error> {
    println!("order,median_trials,mean_trials,standard_error,most_trials,share_right");
    for order in [Order::Categories, Order::Uniform, Order::Suggested] {
        let mut runs = (0..SUBJECTS).map(|subject| identify(subject, order)).collect::<Result<Vec<_>, _>>()?;
        runs.sort_unstable();
        let average = |of: &dyn Fn(f64, bool) -> f64| {
            runs.iter().map(|&(trials, right)| of(trials as f64, right)).sum::<f64>() / SUBJECTS as f64
        };
        let (mean, right) = (average(&|trials, _| trials), average(&|_, right| right.into()));
        let error = (average(&|trials, _| (trials - mean).powi(2)) / (SUBJECTS - 1) as f64).sqrt();
        println!("{order:?},{},{mean:.0},{error:.0},{},{right:.3}", runs[SUBJECTS / 2].0, runs[SUBJECTS - 1].0);
    }
    Ok(())
}
