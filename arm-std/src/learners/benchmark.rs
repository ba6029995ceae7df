//! The two ways of responding without learning, which a learner has to beat.

use std::f64::consts::{SQRT_2, TAU};
use std::sync::Arc;

use arm_core::{Error, Learner, Scalar, Trial};

use super::scores::StandardScores;
use crate::data::limits;
use crate::model::{Course, Evidence, LearnerFamily, LearnerProfile, Memory, VectorLearner};
use crate::parameter::{Acts, Name, Scale, Terrain};
use crate::statistics::mean;
use crate::vector::{Column, Vector, column, on_vectors};
use crate::{Range, Result, Stretch, Subject, VectorLevel};

/// A model that never learns. A category's evidence is its `bias` plus its `weight` times each standard score of the
/// stimulus. Those sum to 0 over the categories, so the last has none of its own, and the baseline is their mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Benchmark {
    /// `guessing`: a constant for each category.
    Guessing,
    /// `fixed`: a linear decision bound.
    Fixed,
}

/// What the evidence is linear in: 1, and for a bound each standard score, or the cosine and sine of an angle.
struct Terms {
    scores: StandardScores,
    /// The dimensions that count, and the period of each that is circular.
    dimensions: Vec<(usize, Option<f64>)>,
}

impl Terms {
    fn new(benchmark: Benchmark, subject: &Subject) -> Self {
        let seen = subject.varying_dimensions().into_iter().filter(|_| benchmark == Benchmark::Fixed);
        Self { scores: StandardScores::new(subject), dimensions: seen.map(|it| (it, subject.periods()[it])).collect() }
    }

    fn names(&self, subject: &Subject) -> Vec<Name> {
        let own = self.dimensions.iter().flat_map(|&(dimension, period)| {
            let stems: &[&str] = if period.is_some() { &["cosine_weight", "sine_weight"] } else { &["weight"] };
            stems.iter().map(move |stem| subject.dimension_name(stem, dimension))
        });
        ["bias".into()].into_iter().chain(own).map(Name::new).collect()
    }

    fn of(&self, stimulus: &[f64]) -> Vec<f64> {
        let mut terms = vec![1.0];
        for (&(dimension, period), score) in self.dimensions.iter().zip(self.scores.of(stimulus)) {
            match period.map(|period| libm::sincos(TAU * stimulus[dimension] / period)) {
                Some((sine, cosine)) => terms.extend([SQRT_2 * cosine, SQRT_2 * sine]),
                None => terms.push(score),
            }
        }
        terms
    }
}

impl LearnerFamily for Benchmark {
    fn profile(&self) -> LearnerProfile {
        let constant = *self == Self::Guessing;
        let named = LearnerProfile::named(if constant { "guessing" } else { "fixed" });
        LearnerProfile {
            baseline: Some(1.5),
            circular: true,
            signed: true,
            constant,
            constant_sum: true,
            memory: Memory::Summary,
            ..named
        }
    }

    /// Those of each term, for every category but the last.
    fn parameters(&self, subject: &Subject) -> Result<Vec<Range>> {
        let (terms, categories) = (Terms::new(*self, subject), subject.categories());
        let names = terms.names(subject);
        let (count, things) = (names.len() * (categories - 1), "weights in a fixed bound");
        limits::check(count, limits::COEFFICIENTS, things).map_err(crate::Error::TooLarge)?;
        let trials = Vec::from_iter(subject.stimuli().map(|stimulus| terms.of(stimulus)).zip(subject.records()));
        let mut ranges = vec![];
        for (term, name) in names.iter().enumerate() {
            // Typical weights point to the categories' means.
            let own = |category| trials.iter().filter(move |it| it.1.category == Some(category)).map(|it| it.0[term]);
            let means = Vec::from_iter((0..categories).map(|category| mean(own(category)).unwrap_or(0.0)));
            let centre = means.iter().sum::<f64>() / categories as f64;
            ranges.extend(subject.labels().iter().zip(means).take(categories - 1).map(|(label, mean)| {
                let range = Range::new("", -100.0, 100.0).plausible(-0.5, 0.5).neutral_at(0.0).typically(mean - centre);
                range.scaled(Scale::Evidence, 1).with(|range| {
                    (range.name, range.acts) = (name.for_response(label), Acts::OnResponses);
                    (range.terrain, range.well_started) = (Terrain::Smooth, true);
                })
            }));
        }
        Ok(ranges)
    }

    fn methods(&self, _: &[&Subject]) -> Vec<String> {
        vec![match self {
            Self::Guessing => "nothing was learned, and each category had a constant evidence".into(),
            Self::Fixed => "nothing was learned, and each category's evidence was linear in the stimulus".into(),
        }]
    }

    fn start(&self, stretch: &Stretch<'_>, values: &[f64]) -> Result<Box<dyn Learner<f64> + '_>> {
        let (dimensions, categories) = (stretch.subject.dimensions(), stretch.subject.categories());
        Ok(Box::new(Plain {
            terms: Terms::new(*self, stretch.subject),
            weights: values.into(),
            dimensions,
            categories,
        }))
    }

    fn vectorised(
        &self,
        subject: &Subject,
        _: &[Course],
        level: VectorLevel,
    ) -> Result<Option<Box<dyn VectorLearner>>> {
        let terms = Terms::new(*self, subject);
        let rows = Vec::from_iter(subject.stimuli().map(|stimulus| terms.of(stimulus)));
        let terms = (0..terms.names(subject).len()).map(|term| column(rows.iter().map(|row| row[term]), 0.0));
        Ok(Some(Box::new(Vectorised { terms: terms.collect(), categories: subject.categories(), level })))
    }

    fn precursors(&self) -> Vec<Arc<dyn LearnerFamily>> {
        if *self == Self::Fixed { vec![Arc::new(Self::Guessing)] } else { vec![] }
    }
}

/// Adds one term to each category's evidence, given the `weights` of all categories but the last.
#[inline(always)]
fn add_term<T: Scalar>(evidence: &mut [T], term: T, weight: impl Fn(usize) -> T) {
    let last = evidence.len() - 1;
    for category in 0..last {
        let product = weight(category) * term;
        (evidence[category], evidence[last]) = (evidence[category] + product, evidence[last] - product);
    }
}

struct Plain {
    terms: Terms,
    weights: Vec<f64>,
    dimensions: usize,
    categories: usize,
}

impl Learner<f64> for Plain {
    fn predict(&self, stimulus: &[f64], evidence: &mut [f64]) -> Result<(), Error> {
        Error::require_finite("the stimulus", self.dimensions, stimulus)?;
        Error::require_length("the evidence", self.categories, evidence.len())?;
        evidence.fill(0.0);
        let terms = self.terms.of(stimulus).into_iter().zip(self.weights.chunks_exact(self.categories - 1));
        terms.for_each(|(term, weights)| add_term(evidence, term, |category| weights[category]));
        Ok(())
    }

    fn learn(&mut self, _: &Trial<'_, f64>) -> Result<(), Error> {
        Ok(())
    }

    fn learn_wrong(&mut self, _: &Trial<'_, f64>, _: usize) -> Result<(), Error> {
        Ok(())
    }

    fn tune(&mut self, values: &[f64]) -> Result<(), Error> {
        values.clone_into(&mut self.weights);
        Ok(())
    }
}

struct Vectorised {
    terms: Vec<Column>,
    categories: usize,
    level: VectorLevel,
}

impl VectorLearner for Vectorised {
    fn evidence(&mut self, courses: &[Course], evidence: &mut Evidence) -> Result<()> {
        on_vectors!(self.level, 2, |v| self.run(v, courses, evidence));
        Ok(())
    }
}

impl Vectorised {
    #[inline(always)]
    fn run<V: Vector>(&self, v: V, courses: &[Course], evidence: &mut Evidence) {
        let mut sums = vec![v; self.categories];
        for first in (0..evidence.stride).step_by(V::WIDTH) {
            sums.fill(v.lit(0.0));
            for (term, weights) in self.terms.iter().zip(courses.chunks_exact(self.categories - 1)) {
                add_term(
                    &mut sums,
                    v.load(term, first),
                    #[inline(always)]
                    |category| weights[category].lanes(v, first),
                );
            }
            for (category, sum) in sums.iter().enumerate() {
                sum.store(evidence.column_mut(category), first);
            }
        }
    }
}
