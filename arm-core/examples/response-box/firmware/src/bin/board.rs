//! The firmware for a board with real buttons.
#![no_std]
#![no_main]

use response_box::{ResponseBox, Session};
use response_box_firmware::board;

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut SESSION: Session = Session::new();
    let (serial, buttons) = board::start();
    let mut response_box = ResponseBox::new(serial, buttons, board::micros, SESSION);
    response_box.start();
    loop {
        response_box.poll();
    }
}
