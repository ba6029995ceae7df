//! The functions in float.
#![allow(clippy::missing_safety_doc, reason = "every pointer must be null, or to what the header says")]

use core::ffi::{c_char, c_void};

use super::{ModelF, OutcomeF, Settings, Status};
use crate::boundary;

/// `armfit_bytes`, in float.
#[no_mangle]
pub unsafe extern "C" fn armfit_bytes_f(settings: *const Settings) -> usize {
    // SAFETY: the caller's pointers are as the header describes them.
    unsafe { boundary::bytes::<f32>(settings) }
}

/// `armfit_create`, in float.
#[no_mangle]
pub unsafe extern "C" fn armfit_create_f(
    settings: *const Settings,
    memory: *mut c_void,
    bytes: usize,
    model: *mut *mut ModelF,
    message: *mut c_char,
    message_bytes: usize,
) -> Status {
    // SAFETY: the caller's pointers are as the header describes them.
    unsafe { boundary::create::<f32>(settings, (memory.cast(), bytes), model.cast(), (message.cast(), message_bytes)) }
}

/// `armfit_predict`, in float.
#[no_mangle]
pub unsafe extern "C" fn armfit_predict_f(model: *const ModelF, stimulus: *const f32, evidence: *mut f32) -> Status {
    // SAFETY: the caller's pointers are as the header describes them.
    unsafe { boundary::predict(model.cast(), stimulus, evidence) }
}

/// `armfit_learn`, in float.
#[no_mangle]
pub unsafe extern "C" fn armfit_learn_f(model: *mut ModelF, stimulus: *const f32, category: i32) -> Status {
    // SAFETY: the caller's pointers are as the header describes them.
    unsafe { boundary::learn(model.cast(), stimulus, category, false) }
}

/// `armfit_learn_wrong`, in float.
#[no_mangle]
pub unsafe extern "C" fn armfit_learn_wrong_f(model: *mut ModelF, stimulus: *const f32, response: i32) -> Status {
    // SAFETY: the caller's pointers are as the header describes them.
    unsafe { boundary::learn(model.cast(), stimulus, response, true) }
}

/// `armfit_score`, in float.
#[no_mangle]
pub unsafe extern "C" fn armfit_score_f(
    model: *const ModelF,
    evidence: *const f32,
    outcome: OutcomeF,
    log_probability: *mut f32,
) -> Status {
    // SAFETY: the caller's pointers are as the header describes them.
    unsafe { boundary::score(model.cast(), evidence, (outcome.choice, outcome.time), log_probability) }
}

/// `armfit_draw`, in float.
#[no_mangle]
pub unsafe extern "C" fn armfit_draw_f(
    model: *mut ModelF,
    evidence: *const f32,
    deadline: f32,
    outcome: *mut OutcomeF,
) -> Status {
    // SAFETY: the caller's pointers are as the header describes them.
    unsafe { boundary::draw(model.cast(), evidence, deadline, outcome, |choice, time| OutcomeF { choice, time }) }
}
