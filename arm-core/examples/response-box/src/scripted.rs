//! A scripted subject, behind the same traits as real hardware.
//!
//! It reads over the box's shoulder. The box ignores comments, and to the subject `go # 2 734512` means: press
//! button 2, with a bouncing contact, 734,512 microseconds after this line. It also skips the clock over its waits.

use core::cell::RefCell;
use core::convert::Infallible;

use embedded_hal::digital::{self, InputPin};
use embedded_io::{ErrorType, Read, ReadReady, Write};
use heapless::String;

use crate::{Clock, ResponseBox, Session};

/// After a press the contact is open during these microseconds.
const BOUNCES: [core::ops::Range<u32>; 2] = [300..500, 700..800];
/// The microseconds before a press that are not skipped.
const LEAD: u32 = 1_000;
/// The most microseconds skipped at once.
const STRIDE: u32 = 20_000;

/// The subject, with the serial port and the clock that it stands between.
pub struct Subject<S, C>(RefCell<State<S, C>>);

struct State<S, C> {
    serial: S,
    clock: C,
    skipped: u32,
    /// The present line's comment, once it has begun.
    comment: Option<String<24>>,
    remark: Option<String<24>>,
    /// When the latest line ended.
    onset: u32,
    /// The button's number and the time of the press that it asked for.
    press: Option<(usize, u32)>,
    /// The microseconds from the onset to the box's latest look at the clock.
    elapsed: u32,
}

/// The subject's serial port and clock, or one of its buttons.
pub struct Wire<'a, S, C> {
    state: &'a RefCell<State<S, C>>,
    button: usize,
}

/// A box that a [`Subject`] sits at.
pub type ScriptedBox<'a, S, C> = ResponseBox<'a, Wire<'a, S, C>, Wire<'a, S, C>, Wire<'a, S, C>>;

impl<S: Read + ReadReady + Write, C: Clock> Subject<S, C> {
    /// A subject that listens to `serial`. `clock` may stand still, and time then passes only in the script.
    pub const fn new(serial: S, clock: C) -> Self {
        let state = State { serial, clock, skipped: 0, comment: None, remark: None, onset: 0, press: None, elapsed: 0 };
        Self(RefCell::new(state))
    }

    /// A new box, wired to this subject.
    pub fn response_box<'a>(&'a self, session: &'a mut Session) -> ScriptedBox<'a, S, C> {
        let buttons = core::array::from_fn(|index| Wire { state: &self.0, button: index + 1 });
        ResponseBox::new(self.wire(), buttons, self.wire(), session)
    }

    /// The serial port and the clock.
    pub fn wire(&self) -> Wire<'_, S, C> {
        Wire { state: &self.0, button: 0 }
    }

    /// The comment of the line that has just ended, once.
    pub fn take_remark(&self) -> Option<String<24>> {
        self.0.borrow_mut().remark.take()
    }
}

impl<S, C: Clock> State<S, C> {
    fn now(&mut self) -> u32 {
        self.clock.micros().wrapping_add(self.skipped)
    }

    fn overhear(&mut self, byte: u8) {
        match (byte, &mut self.comment) {
            (b'\n' | b'\r', _) => {
                self.remark = self.comment.take();
                self.press = self.remark.as_ref().and_then(|remark| {
                    let (button, time) = remark.trim_ascii().split_once(' ')?;
                    Some((button.parse().ok()?, time.parse().ok()?))
                });
                self.onset = self.now();
            }
            (b'#', None) => self.comment = Some(String::new()),
            // A comment that is too long is no cue, and is cut short.
            (_, Some(comment)) => _ = comment.push(byte.into()),
            (_, None) => {}
        }
    }
}

impl<S, C: Clock> Clock for Wire<'_, S, C> {
    fn micros(&mut self) -> u32 {
        let state = &mut *self.state.borrow_mut();
        let now = state.now();
        state.elapsed = now.wrapping_sub(state.onset);
        now
    }
}

impl<S, C> digital::ErrorType for Wire<'_, S, C> {
    type Error = Infallible;
}

impl<S, C> InputPin for Wire<'_, S, C> {
    fn is_low(&mut self) -> Result<bool, Infallible> {
        let state = &mut *self.state.borrow_mut();
        let (button, time) = state.press.unwrap_or((0, u32::MAX));
        // Time is skipped only while the box watches the buttons.
        if self.button == 1 {
            let wait = time.saturating_sub(state.elapsed).saturating_sub(LEAD);
            state.skipped = state.skipped.wrapping_add(wait.clamp(1, STRIDE));
        }
        let held = state.elapsed.checked_sub(time);
        Ok(button == self.button && held.is_some_and(|held| !BOUNCES.iter().any(|bounce| bounce.contains(&held))))
    }

    fn is_high(&mut self) -> Result<bool, Infallible> {
        self.is_low().map(|low| !low)
    }
}

impl<S: ErrorType, C> ErrorType for Wire<'_, S, C> {
    type Error = S::Error;
}

impl<S: ReadReady, C> ReadReady for Wire<'_, S, C> {
    fn read_ready(&mut self) -> Result<bool, S::Error> {
        self.state.borrow_mut().serial.read_ready()
    }
}

impl<S: Read, C: Clock> Read for Wire<'_, S, C> {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, S::Error> {
        let state = &mut *self.state.borrow_mut();
        let count = state.serial.read(buffer)?;
        buffer[..count].iter().for_each(|&byte| state.overhear(byte));
        Ok(count)
    }
}

impl<S: Write, C> Write for Wire<'_, S, C> {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, S::Error> {
        self.state.borrow_mut().serial.write(bytes)
    }

    fn flush(&mut self) -> Result<(), S::Error> {
        self.state.borrow_mut().serial.flush()
    }
}
