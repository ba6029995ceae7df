//! The probability that an accumulator wins the race, at whatever time.

use super::quadrature::likeliest_time;
use super::{Accumulator, Bell, Elapsed, Runner, race_density};
use crate::{Error, Outcome, Real, Scalar};

/// The refusal of a model whose quadrature would not end.
pub const EXTREME: Error =
    Error::Invalid { name: "the drifts and thresholds", expected: "less extreme for choices without times" };

/// A [`Runner`] whose chance of winning can be found.
pub trait Contender<T: Scalar>: Runner<T> {
    /// The shape in log time of its density of beating these `rivals`.
    fn bell(self, rivals: impl Iterator<Item = Self> + Clone) -> Bell<T>;
}

/// `ln ∫ f_chosen(t) Π_rivals S(t) dt`, to within 1e-8 however unlikely the choice; `None` if drifts or thresholds
/// are so many orders of magnitude apart that the quadrature would not end.
#[inline(always)]
pub fn log_choice_probability<T: Scalar<Lane = f64>, R: Contender<T>>(
    chosen: R,
    rivals: impl Iterator<Item = R> + Clone,
) -> Option<T> {
    chosen.bell(rivals.clone()).log_integral(
        #[inline(always)]
        |time| {
            let elapsed = Elapsed::new(time);
            let mut race = chosen.density(&elapsed);
            for rival in rivals.clone() {
                race = race.times(rival.survival(&elapsed));
            }
            race
        },
    )
}

/// The log probability of any outcome of a race, where `runner` gives each category's accumulator.
pub(super) fn score_race<T: Real, R: Contender<f64>>(
    categories: usize,
    runner: impl Fn(usize) -> R + Copy,
    non_decision: f64,
    outcome: Outcome<T>,
) -> Result<T, Error> {
    outcome.check(categories)?;
    Ok(T::from_f64(match outcome {
        Outcome::Response { time, .. } | Outcome::TimedOut { deadline: time } => {
            let (choice, elapsed) =
                (outcome.choice().unwrap_or(categories), Elapsed::new(time.to_f64() - non_decision));
            race_density(categories, runner, choice as f64, &elapsed).ln()
        }
        Outcome::Choice(choice) => {
            let rivals = (0..categories).filter(move |&category| category != choice).map(runner);
            log_choice_probability(runner(choice), rivals).ok_or(EXTREME)?
        }
        Outcome::Missing => 0.0,
    }))
}

impl<T: Scalar<Lane = f64>> Contender<T> for Accumulator<T> {
    #[inline(always)]
    fn bell(self, rivals: impl Iterator<Item = Self> + Clone) -> Bell<T> {
        let (mut drifts, mut distances, mut count) = (self.drift * self.drift, self.farthest() * self.farthest(), 1);
        for rival in rivals.clone() {
            drifts = rival.drift.mul_add(rival.drift, drifts);
            distances = rival.farthest().mul_add(rival.farthest(), distances);
            count += 1;
        }
        Bell::of_diffusions(peak_time(self, rivals), drifts, distances, count)
    }
}

/// Roughly where the integrand peaks: the [`likeliest_time`] of the
/// chosen accumulator and the rivals that would by then have finished but for noise.
///
/// The first round counts no rival, and gives the latest time. Each later round can only drop rivals.
#[inline(always)]
fn peak_time<T: Scalar<Lane = f64>>(chosen: Accumulator<T>, rivals: impl Iterator<Item = Accumulator<T>> + Clone) -> T {
    let zero = chosen.drift.lit(0.0);
    let (mut time, mut first) = (zero, true);
    loop {
        let (mut drifts, mut distances) = (chosen.drift * chosen.drift, chosen.threshold * chosen.threshold);
        for rival in rivals.clone() {
            let overdue = rival.farthest().less(rival.drift * time);
            drifts = drifts + T::select(overdue, rival.drift * rival.drift, zero);
            distances = distances + T::select(overdue, rival.farthest() * rival.farthest(), zero);
        }
        let next = likeliest_time(drifts, distances);
        if !first && !T::any(next.less(time)) {
            return time;
        }
        (time, first) = (if first { next } else { next.min(time) }, false);
    }
}
