//! From bytes to lines, whatever arrives.

use arm_core::Error;
use embedded_io::{Read, ReadReady};
use heapless::String;

use crate::press::Span;

/// The most characters in a line, without its end.
pub const LONGEST_LINE: usize = 256;

const fn fault(expected: &'static str) -> Error {
    Error::Invalid { name: "a line", expected }
}

/// The next byte, if one is waiting.
pub fn receive(serial: &mut (impl Read + ReadReady)) -> Result<Option<u8>, Error> {
    let mut byte = [0];
    let count = serial.read_ready().and_then(|ready| if ready { serial.read(&mut byte) } else { Ok(0) });
    count.map(|count| (count > 0).then_some(byte[0])).map_err(|_| fault("received without a serial error"))
}

/// Gathers a line. A faulty one is dropped whole, so that no part of it is taken for a command.
pub struct LineReader {
    text: String<LONGEST_LINE>,
    fault: Option<Error>,
    /// When the latest byte came, if a line has begun.
    latest: Option<u32>,
}

impl LineReader {
    pub const fn new() -> Self {
        Self { text: String::new(), fault: None, latest: None }
    }

    /// Takes what [`receive`] gave. Returns a finished line without its comment, unless nothing else is in it.
    pub fn accept(&mut self, byte: Result<Option<u8>, Error>, now: u32, patience: Span) -> Option<Result<&str, Error>> {
        match byte {
            Ok(None) => {
                self.latest.take_if(|latest| now.wrapping_sub(*latest) > patience.0)?;
                Some(Err(fault("finished without a pause")))
            }
            Ok(Some(b'\n' | b'\r')) => {
                self.latest.take()?;
                let command = self.text.split('#').next().unwrap_or_default().trim_ascii();
                self.fault.map(Err).or((!command.is_empty()).then_some(Ok(command)))
            }
            Ok(Some(byte)) if byte == b'\t' || (b' '..=b'~').contains(&byte) => self.extend(Ok(byte), now),
            Ok(Some(_)) => self.extend(Err(fault("printable ASCII")), now),
            Err(error) => self.extend(Err(error), now),
        }
    }

    fn extend(&mut self, byte: Result<u8, Error>, now: u32) -> Option<Result<&str, Error>> {
        if self.latest.replace(now).is_none() {
            self.text.clear();
            self.fault = None;
        }
        let pushed = byte.and_then(|byte| self.text.push(byte.into()).map_err(|_| fault("at most 256 characters")));
        self.fault = self.fault.or(pushed.err());
        None
    }
}
