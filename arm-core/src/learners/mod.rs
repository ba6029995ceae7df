//! How ARM turns trials into evidence: kernels, strengths, instances and anchors.

mod anchors;
mod axis;
mod background;
mod circular;
mod instances;
mod kernel;
mod learner;
mod points;
mod rates;
mod store;
mod strengths;

pub use anchors::{Anchors, Progress, Rehearsal};
pub use axis::Axis;
pub use background::{BACKGROUND_EXEMPLARS, draw_background};
pub use circular::{Circular, arc};
pub use instances::{Decay, Instances, log_age, power_decay};
pub use kernel::{Kernel, Shape, Similarity};
pub use learner::Learner;
pub use points::{Grid, Listed, Points};
pub use rates::{Rates, Update};
pub use store::{Ring, Store, Trace, WhenFull};
pub use strengths::Strengths;
