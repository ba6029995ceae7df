//! Progress and notes, on standard error.

use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use arm_fit::analysis::Observer;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Prints a line, in which no name from a file can command the terminal. It does not panic if standard error is closed.
pub fn note(line: impl AsRef<str>) {
    _ = writeln!(io::stderr(), "{}", arm_report::printable(line.as_ref()));
}

/// A bar for the stage under way, shown only on a terminal. It is cleared by the next stage or note.
#[derive(Default)]
pub struct Progress(Mutex<Option<ProgressBar>>);

impl Progress {
    fn bar(&self) -> MutexGuard<'_, Option<ProgressBar>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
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
        *self.bar() = Some(bar);
    }

    fn advance(&self, units: usize) {
        self.bar().iter().for_each(|bar| bar.inc(units as u64));
    }
}
