//! An instance learner's traces, in slices.

use arm_core::{Real, Store, Trace};

/// It refuses a trace when it is full, so the model stays exact.
pub struct Traces<'a, T> {
    pub stimuli: &'a mut [T],
    pub traces: &'a mut [Trace],
    pub dimensions: usize,
    pub filled: usize,
}

impl<T: Real> Store<T> for Traces<'_, T> {
    fn accepts(&self, count: usize, dimensions: usize) -> bool {
        dimensions == self.dimensions && count <= self.traces.len() - self.filled
    }

    fn push(&mut self, stimulus: &[T], trace: Trace) {
        self.stimuli[self.filled * self.dimensions..][..self.dimensions].copy_from_slice(stimulus);
        (self.traces[self.filled], self.filled) = (trace, self.filled + 1);
    }

    fn traces(&self) -> impl Iterator<Item = (&[T], Trace)> {
        self.stimuli.chunks_exact(self.dimensions).zip(self.traces[..self.filled].iter().copied())
    }
}
