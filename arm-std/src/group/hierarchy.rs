//! The statistics of a group: which numbers each subject has, what moves their means, and the priors.

use crate::parameter::Name;

/// The degrees of freedom of an SD's half-t prior. Under Huang and Wand's (2013) construction each correlation then has
/// a density in proportion to 1 - r².
pub const FREEDOM: f64 = 4.0;
/// The term of a parameter's mean.
pub const INTERCEPT: &str = "intercept";
/// What follows a term that is in an interaction, for its effect on the average subject.
pub const AVERAGE: &str = "average";
/// The term of its SD over subjects.
pub const SD: &str = "sd";

/// One of the numbers that each subject has: a parameter on its link scale, or a coefficient within subjects.
#[derive(Clone, Debug, PartialEq)]
pub struct Coordinate {
    /// Its name in a subject's results.
    pub name: Name,
    /// A likely value, and how far from that others are. They only guide the sampler's start.
    pub likely: (f64, f64),
    /// Its SD over simulated subjects, unless another is given.
    pub variation: f64,
}

/// A coefficient in the mean of one coordinate.
#[derive(Clone, Debug, PartialEq)]
pub struct Coefficient {
    /// Its name, as in `threshold.intercept` or `threshold.group_old`.
    pub name: Name,
    /// The place of its coordinate.
    pub coordinate: usize,
    /// What it is multiplied by for each subject: 1 for the coordinate's mean, and else a column less its `overlaps`.
    /// Each prior is then that of an average over subjects, wherever the columns have their 0.
    pub column: Vec<f64>,
    /// The multiples that were taken away, of the columns of the coefficients in these earlier places.
    pub overlaps: Vec<(usize, f64)>,
    /// The mean and SD of its normal prior.
    pub prior: (f64, f64),
}

/// A multivariate normal population of subjects, with priors.
#[derive(Clone, Debug, PartialEq)]
pub struct Hierarchy {
    /// Those that vary over subjects, and then those that are shared.
    pub coordinates: Vec<Coordinate>,
    /// For each one that varies, the scale of its SD's half-t prior.
    pub scales: Vec<f64>,
    /// Whether those may be correlated.
    pub correlated: bool,
    /// Each coordinate's mean, and any effects on it.
    pub coefficients: Vec<Coefficient>,
}

impl Coefficient {
    /// Whether it is its coordinate's mean, and no effect between subjects.
    pub fn is_mean(&self) -> bool {
        self.overlaps.is_empty()
    }
}

impl Hierarchy {
    /// The number of subjects.
    pub fn subjects(&self) -> usize {
        self.coefficients.first().map_or(0, |coefficient| coefficient.column.len())
    }

    /// The number of coordinates that vary over subjects.
    pub fn varying(&self) -> usize {
        self.scales.len()
    }

    /// The side of each block on the covariance's diagonal.
    pub fn block(&self) -> usize {
        if self.correlated { self.varying().max(1) } else { 1 }
    }

    /// The earlier coordinates with which this one may be correlated.
    pub fn partners(&self, coordinate: usize) -> std::ops::Range<usize> {
        0..if self.correlated { coordinate } else { 0 }
    }

    /// The name of a coordinate's SD.
    pub fn sd_name(&self, coordinate: usize) -> Name {
        let (parameter, term) = self.coordinates[coordinate].name.divided();
        parameter.coefficient(&term.map_or(SD.into(), |term| format!("{term}.{SD}")))
    }
}
