//! The log. Every line that the box sends is a row of one CSV table, so a raw capture is a data file.

use core::fmt::{self, Display, Formatter, Write};

use arm_core::Outcome;

use crate::{CATEGORIES, MODELS};

/// The first line of the table.
pub const HEADER: &dyn Display = &Header;

struct Header;

impl Display for Header {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        formatter.write_str("event,trial,stimulus,category,feedback_shown,response,rt,deadline,")?;
        (1..=CATEGORIES).try_for_each(|category| write!(formatter, "activation_{category},"))?;
        formatter.write_str("log_likelihood,")?;
        (1..=MODELS).try_for_each(|model| write!(formatter, "probability_{model},"))?;
        formatter.write_str("message")
    }
}

/// What the host has announced.
#[derive(Clone, Copy)]
pub struct Stimulus {
    pub value: f32,
    pub category: Option<usize>,
    /// Whether the subject will be told the category.
    pub shown: bool,
}

/// A line of the log. Only a trial has a stimulus or a category, which is how `arm fit` tells trials from the rest.
#[derive(Default)]
pub struct Row<'a> {
    pub event: &'static str,
    /// The trial's number, stimulus and outcome.
    pub trial: Option<(usize, Stimulus, Outcome<f32>)>,
    pub activations: Option<[f32; CATEGORIES]>,
    pub log_likelihood: Option<f32>,
    pub probabilities: [Option<f32>; MODELS],
    pub message: Option<&'a dyn Display>,
}

impl<'a> Row<'a> {
    pub fn event(event: &'static str) -> Self {
        Self { event, ..Self::default() }
    }

    pub fn note(event: &'static str, message: &'a dyn Display) -> Self {
        Self { message: Some(message), ..Self::event(event) }
    }
}

/// Writes a cell and the comma after it. `Debug` gives the shortest digits that read back to the same bits.
fn cell(formatter: &mut Formatter<'_>, value: Option<impl fmt::Debug>) -> fmt::Result {
    value.map_or(Ok(()), |value| value.fmt(formatter))?;
    formatter.write_char(',')
}

impl Display for Row<'_> {
    fn fmt(&self, formatter: &mut Formatter<'_>) -> fmt::Result {
        let (stimulus, outcome) = self.trial.map(|(_, stimulus, outcome)| (stimulus, outcome)).unzip();
        let label = |category: usize| category + 1;
        write!(formatter, "{},", self.event)?;
        cell(formatter, self.trial.map(|(number, ..)| number))?;
        cell(formatter, stimulus.map(|stimulus| stimulus.value))?;
        cell(formatter, stimulus.and_then(|stimulus| stimulus.category).map(label))?;
        cell(formatter, stimulus.map(|stimulus| u8::from(stimulus.shown)))?;
        cell(formatter, outcome.and_then(Outcome::choice).map(label))?;
        cell(formatter, outcome.and_then(Outcome::time))?;
        cell(formatter, if let Some(Outcome::TimedOut { deadline }) = outcome { Some(deadline) } else { None })?;
        (0..CATEGORIES).try_for_each(|category| cell(formatter, self.activations.map(|all| all[category])))?;
        cell(formatter, self.log_likelihood)?;
        self.probabilities.iter().try_for_each(|&probability| cell(formatter, probability))?;
        self.message.map_or(Ok(()), |message| write!(WithoutCommas(formatter), "{message}"))
    }
}

/// Keeps a message in one cell without quotes, so that a host can split a row at its commas.
struct WithoutCommas<W>(W);

impl<W: Write> Write for WithoutCommas<W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.split(',').try_for_each(|part| self.0.write_str(part))
    }
}

/// The serial port's sending side.
pub struct Log<'a, S>(pub &'a mut S);

impl<S: embedded_io::Write> Log<'_, S> {
    pub fn send(&mut self, line: &dyn Display) {
        // A failure could be reported only through the port that failed. The host sees a gap in the trial numbers.
        let _ = writeln!(self.0, "{line}");
        let _ = self.0.flush();
    }

    pub fn greet(&mut self) {
        self.send(HEADER);
        self.send(&Row::note("ready", &"protocol 1"));
    }
}
