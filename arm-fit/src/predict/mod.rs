//! What a fitted model predicts, beside what was observed.
//!
//! ```
//! use arm_core::Variant;
//! use arm_fit::Settings;
//! use arm_fit::predict::{Measure, Prediction};
//! use arm_std::{Arm, Design};
//!
//! let (model, mut rng) = (Arm::new(Variant::SGP), arm_std::rng(1));
//! let unanswered = Design::named("mean-shift")?.subject("s1", &mut rng)?;
//! let values = model.typical_values(&unanswered);
//! let subject = model.simulate(&unanswered, &values, 0.0, &mut rng)?;
//!
//! let prediction = Prediction::new(&model, &subject, &values, &Settings::default())?;
//! let blocks = Measure::Accuracy.over_trials(&[prediction], 100);
//! assert!(blocks.len() == 5 && blocks.iter().all(|block| (block.observed - block.predicted).abs() < 0.15));
//! # Ok::<(), arm_fit::Error>(())
//! ```

mod discrepancy;
mod forecast;
mod integral;
mod measure;
mod prediction;
mod representation;
mod scores;
mod times;

pub use discrepancy::{Discrepancy, PredictiveChecks};
pub use forecast::Forecast;
pub(crate) use measure::Z_95;
pub use measure::{Measure, Window};
pub use prediction::{Prediction, cells};
pub use representation::{Representation, Snapshot};
pub use scores::Scores;
pub use times::{TimeBin, TimeDistribution};
