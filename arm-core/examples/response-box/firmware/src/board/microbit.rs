//! The BBC micro:bit v1: an nRF51822, with a Cortex-M0.

use super::Register;

const MEGAHERTZ: u32 = 16;

const START_CRYSTAL: Register = Register(0x4000_0000);
const CRYSTAL_STARTED: Register = Register(0x4000_0100);

const UART_START_RECEIVING: Register = Register(0x4000_2000);
const UART_START_SENDING: Register = Register(0x4000_2008);
const UART_RECEIVED: Register = Register(0x4000_2108);
const UART_SENT: Register = Register(0x4000_211c);
const UART_ERROR: Register = Register(0x4000_2124);
const UART_ENABLE: Register = Register(0x4000_2500);
const UART_SENDING_PIN: Register = Register(0x4000_250c);
const UART_RECEIVING_PIN: Register = Register(0x4000_2514);
const UART_INPUT: Register = Register(0x4000_2518);
const UART_OUTPUT: Register = Register(0x4000_251c);
const UART_BAUD_RATE: Register = Register(0x4000_2524);

const TIMER_START: Register = Register(0x4000_8000);
const TIMER_CAPTURE: Register = Register(0x4000_8040);
const TIMER_WIDTH: Register = Register(0x4000_8508);
const TIMER_PRESCALER: Register = Register(0x4000_8510);
const TIMER_CAPTURED: Register = Register(0x4000_8540);

const PINS_SET: Register = Register(0x5000_0508);
const PINS: Register = Register(0x5000_0510);
const BUTTON_PINS: [u32; 2] = [17, 26];
const SENDING_PIN: u32 = 24;
const RECEIVING_PIN: u32 = 25;

fn configure_pin(pin: u32, mode: u32) {
    Register(0x5000_0700 + 4 * pin as usize).write(mode);
}

pub fn start() {
    const OUTPUT: u32 = 0b0011;
    const PULLED_UP_INPUT: u32 = 0b1100;
    // The internal oscillator is too inexact for response times.
    START_CRYSTAL.write(1);
    while CRYSTAL_STARTED.read() == 0 {}

    TIMER_WIDTH.write(3); // 32 bits
    TIMER_PRESCALER.write(MEGAHERTZ.ilog2());
    TIMER_START.write(1);

    PINS_SET.write(1 << SENDING_PIN);
    configure_pin(SENDING_PIN, OUTPUT);
    for pin in BUTTON_PINS.into_iter().chain([RECEIVING_PIN]) {
        configure_pin(pin, PULLED_UP_INPUT);
    }
    UART_SENDING_PIN.write(SENDING_PIN);
    UART_RECEIVING_PIN.write(RECEIVING_PIN);
    UART_BAUD_RATE.write(0x01d7_e000); // 115,200
    UART_ENABLE.write(4);
    UART_START_SENDING.write(1);
    UART_START_RECEIVING.write(1);
}

/// The microsecond timer.
pub fn micros() -> u32 {
    TIMER_CAPTURE.write(1);
    TIMER_CAPTURED.read()
}

pub fn is_pressed(button: usize) -> bool {
    PINS.read() >> BUTTON_PINS[button] & 1 == 0
}

pub fn has_byte() -> bool {
    UART_RECEIVED.read() != 0
}

pub fn take_byte() -> u8 {
    UART_RECEIVED.write(0);
    UART_INPUT.read() as u8
}

pub fn take_receive_error() -> bool {
    let failed = UART_ERROR.read() != 0;
    if failed {
        UART_ERROR.write(0);
    }
    failed
}

pub fn send_byte(byte: u8) {
    UART_SENT.write(0);
    UART_OUTPUT.write(byte.into());
    while UART_SENT.read() == 0 {}
}
