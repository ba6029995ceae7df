//! The strength recursion (Eq. 9), with a representation point in each lane.
//!
//! Points do not interact, so one vector of them at a time runs through the trials with its weights in registers. Only
//! points that are read matter, each until it is last read.

use arm_core::Shape;
use arm_core::learning::Update;
use arm_std::model::Distinct;
use arm_std::{Placement, Setup, Subject};

use super::kernel::Similarities;
use super::lessons::{Lesson, Lessons};
use crate::likelihood::Evidence;
use crate::vector::{Column, Job, MAX_WIDTH, NEGLIGIBLE, Vector, zeros};
use crate::{Result, VectorLevel};

/// The most similarities kept from one run to the next. Beyond it, reading them back is no faster than computing them.
const TABLE_LIMIT: usize = 1 << 20;

pub(super) struct Recursion {
    lessons: Lessons,
    categories: usize,
    /// The point that each trial reads. Points are numbered from the one read latest to the one read earliest.
    reads: Vec<usize>,
    /// The last trial that reads each point.
    last_read: Vec<usize>,
    similarities: Similarities,
    /// For a vector of points, its similarity to each stimulus; for every such vector, if `table_is_whole`.
    table: Column,
    table_can_be_whole: bool,
    table_is_whole: bool,
    /// How many runs in a row have changed the specificity.
    changes: u32,
}

impl Recursion {
    pub fn new(subject: &Subject, setup: &Setup, shape: Shape, placement: &Placement) -> Result<Self> {
        let lessons = Lessons::new(subject, setup)?;
        let (mut points, mut reads, mut last_read) = (Distinct::default(), vec![0; subject.len()], vec![]);
        for (trial, stimulus) in subject.stimuli().enumerate().rev() {
            let stimulus = setup.project(stimulus);
            let point = if *placement == Placement::Stimuli { stimulus } else { setup.points.nearest(&stimulus) };
            reads[trial] = points.index(&point);
            last_read.resize(points.count(), trial);
        }
        let similarities =
            Similarities::new(shape, setup.dimensions.len(), lessons.stimuli.coordinates(), points.coordinates());
        let whole = lessons.stimuli.count() * points.count().next_multiple_of(MAX_WIDTH);
        let table_can_be_whole = whole <= TABLE_LIMIT;
        let table = zeros(if table_can_be_whole { whole } else { lessons.stimuli.count() * MAX_WIDTH });
        Ok(Self {
            lessons,
            categories: subject.categories(),
            reads,
            last_read,
            similarities,
            table,
            table_can_be_whole,
            table_is_whole: false,
            changes: 0,
        })
    }

    /// Every trial's weights, for α = 1 and `rates` = [λ, ω, β].
    pub fn run(&mut self, level: VectorLevel, specificity: &[f64], rates: [f64; 3], evidence: &mut Evidence) {
        let job = Run { recursion: self, specificity, rates, evidence };
        if job.recursion.last_read.len() <= MAX_WIDTH / 2 { level.run::<2, _>(job) } else { level.run::<4, _>(job) }
    }
}

struct Run<'a> {
    recursion: &'a mut Recursion,
    specificity: &'a [f64],
    rates: [f64; 3],
    evidence: &'a mut Evidence,
}

impl Job for Run<'_> {
    type Output = ();

    #[inline(always)]
    fn run<V: Vector>(self, v: V) {
        let Self { recursion, specificity, rates: [retention, error_weight, inhibition], evidence } = self;
        let changed = recursion.similarities.set(v, specificity);
        let stale = changed || !recursion.table_is_whole;
        // While every run has a new specificity nothing is reused, and one part at a time stays in a faster cache.
        recursion.changes = if changed { recursion.changes.saturating_add(1) } else { 0 };
        recursion.table_is_whole = recursion.table_can_be_whole && recursion.changes <= 2;
        let (error, rivalry) = (Some(v.lit(error_weight)), Some(v.lit(inhibition)));
        let plain =
            Update { retention: v.lit(retention), error_weight: None, inhibition: None, floor: v.lit(NEGLIGIBLE) };
        let mut many = if recursion.categories == 2 { vec![] } else { vec![v; recursion.categories] };
        let mut offset = 0;
        for first in (0..recursion.last_read.len()).step_by(V::WIDTH) {
            let trials = recursion.last_read[first] + 1;
            let stimuli = recursion.lessons.steps[trials - 1].stimuli_so_far;
            let table = &mut recursion.table[offset..][..stimuli * V::WIDTH];
            if stale {
                let points = recursion.similarities.points(v, first);
                for stimulus in 0..stimuli {
                    points.similarity(stimulus).store(table, stimulus * V::WIDTH);
                }
            }
            offset += if recursion.table_is_whole { table.len() } else { 0 };

            // Each arm compiles to a loop of its own, without the terms that it lacks.
            let block = Block { lessons: &recursion.lessons, reads: &recursion.reads[..trials], first, table };
            match (recursion.categories, error_weight > 0.0, inhibition > 0.0) {
                (2, false, false) => block.learn(plain, &mut [v; 2], evidence),
                (2, true, false) => block.learn(Update { error_weight: error, ..plain }, &mut [v; 2], evidence),
                (2, false, true) => block.learn(Update { inhibition: rivalry, ..plain }, &mut [v; 2], evidence),
                (2, true, true) => {
                    block.learn(Update { error_weight: error, inhibition: rivalry, ..plain }, &mut [v; 2], evidence)
                }
                (_, _, false) => block.learn(Update { error_weight: error, ..plain }, &mut many, evidence),
                (_, _, true) => {
                    block.learn(Update { error_weight: error, inhibition: rivalry, ..plain }, &mut many, evidence)
                }
            }
        }
    }
}

/// One vector of points, from `first` on.
struct Block<'a> {
    lessons: &'a Lessons,
    reads: &'a [usize],
    first: usize,
    table: &'a [f64],
}

impl Block<'_> {
    #[inline(always)]
    fn similarity<V: Vector>(&self, v: V, lesson: Lesson) -> V {
        v.load(self.table, lesson.stimulus * V::WIDTH)
    }

    /// `weights` has a vector for each category.
    #[inline(always)]
    fn learn<V: Vector>(&self, update: Update<V>, weights: &mut [V], evidence: &mut Evidence) {
        let zero = update.floor.lit(0.0);
        let rehearse = Update { retention: zero.lit(1.0), inhibition: None, ..update };
        // By Appendix C, background exemplars are initial weights.
        for (category, weight) in weights.iter_mut().enumerate() {
            *weight = zero;
            for &lesson in &self.lessons.background {
                if lesson.category == category {
                    *weight = *weight + self.similarity(zero, lesson);
                }
            }
        }
        let (stride, evidence) = (evidence.stride, &mut evidence.values[..]);
        let mut lanes = [0.0; MAX_WIDTH];
        for (trial, (step, read)) in self.lessons.steps.iter().zip(self.reads).enumerate() {
            let lane = read.wrapping_sub(self.first);
            if lane < V::WIDTH {
                for (category, weight) in weights.iter().enumerate() {
                    weight.store(&mut lanes, 0);
                    evidence[category * stride + trial] = lanes[lane];
                }
            }
            match step.feedback {
                Some(lesson) => {
                    let similarity = self.similarity(zero, lesson);
                    teach(&update, weights, update.kept(similarity), [(lesson.category, similarity)]);
                }
                None => teach(&update, weights, update.retention, []),
            }
            if let Some([low, high]) = step.rehearsal {
                let (to_low, to_high) = (self.similarity(zero, low), self.similarity(zero, high));
                teach(
                    &rehearse,
                    weights,
                    rehearse.kept(to_low + to_high),
                    [(low.category, to_low), (high.category, to_high)],
                );
            }
        }
    }
}

/// Updates every category's weights from the old ones. `taught` pairs different categories with their lessons.
#[inline(always)]
fn teach<V: Vector, const N: usize>(update: &Update<V>, weights: &mut [V], kept: V, taught: [(usize, V); N]) {
    if let [first, second] = *weights {
        let (to_first, to_second) = match taught[..] {
            [] => (None, None),
            [(0, lesson)] => return weights.copy_from_slice(&pair(update, first, second, kept, Some(lesson), None)),
            [(_, lesson)] => return weights.copy_from_slice(&pair(update, first, second, kept, None, Some(lesson))),
            [(0, low), (_, high), ..] => (Some(low), Some(high)),
            [(_, low), (_, high), ..] => (Some(high), Some(low)),
        };
        return weights.copy_from_slice(&pair(update, first, second, kept, to_first, to_second));
    }
    let mut total = weights[0];
    for &weight in &weights[1..] {
        total = total + weight;
    }
    for (category, weight) in weights.iter_mut().enumerate() {
        *weight = match taught.iter().position(|lesson| lesson.0 == category) {
            Some(index) => update.apply(*weight, kept, total - *weight, Some(taught[index].1)),
            None => update.apply(*weight, kept, total - *weight, None),
        };
    }
}

/// Two categories are each other's only rival.
#[inline(always)]
fn pair<V: Vector>(
    update: &Update<V>,
    first: V,
    second: V,
    kept: V,
    to_first: Option<V>,
    to_second: Option<V>,
) -> [V; 2] {
    [update.apply(first, kept, second, to_first), update.apply(second, kept, first, to_second)]
}
