//! How a network's outputs become evidence for a decision rule.

use crate::{Domain, Error, Learner, Real, Scalar, Trial};

/// Turns `outputs` into the evidence `gain · softmax(sharpness · outputs)`.
#[inline(always)]
pub fn link<T: Scalar>(outputs: &mut [T], sharpness: T, gain: T) {
    let (mut greatest, mut total) = (outputs[0], gain.lit(0.0));
    for &output in &outputs[1..] {
        greatest = greatest.max(output);
    }
    for output in outputs.iter_mut() {
        *output = ((*output - greatest) * sharpness).exp();
        total = total + *output;
    }
    for output in outputs {
        *output = *output * gain / total;
    }
}

/// Any network, with its outputs [`link`]ed. Its own choice rule is kept, and drifts stay positive and bounded.
#[derive(Clone, Debug)]
pub struct Linked<T, L> {
    /// The network.
    pub network: L,
    sharpness: T,
    gain: T,
}

impl<T: Real, L: Learner<T>> Linked<T, L> {
    /// `network`, with this sharpness and output gain.
    pub fn new(network: L, sharpness: T, gain: T) -> Result<Self, Error> {
        let mut linked = Self { network, sharpness, gain };
        linked.retune(sharpness, gain).map(|()| linked)
    }

    /// Goes on with these.
    pub fn retune(&mut self, sharpness: T, gain: T) -> Result<(), Error> {
        (self.sharpness, self.gain) =
            (Domain::CAPPED.check("sharpness", sharpness)?, Domain::CAPPED.check("output_gain", gain)?);
        Ok(())
    }
}

impl<T: Real, L: Learner<T>> Learner<T> for Linked<T, L> {
    fn predict(&self, stimulus: &[T], evidence: &mut [T]) -> Result<(), Error> {
        Error::require(!evidence.is_empty(), "the evidence", "given for at least one category")?;
        self.network.predict(stimulus, evidence).map(|()| link(evidence, self.sharpness, self.gain))
    }

    fn learn(&mut self, trial: &Trial<'_, T>) -> Result<(), Error> {
        self.network.learn(trial)
    }

    fn learn_wrong(&mut self, trial: &Trial<'_, T>, response: usize) -> Result<(), Error> {
        self.network.learn_wrong(trial, response)
    }
}
