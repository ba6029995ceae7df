//! Arm's MPS2 with the AN386 image: a Cortex-M4F.

use super::Register;

const MEGAHERTZ: u32 = 25;

const UART_DATA: Register = Register(0x4000_4000);
const UART_STATE: Register = Register(0x4000_4004);
const UART_CONTROL: Register = Register(0x4000_4008);
const UART_DIVIDER: Register = Register(0x4000_4010);
const SENDING: u32 = 1 << 0;
const RECEIVED: u32 = 1 << 1;
const OVERRUN: u32 = 1 << 3;

const BUTTONS: Register = Register(0x4002_8008);
const COUNTER: Register = Register(0x4002_8018);
const PRESCALE: Register = Register(0x4002_801c);

pub fn start() {
    PRESCALE.write(MEGAHERTZ - 1);
    UART_DIVIDER.write(MEGAHERTZ * 1_000_000 / 115_200);
    UART_CONTROL.write(SENDING | RECEIVED);
    // QEMU offers input only after a first read.
    take_byte();
}

/// The microsecond timer.
pub fn micros() -> u32 {
    COUNTER.read()
}

pub fn is_pressed(button: usize) -> bool {
    BUTTONS.read() >> button & 1 == 1
}

pub fn has_byte() -> bool {
    UART_STATE.read() & RECEIVED != 0
}

pub fn take_byte() -> u8 {
    UART_DATA.read() as u8
}

pub fn take_receive_error() -> bool {
    let overrun = UART_STATE.read() & OVERRUN != 0;
    if overrun {
        UART_STATE.write(OVERRUN);
    }
    overrun
}

pub fn send_byte(byte: u8) {
    UART_DATA.write(byte.into());
    while UART_STATE.read() & SENDING != 0 {}
}
