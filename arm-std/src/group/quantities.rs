//! What is reported of a population.

use nalgebra::{DMatrix, DVector};
use serde::{Deserialize, Serialize};

use super::hierarchy::INTERCEPT;
use super::parameters::rounded;
use super::{AVERAGE, Coefficient, GroupPrior, Hierarchy, Population};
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
    /// Its prior. A correlation has none of its own.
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
        let of_sum = |name: &Name, weights: DVector<f64>| {
            let priors = || self.coefficients.iter().zip(&weights).map(|(it, w)| (it.prior.0 * w, it.prior.1 * w));
            let (mean, sd): (f64, f64) =
                (priors().map(|it| it.0).sum(), priors().fold(0.0, |sd, it| libm::hypot(sd, it.1)));
            let (parameter, term) = name.divided();
            let at_zero = libm::exp(-0.5 * (mean / sd).powi(2)) / sd / std::f64::consts::TAU.sqrt();
            let short = |value: f64| if weights.lp_norm(1) == 1.0 { value } else { rounded(value) };
            Quantity {
                parameter: parameter.to_string(),
                term: term.unwrap_or(INTERCEPT).into(),
                prior: Some(GroupPrior::Normal(short(mean), short(sd))),
                prior_at_zero: (term != Some(INTERCEPT)).then_some(at_zero),
                measure: Measure::Sum(weights),
            }
        };
        let spread = |coordinate: usize, term: &str, measure, prior| {
            let parameter = self.coordinates[coordinate].name.to_string();
            Quantity { parameter, term: term.into(), measure, prior, prior_at_zero: None }
        };
        let (mut all, reporting) = (vec![], self.reporting());
        for (place, &Coefficient { ref name, coordinate, .. }) in self.coefficients.iter().enumerate() {
            all.push(of_sum(name, reporting.row(place).transpose()));
            let (parameter, term) = name.divided();
            let is_crossed = self.coefficients.iter().flat_map(|it| &it.overlaps).any(|it| it.0 == place);
            all.extend(term.filter(|&term| is_crossed && term != INTERCEPT).map(|term| {
                let alone = DVector::from_fn(self.coefficients.len(), |it, _| f64::from(it == place));
                of_sum(&parameter.coefficient(&format!("{term}.{AVERAGE}")), alone)
            }));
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

    /// Every prior that can be set, with its name.
    pub fn priors(&self) -> impl Iterator<Item = (Name, GroupPrior)> {
        let normal = self.coefficients.iter().map(|it| (it.name.clone(), GroupPrior::Normal(it.prior.0, it.prior.1)));
        normal.chain(
            self.scales.iter().enumerate().map(|(place, &scale)| (self.sd_name(place), GroupPrior::HalfT(scale))),
        )
    }

    /// What turns the coefficients that are reported into those that are sampled.
    fn centring(&self) -> DMatrix<f64> {
        let mut centring = DMatrix::identity(self.coefficients.len(), self.coefficients.len());
        for (place, coefficient) in self.coefficients.iter().enumerate() {
            coefficient.overlaps.iter().for_each(|&(earlier, times)| centring[(earlier, place)] = times);
        }
        centring
    }

    /// The reverse. As in a regression, a coefficient is reported where the other columns are 0.
    fn reporting(&self) -> DMatrix<f64> {
        self.centring()
            .solve_upper_triangular_unchecked(&DMatrix::identity(self.coefficients.len(), self.coefficients.len()))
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
            coefficients.of(&own.name).unwrap_or(if own.is_mean() {
                self.coordinates[own.coordinate].likely.0
            } else {
                0.0
            })
        });
        let sd = |place: usize, _| sds.of(&varying[place]).unwrap_or(self.coordinates[place].variation);
        let factor = DMatrix::from_diagonal(&DVector::from_fn(self.varying(), sd));
        Ok(Population { coefficients: self.centring() * reported, factor })
    }
}
