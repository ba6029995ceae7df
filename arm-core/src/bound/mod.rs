//! The geometry of a linear decision bound (Ell & Ashby, 2004): its forms, and its error.
//!
//! ```
//! use arm_core::bound::{NormalCategories, Screen};
//!
//! let categories = NormalCategories::new([[525.0, 288.0], [575.0, 202.0]], [[3000.0, 0.0], [0.0, 3000.0]])?;
//! let place = Screen::PAPER.place(categories.best());
//! assert_eq!((place.slope.round(), place.intercept.round()), (30.0, 129.0));
//! # Ok::<(), arm_core::Error>(())
//! ```

mod categories;
mod line;
mod normal;
mod screen;

pub use categories::NormalCategories;
pub use line::{Bound, Point, dot, wrap};
pub use normal::Normal;
pub use screen::{Place, Screen};
