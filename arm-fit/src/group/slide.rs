//! Moving one mean, coefficient or SD of the population, with every subject in tow (Yu & Meng, 2011).
//!
//! Where some parameters make the likelihood rugged, leaps go nowhere, since they move all parameters. A slide can
//! still move one that the data say little of.

use arm_std::group::{Hierarchy, standard_normal};
use libm::{exp, pow};
use nalgebra::DMatrix;
use rand::Rng;
use rand::seq::IndexedMutRandom;
use serde::{Deserialize, Serialize};

use super::draw::Draw;
use super::leap::Leap;
use super::unconstrained::ln_prior;

/// The share of slides that should be accepted, which is the best for a step in one dimension.
const ACCEPTED: f64 = 0.44;

/// The slide of one of the population's [numbers](super::unconstrained).
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slide {
    place: usize,
    coordinate: usize,
    /// The SD of its steps, in that of its posterior.
    step: f64,
    tries: f64,
}

impl Slide {
    /// One for each coefficient and SD.
    pub fn all(hierarchy: &Hierarchy) -> Vec<Self> {
        let count = hierarchy.coefficients.len();
        let sd = |own| (count + (0..own).map(|it| 1 + hierarchy.partners(it).len()).sum::<usize>(), own);
        let all =
            hierarchy.coefficients.iter().map(|it| it.coordinate).enumerate().chain((0..hierarchy.varying()).map(sd));
        all.map(|(place, coordinate)| Self { place, coordinate, step: 0.5, tries: 0.0 }).collect()
    }

    /// One of `all`, which is likelier the further it goes.
    pub fn choose<'a>(all: &'a mut [Self], rng: &mut impl Rng) -> &'a mut Self {
        all.choose_weighted_mut(rng, |it| it.step.powi(2).min(1.0) + 0.005).expect("the weights are positive")
    }

    /// Where it leads from `here`. The `metric` is a factor of the covariance of the population's numbers.
    pub fn propose(&self, hierarchy: &Hierarchy, metric: &DMatrix<f64>, here: &Draw, rng: &mut impl Rng) -> Leap {
        let change = self.step * metric.row(self.place).norm() * standard_normal(1, rng)[0];
        let (mut population, coordinate) = (here.population.clone(), self.coordinate);
        let stretch = if let Some(coefficient) = population.coefficients.get_mut(self.place) {
            *coefficient += change;
            1.0
        } else {
            let stretch = exp(change);
            population.factor.row_mut(coordinate).scale_mut(stretch);
            stretch
        };
        let subjects = here.subjects.iter().enumerate().map(|(subject, standing)| {
            let [from, to] = [&here.population, &population].map(|it| hierarchy.mean(it, subject)[coordinate]);
            let mut point = standing.point.clone();
            point[coordinate] = to + stretch * (point[coordinate] - from);
            (point, 0.0)
        });
        let gain = ln_prior(hierarchy, &population, None).0 - ln_prior(hierarchy, &here.population, None).0;
        Leap { subjects: subjects.collect(), population, gain }
    }

    /// Learns from the `chance` that it was accepted.
    pub fn tune(&mut self, chance: f64) {
        self.tries += 1.0;
        self.step = (self.step * exp(3.0 * (chance - ACCEPTED) * pow(self.tries, -0.6))).clamp(1e-6, 5.0);
    }
}
