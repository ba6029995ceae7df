//! The boards, and what the firmware measures about itself.
#![no_std]

pub mod board;
pub mod cost;
mod printed;

/// A reset sends the `ready` row, from which the host learns that it must restore the session.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    cortex_m::peripheral::SCB::sys_reset()
}
