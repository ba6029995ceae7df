//! Parameters: their names, their values, and one record of all that is known of each.

mod link;
mod name;
mod prior;
mod range;
mod scale;
mod start;
mod values;

pub use link::Link;
pub use name::Name;
pub use prior::{Prior, by_name};
pub use range::Scale;
pub use range::{Acts, Range, Terrain, in_column_order};
pub(crate) use scale::{align, hold};
pub use start::Start;
pub use values::Values;
