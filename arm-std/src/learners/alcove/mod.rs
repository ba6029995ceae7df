//! ALCOVE (Kruschke, 1992) as a rival that is fitted beside ARM.

mod contour;
mod family;
mod network;
mod tracked;

pub use contour::Contour;
pub use family::Alcove;
pub use network::Network;
pub use tracked::{PARAMETER_SETS, Tracked};
