//! Where an instance learner keeps its traces.

use crate::{Real, Target};

/// What is remembered of a trial, beside its stimulus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Trace {
    // A `Target` in half the room.
    category: u16,
    wrong: bool,
    /// How many trials were over when the trace had age 0.
    pub(super) born: usize,
}

impl Trace {
    pub(super) fn new(target: Target, born: usize) -> Self {
        Self { category: target.category() as u16, wrong: matches!(target, Target::AllBut(_)), born }
    }

    pub(super) fn target(self) -> Target {
        if self.wrong { Target::AllBut(self.category.into()) } else { Target::Only(self.category.into()) }
    }
}

/// A collection of traces. [`Ring`] has a fixed size.
pub trait Store<T: Real> {
    /// Whether `count` more stimuli of this many dimensions would be accepted.
    fn accepts(&self, count: usize, dimensions: usize) -> bool;

    /// Adds a trace that [`Store::accepts`] has allowed.
    fn push(&mut self, stimulus: &[T], trace: Trace);

    /// Every trace with its stimulus, in the order in which they are to be summed.
    fn traces(&self) -> impl Iterator<Item = (&[T], Trace)>;
}

/// What a [`Ring`] does when it is full.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(rename_all = "snake_case"))]
pub enum WhenFull {
    /// The trial is refused with [`Error::StoreFull`](crate::Error::StoreFull), so the model stays exact.
    Refuse,
    /// The oldest trace is dropped, so evidence falls short by what that trace would still have added.
    ForgetOldest,
}

/// Room for `N` traces of `D` dimensions.
#[derive(Clone, Debug)]
pub struct Ring<T, const D: usize, const N: usize> {
    slots: [([T; D], Trace); N],
    filled: usize,
    next: usize,
    when_full: WhenFull,
}

impl<T: Real, const D: usize, const N: usize> Ring<T, D, N> {
    /// An empty store.
    pub fn new(when_full: WhenFull) -> Self {
        const { assert!(N > 0, "a ring needs room for at least one trace") };
        Self { slots: [([T::ZERO; D], Trace::default()); N], filled: 0, next: 0, when_full }
    }
}

impl<T: Real, const D: usize, const N: usize> Store<T> for Ring<T, D, N> {
    fn accepts(&self, count: usize, dimensions: usize) -> bool {
        dimensions == D && (self.when_full == WhenFull::ForgetOldest || count <= N - self.filled)
    }

    fn push(&mut self, stimulus: &[T], trace: Trace) {
        self.slots[self.next] = (core::array::from_fn(|dimension| stimulus[dimension]), trace);
        self.next = (self.next + 1) % N;
        self.filled = N.min(self.filled + 1);
    }

    fn traces(&self) -> impl Iterator<Item = (&[T], Trace)> {
        // Oldest first, so that a ring refilled in this order sums to the same bits.
        let (newer, older) = self.slots[..self.filled].split_at(self.next);
        older.iter().chain(newer).map(|(stimulus, trace)| (&stimulus[..], *trace))
    }
}
