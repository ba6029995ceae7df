//! From C's pointers and codes to the model's references and types, and back.
//!
//! Every function here is unsafe for one reason: each pointer must be null, or to what the header says.

use core::ffi::{c_char, CStr};
use core::fmt::{self, Write};
use core::mem::MaybeUninit;
use core::slice;

use arm_core::{Error, Outcome, Real};

use crate::api::{Settings, Status};
use crate::memory::Memory;
use crate::model::Model;
use crate::recipe::{Fault, Recipe, MOST};

const NULL: Error = Error::Invalid { name: "a pointer", expected: "other than null" };

unsafe fn items<'a, T>(first: *const T, count: usize) -> Result<&'a [T], Error> {
    // SAFETY: it is not null, so it points to `count` items.
    (!first.is_null()).then(|| unsafe { slice::from_raw_parts(first, count) }).ok_or(NULL)
}

unsafe fn text<'a>(first: *const c_char) -> Result<&'a str, Error> {
    // SAFETY: it is not null, so it points to a string.
    let text = (!first.is_null()).then(|| unsafe { CStr::from_ptr(first) }).ok_or(NULL)?;
    text.to_str().map_err(|_| Error::Invalid { name: "a name", expected: "in UTF-8" })
}

/// Writes through a pointer whose target may be uninitialised.
unsafe fn put<T>(place: *mut T, value: T) -> Result<(), Error> {
    // SAFETY: it is not null, so it points to room for one.
    (!place.is_null()).then(|| unsafe { place.write(value) }).ok_or(NULL)
}

fn status(outcome: Result<(), impl Into<Fault<'static>>>) -> Status {
    outcome.map_or_else(|fault| fault.into().status(), |()| Status::Ok)
}

unsafe fn recipe<'a>(settings: *const Settings) -> Result<Recipe<'a>, Fault<'a>> {
    // SAFETY: the settings, and all that they point to, are as the header describes them.
    unsafe {
        let settings = settings.as_ref().ok_or(NULL)?;
        Error::require((1..=MOST).contains(&settings.dimension_count), "dimension_count", "from 1 to 64")?;
        let mut recipe = Recipe::new(
            settings,
            [text(settings.learner)?, text(settings.rule)?],
            items(settings.dimensions, settings.dimension_count)?,
        )?;
        Error::require(settings.parameter_count <= 2 * MOST, "parameter_count", "at most 128")?;
        for parameter in items(settings.parameters, settings.parameter_count)? {
            recipe.add(text(parameter.name)?, parameter.value)?;
        }
        Ok(recipe)
    }
}

pub unsafe fn bytes<T: Real>(settings: *const Settings) -> usize {
    // SAFETY: as above.
    unsafe { recipe(settings) }.ok().and_then(|recipe| Model::<T>::bytes(&recipe)).unwrap_or(0)
}

pub unsafe fn create<T: Real>(
    settings: *const Settings,
    (memory, bytes): (*mut MaybeUninit<u8>, usize),
    model: *mut *mut Model<'static, T>,
    (message, room): (*mut u8, usize),
) -> Status {
    // SAFETY: the memory has so many bytes, and stays the model's for as long as that is used.
    let made = || unsafe {
        put(model, core::ptr::null_mut())?;
        let recipe = recipe(settings)?;
        let memory = (!memory.is_null()).then(|| slice::from_raw_parts_mut(memory, bytes)).ok_or(NULL)?;
        Ok(put(model, Model::new(&recipe, &mut Memory::new(memory))?)?)
    };
    let made: Result<(), Fault<'_>> = made();
    let mut message = Message { next: message, left: if message.is_null() { 0 } else { room } };
    _ = made.as_ref().map_or_else(|fault| write!(message, "{fault}"), |()| Ok(()));
    _ = message.write_str("");
    made.map_or_else(|fault| fault.status(), |()| Status::Ok)
}

/// The rest of a C string's buffer. What does not fit is dropped, and what does is always terminated.
struct Message {
    next: *mut u8,
    left: usize,
}

impl Write for Message {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let count = text.len().min(self.left.checked_sub(1).ok_or(fmt::Error)?);
        // SAFETY: there is room for `left` bytes, which is more than `count`.
        unsafe {
            self.next.copy_from(text.as_ptr(), count);
            self.next = self.next.add(count);
            self.next.write(0);
        }
        self.left -= count;
        Ok(())
    }
}

pub unsafe fn predict<T: Real>(model: *const Model<'static, T>, stimulus: *const T, evidence: *mut T) -> Status {
    // SAFETY: a stimulus has a number for each dimension, and the evidence has room for one for each category.
    status((|| unsafe {
        let (model, mut found) = (model.as_ref().ok_or(NULL)?, [T::ZERO; MOST]);
        model.predict(items(stimulus, model.dimensions)?, &mut found[..model.categories])?;
        (!evidence.is_null()).then(|| evidence.copy_from(found.as_ptr(), model.categories)).ok_or(NULL)
    })())
}

/// `None` for -1. Any other negative code is no category.
fn category(code: i32) -> Option<usize> {
    (code != -1).then(|| usize::try_from(code).unwrap_or(usize::MAX))
}

pub unsafe fn learn<T: Real>(model: *mut Model<'static, T>, stimulus: *const T, code: i32, is_wrong: bool) -> Status {
    // SAFETY: as above, and no other call is using the model.
    status((|| unsafe {
        let model = model.as_mut().ok_or(NULL)?;
        match items(stimulus, model.dimensions)? {
            stimulus if is_wrong => model.learn_wrong(stimulus, category(code).unwrap_or(usize::MAX)),
            stimulus => model.learn(stimulus, category(code)),
        }
    })())
}

pub unsafe fn score<T: Real>(
    model: *const Model<'static, T>,
    evidence: *const T,
    (code, time): (i32, T),
    found: *mut T,
) -> Status {
    let outcome = match (category(code), time != T::ZERO) {
        (Some(choice), true) => Outcome::Response { choice, time },
        (Some(choice), false) => Outcome::Choice(choice),
        (None, true) => Outcome::TimedOut { deadline: time },
        (None, false) => Outcome::Missing,
    };
    // SAFETY: the evidence has a number for each category.
    status((|| unsafe {
        let model = model.as_ref().ok_or(NULL)?;
        put(found, model.score(items(evidence, model.categories)?, outcome)?)
    })())
}

pub unsafe fn draw<T: Real, O>(
    model: *mut Model<'static, T>,
    evidence: *const T,
    deadline: T,
    found: *mut O,
    make: fn(i32, T) -> O,
) -> Status {
    // SAFETY: as above, and no other call is using the model.
    status((|| unsafe {
        let model = model.as_mut().filter(|_| !found.is_null()).ok_or(NULL)?;
        let outcome = model.draw(items(evidence, model.categories)?, (deadline != T::ZERO).then_some(deadline))?;
        let time = if let Outcome::TimedOut { deadline } = outcome { Some(deadline) } else { outcome.time() };
        put(found, make(outcome.choice().map_or(-1, |choice| choice as i32), time.unwrap_or(T::ZERO)))
    })())
}
