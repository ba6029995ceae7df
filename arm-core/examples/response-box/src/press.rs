//! Timing a button press.

use core::fmt;
use core::ops::RangeInclusive;

use arm_core::{Error, Outcome};
use embedded_hal::digital::InputPin;

use crate::CATEGORIES;
use crate::words::{self, Words};

/// A free-running timer.
pub trait Clock {
    /// Microseconds since any fixed moment. The count may wrap round.
    fn micros(&mut self) -> u32;
}

impl<F: FnMut() -> u32> Clock for F {
    fn micros(&mut self) -> u32 {
        self()
    }
}

/// A length of time in microseconds. On the wire it is in seconds.
#[derive(Clone, Copy)]
pub struct Span(pub u32);

impl Span {
    pub fn seconds(self) -> f32 {
        (f64::from(self.0) / 1e6) as f32
    }

    /// The span that `word` gives, or this one if there is no word.
    fn updated(self, word: Option<&str>, name: &'static str, limits: Limits) -> Result<Self, Error> {
        let Some(word) = word else { return Ok(self) };
        let (range, expected) = limits;
        let seconds: f64 = words::parse(Some(word), name, expected)?;
        Error::require(range.contains(&seconds), name, expected).map(|()| Self((seconds * 1e6 + 0.5) as u32))
    }
}

impl fmt::Display for Span {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}.{:06}", self.0 / 1_000_000, self.0 % 1_000_000)
    }
}

/// Allowed seconds, as numbers and in words.
type Limits = (RangeInclusive<f64>, &'static str);
const LONG: Limits = (0.01..=600.0, "from 0.01 to 600 seconds");
const SHORT: Limits = (0.0..=0.1, "from 0 to 0.1 seconds");

/// The settings of the `timing` command.
#[derive(Clone, Copy)]
pub struct Timing {
    /// How long the subject has.
    pub deadline: Span,
    /// How long a contact must hold still to count.
    pub debounce: Span,
    /// How long a half-sent line may pause.
    pub patience: Span,
}

impl Timing {
    pub const DEFAULT: Self = Self { deadline: Span(4_000_000), debounce: Span(5_000), patience: Span(5_000_000) };

    /// These settings, with those that `words` names replaced.
    pub fn updated(self, words: Words<'_>) -> Result<Self, Error> {
        let [deadline, debounce, patience] = words::fields(words, ["deadline", "debounce", "patience"])?;
        Ok(Self {
            deadline: self.deadline.updated(deadline, "deadline", LONG)?,
            debounce: self.debounce.updated(debounce, "debounce", SHORT)?,
            patience: self.patience.updated(patience, "patience", LONG)?,
        })
    }
}

impl fmt::Display for Timing {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "deadline={} debounce={} patience={}", self.deadline, self.debounce, self.patience)
    }
}

/// One button's contact. Times count from the onset.
#[derive(Clone, Copy, Default)]
struct Contact {
    closed: bool,
    changed: u32,
    /// Whether it has been open. A button that is held down at the onset must first be let go.
    released: bool,
    /// When it first closed, in the present burst of bounces.
    touched: Option<u32>,
}

impl Contact {
    fn sample(&mut self, closed: bool, now: u32, timing: Timing) {
        if closed != self.closed {
            (self.closed, self.changed) = (closed, now);
        }
        let never_closed = self.changed == 0;
        if !closed && (never_closed || self.is_still(now, timing)) {
            (self.released, self.touched) = (true, None);
        } else if closed && self.released && now <= timing.deadline.0 {
            self.touched.get_or_insert(now);
        }
    }

    fn is_still(&self, now: u32, timing: Timing) -> bool {
        now - self.changed >= timing.debounce.0
    }
}

/// Does nothing but watch the buttons, until the earliest touch has proved to be a press or the deadline has passed.
///
/// A press is timed from its first touch, so debouncing adds nothing to the response time.
pub fn await_press(
    buttons: &mut [impl InputPin; CATEGORIES],
    clock: &mut impl Clock,
    onset: u32,
    timing: Timing,
) -> Result<Outcome<f32>, Error> {
    let broken = |expected| Error::Invalid { name: "a button", expected };
    let mut contacts = [Contact::default(); CATEGORIES];
    loop {
        let now = clock.micros().wrapping_sub(onset).max(1);
        for (contact, button) in contacts.iter_mut().zip(buttons.iter_mut()) {
            contact.sample(button.is_low().map_err(|_| broken("readable"))?, now, timing);
        }
        let touches = contacts.iter().enumerate().filter_map(|(choice, contact)| Some((contact.touched?, choice)));
        match touches.min() {
            Some((time, choice)) if contacts[choice].is_still(now, timing) => {
                return Ok(Outcome::Response { choice, time: Span(time).seconds() });
            }
            Some(_) if now > timing.deadline.0 + 1_000_000 => return Err(broken("still within a second")),
            None if now > timing.deadline.0 => return Ok(Outcome::TimedOut { deadline: timing.deadline.seconds() }),
            _ => {}
        }
    }
}
