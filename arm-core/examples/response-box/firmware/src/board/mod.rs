//! A port: a serial port, pins and a timer. On a chip with a HAL crate, that crate supplies all of this.

#[cfg_attr(board = "microbit", path = "microbit.rs")]
#[cfg_attr(board = "mps2", path = "mps2.rs")]
mod chip;

use core::convert::Infallible;

pub use chip::micros;
use embedded_hal::digital::{self, InputPin};
use embedded_io::{ErrorKind, ErrorType, Read, ReadReady, Write};

/// Starts the hardware. The serial port runs at 115,200 baud.
pub fn start() -> (Serial, [Button; 2]) {
    chip::start();
    (Serial(()), [Button(0), Button(1)])
}

/// A word at a fixed address.
#[derive(Clone, Copy)]
pub(crate) struct Register(pub usize);

#[allow(unsafe_code, reason = "hardware is reached through fixed addresses")]
impl Register {
    pub fn read(self) -> u32 {
        // SAFETY: this crate makes registers only of aligned addresses that exist and that no Rust value occupies.
        unsafe { (self.0 as *const u32).read_volatile() }
    }

    pub fn write(self, value: u32) {
        // SAFETY: as above.
        unsafe { (self.0 as *mut u32).write_volatile(value) }
    }
}

/// The UART.
pub struct Serial(());

impl ErrorType for Serial {
    type Error = ErrorKind;
}

impl ReadReady for Serial {
    fn read_ready(&mut self) -> Result<bool, ErrorKind> {
        if chip::take_receive_error() { Err(ErrorKind::InvalidData) } else { Ok(chip::has_byte()) }
    }
}

impl Read for Serial {
    fn read(&mut self, buffer: &mut [u8]) -> Result<usize, ErrorKind> {
        let Some(first) = buffer.first_mut() else { return Ok(0) };
        while !self.read_ready()? {}
        *first = chip::take_byte();
        Ok(1)
    }
}

impl Write for Serial {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, ErrorKind> {
        bytes.iter().copied().for_each(chip::send_byte);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> Result<(), ErrorKind> {
        Ok(())
    }
}

/// One of the board's two buttons.
pub struct Button(usize);

impl digital::ErrorType for Button {
    type Error = Infallible;
}

impl InputPin for Button {
    fn is_low(&mut self) -> Result<bool, Infallible> {
        Ok(chip::is_pressed(self.0))
    }

    fn is_high(&mut self) -> Result<bool, Infallible> {
        Ok(!chip::is_pressed(self.0))
    }
}
