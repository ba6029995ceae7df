//! The core for C: a learner and a decision rule, in memory that the caller owns.
//!
//! Only `api`, `boundary` and `memory` touch pointers. They check all that C gives them, so nothing can panic.
#![no_std]

#[allow(unsafe_code, reason = "these are the functions that C calls")]
pub mod api;
#[allow(unsafe_code, reason = "it turns C's pointers into references")]
mod boundary;
mod learner;
#[allow(unsafe_code, reason = "it puts values in the caller's memory")]
mod memory;
mod model;
mod recipe;
mod rule;
mod traces;

/// A panic would be a fault in this library. It must not unwind into C.
#[panic_handler]
#[allow(unsafe_code, reason = "it calls the C library")]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    extern "C" {
        fn abort() -> !;
    }
    // SAFETY: `abort` takes nothing, and never returns.
    unsafe { abort() }
}
