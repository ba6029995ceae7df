//! A whole analysis: an owned description, and one call from it to typed tables, notes and caveats.
//!
//! Each field of a description is the flag of the same name in the `arm` command, and `run.json` holds it.
//!
//! ```
//! use arm_fit::analysis::{Analysis, FitAnalysis};
//!
//! let variants = vec!["ICM2+luce".into(), "SE+softmax".into()];
//! let results = Analysis::Fit(FitAnalysis { demo: true, variants, ..FitAnalysis::default() }).run()?;
//! let fits = results.table("fits").expect("a fit has this table");
//! assert_eq!((fits.columns[1].0.as_str(), results.log.skipped.len()), ("variant", 0));
//! assert_eq!(fits.count(), 6 * 2);
//! # Ok::<(), arm_fit::Error>(())
//! ```

mod blocks;
mod bounds;
mod budget;
mod caveats;
mod cost;
mod description;
mod design;
mod findings;
mod fit;
mod group_methods;
mod groups;
mod input;
mod keeper;
mod methods;
mod options;
mod planning;
mod population;
mod recover;
mod rivals;
mod sample;
mod score;
mod session;
mod simulate;
mod split;
mod stored;
mod studies;
mod trajectories;

pub use bounds::BoundsAnalysis;
pub use description::{Analysis, Results};
pub use design::DesignOptions;
pub use findings::{Findings, Fitted};
pub use fit::{FitAnalysis, HeldOutOptions};
pub use input::Input;
pub use options::{Exemplars, ModelOptions, SearchOptions};
pub use population::PopulationOptions;
pub use recover::RecoverAnalysis;
pub use sample::SampleAnalysis;
pub use score::ScoreAnalysis;
pub use session::{Log, Observer};
pub use simulate::SimulateAnalysis;
pub use split::SplitOptions;
pub use trajectories::TrajectoriesAnalysis;
