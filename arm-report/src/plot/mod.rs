//! Panels and their legends. Only this folder names the plotting library.

mod axis;
mod canvas;
mod frame;
mod key;
mod marks;
mod numbers;
mod panel;
mod style;

pub use axis::Axis;
pub use canvas::Tile;
pub use key::Key;
pub use numbers::numbers;
pub use panel::Plot;
pub use style::{Shading, Style};
