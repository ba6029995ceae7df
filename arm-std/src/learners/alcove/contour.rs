//! ALCOVE's trajectory as Ell & Ashby derive it (their appendix).

use arm_core::bound::{Bound, Point};

use super::{PARAMETER_SETS, Tracked};
use crate::trajectory::{Mover, Task};
use crate::{Generator, Result};

/// ALCOVE as a mover whose bound is the [equivocality contour](arm_core::bound::NormalCategories::equivocality_contour)
/// of a GCM with its c and its attention. The association weights play no part in that bound.
pub struct Contour<'a> {
    task: &'a Task,
    learner: Tracked<'a>,
    sensitivity: f64,
}

impl<'a> Contour<'a> {
    /// A mover with this row of [`PARAMETER_SETS`], counted from 1.
    pub fn paper(task: &'a Task, set: usize) -> Result<Self> {
        // In one dimension the contour is the best criterion, whatever has been learned.
        arm_core::Error::require(
            task.space().dimensions() == 2,
            "the stimuli",
            "of two dimensions for ALCOVE-contour",
        )?;
        Ok(Self { task, learner: Tracked::paper(task, set)?, sensitivity: PARAMETER_SETS[set - 1][0] })
    }
}

impl Mover for Contour<'_> {
    fn trial(&mut self, stimulus: Point, feedback: Option<usize>, rng: &mut Generator) -> Result<Option<usize>> {
        self.learner.trial(stimulus, feedback, rng)
    }

    fn bound(&mut self) -> Result<Option<Bound>> {
        // The GCM's attention sums to 1, and its squared distance is c² Σ w_d Δ_d², here in standard deviations.
        let (attention, spread) = (self.learner.network().attention(), self.task.spread());
        let total: f64 = attention.iter().sum();
        let weights = || [0, 1].map(|d| attention[d] / total * (self.sensitivity / spread[d]).powi(2));
        Ok((total > 0.0).then(weights).and_then(|weights| self.task.categories().equivocality_contour(weights)))
    }
}
