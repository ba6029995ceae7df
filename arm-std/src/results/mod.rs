//! Result folders and the tables in them.

mod folder;
mod table;

pub use folder::{FORMAT, Folder, Run};
pub use table::{Table, number, text};
