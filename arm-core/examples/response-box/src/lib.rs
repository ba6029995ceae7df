//! A response box that runs the Adaptive Representation Model (ARM) live, with no `std` and no allocator.
//!
//! A port supplies a serial port, a pin for each button and a [`Clock`], and calls [`ResponseBox::poll`] for ever.
//! `docs/response-box.md` describes the protocol.
#![no_std]

mod checksum;
mod commands;
mod device;
mod line;
mod model;
mod press;
mod row;
pub mod scripted;
mod session;
mod sizes;
mod snapshot;
mod words;

pub use device::ResponseBox;
pub use line::LONGEST_LINE;
pub use model::{Memory, Model, Recipe, Task};
pub use press::Clock;
pub use row::HEADER;
pub use session::Session;
pub use sizes::{CATEGORIES, MODELS, POINTS, TRACES};
