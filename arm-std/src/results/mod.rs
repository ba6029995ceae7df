//! Result folders and the tables in them.

mod folder;
mod run;
mod staging;
mod table;

pub use folder::Folder;
pub use run::{FORMAT, Run};
pub use table::{Table, number, plain, text};
