//! Progress and notes, on standard error.

use std::fmt::Display;
use std::io::{self, Write};
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// Prints a line. Unlike `eprintln!`, it does not panic if standard error is closed.
pub fn note(line: impl Display) {
    _ = writeln!(io::stderr(), "{line}");
}

/// A bar over `total` units of work, shown only on a terminal and cleared when dropped.
pub fn bar(doing: &'static str, total: usize) -> ProgressBar {
    let style =
        ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%, {eta} left").expect("the template is valid");
    let bar =
        ProgressBar::new(total as u64).with_style(style).with_message(doing).with_finish(ProgressFinish::AndClear);
    if !bar.is_hidden() {
        bar.enable_steady_tick(Duration::from_millis(250));
    }
    bar
}
