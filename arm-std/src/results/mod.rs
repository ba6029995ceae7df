//! Result folders and the tables in them.

mod cell;
mod claim;
mod folder;
mod journal;
mod process;
mod resume;
mod run;
mod staging;
mod table;

pub use cell::{Cell, IntoCell, Kind, number, plain, text};
pub use folder::{Destination, Folder};

pub use run::{FORMAT, Run};
pub use table::{Table, TableBuilder};
