//! The core's learners, by name.

use arm_core::learners::{draw_background, BACKGROUND_EXEMPLARS};
use arm_core::rivals::{Alcove, AlcoveRates, LinearNetwork, Linked, Prototypes, Sustain, SustainRates};
use arm_core::{
    Axis, Decay, DecayLaw, Error, Grid, Instances, Learner, Parameter, Rates, Real, RepresentationKind, Shape,
    Similarity, Strengths, Trace, Variant,
};
use rand_core::Rng;

use crate::memory::Memory;
use crate::recipe::{Fault, Recipe};
use crate::traces::Traces;

type Kernel<'a, T> = Similarity<T, &'a [T]>;
type Points<'a, T> = Grid<T, &'a [Axis<T>]>;

pub enum AnyLearner<'a, T: Real> {
    Strengths(Strengths<Kernel<'a, T>, Points<'a, T>, &'a mut [T]>),
    Instances(Instances<Kernel<'a, T>, Traces<'a, T>>),
    Prototypes(Prototypes<Kernel<'a, T>, &'a mut [T]>),
    Delta(Linked<T, LinearNetwork<T, &'a mut [T]>>),
    Alcove(Linked<T, Alcove<T, &'a mut [T]>>),
    Sustain(Linked<T, Sustain<T, &'a mut [T]>>),
}

/// Evaluates an expression on whichever learner it is.
macro_rules! whichever {
    ($any:expr, |$learner:ident| $work:expr) => {
        match $any {
            AnyLearner::Strengths($learner) => $work,
            AnyLearner::Instances($learner) => $work,
            AnyLearner::Prototypes($learner) => $work,
            AnyLearner::Delta($learner) => $work,
            AnyLearner::Alcove($learner) => $work,
            AnyLearner::Sustain($learner) => $work,
        }
    };
}

#[derive(Clone, Copy)]
pub enum Kind {
    Arm(Variant),
    Prototype,
    Delta,
    Alcove,
    Sustain,
}

impl Kind {
    pub fn of<'r>(recipe: &Recipe<'r>) -> Result<Self, Fault<'r>> {
        let is_anchored = recipe.settings.low_anchor != recipe.settings.high_anchor;
        let kind = match recipe.learner {
            "GCM" => Self::Arm(Variant::ICM2),
            "prototype" => Self::Prototype,
            "delta" => Self::Delta,
            "ALCOVE" => Self::Alcove,
            "SUSTAIN" => Self::Sustain,
            name => return name.parse().map(Self::Arm).map_err(|_| Fault::Name("there is no learner", name)),
        };
        if is_anchored {
            Err(Fault::Name("there are no anchors in", recipe.learner))
        } else {
            Ok(kind)
        }
    }

    pub fn has_baseline(self) -> bool {
        !matches!(self, Self::Arm(variant) if !variant.uses(Parameter::Baseline))
    }

    /// How many numbers it stores, and how many traces.
    fn storage(self, recipe: &Recipe<'_>) -> Option<(usize, usize)> {
        let (dimensions, categories, capacity) =
            (recipe.dimensions.len(), recipe.settings.categories, recipe.settings.capacity);
        let grown = |fixed: usize, each: usize| capacity.checked_mul(each)?.checked_add(fixed);
        Some(match self {
            Self::Arm(Variant { representation: RepresentationKind::Instances { .. }, .. }) => {
                (grown(0, dimensions)?, capacity)
            }
            Self::Arm(_) => {
                (recipe.dimensions.iter().try_fold(categories + 2, |count, it| count.checked_mul(it.points))?, 0)
            }
            Self::Prototype | Self::Delta => (categories * (dimensions + 1), 0),
            Self::Alcove => (grown(2 * dimensions + categories, dimensions + categories + 1)?, 0),
            Self::Sustain => (grown(2 * dimensions, dimensions + categories)?, 0),
        })
    }

    /// The most memory that [`AnyLearner::new`] takes.
    pub fn bytes<T: Real>(self, recipe: &Recipe<'_>) -> Option<usize> {
        let ((numbers, traces), dimensions) = (self.storage(recipe)?, recipe.dimensions.len());
        let background = [Memory::bytes::<(T, T)>(dimensions), Memory::bytes::<T>(BACKGROUND_EXEMPLARS * dimensions)];
        let pieces = [
            Memory::bytes::<T>(numbers),
            Memory::bytes::<T>(dimensions),
            Memory::bytes::<Axis<T>>(dimensions),
            Memory::bytes::<Trace>(traces),
        ];
        pieces.into_iter().chain(background).try_fold(0_usize, |sum, piece| sum.checked_add(piece?))
    }
}

impl<'a, T: Real> AnyLearner<'a, T> {
    pub fn new<'r>(
        kind: Kind,
        recipe: &Recipe<'r>,
        memory: &mut Memory<'a>,
        rng: &mut impl Rng,
    ) -> Result<Self, Fault<'r>> {
        let (dimensions, categories, value) =
            (recipe.dimensions.len(), recipe.settings.categories, |name| recipe.value::<T>(name));
        let storage = memory.keep_all(kind.storage(recipe).ok_or(Fault::Memory)?.0, |_| Ok(T::ZERO))?;
        let mut kernel = |shape| {
            Ok::<_, Fault<'r>>(Similarity::new(shape, &*memory.keep_all(dimensions, |it| recipe.specificity(it))?)?)
        };
        Ok(match kind {
            Kind::Arm(variant) => Self::arm(variant, kernel(variant.shape)?, storage, recipe, memory, rng)?,
            Kind::Prototype => Self::Prototypes(Prototypes::new(
                kernel(Shape::Exponential)?,
                value("retention")?,
                value("output_gain")?,
                storage,
            )?),
            Kind::Delta => {
                Self::Delta(linked(LinearNetwork::new(value("weight_rate")?, dimensions, storage)?, recipe)?)
            }
            Kind::Alcove => {
                let rates = AlcoveRates::new(value("sensitivity")?, value("weight_rate")?, value("attention_rate")?)?;
                Self::Alcove(linked(Alcove::new(rates, dimensions, categories, storage)?, recipe)?)
            }
            Kind::Sustain => {
                let rates = SustainRates::new(
                    value("attention_focus")?,
                    value("cluster_competition")?,
                    value("learning_rate")?,
                )?;
                Self::Sustain(linked(Sustain::new(rates, dimensions, categories, storage)?, recipe)?)
            }
        })
    }

    fn arm<'r>(
        variant: Variant,
        kernel: Kernel<'a, T>,
        storage: &'a mut [T],
        recipe: &Recipe<'r>,
        memory: &mut Memory<'a>,
        rng: &mut impl Rng,
    ) -> Result<Self, Fault<'r>> {
        let (settings, dimensions) = (recipe.settings, recipe.dimensions.len());
        let value = |it: Parameter| if variant.uses(it) { recipe.value(it.name()) } else { Ok(T::ZERO) };
        let ends = |it: usize| (T::from_f64(recipe.dimensions[it].least), T::from_f64(recipe.dimensions[it].greatest));
        let mut anchors =
            Some((settings.low_anchor, settings.high_anchor)).filter(|(low, high)| low != high).into_iter();
        let RepresentationKind::Instances { decay, .. } = variant.representation else {
            let rates = Rates::new(value(Parameter::Retention)?, value(Parameter::LearningRate)?)?;
            let rates = rates
                .with_error_weight(value(Parameter::ErrorWeight)?)?
                .with_inhibition(value(Parameter::Inhibition)?)?;
            let axes = memory
                .keep_all(dimensions, |it| Ok(Axis::new(ends(it).0, ends(it).1, recipe.dimensions[it].points)?))?;
            let mut learner = Strengths::new(kernel, rates, Grid::new(&*axes)?, settings.categories, storage)?;
            anchors.try_for_each(|(low, high)| learner.set_anchors(low, high))?;
            return Ok(Self::Strengths(learner));
        };
        let decay = match decay {
            DecayLaw::Power => Decay::power(value(Parameter::Forgetting)?)?,
            DecayLaw::Exponential => Decay::exponential(value(Parameter::Retention)?)?,
        };
        let traces = memory.keep_all(settings.capacity, |_| Ok(Trace::default()))?;
        let mut learner = Instances::new(
            kernel,
            decay,
            settings.categories,
            Traces { stimuli: storage, traces, dimensions, filled: 0 },
        )?;
        anchors.try_for_each(|(low, high)| learner.set_anchors(low, high))?;
        if variant.has_background() {
            let is_spread = recipe.dimensions.iter().all(|it| it.least < it.greatest);
            Error::require(is_spread, "the least stimulus", "below the greatest, for background exemplars")?;
            let ranges = memory.keep_all(dimensions, |it| Ok(ends(it)))?;
            let stimuli = memory.keep_all(BACKGROUND_EXEMPLARS * dimensions, |_| Ok(T::ZERO))?;
            for category in 0..settings.categories {
                draw_background(ranges, stimuli, rng)?;
                stimuli.chunks_exact(dimensions).try_for_each(|stimulus| learner.add_trace(stimulus, category, 0))?;
            }
        }
        Ok(Self::Instances(learner))
    }

    pub fn learner(&self) -> &dyn Learner<T> {
        whichever!(self, |learner| learner)
    }

    pub fn learner_mut(&mut self) -> &mut dyn Learner<T> {
        whichever!(self, |learner| learner)
    }
}

fn linked<'r, T: Real, L: Learner<T>>(network: L, recipe: &Recipe<'r>) -> Result<Linked<T, L>, Fault<'r>> {
    Ok(Linked::new(network, recipe.value("sharpness")?, recipe.value("output_gain")?)?)
}
