//! A formula over a whole group: what varies within subjects, and what only between them.

use arm_core::Outcome;

use super::formula::{Term, is_same};
use super::variable::Variable;
use super::{Effect, Predictors};
use crate::{Error, Record, Result, Subject};

/// An effect, divided between the subjects and their group.
pub struct Pooled {
    /// The terms that vary within subjects, on scales that are common to all of them.
    pub within: Option<Effect>,
    pub shifts: Vec<Shift>,
}

/// A column that is constant within each subject, and moves the mean of a value or a coefficient.
pub struct Shift {
    /// The place of the term within subjects that it interacts with, if any.
    pub term: Option<usize>,
    pub label: String,
    /// How many variables are multiplied in it.
    pub order: usize,
    /// Its entry for each subject.
    pub values: Vec<f64>,
}

impl Effect {
    /// This effect over all of `subjects`.
    pub(crate) fn pooled(&self, subjects: &[Subject]) -> Result<Pooled> {
        // One trial for each subject, with the columns that are constant within all of them.
        let mut roster = Subject::new("", ["", ""], 1)?;
        subjects.iter().try_for_each(|_| roster.push(&[0.0], Record::new(0, Outcome::Missing)))?;
        for column in self.columns() {
            constants(column, subjects)?.into_iter().try_for_each(|cells| roster.set_column(column, cells))?;
        }
        let divided = |term: &Term| term.iter().cloned().partition(|it| roster.column(&it.column).is_some());
        let parts: Vec<(Term, Term)> = self.terms.iter().map(divided).collect();
        let is_present = |part: &Term| part.is_empty() || self.terms.iter().any(|term| is_same(term, part));
        if !parts.iter().all(|(between, within)| is_present(between) && is_present(within)) {
            return Err(self.refusal("a term between subjects must be crossed with one within them by *, not by :"));
        }

        let own = Vec::from_iter(parts.iter().filter(|part| part.0.is_empty()).map(|part| &part.1));
        let mut shifts = vec![];
        for term in [None].into_iter().chain((0..own.len()).map(Some)) {
            let is_moved = |within: &Term| term.map_or(within.is_empty(), |term| is_same(within, own[term]));
            let terms = parts.iter().filter(|part| !part.0.is_empty() && is_moved(&part.1)).map(|part| part.0.clone());
            let between = Self::of(self.parameter(), true, terms.collect());
            let Predictors { columns, terms, idle_columns, .. } =
                Predictors::new(&between, &roster, &vec![true; subjects.len()])?;
            if let Some(idle) = idle_columns.first() {
                return Err(self.refusal(format!("these subjects do not tell `{idle}` from the other terms")));
            }
            let orders = terms.into_iter().map(|place| between.terms[place].len());
            shifts.extend(columns.into_iter().zip(orders).map(|((label, values), order)| Shift {
                term,
                label,
                order,
                values,
            }));
        }

        // A value for each level of a factor is the same model as a reference and its contrasts.
        let factors = Vec::from_iter(self.factors(&subjects[0]));
        let has_levels = self.terms.iter().any(|term| term.iter().all(|it| factors.contains(&&*it.column)));
        if !self.intercept && !has_levels && !shifts.is_empty() {
            return Err(self.refusal("a covariate between subjects needs an intercept"));
        }
        let pooled = |term: &Term| term.iter().map(|it| Variable::pooled(it, subjects)).collect();
        let terms: Vec<Term> = own.into_iter().map(pooled).collect::<Result<_>>()?;
        let intercept = self.intercept || !shifts.is_empty();
        Ok(Pooled { within: (!terms.is_empty()).then(|| Self::of(self.parameter(), intercept, terms)), shifts })
    }
}

/// Each subject's cell in `column`, unless it varies within any of them.
fn constants(column: &str, subjects: &[Subject]) -> Result<Option<Vec<String>>> {
    let refusal = |cause| Error::Column { column: column.into(), cause };
    let (mut constants, mut varies) = (vec![], [None; 2]);
    for subject in subjects {
        let Some(cells) = subject.column(column) else { return Ok(None) };
        let (mut filled, name) = (cells.iter().filter(|cell| !cell.is_empty()), subject.name());
        let empty = || refusal(format!("is empty for subject {name}; fill it in, or leave them out with --where"));
        let first = filled.next().ok_or_else(empty)?;
        varies[usize::from(filled.any(|cell| cell != first))].get_or_insert(name);
        constants.push(first.clone());
    }
    match varies {
        [Some(constant), Some(varying)] => Err(refusal(format!(
            "varies within subject {varying} but not within subject {constant}; correct it, or leave one kind of subject out with --where"
        ))),
        [_, varying] => Ok(varying.is_none().then_some(constants)),
    }
}
