//! The box in memory.

use std::cell::{Cell, RefCell};
use std::collections::VecDeque;
use std::io::BufRead;

use embedded_io::{ErrorKind, ErrorType, Read, ReadReady, Write};
use response_box::Session;
use response_box::scripted::Subject;

use crate::Link;

/// An in-memory serial port. The box's end is `&Cable`.
#[derive(Default)]
pub struct Cable {
    /// What the box has yet to read.
    pub to_box: RefCell<VecDeque<u8>>,
    /// What the box has written.
    pub to_host: RefCell<VecDeque<u8>>,
    /// Set this to make the box's next look at the port fail.
    pub noisy: Cell<bool>,
}

impl Cable {
    /// Sends `bytes`, and calls `poll` until the box has read them.
    pub fn send(&self, bytes: &[u8], mut poll: impl FnMut()) {
        self.to_box.borrow_mut().extend(bytes);
        while !self.to_box.borrow().is_empty() {
            poll();
        }
    }

    /// The box's next line, if it has sent one.
    pub fn receive(&self) -> Option<String> {
        (&mut *self.to_host.borrow_mut()).lines().next()?.ok()
    }
}

impl ErrorType for &Cable {
    type Error = ErrorKind;
}

impl ReadReady for &Cable {
    fn read_ready(&mut self) -> Result<bool, ErrorKind> {
        if self.noisy.take() { Err(ErrorKind::InvalidData) } else { Ok(!self.to_box.borrow().is_empty()) }
    }
}

impl Read for &Cable {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        self.to_box.borrow_mut().read(buffer).map_err(|never| match never {})
    }
}

impl Write for &Cable {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        self.to_host.borrow_mut().extend(bytes);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        Ok(())
    }
}

struct InMemory<'a> {
    cable: &'a Cable,
    clock: &'a Cell<u32>,
    poll: &'a mut dyn FnMut(),
}

impl Link for InMemory<'_> {
    fn send(&mut self, bytes: &[u8]) {
        self.cable.send(bytes, &mut self.poll);
    }

    /// If no line is waiting, lets a quarter of an hour pass.
    fn receive(&mut self) -> String {
        let wait = || {
            self.clock.set(self.clock.get().wrapping_add(900_000_000));
            (self.poll)();
            self.cable.receive()
        };
        self.cable.receive().or_else(wait).expect("the box sent nothing")
    }
}

/// Runs `host` against a new box with a scripted subject. The box has yet to be asked for its `header`.
///
/// ```
/// use response_box_host::{cell, in_memory};
///
/// let row = in_memory(|link| {
///     link.tell("stimulus 42 1");
///     link.ask("go # 2 650000")
/// });
/// assert_eq!((cell(&row, "response"), cell(&row, "rt")), ("2", "0.65"));
/// ```
pub fn in_memory<R>(host: impl FnOnce(&mut dyn Link) -> R) -> R {
    // The clock wraps round within the first trials.
    let (cable, clock, mut session) = (Cable::default(), Cell::new(u32::MAX - 1_000_000), Session::new());
    let subject = Subject::new(&cable, || clock.get());
    let mut response_box = subject.response_box(&mut session);
    host(&mut InMemory { cable: &cable, clock: &clock, poll: &mut || response_box.poll() })
}
