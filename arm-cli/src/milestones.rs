//! Progress as a few plain lines, for a log in which no bar can be drawn.

use std::time::Duration;

use arm_std::text::span;

/// A stage that is shorter than this says nothing.
const FIRST: Duration = Duration::from_secs(10);

/// The gap between lines doubles up to this.
const LONGEST_GAP: Duration = Duration::from_secs(600);

pub struct Milestones {
    doing: &'static str,
    total: usize,
    done: usize,
    next: Duration,
}

impl Milestones {
    pub fn new(doing: &'static str, total: usize) -> Self {
        Self { doing, total, done: 0, next: FIRST }
    }

    /// Counts more work, and gives a line if one is due so long after the stage began.
    pub fn advance(&mut self, units: usize, elapsed: Duration) -> Option<String> {
        self.done = self.total.min(self.done + units);
        if elapsed < self.next || self.done == 0 {
            return None;
        }
        self.next = elapsed + elapsed.min(LONGEST_GAP);
        let (percent, seconds) = (100 * self.done / self.total, elapsed.as_secs_f64());
        let left = seconds * (self.total - self.done) as f64 / self.done as f64;
        Some(format!("{}: {percent}% after {}, about {} left.", self.doing, span(seconds), span(left)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_begin_late_and_grow_rarer() {
        let mut stage = Milestones::new("Fitting", 1000);
        let lines = Vec::from_iter((1..=1000).filter_map(|second| stage.advance(1, Duration::from_secs(second))));
        assert_eq!(lines.len(), 7);
        assert_eq!(lines[0], "Fitting: 1% after 10 s, about 16 min left.");
        assert_eq!(Milestones::new("Fitting", 0).advance(1, FIRST), None);
    }
}
