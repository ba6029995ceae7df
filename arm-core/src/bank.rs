//! Live comparison: models that watch the same trials, and the stimulus that would best tell them apart.

use core::marker::PhantomData;

use crate::{DecisionRule, Error, Learner, Outcome, Real, Trial};

/// One model in a [`Bank`], with fixed parameters.
#[derive(Clone, Debug)]
pub struct Candidate<L, R> {
    /// What gives the evidence.
    pub learner: L,
    /// What turns it into a response.
    pub rule: R,
    /// The log-likelihood of all trials so far; start it at a log prior to favour a model. It is an `f64` because a
    /// long sum in `f32` would drift.
    pub log_likelihood: f64,
    latest: f64,
}

impl<L, R> Candidate<L, R> {
    /// A candidate that has seen no trial.
    pub fn new(learner: L, rule: R) -> Self {
        Self { learner, rule, log_likelihood: 0.0, latest: 0.0 }
    }

    /// The log-likelihood of the latest trial.
    pub fn latest(&self) -> f64 {
        self.latest
    }
}

/// Candidate models with running probabilities. `S` is an array or a vector of [`Candidate`]s.
///
/// ```
/// use arm_core::{Bank, Candidate, Decay, Instances, Outcome, Race, Ring, Similarity, Trial, WhenFull};
///
/// let candidate = |specificity: f64| {
///     let store = Ring::<_, 1, 100>::new(WhenFull::Refuse);
///     let learner = Instances::new(Similarity::exponential([specificity])?, Decay::power(0.5)?, 2, store)?;
///     Ok::<_, arm_core::Error>(Candidate::new(learner, Race::new(1.0, 0.2)?))
/// };
/// let mut bank = Bank::new([candidate(0.01)?, candidate(1.0)?]);
/// bank.observe(&Trial::unanswered(&[40.0], Some(0)), &mut [0.0; 2])?;
///
/// // The two agree at 40, and only the first generalises to 50.
/// let outcomes = arm_core::timed_outcomes(2, 4.0)?;
/// assert_eq!(bank.suggest([[40.0], [50.0]], outcomes, &mut [0.0; 4])?, [50.0]);
///
/// let outcome = Outcome::Response { choice: 0, time: 0.6 };
/// bank.observe(&Trial { stimulus: &[50.0], feedback: Some(0), outcome }, &mut [0.0; 2])?;
/// assert!(bank.probabilities().next() > Some(0.5));
/// # Ok::<(), arm_core::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Bank<T, L, R, S> {
    /// The models. Their probabilities compare only if all have seen the same trials.
    pub candidates: S,
    refusal: Option<Error>,
    models: PhantomData<(T, L, R)>,
}

impl<T, L, R, S> Bank<T, L, R, S>
where
    T: Real,
    L: Learner<T>,
    R: DecisionRule<T>,
    S: AsRef<[Candidate<L, R>]> + AsMut<[Candidate<L, R>]>,
{
    /// A bank of these candidates.
    pub const fn new(candidates: S) -> Self {
        Self { candidates, refusal: None, models: PhantomData }
    }

    /// Has every candidate score a trial and learn from it. `evidence` is scratch: one number a category.
    ///
    /// A trial that every remaining candidate holds impossible is learned from, but not counted. If a learner refuses
    /// a valid trial, as a full store may, the others are ahead of it: the probabilities then stay as they were, and
    /// every later trial gets the same error.
    pub fn observe(&mut self, trial: &Trial<'_, T>, evidence: &mut [T]) -> Result<(), Error> {
        self.refusal.map_or(Ok(()), Err)?;
        Error::require_category(trial.feedback, evidence.len())?;
        let candidates = self.candidates.as_mut();
        for candidate in candidates.iter_mut() {
            candidate.learner.predict(trial.stimulus, evidence)?;
            candidate.latest = candidate.rule.log_probability(evidence, trial.outcome)?.to_f64();
        }
        self.refusal = candidates.iter_mut().try_for_each(|candidate| candidate.learner.learn(trial)).err();
        self.refusal.map_or(Ok(()), Err)?;
        if candidates.iter().any(|candidate| (candidate.log_likelihood + candidate.latest).is_finite()) {
            candidates.iter_mut().for_each(|candidate| candidate.log_likelihood += candidate.latest);
        }
        Ok(())
    }

    /// Each candidate's probability, given the trials so far.
    pub fn probabilities(&self) -> impl Iterator<Item = T> {
        let odds = self.log_odds().map(T::exp);
        let total = odds.clone().fold(T::ZERO, |total, odds| total + odds);
        odds.map(move |odds| odds / total)
    }

    /// Each candidate's log odds against the best one.
    fn log_odds(&self) -> impl Iterator<Item = T> + Clone {
        let sums = self.candidates.as_ref().iter().map(|candidate| candidate.log_likelihood);
        let best = sums.clone().fold(f64::NEG_INFINITY, f64::max);
        sums.map(move |sum| T::from_f64(sum - best))
    }

    /// How much the candidates disagree about the outcome at `stimulus`, from 0 to 1: the squared Hellinger distance
    /// between two of them, each drawn by its probability.
    ///
    /// `outcomes` lists what can happen, such as [`timed_outcomes`] or [`choices`]. `evidence` is scratch: one number
    /// for each candidate and category.
    pub fn disagreement(
        &self,
        stimulus: &[T],
        outcomes: impl IntoIterator<Item = (Outcome<T>, T)>,
        evidence: &mut [T],
    ) -> Result<T, Error> {
        let candidates = self.candidates.as_ref();
        Error::require(!candidates.is_empty(), "a bank", "given at least one model")?;
        let whole = !evidence.is_empty() && evidence.len().is_multiple_of(candidates.len());
        Error::require(whole, "the evidence", "one number for each candidate and category")?;
        let categories = evidence.len() / candidates.len();
        for (candidate, evidence) in candidates.iter().zip(evidence.chunks_exact_mut(categories)) {
            candidate.learner.predict(stimulus, evidence)?;
        }
        // The floor keeps a candidate in play, so that there is still a suggestion once the winner is certain.
        let weights = self.log_odds().map(|log_odds| log_odds.max(T::from_f64(-30.0)).exp());
        let mut disagreement = T::ZERO;
        for (outcome, width) in outcomes {
            // That distance is the weighted variance of √p, summed over outcomes. West's update does not cancel.
            let (mut total, mut mean, mut squares) = (T::ZERO, T::ZERO, T::ZERO);
            for ((candidate, evidence), weight) in
                candidates.iter().zip(evidence.chunks_exact(categories)).zip(weights.clone())
            {
                let gap = (candidate.rule.log_probability(evidence, outcome)? * T::from_f64(0.5)).exp() - mean;
                let share = weight / (total + weight);
                squares += total * share * gap * gap;
                mean += share * gap;
                total += weight;
            }
            disagreement += width * squares / total;
        }
        Ok(disagreement)
    }

    /// The first of `stimuli` with the greatest [`Bank::disagreement`].
    pub fn suggest<X: AsRef<[T]>>(
        &self,
        stimuli: impl IntoIterator<Item = X>,
        outcomes: impl IntoIterator<Item = (Outcome<T>, T)> + Clone,
        evidence: &mut [T],
    ) -> Result<X, Error> {
        let mut best = (None, -T::INFINITY);
        for stimulus in stimuli {
            let disagreement = self.disagreement(stimulus.as_ref(), outcomes.clone(), evidence)?;
            if disagreement > best.1 {
                best = (Some(stimulus), disagreement);
            }
        }
        best.0.ok_or(Error::Invalid { name: "the stimuli to choose from", expected: "at least one" })
    }
}

/// The outcomes of a trial with a deadline, each with the seconds that it stands for: every response at 16 times,
/// evenly spaced in log time over the deadline's last 31/32, and then the time-out.
pub fn timed_outcomes<T: Real>(
    categories: usize,
    deadline: T,
) -> Result<impl Iterator<Item = (Outcome<T>, T)> + Clone, Error> {
    const TIMES: usize = 16;
    let timed_out = Outcome::TimedOut { deadline };
    timed_out.check(categories)?;
    let log_step = T::from_f64(32.0).ln() / T::from_count(TIMES);
    let responses = (0..TIMES).flat_map(move |step| {
        let time = deadline * (-log_step * (T::from_count(step) + T::from_f64(0.5))).exp();
        (0..categories).map(move |choice| (Outcome::Response { choice, time }, time * log_step))
    });
    Ok(responses.chain([(timed_out, T::ONE)]))
}

/// The outcomes of a trial without a clock, each with weight 1.
pub fn choices<T: Real>(categories: usize) -> impl Iterator<Item = (Outcome<T>, T)> + Clone {
    (0..categories).map(|choice| (Outcome::Choice(choice), T::ONE))
}
