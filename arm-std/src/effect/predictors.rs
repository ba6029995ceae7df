//! A formula on one subject's trials: the model matrix.

use std::mem::take;

use nalgebra::DVector;

use super::Effect;

use super::variable::Observed;
use crate::data::limits;
use crate::{Result, Subject};

/// A column is a combination of earlier ones if less than this share of its length is its own.
const ALIASED: f64 = 1e-7;

/// What a formula makes of a subject's trials. On a trial, the parameter has the value of the trial's level, moved on
/// its link scale by each column times its coefficient.
#[derive(Clone, Debug, Default)]
pub struct Predictors {
    /// The levels that have a value of their own, as in `0 + phase`. With none, there is one value.
    pub levels: Vec<String>,
    /// Each trial's place among the levels.
    pub level_of: Vec<usize>,
    /// Whether that one value is held at 0 on the link scale, as in `0 + log(trial)`.
    pub through_origin: bool,
    /// The name and the column of each coefficient.
    pub columns: Vec<(String, Vec<f64>)>,
    /// The place of each one's term in the formula.
    pub terms: Vec<usize>,
    /// The reference level of each factor, as in `phase = study`.
    pub references: Vec<String>,
    /// The levels that no trial informs.
    pub idle_levels: Vec<String>,
    /// The coefficients that the trials do not tell from the others.
    pub idle_columns: Vec<String>,
}

/// One column of a term: a level of each of its factors, times its covariates.
#[derive(Clone)]
struct Candidate {
    labels: Vec<String>,
    levels: Vec<String>,
    references: Vec<String>,
    values: Vec<f64>,
}

impl Predictors {
    /// Only the trials that `matter` can inform a value or a coefficient.
    pub fn new(effect: &Effect, subject: &Subject, matters: &[bool]) -> Result<Self> {
        let mut terms = vec![];
        for index in 0..effect.terms.len() {
            let room = most_columns(subject) - terms.iter().map(Vec::len).sum::<usize>();
            terms.push(candidates(effect, index, subject, matters, room)?);
        }
        let mut predictors = Self { level_of: vec![0; subject.len()], ..Self::default() };
        let mut span = Span { matters, basis: vec![] };

        let is_cell = |it: &Candidate| it.levels.len() == it.labels.len();
        match terms.iter().position(|term| !effect.intercept && term.iter().all(is_cell)) {
            Some(cells) => take(&mut terms[cells]).into_iter().for_each(|cell| predictors.add_level(cell, &mut span)),
            None if effect.intercept => _ = span.extends(&vec![1.0; subject.len()]),
            None => predictors.through_origin = true,
        }
        for (place, mut term) in terms.into_iter().enumerate() {
            // A reference level's column is kept only where the trials lack what would cover it.
            term.sort_by_key(|candidate| !candidate.references.is_empty());
            let is_alone = term.len() == 1;
            for Candidate { labels, references, values, .. } in term {
                if span.extends(&values) {
                    predictors.columns.push((labels.join(":"), values));
                    predictors.terms.push(place);
                } else if references.is_empty() || is_alone {
                    predictors.idle_columns.push(labels.join(":"));
                } else {
                    predictors.references.extend(Vec::from_iter(
                        references.into_iter().filter(|it| !predictors.references.contains(it)),
                    ));
                }
            }
        }
        Ok(predictors)
    }

    fn add_level(&mut self, Candidate { levels, values, .. }: Candidate, span: &mut Span<'_>) {
        if !span.extends(&values) {
            return self.idle_levels.push(levels.join("_"));
        }
        let own = self.level_of.iter_mut().zip(values).filter(|(_, value)| *value > 0.0);
        own.for_each(|(level, _)| *level = self.levels.len());
        self.levels.push(levels.join("_"));
    }
}

fn most_columns(subject: &Subject) -> usize {
    limits::COEFFICIENTS.min(limits::EFFECT_CELLS / subject.len().max(1))
}

/// Every column of the term in this `place`, of which there may be up to `room`.
fn candidates(
    effect: &Effect,
    place: usize,
    subject: &Subject,
    matters: &[bool],
    room: usize,
) -> Result<Vec<Candidate>> {
    let ones = Candidate { labels: vec![], levels: vec![], references: vec![], values: vec![1.0; subject.len()] };
    let mut candidates = vec![ones];
    let (earlier, term) = (&effect.terms[..place], &effect.terms[place]);
    for variable in term {
        // R's rule: a factor has a reference level where the term without it is in the model already.
        let others = || term.iter().filter(|&other| other != variable);
        let is_contrasted = term.len() == 1 || earlier.iter().any(|it| others().all(|other| it.contains(other)));
        let observed = variable.observed(subject, matters)?;
        let count = if let Observed::Factor(levels, _) = &observed { levels.len() } else { 1 };
        if candidates.len() * count > room {
            let most = most_columns(subject);
            let trials = if most < limits::COEFFICIENTS { format!(" for {} trials", subject.len()) } else { "".into() };
            return Err(effect.refusal(format!("there are more than {most} columns, which is the limit{trials}")));
        }
        let crossed = |(mut candidate, index): (Candidate, usize)| {
            match &observed {
                Observed::Covariate(values) => {
                    candidate.labels.push(variable.name());
                    candidate.values.iter_mut().zip(values).for_each(|(product, value)| *product *= value);
                }
                Observed::Factor(levels, of_trial) => {
                    candidate.labels.push(format!("{}_{}", variable.name(), levels[index]));
                    candidate.levels.push(levels[index].clone());
                    candidate
                        .references
                        .extend((is_contrasted && index == 0).then(|| format!("{} = {}", variable.column, levels[0])));
                    let others = candidate.values.iter_mut().zip(of_trial).filter(|(_, level)| **level != Some(index));
                    others.for_each(|(product, _)| *product = 0.0);
                }
            }
            candidate
        };
        candidates =
            candidates.into_iter().flat_map(|it| std::iter::repeat_n(it, count).zip(0..)).map(crossed).collect();
        if candidates.iter().flat_map(|it| &it.values).any(|value| value.abs() >= 1e100) {
            return Err(effect.refusal("a term's numbers are too large; put scale() round its columns"));
        }
    }
    Ok(candidates)
}

/// The columns so far, over the trials that matter, made orthonormal by Gram and Schmidt's method.
struct Span<'a> {
    matters: &'a [bool],
    basis: Vec<DVector<f64>>,
}

impl Span<'_> {
    /// Adds `column`, unless it is a combination of those so far.
    fn extends(&mut self, column: &[f64]) -> bool {
        let kept = column.iter().zip(self.matters).filter_map(|(&value, &matters)| matters.then_some(value));
        let mut own = DVector::from_vec(kept.collect());
        let length = own.norm();
        self.basis.iter().for_each(|earlier| own.axpy(-own.dot(earlier), earlier, 1.0));
        let is_new = own.norm() > ALIASED * length;
        self.basis.extend(is_new.then(|| own.normalize()));
        is_new
    }
}
