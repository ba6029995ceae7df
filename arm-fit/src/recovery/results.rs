//! What a recovery study found.

use arm_std::statistics::{mean, quantile, rank_correlation};
use arm_std::{Record, Subject, Values};

use crate::predict::Z_95;
use crate::{Comparison, Estimate};

/// A finished study.
#[derive(Clone, Debug, PartialEq)]
pub struct Recovery {
    /// The subjects of each generating variant. There is at least one, and all were fitted with the same models.
    pub cohorts: Vec<Cohort>,
}

/// The subjects that one variant generated, and their fits.
#[derive(Clone, Debug, PartialEq)]
pub struct Cohort {
    /// The generating variant's name.
    pub generator: String,
    /// The subjects, in the order of the comparison's fits.
    pub subjects: Vec<Simulated>,
    /// Every model's fit to each of them.
    pub comparison: Comparison,
    /// The name of each subject that could not be fitted, and why.
    pub skipped: Vec<(String, String)>,
}

/// A simulated subject.
#[derive(Clone, Debug, PartialEq)]
pub struct Simulated {
    /// Its name.
    pub name: String,
    /// The values that generated its responses.
    pub truth: Values,
    /// The share of its responses that were correct.
    pub accuracy: Option<f64>,
    /// Its median response time.
    pub median_time: Option<f64>,
}

/// One parameter of a variant, where that variant both generated the responses and was fitted.
#[derive(Clone, Debug, PartialEq)]
pub struct Recovered<'a> {
    /// The parameter's name.
    pub name: &'a str,
    /// Each subject's true value and estimate.
    pub pairs: Vec<(f64, &'a Estimate)>,
}

impl Simulated {
    pub(super) fn new(subject: &Subject, truth: Values) -> Self {
        let records = || subject.records().iter();
        Self {
            name: subject.name().into(),
            truth,
            accuracy: mean(records().filter_map(Record::is_correct).map(f64::from)),
            median_time: quantile(records().filter_map(|record| record.outcome.time()), 0.5),
        }
    }
}

impl Recovery {
    /// The names of the models that were fitted.
    pub fn models(&self) -> Vec<&str> {
        self.cohorts.iter().take(1).flat_map(|it| &it.comparison.groups).map(|group| group.model.as_str()).collect()
    }

    /// For each cohort, the number of its subjects for whom each of [`Recovery::models`] has the lowest BIC.
    pub fn confusion(&self) -> Vec<Vec<usize>> {
        self.cohorts.iter().map(|cohort| cohort.comparison.groups.iter().map(|group| group.wins).collect()).collect()
    }
}

impl Cohort {
    /// The number of subjects for whom the generator has the lowest BIC; `None` if it was not fitted.
    pub fn identified(&self) -> Option<usize> {
        self.comparison.groups.iter().find(|group| group.model == self.generator).map(|group| group.wins)
    }

    /// The generator's free parameters; none if it was not fitted.
    pub fn parameters(&self) -> Vec<Recovered<'_>> {
        let mut parameters: Vec<Recovered<'_>> = vec![];
        for (subject, fits) in self.subjects.iter().zip(&self.comparison.fits) {
            let estimates = fits.iter().filter(|fit| fit.model == self.generator).flat_map(|fit| &fit.estimates);
            for estimate in estimates.filter(|estimate| estimate.free) {
                let pair = subject.truth.get(&estimate.name).map(|truth| (truth, estimate));
                match parameters.iter_mut().find(|parameter| parameter.name == estimate.name) {
                    Some(parameter) => parameter.pairs.extend(pair),
                    None => parameters.push(Recovered { name: &estimate.name, pairs: Vec::from_iter(pair) }),
                }
            }
        }
        parameters
    }
}

impl Recovered<'_> {
    /// Each subject's true and recovered value.
    pub fn values(&self) -> impl Iterator<Item = (f64, f64)> {
        self.pairs.iter().map(|(truth, estimate)| (*truth, estimate.value))
    }

    /// Spearman's correlation of true and recovered values; `None` if either does not vary.
    pub fn correlation(&self) -> Option<f64> {
        rank_correlation(self.values())
    }

    /// The median of the recovered less the true value.
    pub fn bias(&self) -> Option<f64> {
        quantile(self.values().map(|(truth, recovered)| recovered - truth), 0.5)
    }

    /// The median distance between them.
    pub fn error(&self) -> Option<f64> {
        quantile(self.values().map(|(truth, recovered)| (recovered - truth).abs()), 0.5)
    }

    /// How many estimates are within 1.96 standard errors of the truth, and how many have a standard error.
    pub fn coverage(&self) -> (usize, usize) {
        let covers = |(truth, it): &(f64, &Estimate)| Some((it.value - truth).abs() <= Z_95 * it.standard_error?);
        let covered = || self.pairs.iter().filter_map(covers);
        (covered().filter(|&covered| covered).count(), covered().count())
    }
}
