//! Another model's estimates, as the start of a search.

use super::{Range, Scale, Values, align};

/// Values at which a model is the same as another that has been fitted, as far as it contains that.
#[derive(Clone, Debug)]
pub struct Start<'a> {
    ranges: &'a [Range],
    known: &'a Values,
    values: Vec<Option<f64>>,
    /// What the other model's evidence has been multiplied by, to suit a parameter that is held.
    pub rescaled: f64,
}

impl<'a> Start<'a> {
    /// The `known` values for `ranges`, and neutral ones for the parameters that they lack.
    pub(crate) fn new(ranges: &'a [Range], known: &'a Values) -> Self {
        let mut values: Vec<_> = ranges.iter().map(|range| known.of(&range.name).or(range.neutral)).collect();
        let rescaled = align(ranges, Scale::Evidence, &mut values);
        Self { ranges, known, values, rescaled }
    }

    /// The parameter called `name`, if this model has it and the other did not.
    pub fn added(&self, name: &str) -> Option<&'a Range> {
        self.ranges.iter().find(|range| range.name.answers_to(name) && self.known.of(&range.name).is_none())
    }

    /// The value of the first parameter called `name`.
    pub fn get(&self, name: &str) -> Option<f64> {
        self.values[self.ranges.iter().position(|range| range.name.answers_to(name))?]
    }

    /// Changes every parameter called `name`, and then keeps to the scale of any that is held.
    pub fn change(&mut self, name: &str, change: impl Fn(Option<f64>) -> Option<f64>) {
        let named = self.ranges.iter().zip(&mut self.values).filter(|(range, _)| range.name.answers_to(name));
        named.for_each(|(_, value)| *value = change(*value));
        align(self.ranges, Scale::Evidence, &mut self.values);
    }

    /// A value for each parameter that has one.
    pub(crate) fn values(mut self) -> Vec<Option<f64>> {
        align(self.ranges, Scale::Rule, &mut self.values);
        self.values
    }
}
