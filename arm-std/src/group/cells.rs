//! A parameter's value for the median subject, in each cell of the design.

use nalgebra::DVector;
use serde::{Deserialize, Serialize};

use super::{Hierarchy, Population};
use crate::effect::Predictors;
use crate::model::SubjectModel;
use crate::parameter::{Link, Name};
use crate::text::distinct;
use crate::{Effect, Range, Result};

/// One parameter at one combination of the levels of the factors in its effect. Covariates are at their mean there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Cell {
    /// The parameter.
    pub parameter: String,
    /// The levels, as in `group old, phase test`; empty where there is no factor.
    pub levels: String,
    /// The scale on which its effects add.
    pub link: Link,
    /// On that scale: what is fixed, and the weight of each of the population's coefficients.
    offset: f64,
    #[serde(with = "crate::matrix")]
    weights: DVector<f64>,
}

impl Cell {
    /// The median subject's value, in natural units.
    pub fn value(&self, population: &Population) -> f64 {
        self.link.value(self.offset + self.weights.dot(&population.coefficients))
    }

    /// Adds `times` a subject's value or coefficient of this `name`.
    fn add(&mut self, times: f64, name: &Name, (subject, model): (usize, &SubjectModel<'_>), hierarchy: &Hierarchy) {
        let fixed = model.ranges().iter().find(|range| range.name == *name && !range.is_free());
        self.offset += fixed.map_or(0.0, |range| times * range.link.of(range.limits().0));
        for (weight, coefficient) in self.weights.iter_mut().zip(&hierarchy.coefficients) {
            if hierarchy.coordinates[coefficient.coordinate].name == *name {
                *weight += times * coefficient.column[subject];
            }
        }
    }
}

/// The cells of every parameter that is not fixed. In each, the subjects who have it count equally.
pub(super) fn cells(own: &[SubjectModel<'_>], effects: &[Effect], hierarchy: &Hierarchy) -> Result<Vec<Cell>> {
    let mut cells = Vec::<(Cell, f64)>::new();
    for (index, model) in own.iter().enumerate() {
        let subject = model.subject();
        for (parameter, predictors) in parameters(model)? {
            let effect = effects.iter().find(|effect| parameter.name.answers_to(effect.parameter()));
            let factors = distinct(effect.into_iter().flat_map(|effect| effect.factors(subject)));
            for (levels, trials) in subject.cells(&factors) {
                let is_it = |(cell, _): &(Cell, f64)| cell.parameter == parameter.name() && cell.levels == levels;
                let place = cells.iter().position(is_it).unwrap_or_else(|| {
                    let (name, weights) = (parameter.name().into(), DVector::zeros(hierarchy.coefficients.len()));
                    let (levels, link) = (levels.clone(), parameter.link);
                    cells.push((Cell { parameter: name, levels, link, offset: 0.0, weights }, 0.0));
                    cells.len() - 1
                });
                let (cell, subjects) = &mut cells[place];
                let level = predictors.level_of.get(trials[0]).and_then(|&level| predictors.levels.get(level));
                let value = level.map_or(parameter.name.clone(), |level| parameter.name.at_level(level));
                cell.add(1.0, &value, (index, model), hierarchy);
                for (term, column) in &predictors.columns {
                    let mean = trials.iter().map(|&trial| column[trial]).sum::<f64>() / trials.len() as f64;
                    cell.add(mean, &parameter.name.coefficient(term), (index, model), hierarchy);
                }
                *subjects += 1.0;
            }
        }
    }
    let order = distinct(cells.iter().map(|(cell, _)| cell.parameter.clone()));
    cells.sort_by_cached_key(|(cell, _)| (order.iter().position(|it| *it == cell.parameter), cell.levels.clone()));
    let free = cells.into_iter().filter(|(cell, _)| cell.weights.amax() > 0.0);
    Ok(free.map(|(cell, count)| Cell { offset: cell.offset / count, weights: cell.weights / count, ..cell }).collect())
}

/// Each parameter before any effect within subjects, with that effect's model matrix.
fn parameters<'a>(model: &'a SubjectModel<'_>) -> Result<Vec<(&'a Range, Predictors)>> {
    let mut all = Vec::<(&Range, Predictors)>::new();
    for range in model.ranges().iter().filter(|range| range.name.divided().1.is_none()) {
        match model.effects().iter().find(|applied| range.name.answers_to(applied.parameter.name())) {
            Some(applied) if all.iter().any(|it| it.0.name == applied.parameter.name) => {}
            Some(applied) => all.push((&applied.parameter, applied.predictors(model.subject(), model.is_timed())?)),
            None => all.push((range, Predictors::default())),
        }
    }
    Ok(all)
}
