//! Prints the log of `session.c` from the core itself, with none of the library for C.

use arm_core::learners::draw_background;
use arm_core::rivals::{Alcove, AlcoveRates, LinearNetwork, Linked, Prototypes, Sustain, SustainRates};
use arm_core::*;
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus as Generator;

fn bits<T: Real>(number: T) -> String {
    match size_of::<T>() {
        4 => format!("{:08x} ", (number.to_f64() as f32).to_bits().swap_bytes()),
        _ => format!("{:016x} ", number.to_f64().to_bits().swap_bytes()),
    }
}

fn session<T: Real>(
    mut learner: impl Learner<T>,
    (baseline, rule): (f64, impl DecisionRule<T>),
    [dimensions, categories]: [usize; 2],
    mut rng: Generator,
) -> Result<(), Error> {
    let (rule, mut evidence) = (Lapses::new(rule, T::from_f64(0.02))?, vec![T::ZERO; categories]);
    for trial in 0..40 {
        let (step, row) = (trial * 5 % 16, trial % 4);
        let (category, stimulus) = (step * categories / 16, [step as f64 / 16.0, row as f64 / 4.0].map(T::from_f64));
        let stimulus = &stimulus[..dimensions];
        learner.predict(stimulus, &mut evidence)?;
        evidence.iter_mut().for_each(|it| *it += T::from_f64(baseline));
        let outcome = rule.draw(&evidence, &mut rng)?.with_deadline(T::ONE);
        match outcome.choice().filter(|&choice| trial % 3 == 0 && choice != category) {
            Some(wrong) => {
                learner.learn_wrong(&Trial::unanswered(stimulus, (categories == 2).then_some(category)), wrong)?
            }
            None => learner.learn(&Trial::unanswered(stimulus, (trial % 7 != 6).then_some(category)))?,
        }
        let (choice, time) = match outcome {
            Outcome::Response { choice, time } => (choice as i32, time),
            Outcome::Choice(choice) => (choice as i32, T::ZERO),
            Outcome::TimedOut { deadline } => (-1, deadline),
            Outcome::Missing => (-1, T::ZERO),
        };
        let (each, term) =
            (String::from_iter(evidence.iter().map(|&it| bits(it))), rule.log_probability(&evidence, outcome)?);
        println!("{each}{:08x} {}{}", choice.swap_bytes(), bits(time), bits(term));
    }
    Ok(())
}

fn case<T: Real>(place: usize) -> Result<(), Error> {
    let (n, mut rng, room) = (T::from_f64, Generator::seed_from_u64(1), |count| vec![T::ZERO; count]);
    let (race, ring) = (Race::new(n(1.25), n(0.25))?, Ring::<T, 2, 80>::new(WhenFull::Refuse));
    let kernel = |a, b| Similarity::exponential([n(a), n(b)]);
    match place {
        0 => {
            let rates = Rates::new(n(0.96), n(0.8))?.with_error_weight(n(0.35))?.with_inhibition(n(0.05))?;
            let grid = Grid::new([Axis::new(n(0.0), n(1.0), 17)?])?;
            let learner = Strengths::new(Similarity::gaussian([n(8.0)])?, rates, grid, 2, room(68))?;
            session(learner.with_baseline(n(0.5))?.with_anchors(0, 1)?, (0.0, race), [1, 2], rng)
        }
        1 => {
            let (mut learner, mut stimuli) =
                (Instances::new(kernel(3.0, 1.0)?, Decay::power(n(0.8))?, 3, ring)?, room(10));
            for category in 0..3 {
                draw_background(&[(n(0.0), n(1.0)); 2], &mut stimuli, &mut rng)?;
                learner = stimuli.chunks(2).try_fold(learner, |learner, it| learner.with_exemplar(it, category))?;
            }
            session(learner, (0.0, Lba::new(1.25, 0.5, 0.25)?), [2, 3], rng)
        }
        2 => {
            let learner = Instances::new(kernel(3.0, 3.0)?, Decay::exponential(n(0.9))?, 3, ring)?;
            session(learner, (0.5, Luce::new(n(1.5))?), [2, 3], rng)
        }
        3 => {
            let rule = ExtendedRace::new([1.25], 0.25)?.with_feed_forward(0.3)?;
            session(Prototypes::new(kernel(2.0, 2.0)?, n(0.9), n(2.5), room(9))?, (0.5, rule), [2, 3], rng)
        }
        4 => {
            let learner = Linked::new(LinearNetwork::new(n(0.1), 2, room(6))?, n(2.0), n(2.5))?;
            session(learner, (0.0, Diffusion::new(1.25, 0.5, 0.25)?), [2, 2], rng)
        }
        5 => {
            let network = Alcove::new(AlcoveRates::new(n(2.0), n(0.1), n(0.01))?, 2, 3, room(500))?;
            session(Linked::new(network, n(2.0), n(2.5))?, (0.0, Softmax::new(n(1.5))?), [2, 3], rng)
        }
        _ => {
            let network = Sustain::new(SustainRates::new(n(3.0), n(1.5), n(0.1))?, 2, 3, room(404))?;
            session(Linked::new(network, n(2.0), n(2.5))?, (0.5, race), [2, 3], rng)
        }
    }
}

fn main() -> Result<(), Error> {
    (0..7).try_for_each(|place| case::<f32>(place).and_then(|()| case::<f64>(place)))
}
