//! The time and memory of a whole analysis, added up before it starts.

use arm_std::data::limits::{HOURS, MEMORY};
use arm_std::text::{counted, span};

use super::cost::Cost;
use crate::{Error, Result};

/// A run that is expected to take fewer seconds than this does not say so.
const LONG: f64 = 10.0;

/// The sum of some [`Cost`]s, which is within the limits.
pub(super) struct Budget {
    /// What a user can do to ask for less.
    cure: &'static str,
    threads: usize,
    seconds: f64,
    /// The wait for the slowest piece, however many threads are idle.
    longest: f64,
    held: f64,
    /// The most that one piece works in: on one thread, and on all that it can use.
    working: [f64; 2],
}

impl Budget {
    /// Nothing yet, on rayon's current thread pool.
    pub fn new(cure: &'static str) -> Self {
        Self::on(rayon::current_num_threads(), cure)
    }

    fn on(threads: usize, cure: &'static str) -> Self {
        Self { cure, threads, seconds: 0.0, longest: 0.0, held: 0.0, working: [0.0; 2] }
    }

    /// Adds so many pieces of work, and refuses to pass a limit. `what` names one, as in "fitting subject 7".
    pub fn add(&mut self, pieces: usize, cost: Cost, what: impl FnOnce() -> String) -> Result<()> {
        let (threads, pieces) = (cost.threads.clamp(1, self.threads) as f64, pieces as f64);
        self.seconds += pieces * cost.seconds;
        self.longest = self.longest.max(cost.seconds / threads);
        self.held += pieces * cost.held;
        let [one, all] = [1.0, threads].map(|threads| cost.shared + threads * cost.working);
        self.working = [self.working[0].max(one), self.working[1].max(all)];

        if cost.seconds > 3600.0 * HOURS as f64 {
            let (what, time, cure) = (what(), span(cost.seconds), self.cure);
            let cause = format!("{what} would take roughly {time} on one core, and the limit is {HOURS} hours; {cure}");
            return Err(Error::TooLarge(cause));
        }
        self.check_room(self.working[0], self.cure)
    }

    fn check_room(&self, working: f64, cure: &str) -> Result<()> {
        let cause = || format!("the run would need more than {} GiB of memory, which is the limit", MEMORY >> 30);
        if self.held + working <= MEMORY as f64 { Ok(()) } else { Err(Error::TooLarge(format!("{}; {cure}", cause()))) }
    }

    /// Whether there is too little room for every thread to work on a piece of its own.
    pub fn is_crowded(&self) -> bool {
        self.held + self.threads as f64 * self.working[0] > MEMORY as f64
    }

    /// Once all is added: how long the run will take if that is long, unless its threads have too little room.
    pub fn forecast(&self) -> Result<Option<String>> {
        self.check_room(self.working[1], "use fewer --threads")?;
        let (wait, threads) = (self.longest.max(self.seconds / self.threads as f64), counted(self.threads, "thread"));
        Ok((wait >= LONG).then(|| format!("The whole run should take roughly {} on {threads}.", span(wait))))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const GIB: f64 = (1 << 30) as f64;

    fn added(threads: usize, pieces: usize, cost: Cost) -> Result<Budget, String> {
        let mut budget = Budget::on(threads, "ask for less");
        budget
            .add(pieces, cost, || "it".into())
            .and_then(|()| budget.forecast())
            .map(|_| budget)
            .map_err(|error| error.to_string())
    }

    #[test]
    fn threads_share_the_pieces_but_not_one_piece() {
        let forecast =
            |pieces, seconds| added(4, pieces, Cost { seconds, ..Cost::default() }).unwrap().forecast().unwrap();
        assert_eq!(forecast(30, 1.0), None);
        assert_eq!(forecast(40, 60.0).unwrap(), "The whole run should take roughly 10 min on 4 threads.");
        assert_eq!(forecast(1, 60.0).unwrap(), "The whole run should take roughly 60 s on 4 threads.");
    }

    #[test]
    fn only_one_piece_can_take_too_long() {
        let hours = |hours: f64| Cost { seconds: 3600.0 * hours, ..Cost::default() };
        assert!(added(1, 1000, hours(47.0)).is_ok());
        assert!(added(64, 1, hours(240.0)).err().unwrap().starts_with("it would take roughly 10 days on one core"));
    }

    #[test]
    fn large_pieces_take_turns_before_they_are_refused() {
        let large = Cost { working: GIB, threads: 2, ..Cost::default() };
        assert_eq!([2, 8].map(|threads| added(threads, 9, large).unwrap().is_crowded()), [false, true]);
        assert!(added(8, 1, Cost { threads: 8, ..large }).err().unwrap().ends_with("fewer --threads"));
        assert!(added(8, 9, Cost { held: GIB / 4.0, ..large }).err().unwrap().ends_with("ask for less"));
    }
}
