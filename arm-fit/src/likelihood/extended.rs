//! Any model with extensions of the race.

use arm_std::{Extensions, Subject};

use super::{Learning, Model, Range};
use crate::{Result, VectorLevel};

/// A model, such as a [`Custom`](crate::Custom) one, with extensions of the race. ARM's variants carry their own: see
/// [`Arm::extended`](arm_std::Arm::extended).
pub struct Extended(pub Box<dyn Model>, pub Extensions);

impl Model for Extended {
    fn name(&self) -> String {
        self.0.name()
    }

    fn ranges(&self, subject: &Subject) -> Result<Vec<Range>> {
        self.0.ranges(subject)
    }

    fn prepare<'a>(&'a self, subject: &'a Subject, level: VectorLevel) -> Result<Box<dyn Learning + 'a>> {
        self.0.prepare(subject, level)
    }

    fn has_baseline(&self) -> bool {
        self.0.has_baseline()
    }

    fn is_unit_free(&self) -> bool {
        self.0.is_unit_free()
    }

    fn extensions(&self) -> Extensions {
        self.1.clone()
    }

    fn precursors(&self) -> Vec<Box<dyn Model>> {
        self.0.precursors().into_iter().map(|model| Box::new(Self(model, self.1.clone())) as _).collect()
    }
}
