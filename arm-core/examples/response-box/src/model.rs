//! Any variant of ARM in fixed memory.

use core::fmt;

use arm_core::learners::{BACKGROUND_EXEMPLARS, Progress, draw_background};
use arm_core::{
    Axis, Candidate, Decay, Error, Grid, Instances, Lapses, Learner, Parameter, Race, Rates, Real, Ring, Similarity,
    Strengths, Trial, Variant, WhenFull,
};
use rand_core::SeedableRng;
use rand_xoshiro::Xoshiro256PlusPlus;

use crate::sizes::{CATEGORIES, POINTS, TRACES};
use crate::words::{self, Words};

const ANCHORS: [(&str, Option<(usize, usize)>); 3] =
    [("off", None), ("rising", Some((0, CATEGORIES - 1))), ("falling", Some((CATEGORIES - 1, 0)))];

/// What all the models of a session share: the settings of the `task` command.
#[derive(Clone, Copy, Debug)]
pub struct Task {
    /// The ends of the grid, and of the background exemplars' range.
    pub range: (f32, f32),
    /// The categories with the lowest and the highest stimuli, if anchors are on.
    pub anchors: Option<(usize, usize)>,
    /// The share of trials that are lapses.
    pub lapse: f32,
    /// The seed of the background exemplars.
    pub seed: u64,
}

impl Task {
    /// Reads the words after `task`.
    pub(crate) fn parse(words: Words<'_>) -> Result<Self, Error> {
        let [least, greatest, anchors, lapse, seed] =
            words::fields(words, ["least", "greatest", "anchors", "lapse", "seed"])?;
        let range = (words::number(least, "least")?, words::number(greatest, "greatest")?);
        Error::require(range.0 < range.1, "least", "below greatest")?;
        let unknown = Error::Invalid { name: "anchors", expected: "given as off or rising or falling" };
        let (_, anchors) = ANCHORS.into_iter().find(|&(name, _)| Some(name) == anchors).ok_or(unknown)?;
        let lapse = words::number(lapse.or(Some("0.02")), "lapse")?;
        Lapses::new(Race::new(1.0, 0.0)?, lapse)?;
        Ok(Self { range, anchors, lapse, seed: words::parse(seed.or(Some("1")), "seed", "a whole number")? })
    }

    /// Hands `add` each background exemplar's stimulus and category.
    pub fn background<T: Real>(&self, mut add: impl FnMut(T, usize) -> Result<(), Error>) -> Result<(), Error> {
        let mut rng = Xoshiro256PlusPlus::seed_from_u64(self.seed);
        let mut stimuli = [T::ZERO; BACKGROUND_EXEMPLARS];
        (0..CATEGORIES).try_for_each(|category| {
            draw_background(&[(widen(self.range.0), widen(self.range.1))], &mut stimuli, &mut rng)?;
            stimuli.iter().try_for_each(|&stimulus| add(stimulus, category))
        })
    }
}

impl fmt::Display for Task {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { range: (least, greatest), anchors, lapse, seed } = self;
        let (anchors, _) = ANCHORS.iter().find(|(_, ends)| ends == anchors).ok_or(fmt::Error)?;
        write!(formatter, "least={least:?} greatest={greatest:?} anchors={anchors} lapse={lapse:?} seed={seed}")
    }
}

fn widen<T: Real>(value: f32) -> T {
    T::from_f64(value.into())
}

/// A variant and its parameters: the settings of the `model` command.
#[derive(Clone, Copy, Debug)]
pub struct Recipe {
    variant: Variant,
    values: [Option<f32>; Parameter::ALL.len()],
}

/// A learner with the race and lapses. The box computes in `f32`; a host can check it in `f64`.
pub type Model<T> = Candidate<Memory<T>, Rule<T>>;
pub type Rule<T> = Lapses<T, Race<T>>;

impl Recipe {
    /// `variant` with `values`, which must name its parameters and no others.
    pub fn new(variant: Variant, values: impl IntoIterator<Item = (Parameter, f32)>) -> Result<Self, Error> {
        let mut recipe = Self { variant, values: Default::default() };
        for (parameter, value) in values {
            Error::require(variant.uses(parameter), parameter.name(), "left out for this variant")?;
            recipe.values[parameter as usize] = Some(parameter.check(value)?);
        }
        for parameter in variant.parameters() {
            Error::require(recipe.values[parameter as usize].is_some(), parameter.name(), "given for this variant")?;
        }
        Ok(recipe)
    }

    /// Reads the words after `model`.
    pub(crate) fn parse(mut words: Words<'_>) -> Result<Self, Error> {
        let variant = words.next().unwrap_or_default().parse()?;
        let mut values = heapless::Vec::<_, { Parameter::ALL.len() }>::new();
        let words = words::fields(words, Parameter::ALL.map(Parameter::name))?;
        for (parameter, word) in Parameter::ALL.into_iter().zip(words).filter(|(_, word)| word.is_some()) {
            values.extend([(parameter, words::number(word, parameter.name())?)]);
        }
        Self::new(variant, values)
    }

    /// The variant.
    pub fn variant(&self) -> Variant {
        self.variant
    }

    /// A parameter's value, if the variant has it.
    pub fn value<T: Real>(&self, parameter: Parameter) -> Option<T> {
        self.values[parameter as usize].map(widen)
    }

    /// The model before its first trial.
    pub fn build<T: Real>(&self, task: &Task) -> Result<Model<T>, Error> {
        let mut model = self.build_blank(task)?;
        self.add_background(task, &mut model.learner).map(|()| model)
    }

    pub(crate) fn add_background<T: Real>(&self, task: &Task, memory: &mut Memory<T>) -> Result<(), Error> {
        if !self.variant.has_background() {
            return Ok(());
        }
        task.background(|stimulus, category| match memory {
            Memory::Weights(learner) => learner.add_exemplar(&[stimulus], category),
            Memory::Traces(learner) => learner.add_trace(&[stimulus], category, 0),
        })
    }

    /// The model without background exemplars.
    pub(crate) fn build_blank<T: Real>(&self, task: &Task) -> Result<Model<T>, Error> {
        let rule = Race::new(self.or_zero(Parameter::Threshold), self.or_zero(Parameter::NonDecision))?;
        let rule = Lapses::new(rule, widen(task.lapse))?;
        let kernel = Similarity::new(self.variant.shape, [self.or_zero(Parameter::Specificity)])?;
        let memory = if self.variant.uses(Parameter::Forgetting) { Self::traces } else { Self::weights };
        memory(self, kernel, task).map(|memory| Candidate::new(memory, rule))
    }

    fn or_zero<T: Real>(&self, parameter: Parameter) -> T {
        self.value(parameter).unwrap_or(T::ZERO)
    }

    // This and the next are never inlined, or their copies of a learner would share one frame of a small stack.
    #[inline(never)]
    fn traces<T: Real>(&self, kernel: Kernel<T>, task: &Task) -> Result<Memory<T>, Error> {
        let decay = Decay::power(self.or_zero(Parameter::Forgetting))?;
        let mut learner = Instances::new(kernel, decay, CATEGORIES, Ring::new(WhenFull::ForgetOldest))?;
        learner.set_baseline(self.or_zero(Parameter::Baseline))?;
        task.anchors.map_or(Ok(()), |(low, high)| learner.set_anchors(low, high))?;
        Ok(Memory::Traces(learner))
    }

    #[inline(never)]
    fn weights<T: Real>(&self, kernel: Kernel<T>, task: &Task) -> Result<Memory<T>, Error> {
        // By Appendix B, instances with exponential decay are strengths with a learning rate of 1.
        let rates =
            Rates::new(self.or_zero(Parameter::Retention), self.value(Parameter::LearningRate).unwrap_or(T::ONE))?
                .with_error_weight(self.or_zero(Parameter::ErrorWeight))?
                .with_inhibition(self.or_zero(Parameter::Inhibition))?;
        let grid = Grid::new([Axis::new(widen(task.range.0), widen(task.range.1), POINTS)?])?;
        let mut learner = Strengths::new(kernel, rates, grid, CATEGORIES, [T::ZERO; _])?;
        learner.set_baseline(self.or_zero(Parameter::Baseline))?;
        task.anchors.map_or(Ok(()), |(low, high)| learner.set_anchors(low, high))?;
        Ok(Memory::Weights(learner))
    }
}

impl fmt::Display for Recipe {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.variant.fmt(formatter)?;
        let mut values = Parameter::ALL.iter().zip(self.values).filter_map(|(name, value)| Some((name, value?)));
        values.try_for_each(|(name, value)| write!(formatter, " {name}={value:?}"))
    }
}

type Kernel<T> = Similarity<T, [T; 1]>;
type Line<T> = Grid<T, [Axis<T>; 1]>;

/// What a model remembers.
#[derive(Clone, Debug)]
pub enum Memory<T: Real> {
    /// Weights on the grid: every variant but those with power decay.
    Weights(Strengths<Kernel<T>, Line<T>, [T; (CATEGORIES + 2) * POINTS]>),
    /// The latest [`TRACES`] traces.
    Traces(Instances<Kernel<T>, Ring<T, 1, TRACES>>),
}

impl<T: Real> Memory<T> {
    pub(crate) fn resume(&mut self, progress: Progress<T>) -> Result<(), Error> {
        match self {
            Self::Weights(learner) => learner.resume(progress),
            Self::Traces(learner) => learner.resume(progress),
        }
    }

    /// Whether each new trace now displaces an old one.
    pub(crate) fn is_full(&self) -> bool {
        matches!(self, Self::Traces(learner) if learner.traces().count() == TRACES)
    }
}

impl<T: Real> Learner<T> for Memory<T> {
    fn predict(&self, stimulus: &[T], evidence: &mut [T]) -> Result<(), Error> {
        match self {
            Self::Weights(learner) => learner.predict(stimulus, evidence),
            Self::Traces(learner) => learner.predict(stimulus, evidence),
        }
    }

    fn learn(&mut self, trial: &Trial<'_, T>) -> Result<(), Error> {
        match self {
            Self::Weights(learner) => learner.learn(trial),
            Self::Traces(learner) => learner.learn(trial),
        }
    }
}
