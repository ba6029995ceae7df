//! ALCOVE (Kruschke, 1992) as a rival that is fitted beside ARM.

mod network;
mod tracked;

use arm_core::rivals::AlcoveRates;
use arm_std::Subject;
pub use network::Network;
pub use tracked::{PARAMETER_SETS, Tracked};

use crate::likelihood::{Evidence, Learning};
use crate::vector::{Job, Vector};
use crate::{Model, Range, Result, VectorLevel};

/// ALCOVE, driving the race: a category's drift is `output_gain x softmax(sharpness x outputs) + baseline`.
///
/// Each dimension that varies is measured in standard deviations of the subject's stimuli.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Alcove;

impl Alcove {
    /// The name that results give it.
    pub const NAME: &str = "ALCOVE";
}

impl Model for Alcove {
    fn name(&self) -> String {
        Self::NAME.into()
    }

    fn ranges(&self, _: &Subject) -> Result<Vec<Range>> {
        Ok(vec![
            Range::new("sensitivity", 0.01, 100.0).logarithmic().plausible(0.3, 5.0),
            Range::new("weight_rate", 1e-5, 1.0).logarithmic().plausible(0.002, 0.2),
            Range::new("attention_rate", 0.0, 1.0).logarithmic_from(-1e-5).plausible(0.001, 1.0).neutral_at(0.0),
            Range::new("sharpness", 0.01, 100.0).logarithmic().plausible(0.5, 5.0),
            Range::new("output_gain", 0.01, 50.0).logarithmic().plausible(0.7, 4.0).scaling_evidence(),
        ])
    }

    fn prepare<'a>(&'a self, subject: &'a Subject, level: VectorLevel) -> Result<Box<dyn Learning + 'a>> {
        let (ranges, count) = (subject.ranges(), subject.len() as f64);
        let standardised = |dimension: usize| {
            // Shares of the range come first, so that no unit is too large or too small to square.
            let (least, greatest) = ranges[dimension];
            let shares = subject.stimuli().map(move |stimulus| (stimulus[dimension] - least) / (greatest - least));
            let mean = shares.clone().sum::<f64>() / count;
            let sd = (shares.clone().map(|share| (share - mean).powi(2)).sum::<f64>() / count).sqrt();
            shares.map(|share| share / sd).collect::<Vec<_>>()
        };
        let columns: Vec<_> = subject.varying_dimensions().into_iter().map(standardised).collect();
        let stimuli = (0..subject.len()).map(|trial| columns.iter().map(|column| column[trial]).collect()).collect();
        Ok(Box::new(Prepared { subject, dimensions: columns.len(), stimuli, level }))
    }

    fn has_baseline(&self) -> bool {
        true
    }
}

struct Prepared<'a> {
    subject: &'a Subject,
    dimensions: usize,
    stimuli: Vec<Vec<f64>>,
    level: VectorLevel,
}

impl Learning for Prepared<'_> {
    fn evidence(&mut self, values: &[f64], evidence: &mut Evidence) -> Result<()> {
        arm_core::Error::require_length("ALCOVE's values", 5, values.len())?;
        let (rates, sharpness, gain) = (AlcoveRates::new(values[0], values[1], values[2])?, values[3], values[4]);
        for (name, value) in [("sharpness", sharpness), ("output_gain", gain)] {
            arm_core::Error::require((0.0..=1e6).contains(&value), name, "from 0 to 1e6")?;
        }
        let mut network = Network::new(rates, self.dimensions, self.subject.categories(), self.level);
        let mut outputs = vec![0.0; self.subject.categories()];
        for (trial, (stimulus, record)) in self.stimuli.iter().zip(self.subject.records()).enumerate() {
            network.step(stimulus, record.feedback(), &mut outputs)?;
            evidence.set_trial(trial, &outputs);
        }
        self.level.run::<1, _>(Link { evidence, sharpness, gain });
        Ok(())
    }
}

/// Turns every trial's outputs into `gain x softmax(sharpness x outputs)`.
struct Link<'a> {
    evidence: &'a mut Evidence,
    sharpness: f64,
    gain: f64,
}

impl Job for Link<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, v: V) {
        let Evidence { values, stride, .. } = self.evidence;
        for trial in (0..*stride).step_by(V::WIDTH) {
            let starts = (trial..values.len()).step_by(*stride);
            let (mut greatest, mut total) = (v.lit(f64::MIN), v.lit(0.0));
            for start in starts.clone() {
                greatest = greatest.max(v.load(values, start));
            }
            for start in starts.clone() {
                let odds = ((v.load(values, start) - greatest) * v.lit(self.sharpness)).exp();
                odds.store(values, start);
                total = total + odds;
            }
            for start in starts {
                (v.load(values, start) * v.lit(self.gain) / total).store(values, start);
            }
        }
    }
}
