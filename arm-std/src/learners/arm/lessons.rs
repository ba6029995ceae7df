//! What is learned and when, which no parameter changes.

use arm_core::Target;

use super::setup::{Distinct, Setup};
use crate::{Result, Stretch};

/// A stimulus, by its number in [`Lessons::stimuli`], and what is taught of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Lesson {
    // Small, since every vector of points runs through all lessons.
    stimulus: u32,
    pub category: u8,
    /// Whether the target is all but that category, which it never is with two categories.
    pub all_but: bool,
}

impl Lesson {
    #[inline(always)]
    pub fn stimulus(self) -> usize {
        self.stimulus as usize
    }

    #[inline(always)]
    pub fn target(self) -> Target {
        if self.all_but { Target::AllBut(self.category.into()) } else { Target::Only(self.category.into()) }
    }
}

/// What one trial teaches.
#[derive(Clone, Copy, Debug)]
pub(super) struct Step {
    pub feedback: Option<Lesson>,
    pub rehearsal: Option<[Lesson; 2]>,
    /// How many distinct stimuli have been taught by the end of this trial.
    pub stimuli_so_far: u32,
}

/// The lessons of one stretch of trials.
#[derive(Default)]
pub(super) struct Lessons {
    /// The stimuli that are taught, in order of first use.
    pub stimuli: Distinct,
    /// The subject's trial on which each is first used.
    first_trials: Vec<usize>,
    pub background: Vec<Lesson>,
    pub steps: Vec<Step>,
    /// Whether a rehearsal is two whole updates.
    pub in_turn: bool,
}

impl Lessons {
    /// Lessons of the same stimulus have the same number only if they are to be `shared`: a trace that keeps its own
    /// specificity or forgetting is like no other.
    pub fn new(stretch: &Stretch<'_>, setup: &Setup, shared: bool) -> Result<Self> {
        let (mut lessons, categories) =
            (Self { in_turn: setup.in_turn, ..Self::default() }, stretch.subject.categories());
        let add = |lessons: &mut Self, trial: usize, stimulus: &[f64], target: Target| {
            let stimulus = if shared { lessons.stimuli.index(stimulus) } else { lessons.stimuli.copy(stimulus) };
            lessons.first_trials.resize(lessons.stimuli.count(), trial);
            let sole = target.sole(categories);
            Lesson {
                stimulus: stimulus as u32,
                category: sole.unwrap_or(target.category()) as u8,
                all_but: sole.is_none(),
            }
        };
        let background = setup.background.iter();
        lessons.background =
            background.map(|(at, it)| add(&mut lessons, stretch.trials.start, at, (*it).into())).collect();

        let mut anchors = setup.rehearsals(categories)?;
        for (trial, stimulus, record) in stretch.iter() {
            let stimulus = setup.project(stimulus);
            let feedback = record.target().map(|target| add(&mut lessons, trial, &stimulus, target));
            let extremes = anchors.as_mut().and_then(|anchors| anchors.observe(stimulus[0]));
            let rehearsal = extremes.map(|pair| pair.map(|(at, it)| add(&mut lessons, trial, &[at], it.into())));
            lessons.steps.push(Step { feedback, rehearsal, stimuli_so_far: lessons.stimuli.count() as u32 });
        }
        Ok(lessons)
    }

    /// The coordinates of the stimuli, and the trial on which each is first used.
    pub fn taught(&self) -> (&[f64], &[usize]) {
        (self.stimuli.coordinates(), &self.first_trials)
    }
}
