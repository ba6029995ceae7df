//! The session that each board runs.

use std::ops::Range;

use arm_core::Variant;
use response_box::LONGEST_LINE;
use response_box_host::{DEADLINE, Link, Planned, TASK, cell, recipe};

/// Between them, every kind of memory and every term of the update.
pub const VARIANTS: [Variant; 4] = [Variant::SGP, Variant::SEL, Variant::IBM2, Variant::IBM1];

/// A link that keeps all that it receives.
struct Captured<'a> {
    link: &'a mut dyn Link,
    lines: Vec<String>,
}

impl Link for Captured<'_> {
    fn send(&mut self, bytes: &[u8]) {
        self.link.send(bytes);
    }

    fn receive(&mut self) -> String {
        self.lines.push(self.link.receive());
        self.lines[self.lines.len() - 1].clone()
    }
}

/// Runs `trials`, with bad lines and suggestions among them. With `reset`, the chip is reset half-way and restored.
pub fn run(link: &mut dyn Link, trials: &[Planned], reset: bool) -> Capture {
    let link = &mut Captured { link, lines: Vec::new() };
    await_ready(link);
    link.send(b"stimulus 4");
    assert_eq!(cell(&link.receive(), "event"), "error", "a half-sent line was accepted");
    // A busy host can stall an emulated UART for longer than any real one.
    let timing = format!("timing deadline={DEADLINE} patience=600");
    link.tell(&timing);
    link.tell(&format!("task {TASK}"));
    for variant in VARIANTS {
        link.tell(&format!("model {}", recipe(variant)));
    }
    let mut restoring = 0..0;
    for (number, trial) in (1..).zip(trials) {
        link.run(trial);
        if number % 100 == 0 {
            link.tell("suggest 30 40 50 60 70");
            for bad in ["\u{1b}[2J\u{fffd}", &"x".repeat(LONGEST_LINE + 1), "stimulus NaN 1", "go"] {
                assert_eq!(cell(&link.ask(bad), "event"), "error", "{bad} was accepted");
            }
        }
        if number == trials.len() / 2 {
            let snapshot = link.save();
            if reset {
                restoring.start = link.lines.len();
                link.send(b"# reset\n");
                await_ready(link);
                link.tell(&timing);
                snapshot.iter().for_each(|line| drop(link.tell(line)));
                restoring.end = link.lines.len();
            }
        }
    }
    link.save();
    Capture { lines: std::mem::take(&mut link.lines), restoring }
}

/// Every line that a box sent.
pub struct Capture {
    pub lines: Vec<String>,
    /// Which of them answer the reset and the restoring.
    pub restoring: Range<usize>,
}

/// Reads the header and the `ready` row.
pub fn await_ready(link: &mut dyn Link) {
    link.receive();
    assert_eq!(cell(&link.receive(), "event"), "ready");
}
