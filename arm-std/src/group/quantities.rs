//! What is reported of a population.

use nalgebra::{DMatrix, DVector};
use serde::{Deserialize, Serialize};

use super::hierarchy::INTERCEPT;
use super::{GroupPrior, Hierarchy, Population};
use crate::parameter::Name;
use crate::{Error, Result, Values};

/// How a number follows from a population.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Measure {
    /// A sum of its coefficients, with these weights.
    Sum(#[serde(with = "crate::matrix")] DVector<f64>),
    /// The SD of a coordinate.
    Sd(usize),
    /// The correlation of two.
    Correlation(usize, usize),
}

impl Measure {
    /// The number in this population.
    pub fn of(&self, population: &Population) -> f64 {
        match *self {
            Self::Sum(ref weights) => weights.dot(&population.coefficients),
            Self::Sd(coordinate) => population.sd(coordinate),
            Self::Correlation(a, b) => {
                population.factor.row(a).dot(&population.factor.row(b)) / (population.sd(a) * population.sd(b))
            }
        }
    }
}

/// An intercept, a coefficient, an SD or a correlation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quantity {
    /// The parameter.
    pub parameter: String,
    /// `intercept`, a coefficient's term or `sd`; for a correlation, the other parameter.
    pub term: String,
    /// How it follows from a population.
    pub measure: Measure,
    /// The prior that is set under its name. A correlation has none of its own.
    pub prior: Option<GroupPrior>,
    /// For the coefficient of an effect, the density of its prior at 0.
    pub prior_at_zero: Option<f64>,
}

impl Quantity {
    /// `parameter.term`, or for a correlation `parameter.correlation.other`.
    pub fn name(&self) -> String {
        let between = if self.is_correlation() { ".correlation." } else { "." };
        format!("{}{between}{}", self.parameter, self.term)
    }

    /// Whether it is a correlation.
    pub fn is_correlation(&self) -> bool {
        matches!(self.measure, Measure::Correlation(..))
    }
}

impl Hierarchy {
    /// Each coordinate's intercept, coefficients and SD, and then the correlations.
    pub fn quantities(&self) -> Vec<Quantity> {
        let of_coefficient = |place: usize| {
            let (own, weights) = (&self.coefficients[place], self.weights(place));
            let priors = || self.coefficients.iter().zip(&weights).map(|(it, w)| (it.prior.0 * w, it.prior.1 * w));
            let (mean, variance): (f64, f64) = (priors().map(|it| it.0).sum(), priors().map(|it| it.1 * it.1).sum());
            let (parameter, term) = own.name.divided();
            let at_zero = libm::exp(-0.5 * mean * mean / variance) / (std::f64::consts::TAU * variance).sqrt();
            Quantity {
                parameter: parameter.to_string(),
                term: term.unwrap_or(INTERCEPT).into(),
                prior: Some(GroupPrior::Normal(own.prior.0, own.prior.1)),
                prior_at_zero: (term != Some(INTERCEPT)).then_some(at_zero),
                measure: Measure::Sum(weights),
            }
        };
        let spread = |coordinate: usize, term: &str, measure, prior| {
            let parameter = self.coordinates[coordinate].name.to_string();
            Quantity { parameter, term: term.into(), measure, prior, prior_at_zero: None }
        };
        let mut all = vec![];
        for (place, &super::Coefficient { coordinate, .. }) in self.coefficients.iter().enumerate() {
            all.push(of_coefficient(place));
            let is_last = self.coefficients.get(place + 1).is_none_or(|next| next.coordinate != coordinate);
            let prior = self.scales.get(coordinate).filter(|_| is_last).map(|&scale| GroupPrior::HalfT(scale));
            all.extend(prior.map(|prior| spread(coordinate, super::SD, Measure::Sd(coordinate), Some(prior))));
        }
        for b in 0..self.varying() {
            let other = self.coordinates[b].name.as_str();
            all.extend(self.partners(b).map(|a| spread(a, other, Measure::Correlation(a, b), None)));
        }
        all
    }

    /// The name of everything that can be given a prior.
    pub fn prior_names(&self) -> impl Iterator<Item = Name> {
        self.coefficients.iter().map(|it| it.name.clone()).chain((0..self.varying()).map(|it| self.sd_name(it)))
    }

    /// A coefficient as it is reported: a mean is that of subjects whose columns are all 0, as in a regression.
    fn weights(&self, place: usize) -> DVector<f64> {
        let own = &self.coefficients[place];
        DVector::from_fn(self.coefficients.len(), |index, _| match (own.centre, &self.coefficients[index]) {
            _ if index == place => 1.0,
            (None, other) if other.coordinate == own.coordinate => -other.centre.unwrap_or(0.0),
            _ => 0.0,
        })
    }

    /// The population with these `coefficients`, as they are reported, and these `sds` by coordinate. Other effects
    /// are 0, other means are at their likely values, and nothing is correlated.
    pub fn population(&self, coefficients: &Values, sds: &Values) -> Result<Population> {
        let varying = Vec::from_iter(self.coordinates[..self.varying()].iter().map(|it| it.name.clone()));
        Name::check_known(sds.names(), &varying)?;
        if let Some((name, _)) = sds.iter().find(|(_, sd)| !(0.0..=100.0).contains(sd)) {
            return Err(Error::OutOfDomain { name: format!("the SD of {name}"), expected: "from 0 to 100" });
        }
        let reported = DVector::from_fn(self.coefficients.len(), |place, _| {
            let own = &self.coefficients[place];
            coefficients.of(&own.name).unwrap_or(own.centre.map_or(self.coordinates[own.coordinate].likely.0, |_| 0.0))
        });
        let centred = |place: usize, _| 2.0 * reported[place] - self.weights(place).dot(&reported);
        // With this SD, 92% of subjects are within a parameter's usual variation.
        let sd = |place: usize, _| sds.of(&varying[place]).unwrap_or(self.coordinates[place].likely.1 / 27_f64.sqrt());
        let factor = DMatrix::from_diagonal(&DVector::from_fn(self.varying(), sd));
        Ok(Population { coefficients: DVector::from_fn(reported.len(), centred), factor })
    }
}
