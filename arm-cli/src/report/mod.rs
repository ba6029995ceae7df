//! `report.html`: one self-contained page of text, tables and figures.
//!
//! A command's page is a module here. It fills a [`Page`] from results, and the page escapes all text:
//!
//! ```text
//! let plot = Plot::new(Axis::new("Trial"), Axis::new("Share correct").range(0.0, 1.0))
//!     .title(subject.name())
//!     .points(observed, Style::ink().label("observed"))
//!     .line(predicted, Style::series(0).label("predicted"));
//! let mut page = Page::new("A title");
//! page.conclusion("What was found.").heading("Accuracy").figure(Figure::new("accuracy", "A caption.", [plot]));
//! page.write(&folder)?;
//! ```

pub mod bounds;
mod figure;
mod findings;
pub mod fit;
mod methods;
mod page;
mod plot;
mod posterior;
pub mod recovery;
mod text;
pub mod trajectories;

pub use arm_std::data::counted;
pub use figure::Figure;
pub use methods::describe_likelihood;
pub use page::{Page, Table};
pub use plot::{Axis, Plot, Shading, Style};
pub use posterior::posterior_page;
pub use text::significant;
