//! The functions in double.
#![allow(clippy::missing_safety_doc, reason = "every pointer must be null, or to what the header says")]

use core::ffi::{c_char, c_void};

use super::{Model, Outcome, Settings, Status};
use crate::boundary;

/// The bytes of memory, of any alignment, that a model of these settings needs; 0 if they are not valid.
#[no_mangle]
pub unsafe extern "C" fn armfit_bytes(settings: *const Settings) -> usize {
    // SAFETY: the caller's pointers are as the header describes them.
    unsafe { boundary::bytes::<f64>(settings) }
}

/// Makes a `model` that knows nothing yet, in so many `bytes` of `memory`. Nothing has to be freed.
///
/// If it fails, the cause is written to `message`, which has room for `message_bytes` and may be null.
#[no_mangle]
pub unsafe extern "C" fn armfit_create(
    settings: *const Settings,
    memory: *mut c_void,
    bytes: usize,
    model: *mut *mut Model,
    message: *mut c_char,
    message_bytes: usize,
) -> Status {
    // SAFETY: the caller's pointers are as the header describes them.
    unsafe { boundary::create::<f64>(settings, (memory.cast(), bytes), model.cast(), (message.cast(), message_bytes)) }
}

/// Writes the `evidence` for each category, given a `stimulus`. It includes the baseline.
#[no_mangle]
pub unsafe extern "C" fn armfit_predict(model: *const Model, stimulus: *const f64, evidence: *mut f64) -> Status {
    // SAFETY: the caller's pointers are as the header describes them.
    unsafe { boundary::predict(model.cast(), stimulus, evidence) }
}

/// Learns from a trial whose feedback showed this `category`, or -1 if there was no feedback.
#[no_mangle]
pub unsafe extern "C" fn armfit_learn(model: *mut Model, stimulus: *const f64, category: i32) -> Status {
    // SAFETY: the caller's pointers are as the header describes them.
    unsafe { boundary::learn(model.cast(), stimulus, category, false) }
}

/// Learns from a trial whose feedback said only that this `response` was wrong.
#[no_mangle]
pub unsafe extern "C" fn armfit_learn_wrong(model: *mut Model, stimulus: *const f64, response: i32) -> Status {
    // SAFETY: the caller's pointers are as the header describes them.
    unsafe { boundary::learn(model.cast(), stimulus, response, true) }
}

/// Writes the log probability of an `outcome` given the `evidence`, which for a timed response is a log density.
#[no_mangle]
pub unsafe extern "C" fn armfit_score(
    model: *const Model,
    evidence: *const f64,
    outcome: Outcome,
    log_probability: *mut f64,
) -> Status {
    // SAFETY: the caller's pointers are as the header describes them.
    unsafe { boundary::score(model.cast(), evidence, (outcome.choice, outcome.time), log_probability) }
}

/// Draws an `outcome` given the `evidence`. A `deadline` of 0 is none.
#[no_mangle]
pub unsafe extern "C" fn armfit_draw(
    model: *mut Model,
    evidence: *const f64,
    deadline: f64,
    outcome: *mut Outcome,
) -> Status {
    // SAFETY: the caller's pointers are as the header describes them.
    unsafe { boundary::draw(model.cast(), evidence, deadline, outcome, |choice, time| Outcome { choice, time }) }
}
