//! The trials from one reset of memory to the next.

use std::ops::Range;

use crate::{Record, Subject};

/// The trials from one reset of memory to the next.
#[derive(Clone, Debug)]
pub struct Stretch<'a> {
    /// Whose trials they are.
    pub subject: &'a Subject,
    /// Their places among the subject's.
    pub trials: Range<usize>,
    /// The stimuli for which a learner will be asked its evidence, if they are not those of the trials.
    pub probes: Option<&'a [Vec<f64>]>,
}

impl<'a> Stretch<'a> {
    /// Each of a subject's stretches. Without resets there is one.
    pub fn all(subject: &'a Subject) -> impl Iterator<Item = Self> {
        subject.records().chunk_by(|_, next| !next.reset).scan(0, move |end, records| {
            *end += records.len();
            Some(Self { subject, trials: *end - records.len()..*end, probes: None })
        })
    }

    /// All of a subject's trials, for a learner that cannot be reset.
    pub fn whole(subject: &'a Subject) -> Result<Self, arm_core::Error> {
        let holds = Self::all(subject).count() <= 1;
        arm_core::Error::require(holds, "the trials", "without resets for a single learner to go through them")?;
        Ok(Self { subject, trials: 0..subject.len(), probes: None })
    }

    /// Each trial's place among the subject's, its stimulus and its record.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = (usize, &'a [f64], &'a Record)> + use<'a> {
        let subject = self.subject;
        self.trials.clone().map(move |trial| (trial, subject.stimulus(trial), &subject.records()[trial]))
    }
}
