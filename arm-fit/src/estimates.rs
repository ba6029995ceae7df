//! What a fit found.

use arm_std::Values;
use arm_std::parameter::in_column_order;

use crate::compare::{aic, bic};

/// An end of a search range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Limit {
    /// The lowest value searched.
    Low,
    /// The highest value searched.
    High,
}

/// One parameter of a fit.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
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
    /// Its [place](crate::Range::column) among the columns of results.
    pub column: Option<usize>,
}

/// One model fitted to one subject.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Fit {
    /// The subject's name.
    pub subject: String,
    /// The model's name.
    pub model: String,
    /// The number of trials scored.
    pub trials: usize,
    /// Whether their response times were.
    pub timed: bool,
    /// The maximum of the log-likelihood.
    pub log_likelihood: f64,
    /// The share of that which the choices alone account for, where the rule can say.
    pub choice_log_likelihood: Option<f64>,
    /// Every parameter, in the order of [`Surface::ranges`](crate::Surface::ranges).
    pub estimates: Vec<Estimate>,
    /// Whether the search stopped because it could gain no more.
    pub converged: bool,
    /// Whether the likelihood has steps or kinks beside the maximum, so that its height and place are less sure.
    pub rugged: bool,
    /// The simplest model that is the same as this one on the subject's trials, if that is another.
    pub same_as: Option<String>,
    /// For a model with effects or extensions, its fit without them.
    pub base: Option<Box<Fit>>,
}

impl Fit {
    /// How many more parameters it has than its [base](Self::base).
    pub(crate) fn added(&self) -> isize {
        self.base.as_ref().map_or(0, |base| self.estimates.len() as isize - base.estimates.len() as isize)
    }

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

    /// A name that all models share which are one and the same on the subject's trials.
    pub fn identity(&self) -> &str {
        self.same_as.as_ref().unwrap_or(&self.model)
    }

    /// Every parameter's value.
    pub fn values(&self) -> Values {
        self.estimates.iter().map(|estimate| (&estimate.name, estimate.value)).collect()
    }

    /// The estimate of the parameter of this name.
    pub fn estimate(&self, name: &str) -> Option<&Estimate> {
        self.estimates.iter().find(|estimate| estimate.name == name)
    }
}

/// Each distinct name among `estimates`, in the order of result files.
pub fn parameter_names<'a>(estimates: impl IntoIterator<Item = &'a Estimate>) -> Vec<&'a str> {
    in_column_order(estimates.into_iter().map(|estimate| (estimate.name.as_str(), estimate.column)))
}
