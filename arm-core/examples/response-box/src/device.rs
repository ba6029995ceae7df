//! The box on its hardware.

use embedded_hal::digital::InputPin;
use embedded_io::{Read, ReadReady, Write};

use crate::line::{self, LineReader};
use crate::press::{self, Clock};
use crate::row::{Log, Row};
use crate::{CATEGORIES, Session};

/// The box: its hardware, and the session that runs on it.
pub struct ResponseBox<'a, S, P, C> {
    serial: S,
    buttons: [P; CATEGORIES],
    clock: C,
    reader: LineReader,
    session: &'a mut Session,
}

impl<'a, S: Read + ReadReady + Write, P: InputPin, C: Clock> ResponseBox<'a, S, P, C> {
    /// A box on this hardware. A button's pin is low while it is pressed.
    pub const fn new(serial: S, buttons: [P; CATEGORIES], clock: C, session: &'a mut Session) -> Self {
        Self { serial, buttons, clock, reader: LineReader::new(), session }
    }

    /// Sends the table's header and the `ready` row.
    pub fn start(&mut self) {
        Log(&mut self.serial).greet();
    }

    /// Takes at most one byte from the serial port. If that ends a line, carries it out and answers.
    pub fn poll(&mut self) {
        let received = line::receive(&mut self.serial);
        let now = self.clock.micros();
        let Some(line) = self.reader.accept(received, now, self.session.timing.patience) else { return };
        let log = &mut Log(&mut self.serial);
        let await_press = |timing| press::await_press(&mut self.buttons, &mut self.clock, now, timing);
        if let Err(error) = self.session.obey(line, await_press, log) {
            log.send(&Row::note("error", &error));
        }
    }
}
