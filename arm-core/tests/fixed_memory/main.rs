//! What a microcontroller relies on: the grid's short cuts, a full store and the bank.

mod bank;
mod grid;
mod store;
