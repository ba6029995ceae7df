//! Progress and notes, on standard error.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use arm_fit::analysis::Observer;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::milestones::Milestones;

/// Prints a line, in which no name from a file can command the terminal. It does not panic if standard error is closed.
pub fn note(line: impl AsRef<str>) {
    _ = writeln!(io::stderr(), "{}", arm_report::printable(line.as_ref()));
}

/// A bar for the stage under way, which the next stage or note clears. Where there is no terminal, there are lines.
#[derive(Default)]
pub struct Progress {
    bar: Mutex<Option<ProgressBar>>,
    lines: Mutex<Option<(Milestones, Instant)>>,
}

impl Progress {
    fn bar(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.bar.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn lines(&self) -> MutexGuard<'_, Option<(Milestones, Instant)>> {
        self.lines.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Observer for Progress {
    fn note(&self, line: &str) {
        self.bar().take();
        note(line);
    }

    fn begin(&self, doing: &'static str, total: usize) {
        self.bar().take();
        let style =
            ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%, {eta} left").expect("the template is valid");
        let bar =
            ProgressBar::new(total as u64).with_style(style).with_message(doing).with_finish(ProgressFinish::AndClear);
        if !bar.is_hidden() {
            bar.enable_steady_tick(Duration::from_millis(250));
        }
        *self.lines() = bar.is_hidden().then(|| (Milestones::new(doing, total), Instant::now()));
        *self.bar() = Some(bar);
    }

    fn advance(&self, units: usize) {
        self.bar().iter().for_each(|bar| bar.inc(units as u64));
        self.lines().iter_mut().filter_map(|(lines, start)| lines.advance(units, start.elapsed())).for_each(note);
    }
}
