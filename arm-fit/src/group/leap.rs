//! Moving the population and all its subjects at once.
//!
//! A Hamiltonian trajectory crosses the [`Landscape`] without one true likelihood. Its end is then accepted or not by
//! what the sketches got wrong (Christen & Fox, 2005), so the chain is exact however poor they are.

use arm_std::group::{Hierarchy, Population, standard_normal};
use libm::{exp, log};
use nalgebra::{DMatrix, DVector};
use rand::{Rng, RngExt};

use super::draw::Draw;
use super::landscape::{Landscape, Sketches};
use super::member::Member;
use super::unconstrained;

pub const MOST_STEPS: f64 = 48.0;

/// A move of a population and all its subjects, which the true likelihoods have yet to accept.
pub struct Leap {
    pub population: Population,
    /// Each subject's point, and what its sketch expects its log-likelihood to gain there.
    pub subjects: Vec<(DVector<f64>, f64)>,
    /// What else there is in the log of its chance.
    pub gain: f64,
}

/// How trajectories are taken.
pub struct Trajectories<'a> {
    pub hierarchy: &'a Hierarchy,
    pub members: &'a [Member],
    pub sketches: &'a Sketches,
    /// A factor of the covariance of the population's numbers. The step and the whole length are in its units.
    pub metric: &'a DMatrix<f64>,
    pub step: f64,
    pub length: f64,
}

impl Trajectories<'_> {
    /// The chance that the sketches accept a trajectory from `here`, and the move if they do.
    pub fn leap(&self, here: &Draw, rng: &mut impl Rng) -> (f64, Option<Leap>) {
        let Some((leap, gain)) = self.follow(here, rng) else { return (0.0, None) };
        (exp(gain.min(0.0)), (log(rng.random()) < gain).then_some(leap))
    }

    /// Where a trajectory ends, and the energy that it loses.
    fn follow(&self, Draw { population, subjects }: &Draw, rng: &mut impl Rng) -> Option<(Leap, f64)> {
        let (&Self { hierarchy, metric, .. }, precision) = (self, population.precision());
        let mut scores = DMatrix::zeros(subjects.len(), hierarchy.varying());
        for (subject, (member, here)) in self.members.iter().zip(subjects).enumerate() {
            let own = member.bell.given(hierarchy.mean(population, subject), &precision)?.standardised(&here.point);
            scores.set_row(subject, &own.transpose());
        }
        let (mut landscape, mut slopes) = (Landscape::new(hierarchy, self.sketches), scores.clone());
        let paces = DMatrix::from_fn(scores.nrows(), scores.ncols(), |subject, _| self.members[subject].pace);
        let (mut numbers, mut population) = (unconstrained::numbers(hierarchy, population), population.clone());
        let (mut density, mut gradient) = landscape.at(&population, &scores, &mut slopes);
        let mut momentum = standard_normal(numbers.len(), rng);
        let mut momenta =
            DMatrix::from_vec(scores.nrows(), scores.ncols(), standard_normal(scores.len(), rng).data.into());
        let (before, sketched) =
            (density - 0.5 * (momentum.norm_squared() + momenta.norm_squared()), landscape.sketched().to_vec());

        // Steps of many sizes suit both the wide and the narrow parts of a posterior.
        let steps = (self.length / self.step).ceil().min(MOST_STEPS);
        let step = self.step.min(self.length / steps) * exp(rng.random_range(-0.6..0.6));
        for _ in 0..steps as usize {
            momentum.gemv_tr(step / 2.0, metric, &gradient, 1.0);
            momenta.zip_zip_apply(&slopes, &paces, |it, slope, pace| *it += step / 2.0 * pace * slope);
            numbers.gemv(step, metric, &momentum, 1.0);
            scores.zip_zip_apply(&momenta, &paces, |it, momentum, pace| *it += step * pace * momentum);
            population = unconstrained::population(hierarchy, &numbers);
            (density, gradient) =
                Some(landscape.at(&population, &scores, &mut slopes)).filter(|it| it.0.is_finite())?;
            momentum.gemv_tr(step / 2.0, metric, &gradient, 1.0);
            momenta.zip_zip_apply(&slopes, &paces, |it, slope, pace| *it += step / 2.0 * pace * slope);
        }
        let gain = density - 0.5 * (momentum.norm_squared() + momenta.norm_squared()) - before;
        let subjects = (0..subjects.len()).map(|it| (landscape.point(it), landscape.sketched()[it] - sketched[it]));
        gain.is_finite().then(|| (Leap { population, subjects: subjects.collect(), gain: 0.0 }, gain))
    }
}
