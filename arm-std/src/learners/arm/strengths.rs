//! The strength recursion (Eq. 9), with a representation point in each lane.
//!
//! Points do not interact, so one vector of them at a time runs through the trials with its weights in registers. Only
//! points that are read matter, each until it is last read.

use arm_core::Shape;
use arm_core::learners::Update;

use super::kernel::Similarities;
use super::knowledge::Knowledge;
use super::lessons::{Lesson, Lessons};
use super::parameters::ByRole;
use super::setup::{Distinct, Setup};
use crate::model::{Course, Evidence};
use crate::vector::{Column, MAX_WIDTH, NEGLIGIBLE, Vector, on_vectors, zeros};
use crate::{Stretch, VectorLevel};

/// The most similarities kept from one run to the next. Beyond it, reading them back is no faster than computing them.
const TABLE_LIMIT: usize = 1 << 20;

pub(super) struct Recursion {
    lessons: Lessons,
    /// The subject's trial with which the stretch begins.
    start: usize,
    categories: usize,
    /// The point that each trial reads. Points are numbered from the one read latest to the one read earliest.
    reads: Vec<usize>,
    /// The last trial that reads each point.
    last_read: Vec<usize>,
    similarities: Similarities,
    /// Any prior knowledge, and its amount in the latest run.
    knowledge: Option<(Knowledge, f64)>,
    /// For a vector of points, its similarity to each stimulus; for every such vector, if `table_is_whole`.
    table: Column,
    table_can_be_whole: bool,
    table_is_whole: bool,
    /// How many runs in a row have changed the specificity.
    changes: u32,
}

impl Recursion {
    pub fn new(stretch: &Stretch<'_>, setup: &Setup, lessons: Lessons, shape: Shape) -> Self {
        let (start, trials) = (stretch.trials.start, stretch.trials.len());
        let (mut points, mut reads, mut last_read) = (Distinct::default(), vec![0; trials], vec![]);
        for (trial, stimulus, _) in stretch.iter().rev() {
            let stimulus = setup.project(stimulus);
            let nearest = setup.points.as_ref().map(|points| points.nearest(&stimulus));
            reads[trial - start] = points.index(&nearest.unwrap_or(stimulus));
            last_read.resize(points.count(), trial - start);
        }

        let similarities = Similarities::new(shape, &setup.periods, lessons.taught(), points.coordinates());
        let whole = lessons.stimuli.count() * points.count().next_multiple_of(MAX_WIDTH);
        // Stretches share the room in proportion to their trials.
        let table_can_be_whole = whole as f64 <= TABLE_LIMIT as f64 * (trials as f64 / stretch.subject.len() as f64);
        let table = zeros(if table_can_be_whole { whole } else { lessons.stimuli.count() * MAX_WIDTH });
        Self {
            lessons,
            start,
            categories: stretch.subject.categories(),
            reads,
            last_read,
            similarities,
            knowledge: Knowledge::new(stretch, setup, shape, points.coordinates()).map(|it| (it, 0.0)),
            table,
            table_can_be_whole,
            table_is_whole: false,
            changes: 0,
        }
    }

    /// Every trial's weights. A learning rate is given only where some parameter varies.
    pub fn run(&mut self, level: VectorLevel, courses: &ByRole<'_, Course>, evidence: &mut Evidence) {
        if let Some((knowledge, amount)) = &mut self.knowledge {
            *amount = knowledge.refresh(level, courses);
        }
        match self.last_read.len() <= MAX_WIDTH / 2 {
            true => on_vectors!(level, 2, |v| run(v, self, courses, evidence)),
            false => on_vectors!(level, 4, |v| run(v, self, courses, evidence)),
        }
    }
}

#[inline(always)]
fn run<V: Vector>(v: V, recursion: &mut Recursion, courses: &ByRole<'_, Course>, evidence: &mut Evidence) {
    let changed = recursion.similarities.set(v, courses.specificity);
    let stale = changed || !recursion.table_is_whole;
    // While every run has a new specificity nothing is reused, and one part at a time stays in a faster cache.
    recursion.changes = if changed { recursion.changes.saturating_add(1) } else { 0 };
    recursion.table_is_whole = recursion.table_can_be_whole && recursion.changes <= 2;
    let (none, one) = (Course::Constant(0.0), Course::Constant(1.0));
    let rates = ByTrial {
        retention: courses.decay,
        learning_rate: courses.learning_rate.unwrap_or(&one),
        error_weight: courses.error_weight.unwrap_or(&none),
        inhibition: courses.inhibition.unwrap_or(&none),
    };
    let by_trial = courses.learning_rate.is_some() || courses.decay.varies();
    let (full, _) = rates.on(v, 0);
    let plain = Update { error_weight: None, inhibition: None, ..full };
    let (with_error, with_rivalry) = (Update { inhibition: None, ..full }, Update { error_weight: None, ..full });
    let mut many = if recursion.categories == 2 { vec![] } else { vec![v; recursion.categories] };
    let mut offset = 0;
    for first in (0..recursion.last_read.len()).step_by(V::WIDTH) {
        let trials = recursion.last_read[first] + 1;
        let stimuli = recursion.lessons.steps[trials - 1].stimuli_so_far as usize;
        let table = &mut recursion.table[offset..][..stimuli * V::WIDTH];
        if stale {
            recursion.similarities.points(v, first).fill(table);
        }
        offset += if recursion.table_is_whole { table.len() } else { 0 };

        // Each arm compiles to a loop of its own, without the terms that it lacks.
        let (lessons, start, reads) = (&recursion.lessons, recursion.start, &recursion.reads[..trials]);
        let block = Block { lessons, knowledge: recursion.knowledge.as_ref(), start, reads, first, table };
        match (recursion.categories, rates.error_weight.at(0) > 0.0, rates.inhibition.at(0) > 0.0) {
            (2, ..) if by_trial => block.learn(&rates, &mut [v; 2], evidence),
            _ if by_trial => block.learn(&rates, &mut many, evidence),
            (2, false, false) => block.learn(&plain, &mut [v; 2], evidence),
            (2, true, false) => block.learn(&with_error, &mut [v; 2], evidence),
            (2, false, true) => block.learn(&with_rivalry, &mut [v; 2], evidence),
            (2, true, true) => block.learn(&full, &mut [v; 2], evidence),
            (_, _, false) => block.learn(&with_error, &mut many, evidence),
            (_, _, true) => block.learn(&full, &mut many, evidence),
        }
    }
}

/// How weights change on each trial.
trait Rates<V> {
    /// The update, and the learning rate unless it is 1.
    fn on(&self, v: V, trial: usize) -> (Update<V>, Option<V>);
}

impl<V: Vector> Rates<V> for Update<V> {
    #[inline(always)]
    fn on(&self, _: V, _: usize) -> (Self, Option<V>) {
        (*self, None)
    }
}

struct ByTrial<'a> {
    retention: &'a Course,
    learning_rate: &'a Course,
    error_weight: &'a Course,
    inhibition: &'a Course,
}

impl<V: Vector> Rates<V> for ByTrial<'_> {
    #[inline(always)]
    fn on(&self, v: V, trial: usize) -> (Update<V>, Option<V>) {
        let update = Update {
            retention: v.lit(self.retention.at(trial)),
            error_weight: Some(v.lit(self.error_weight.at(trial))),
            inhibition: Some(v.lit(self.inhibition.at(trial))),
            floor: v.lit(NEGLIGIBLE),
        };
        (update, Some(v.lit(self.learning_rate.at(trial))))
    }
}

#[repr(align(64))]
struct Aligned([f64; MAX_WIDTH]);

/// One vector of points, from `first` on.
struct Block<'a> {
    lessons: &'a Lessons,
    knowledge: Option<&'a (Knowledge, f64)>,
    start: usize,
    reads: &'a [usize],
    first: usize,
    table: &'a [f64],
}

impl Block<'_> {
    /// `α K` at each point.
    #[inline(always)]
    fn lesson<V: Vector>(&self, v: V, lesson: Lesson, learning_rate: Option<V>) -> V {
        let similarity = v.load(self.table, lesson.stimulus() * V::WIDTH);
        if let Some(rate) = learning_rate { rate * similarity } else { similarity }
    }

    /// `weights` has a vector for each category.
    #[inline(always)]
    fn learn<V: Vector>(&self, rates: &impl Rates<V>, weights: &mut [V], evidence: &mut Evidence) {
        let zero = weights[0].lit(0.0);
        // By Appendix C, prior knowledge and background exemplars are initial weights.
        for (category, weight) in weights.iter_mut().enumerate() {
            *weight = match self.knowledge {
                Some((knowledge, amount)) => zero.load(&knowledge.weights[category], self.first) * zero.lit(*amount),
                None => zero,
            };
            for &lesson in &self.lessons.background {
                if usize::from(lesson.category) == category {
                    *weight = *weight + self.lesson(zero, lesson, None);
                }
            }
        }
        let (stride, evidence) = (evidence.stride, &mut evidence.values[self.start..]);
        // Aligned, so that no store straddles two cache lines before one lane is read back.
        let lanes = &mut Aligned([0.0; MAX_WIDTH]).0;
        for (trial, (step, read)) in self.lessons.steps.iter().zip(self.reads).enumerate() {
            let lane = read.wrapping_sub(self.first);
            if lane < V::WIDTH {
                for (category, weight) in weights.iter().enumerate() {
                    weight.store(lanes, 0);
                    evidence[category * stride + trial] = lanes[lane];
                }
            }
            let (update, rate) = rates.on(zero, self.start + trial);
            match step.feedback {
                Some(lesson) => {
                    let taught = self.lesson(zero, lesson, rate);
                    teach(&update, weights, update.kept(taught), [(lesson, taught)]);
                }
                None => teach(&update, weights, update.retention, []),
            }
            let Some([low, high]) = step.rehearsal else { continue };
            if self.lessons.in_turn {
                for anchor in [low, high] {
                    let taught = self.lesson(zero, anchor, rate);
                    teach(&update, weights, update.kept(taught), [(anchor, taught)]);
                }
            } else {
                let rehearse = Update { retention: zero.lit(1.0), inhibition: None, ..update };
                let (to_low, to_high) = (self.lesson(zero, low, rate), self.lesson(zero, high, rate));
                teach(&rehearse, weights, rehearse.kept(to_low + to_high), [(low, to_low), (high, to_high)]);
            }
        }
    }
}

/// Updates every category's weights from the old ones. `taught` pairs lessons, whose targets do not overlap, with `α K`.
#[inline(always)]
fn teach<V: Vector, const N: usize>(update: &Update<V>, weights: &mut [V], kept: V, taught: [(Lesson, V); N]) {
    if let [first, second] = *weights {
        let (to_first, to_second) = match taught[..] {
            [] => (None, None),
            [(it, lesson)] if it.category == 0 => {
                return weights.copy_from_slice(&pair(update, first, second, kept, Some(lesson), None));
            }
            [(_, lesson)] => return weights.copy_from_slice(&pair(update, first, second, kept, None, Some(lesson))),
            [(it, low), (_, high), ..] if it.category == 0 => (Some(low), Some(high)),
            [(_, low), (_, high), ..] => (Some(high), Some(low)),
        };
        return weights.copy_from_slice(&pair(update, first, second, kept, to_first, to_second));
    }
    let mut total = weights[0];
    for &weight in &weights[1..] {
        total = total + weight;
    }
    if let [(wrong @ Lesson { all_but: true, .. }, lesson)] = taught[..] {
        let categories = weights.len();
        for (category, weight) in weights.iter_mut().enumerate() {
            let share = lesson.lit(wrong.target().weight(category, categories).unwrap_or(0.0));
            *weight = update.apply(*weight, kept, total - *weight, Some(share * lesson));
        }
        return;
    }
    // The taught categories are written over afterwards, since a branch on which they are could not be foreseen.
    let mut learned = taught;
    for (it, lesson) in &mut learned {
        let weight = weights[usize::from(it.category)];
        *lesson = update.apply(weight, kept, total - weight, Some(*lesson));
    }
    for weight in weights.iter_mut() {
        *weight = update.apply(*weight, kept, total - *weight, None);
    }
    for (it, weight) in learned {
        weights[usize::from(it.category)] = weight;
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
