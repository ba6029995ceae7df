//! A model on all the subjects of a group.

use nalgebra::DVector;
use rand::Rng;

use super::cells::cells;
use super::parameters::hierarchy;
use super::{Cell, Common, GroupPriors, Hierarchy, Pooling, Population};
use crate::model::{Constraints, SubjectModel};
use crate::parameter::Name;
use crate::{Composition, Effect, Error, Model, Result, Subject, Values, VectorLevel};

/// A model whose parameters, on these subjects' trials, are drawn from one population.
#[derive(Debug)]
pub struct GroupModel<'a> {
    /// The subjects, with their stimuli in common units.
    pub subjects: Vec<Subject>,
    /// The model of each one, which has only the effects within subjects.
    pub model: Composition<'a>,
    /// The effects as they were given, but for those on parameters that the model lacks.
    pub effects: Vec<Effect>,
    /// The scales of both.
    pub common: Common,
    /// The population's statistics.
    pub hierarchy: Hierarchy,
    /// Each parameter in each cell of the design.
    pub cells: Vec<Cell>,
}

impl<'a> GroupModel<'a> {
    /// Effects, priors and shared names that are of no parameter of `model` are left out.
    pub fn new(
        model: &Composition<'a>,
        subjects: &[Subject],
        constraints: &Constraints<'_>,
        pooling: &Pooling,
        priors: &GroupPriors,
    ) -> Result<Self> {
        if subjects.len() < 2 {
            return Err(Error::Invalid("a hierarchical model needs at least 2 subjects".into()));
        } else if constraints.ranges.is_some_and(|ranges| !ranges.is_empty()) {
            return Err(Error::Invalid("a hierarchical model has no --range; give a --prior instead".into()));
        }
        let effects = model.extensions.effects();
        let pooled = effects.iter().map(|effect| Ok((effect.clone(), effect.pooled(subjects)?)));
        let pooled = pooled.collect::<Result<Vec<_>>>()?;
        let common = Common::new(pooled.iter().filter_map(|it| it.1.within.clone()).collect(), subjects)?;
        let model = model.clone().extended(common.extensions(&model.extensions));
        let subjects = subjects.iter().map(|it| it.clone().with_units(&common.units)).collect::<Result<Vec<_>>>()?;

        let on = |subject| {
            let refusal = |cause| Error::Invalid(format!("for subject {}, {cause}", Subject::name(subject)));
            model.on(subject, constraints).map_err(refusal)
        };
        let own = subjects.iter().map(on).collect::<Result<Vec<_>>>()?;
        let hierarchy = hierarchy(&own, &pooled, pooling, priors)?;
        let cells = cells(&own, &effects, &hierarchy)?;
        let is_applied =
            |effect: &Effect| hierarchy.coordinates.iter().any(|it| it.name.divided().0.answers_to(effect.parameter()));
        let effects = effects.into_iter().filter(is_applied).collect();
        drop(own);
        Ok(Self { subjects, model, effects, common, hierarchy, cells })
    }

    /// The name that results give it.
    pub fn name(&self) -> String {
        self.model.name()
    }

    /// Where the parameters of one subject's `own` model stand among the coordinates.
    pub fn placing(&self, own: &SubjectModel<'_>) -> Placing {
        Placing(own.names().map(|name| self.hierarchy.coordinates.iter().position(|it| it.name == *name)).collect())
    }

    /// The population whose median subject has these `values`, in natural units where every column is 0, and these
    /// coefficients. The `sds` are on the link scale. All else is human-like.
    pub fn population(&self, values: &Values, sds: &Values, constraints: &Constraints<'_>) -> Result<Population> {
        let own = self.model.on(&self.subjects[0], constraints)?;
        let (mut known, mut linked) = (vec![], vec![]);
        for coefficient in &self.hierarchy.coefficients {
            let coordinate = &self.hierarchy.coordinates[coefficient.coordinate].name;
            let range = own.ranges().iter().find(|it| it.name == *coordinate && coefficient.is_mean());
            let name = range.map_or(&coefficient.name, |range| &range.name);
            known.push(name.clone());
            let Some(value) = values.of(name) else { continue };
            let value = range.map_or(value, |range| range.link.of(value));
            if !value.is_finite() {
                let expected = "inside its limits in a population; to hold it there for everyone, use --fix";
                return Err(Error::OutOfDomain { name: name.to_string(), expected });
            }
            linked.push((coefficient.name.clone(), value));
        }
        Name::check_known(values.names(), &known)?;
        let population = self.hierarchy.population(&linked.into_iter().collect(), sds)?;
        for (index, subject) in self.subjects.iter().enumerate() {
            let own = self.model.on(subject, constraints)?;
            let median = self.placing(&own).unrestrained(&own, &self.hierarchy.mean(&population, index));
            let broken = own.excesses(&median, None).find(|it| it.1 > 1.0).map(|it| &own.ranges()[it.0.start]);
            if let Some((name, (other, limit))) = broken.and_then(|it| Some((&it.name, it.product_limit?))) {
                return Err(Error::Invalid(format!(
                    "the median subject's {name} times {other} must be at most {limit}"
                )));
            }
        }
        Ok(population)
    }

    /// A subject's trials, answered by someone who is drawn from `population`.
    pub fn simulate(
        &self,
        population: &Population,
        subject: usize,
        constraints: &Constraints<'_>,
        rng: &mut impl Rng,
    ) -> Result<Subject> {
        let own = self.model.on(&self.subjects[subject], constraints)?;
        let values = self.placing(&own).values(&own, &self.hierarchy.draw_subject(population, subject, rng), None);
        own.simulate(&own.names().cloned().zip(values).collect(), rng)
    }
}

/// For each parameter of one subject's model, the place of its coordinate, unless it is fixed.
#[derive(Clone, Debug)]
pub struct Placing(Vec<Option<usize>>);

impl Placing {
    /// A value for each parameter of the subject's `own` model, from its coordinates. One that is past its domain or a
    /// limit on a product is brought back to it.
    pub fn values(&self, own: &SubjectModel<'_>, point: &DVector<f64>, level: Option<VectorLevel>) -> Vec<f64> {
        let mut values = self.unrestrained(own, point);
        own.restrain(&mut values, level);
        values
    }

    fn unrestrained(&self, own: &SubjectModel<'_>, point: &DVector<f64>) -> Vec<f64> {
        let each = own.ranges().iter().zip(&self.0).map(|(range, place)| match *place {
            Some(place) => range.link.value(point[place]).clamp(range.domain.least, range.domain.greatest),
            None => range.limits().0,
        });
        each.collect()
    }
}
