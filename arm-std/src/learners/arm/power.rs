//! Instances with power decay (Eq. 1, 17), with a trial in each lane.
//!
//! Power decay has no recursion, so every trial meets every earlier trace. Traces of one stimulus and target share a
//! similarity, so their strengths are summed first.

use std::collections::BTreeMap;

use arm_core::learners::{log_age, power_decay};
use arm_core::{Shape, Target};

use super::kernel::Similarities;
use super::lessons::Lessons;
use super::parameters::ByRole;
use super::setup::Setup;
use crate::model::{Course, Evidence};
use crate::vector::{Column, MAX_WIDTH, Vector, column, on_vectors, zeros};
use crate::{Stretch, VectorLevel};

/// A load that straddles two cache lines costs double. So up to this many trials, where they all fit in the fastest
/// cache, the strengths are kept in a copy for each of the eight ways to lie across a line.
const COPIED_UP_TO: usize = 640;

/// The traces of one stimulus with one target, from the oldest on.
struct Group {
    stimulus: usize,
    traces: Vec<Trace>,
}

/// Small, since all earlier traces pass through the cache for every vector of trials.
#[derive(Clone, Copy)]
struct Trace {
    /// The trial on which it has age 0.
    born: u32,
    /// Where its strength on trial 0 would stand, modulo 2³².
    origin: u32,
}

impl Trace {
    /// Its strength on the trials from `first` on.
    #[inline(always)]
    fn strength<V: Vector>(self, v: V, strengths: &[f64], first: usize) -> V {
        v.load(strengths, self.origin.wrapping_add(first as u32) as usize)
    }
}

pub(super) struct PowerDecay {
    /// The subject's trials that it covers.
    trials: std::ops::Range<usize>,
    categories: usize,
    /// Each target's groups, from the oldest on.
    groups: Vec<(Target, Vec<Group>)>,
    similarities: Similarities,
    /// `MAX_WIDTH` zeros, and then the logarithm for each age.
    log_ages: Column,
    /// The strength at each age, after `MAX_WIDTH` zeros for traces not yet born. Then its copies, each of which
    /// starts one value later.
    strengths: Column,
}

impl PowerDecay {
    pub fn new(stretch: &Stretch<'_>, setup: &Setup, lessons: &Lessons, shape: Shape) -> Self {
        let taught = lessons.steps.iter().zip(1..).flat_map(|(step, born)| {
            step.feedback.into_iter().chain(step.rehearsal.into_iter().flatten()).map(move |lesson| (lesson, born))
        });
        let trials = stretch.trials.clone();
        let log_ages = column([0.0; MAX_WIDTH].into_iter().chain((0..trials.len()).map(log_age)), 0.0);
        let (length, copies) = (log_ages.len(), if trials.len() <= COPIED_UP_TO { 8 } else { 1 });

        let (mut groups, mut places) = (BTreeMap::<_, Vec<_>>::new(), BTreeMap::new());
        for (lesson, born) in lessons.background.iter().map(|&lesson| (lesson, 0)).chain(taught) {
            let groups = groups.entry(lesson.target()).or_default();
            let place = *places.entry((lesson.target(), lesson.stimulus())).or_insert_with(|| {
                groups.push(Group { stimulus: lesson.stimulus(), traces: vec![] });
                groups.len() - 1
            });
            let copy = usize::wrapping_neg(born) % copies;
            let origin = (copy * length + MAX_WIDTH - copy).wrapping_sub(born) as u32;
            groups[place].traces.push(Trace { born: born as u32, origin });
        }

        let probes: Vec<_> = stretch.iter().flat_map(|(_, stimulus, _)| setup.project(stimulus)).collect();
        let similarities = Similarities::new(shape, &setup.periods, lessons.taught(), &probes);
        let (categories, groups) = (stretch.subject.categories(), Vec::from_iter(groups));
        Self { trials, categories, groups, similarities, strengths: zeros(copies * length), log_ages }
    }

    /// Every trial's summed similarity to the traces of each category.
    pub fn run(&mut self, level: VectorLevel, courses: &ByRole<'_, Course>, evidence: &mut Evidence) {
        on_vectors!(level, 4, |v| run(v, self, courses, evidence));
    }
}

#[inline(always)]
fn run<V: Vector>(v: V, decay: &mut PowerDecay, courses: &ByRole<'_, Course>, evidence: &mut Evidence) {
    let PowerDecay { trials, categories, groups, similarities, log_ages, strengths } = decay;
    similarities.set(v, courses.specificity);
    // Where each trace has its own forgetting, the table only says which have been born.
    let (varies, length) = (courses.decay.varies(), log_ages.len());
    let shared = v.lit(if varies { 0.0 } else { courses.decay.at(0) });
    for age in (MAX_WIDTH..length).step_by(V::WIDTH) {
        power_decay(shared, v.load(log_ages, age)).store(strengths, age);
    }
    for copy in 1..strengths.len() / length {
        strengths.copy_within(copy..length, copy * length);
    }

    let (strengths, mut totals, mut lanes) = (&strengths[..], vec![v; *categories], [0.0; MAX_WIDTH]);
    for first in (0..trials.len()).step_by(V::WIDTH) {
        let (end, probes) = ((first + V::WIDTH) as u32, similarities.points(v, first));
        totals.fill(v.lit(0.0));
        for (target, groups) in groups.iter() {
            let (born, mut sum) = (groups.iter().take_while(|group| group.traces[0].born < end), v.lit(0.0));
            if varies {
                for Group { stimulus, traces } in born {
                    let born = traces[0].born as usize;
                    let own = v.lit(courses.decay.at(trials.start + born.saturating_sub(1)));
                    let strength = power_decay(own, v.load(log_ages, MAX_WIDTH + first - born));
                    sum =
                        (strength * traces[0].strength(v, strengths, first)).mul_add(probes.similarity(*stimulus), sum);
                }
            } else {
                for Group { stimulus, traces } in born {
                    let mut strength = traces[0].strength(v, strengths, first);
                    for trace in traces[1..].iter().take_while(|trace| trace.born < end) {
                        strength = strength + trace.strength(v, strengths, first);
                    }
                    sum = strength.mul_add(probes.similarity(*stimulus), sum);
                }
            }
            let taught = if let Target::Only(only) = *target { only..only + 1 } else { 0..*categories };
            for category in taught {
                if let Some(weight) = target.weight(category, *categories) {
                    totals[category] = sum.mul_add(v.lit(weight), totals[category]);
                }
            }
        }
        let count = V::WIDTH.min(trials.len() - first);
        for (category, total) in totals.iter().enumerate() {
            total.store(&mut lanes, 0);
            evidence.column_mut(category)[trials.start + first..][..count].copy_from_slice(&lanes[..count]);
        }
    }
}
