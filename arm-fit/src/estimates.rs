//! What a fit found.

use arm_core::Parameter;
use arm_std::Values;

use crate::compare::{aic, bic};

/// An end of a search range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// The lowest value searched.
    Low,
    /// The highest value searched.
    High,
}

/// One parameter of a fit.
#[derive(Clone, Debug, PartialEq)]
pub struct Estimate {
    /// The parameter's name.
    pub name: String,
    /// Its value at the maximum.
    pub value: f64,
    /// Whether it was estimated, not fixed.
    pub free: bool,
    /// The end of its search range on which it sits, if any.
    pub limit: Option<Limit>,
    /// Its standard error, where one can be given.
    pub standard_error: Option<f64>,
}

/// One model fitted to one subject.
#[derive(Clone, Debug, PartialEq)]
pub struct Fit {
    /// The subject's name.
    pub subject: String,
    /// The model's name.
    pub model: String,
    /// The number of trials scored.
    pub trials: usize,
    /// The maximum of the log-likelihood.
    pub log_likelihood: f64,
    /// Every parameter, in the order of [`Surface::ranges`](crate::Surface::ranges).
    pub estimates: Vec<Estimate>,
    /// Whether the search stopped because it could gain no more.
    pub converged: bool,
    /// For a model with extensions that add parameters, its fit without them.
    pub base: Option<Box<Fit>>,
}

impl Fit {
    /// The number of free parameters.
    pub fn parameters(&self) -> usize {
        self.estimates.iter().filter(|estimate| estimate.free).count()
    }

    /// Akaike's information criterion.
    pub fn aic(&self) -> f64 {
        aic(self.log_likelihood, self.parameters())
    }

    /// The Bayesian information criterion.
    pub fn bic(&self) -> f64 {
        bic(self.log_likelihood, self.parameters(), self.trials)
    }

    /// How much lower the BIC is than the base model's: positive where the extensions help.
    pub fn bic_gain(&self) -> Option<f64> {
        Some(self.base.as_ref()?.bic() - self.bic())
    }

    /// Every parameter's value.
    pub fn values(&self) -> Values {
        self.estimates.iter().map(|estimate| (&estimate.name, estimate.value)).collect()
    }
}

/// Each distinct name: ARM's parameters in their usual order, then others in order of appearance.
pub fn in_usual_order<'a>(all: impl IntoIterator<Item = &'a str>) -> Vec<&'a str> {
    let mut names = vec![];
    for name in all {
        if !names.contains(&name) {
            names.push(name);
        }
    }
    let rank = |name: &str| Parameter::ALL.iter().position(|parameter| name.starts_with(parameter.name()));
    names.sort_by_key(|name| rank(name).map_or((usize::MAX, ""), |rank| (rank, *name)));
    names
}
