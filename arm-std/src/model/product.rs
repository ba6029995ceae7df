//! A limit on the product of two parameters, which holds on every trial whatever their effects.

use super::expansion::{Expanded, Expansion};
use crate::VectorLevel;

pub(super) struct Product {
    /// The parameter that gives way, and the other.
    factors: [Expansion; 2],
    limit: f64,
}

impl Product {
    /// Those of the parameters that have a [limit](crate::Range::product_limit) and are free at every level.
    pub fn all(Expanded { ranges, expansions, .. }: &Expanded) -> Vec<Self> {
        let product = |own: &Expansion| {
            let values = &ranges[own.values()];
            let (name, limit) = values
                .first()?
                .product_limit
                .filter(|_| values.iter().all(|it| it.is_free() && it.product_limit.is_some()))?;
            let other =
                expansions.iter().find(|it| ranges[it.values()].iter().any(|range| range.name.answers_to(name)))?;
            Some(Self { factors: [own.clone(), other.clone()], limit })
        };
        expansions.iter().filter_map(product).collect()
    }

    /// The places of the values that give way. On the log scale, dividing them all divides the whole course.
    pub fn limited(&self) -> std::ops::Range<usize> {
        self.factors[0].values()
    }

    /// The greatest product on so many `trials`, as a multiple of the limit.
    pub fn excess(&self, values: &[f64], trials: usize, level: Option<VectorLevel>) -> f64 {
        let [own, other] = self.factors.each_ref().map(|factor| {
            let mut course = factor.blank();
            factor.fill(&mut course, &values[factor.places.clone()], level);
            course
        });
        let trials = if own.varies() || other.varies() { trials } else { 1 };
        (0..trials).map(|trial| own.at(trial) * other.at(trial)).fold(0.0, f64::max) / self.limit
    }
}
