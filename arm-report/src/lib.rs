//! The results of an analysis as a page, figures and terminal text, all from one [`Document`].
//!
//! ```
//! use arm_fit::analysis::{Analysis, FitAnalysis};
//!
//! let analysis = Analysis::Fit(FitAnalysis { demo: true, variants: vec!["ICM2".into()], ..FitAnalysis::default() });
//! let document = arm_report::report(&analysis.run()?).expect("a fit has a report");
//! assert!(document.text().contains("a fixed bound") && document.html().contains("<svg"));
//! # Ok::<(), arm_fit::Error>(())
//! ```

mod bounds;
mod document;
mod figure;
mod fit;
mod groups;
mod plot;
mod posterior;
mod predictions;
mod recovery;
mod results;
mod table;
mod text;
mod trajectories;

use arm_std::text::{counted, joined, significant};
pub use document::Document;
use figure::Figure;
use plot::{Axis, Plot, Shading, Style};
pub use results::{report, save};
use table::Grid;
pub use text::printable;
