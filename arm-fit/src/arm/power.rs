//! Instances with power decay (Eq. 1, 17), with a trial in each lane.
//!
//! Power decay has no recursion, so every trial meets every earlier trace. Traces of one stimulus and category share a
//! similarity, so their strengths are summed first.

use std::collections::BTreeMap;

use arm_core::Shape;
use arm_core::learning::power_decay;
use arm_std::{Setup, Subject};

use super::kernel::Similarities;
use super::lessons::Lessons;
use crate::likelihood::Evidence;
use crate::vector::{Column, Job, MAX_WIDTH, Vector, column, zeros};
use crate::{Result, VectorLevel};

/// The traces of one stimulus in one category.
struct Group {
    stimulus: usize,
    /// The trial on which each has age 0, in rising order.
    born: Vec<usize>,
}

pub(super) struct PowerDecay {
    /// For each category, its groups from the oldest on.
    groups: Vec<Vec<Group>>,
    similarities: Similarities,
    ages: Column,
    /// The strength at each age, after `MAX_WIDTH` zeros for traces not yet born.
    strengths: Column,
}

impl PowerDecay {
    pub fn new(subject: &Subject, setup: &Setup, shape: Shape) -> Result<Self> {
        let Lessons { stimuli, background, steps } = Lessons::new(subject, setup)?;
        let taught = steps.iter().zip(1..).flat_map(|(step, born)| {
            step.feedback.into_iter().chain(step.rehearsal.into_iter().flatten()).map(move |lesson| (lesson, born))
        });
        let (mut groups, mut places) = (Vec::new(), BTreeMap::new());
        groups.resize_with(subject.categories(), Vec::new);
        for (lesson, born) in background.iter().map(|&lesson| (lesson, 0)).chain(taught) {
            let groups = &mut groups[lesson.category];
            let place = *places.entry((lesson.category, lesson.stimulus)).or_insert_with(|| {
                groups.push(Group { stimulus: lesson.stimulus, born: vec![] });
                groups.len() - 1
            });
            groups[place].born.push(born);
        }
        let probes: Vec<_> = subject.stimuli().flat_map(|stimulus| setup.project(stimulus)).collect();
        let ages = column((0..subject.len()).map(|age| age as f64), 0.0);
        let similarities = Similarities::new(shape, setup.dimensions.len(), stimuli.coordinates(), &probes);
        Ok(Self { groups, similarities, strengths: zeros(MAX_WIDTH + ages.len()), ages })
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
        let PowerDecay { groups, similarities, ages, strengths } = self.decay;
        similarities.set(v, self.specificity);
        for age in (0..ages.len()).step_by(V::WIDTH) {
            power_decay(v.lit(self.forgetting), v.load(ages, age)).store(strengths, MAX_WIDTH + age);
        }
        let strengths = &strengths[..];
        for first in (0..ages.len()).step_by(V::WIDTH) {
            let (end, probes) = (first + V::WIDTH, similarities.points(v, first));
            for (category, groups) in groups.iter().enumerate() {
                let mut evidence = v.lit(0.0);
                for group in groups {
                    if group.born[0] >= end {
                        break;
                    }
                    let mut strength = v.load(strengths, MAX_WIDTH + first - group.born[0]);
                    for &born in &group.born[1..] {
                        if born >= end {
                            break;
                        }
                        strength = strength + v.load(strengths, MAX_WIDTH + first - born);
                    }
                    evidence = strength.mul_add(probes.similarity(group.stimulus), evidence);
                }
                evidence.store(&mut self.evidence.values, category * self.evidence.stride + first);
            }
        }
    }
}
