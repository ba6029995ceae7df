//! Instances with power decay (Eq. 1, 17), with a trial in each lane.
//!
//! Power decay has no recursion, so every trial meets every earlier trace. Traces of one stimulus and category share a
//! similarity, so their strengths are summed first.

use std::collections::BTreeMap;

use arm_core::Shape;
use arm_core::learning::{log_age, power_decay};
use arm_std::{Setup, Subject};

use super::kernel::Similarities;
use super::lessons::Lessons;
use crate::likelihood::Evidence;
use crate::vector::{Column, Job, MAX_WIDTH, Vector, column, zeros};
use crate::{Result, VectorLevel};

/// A load that straddles two cache lines costs double. So up to this many trials, where they all fit in the fastest
/// cache, the strengths are kept in a copy for each of the eight ways to lie across a line.
const COPIED_UP_TO: usize = 640;

/// The traces of one stimulus in one category, from the oldest on.
struct Group {
    stimulus: usize,
    traces: Vec<Trace>,
}

#[derive(Clone, Copy)]
struct Trace {
    /// The trial on which it has age 0.
    born: usize,
    /// Where its strength on that trial stands.
    place: usize,
}

impl Trace {
    /// Its strength on the trials from `first` on.
    #[inline(always)]
    fn strength<V: Vector>(self, v: V, strengths: &[f64], first: usize) -> V {
        v.load(strengths, self.place + first - self.born)
    }
}

pub(super) struct PowerDecay {
    /// For each category, its groups from the oldest on.
    groups: Vec<Vec<Group>>,
    similarities: Similarities,
    log_ages: Column,
    /// The strength at each age, after `MAX_WIDTH` zeros for traces not yet born. Then its copies, each of which
    /// starts one value later.
    strengths: Column,
}

impl PowerDecay {
    pub fn new(subject: &Subject, setup: &Setup, shape: Shape) -> Result<Self> {
        let Lessons { stimuli, background, steps } = Lessons::new(subject, setup)?;
        let taught = steps.iter().zip(1..).flat_map(|(step, born)| {
            step.feedback.into_iter().chain(step.rehearsal.into_iter().flatten()).map(move |lesson| (lesson, born))
        });
        let log_ages = column((0..subject.len()).map(log_age), 0.0);
        let (length, copies) = (MAX_WIDTH + log_ages.len(), if subject.len() <= COPIED_UP_TO { 8 } else { 1 });
        let (mut groups, mut places) = (Vec::new(), BTreeMap::new());
        groups.resize_with(subject.categories(), Vec::new);
        for (lesson, born) in background.iter().map(|&lesson| (lesson, 0)).chain(taught) {
            let groups = &mut groups[lesson.category];
            let place = *places.entry((lesson.category, lesson.stimulus)).or_insert_with(|| {
                groups.push(Group { stimulus: lesson.stimulus, traces: vec![] });
                groups.len() - 1
            });
            let copy = usize::wrapping_neg(born) % copies;
            groups[place].traces.push(Trace { born, place: copy * length + MAX_WIDTH - copy });
        }
        let probes: Vec<_> = subject.stimuli().flat_map(|stimulus| setup.project(stimulus)).collect();
        let similarities = Similarities::new(shape, setup.dimensions.len(), stimuli.coordinates(), &probes);
        Ok(Self { groups, similarities, strengths: zeros(copies * length), log_ages })
    }

    /// Every trial's summed similarity to the traces of each category.
    pub fn run(&mut self, level: VectorLevel, specificity: &[f64], forgetting: f64, evidence: &mut Evidence) {
        level.run::<4, _>(Run { decay: self, specificity, forgetting, evidence });
    }
}

struct Run<'a> {
    decay: &'a mut PowerDecay,
    specificity: &'a [f64],
    forgetting: f64,
    evidence: &'a mut Evidence,
}

impl Job for Run<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, v: V) {
        let PowerDecay { groups, similarities, log_ages, strengths } = self.decay;
        similarities.set(v, self.specificity);
        for age in (0..log_ages.len()).step_by(V::WIDTH) {
            power_decay(v.lit(self.forgetting), v.load(log_ages, age)).store(strengths, MAX_WIDTH + age);
        }
        let length = MAX_WIDTH + log_ages.len();
        for copy in 1..strengths.len() / length {
            strengths.copy_within(copy..length, copy * length);
        }
        let strengths = &strengths[..];
        for first in (0..log_ages.len()).step_by(V::WIDTH) {
            let (end, probes) = (first + V::WIDTH, similarities.points(v, first));
            for (category, groups) in groups.iter().enumerate() {
                let mut evidence = v.lit(0.0);
                for group in groups {
                    if group.traces[0].born >= end {
                        break;
                    }
                    let mut strength = group.traces[0].strength(v, strengths, first);
                    for trace in &group.traces[1..] {
                        if trace.born >= end {
                            break;
                        }
                        strength = strength + trace.strength(v, strengths, first);
                    }
                    evidence = strength.mul_add(probes.similarity(group.stimulus), evidence);
                }
                evidence.store(&mut self.evidence.values, category * self.evidence.stride + first);
            }
        }
    }
}
