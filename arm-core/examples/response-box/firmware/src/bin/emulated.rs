//! The firmware for QEMU, where a scripted subject presses the buttons.
//!
//! Two more comments stand in for an experimenter: `# reset` resets the chip, and `# cost` has it measure itself.
#![no_std]
#![no_main]

use cortex_m::peripheral::SCB;
use cortex_m::peripheral::syst::SystClkSource;
use response_box::Session;
use response_box::scripted::Subject;
use response_box_firmware::{board, cost};

#[cortex_m_rt::entry]
fn main() -> ! {
    static mut SESSION: Session = Session::new();
    // QEMU looks for serial input only when something wakes it, as a running SysTick does.
    if let Some(mut core) = cortex_m::Peripherals::take() {
        core.SYST.set_clock_source(SystClkSource::Core);
        core.SYST.set_reload(1 << 18);
        core.SYST.enable_counter();
    }
    let subject = Subject::new(board::start().0, board::micros);
    let mut response_box = subject.response_box(SESSION);
    response_box.start();
    loop {
        response_box.poll();
        match subject.take_remark().as_deref() {
            Some(" reset") => SCB::sys_reset(),
            Some(" cost") => _ = cost::report(&mut subject.wire()),
            _ => {}
        }
    }
}
