//! What the chains have learned from their past.

use arm_std::group::Hierarchy;
use arm_std::{Generator, VectorLevel};
use nalgebra::{DMatrix, DVector};
use rayon::prelude::*;

use super::draw::Draw;
use super::ellipse::Ellipse;
use super::landscape::Sketches;
use super::member::{Member, Plan};
use super::sketch::Form;
use super::unconstrained::numbers;

/// How the chains move until they next learn from their past.
pub struct Plans {
    pub subjects: Vec<Plan>,
    pub sketches: Sketches,
    /// A factor of the covariance of the population's numbers.
    pub metric: DMatrix<f64>,
}

impl Plans {
    /// Refits the `members` and the metric to each chain's `past` draws, if there are any. Each subject has its `stream`.
    pub fn new(
        hierarchy: &Hierarchy,
        members: &mut [Member],
        past: &[Vec<Draw>],
        level: VectorLevel,
        stream: impl Fn(usize) -> Generator + Sync,
    ) -> Self {
        let some = |most: usize| {
            let stride = past.iter().map(Vec::len).sum::<usize>().div_ceil(most);
            past.iter().flat_map(move |chain| chain.iter().rev().step_by(stride))
        };
        let form = Form::new(hierarchy.coordinates.len());
        let subjects = members.par_iter_mut().enumerate().map(|(subject, member)| {
            member.plan(
                &Vec::from_iter(some(form.points()).map(|draw| &draw.subjects[subject])),
                &form,
                level,
                &mut stream(subject),
            )
        });
        let (subjects, points) =
            (subjects.collect(), Vec::from_iter(some(2000).map(|it| numbers(hierarchy, &it.population))));
        let ellipse = points
            .first()
            .and_then(|first| Ellipse::fitted_to(&DMatrix::from_columns(&points), 5.0 * first.len() as f64));
        let metric = ellipse.map_or_else(|| guess(hierarchy), |it| it.factor);
        Self { subjects, sketches: Sketches::new(form, members, level), metric }
    }
}

/// The metric before there are any draws.
fn guess(hierarchy: &Hierarchy) -> DMatrix<f64> {
    let spreads = (0..hierarchy.varying()).flat_map(|it| vec![1.0; 1 + hierarchy.partners(it).len()]);
    let scales = Vec::from_iter(hierarchy.coefficients.iter().map(|it| it.prior.1.min(1.0) / 4.0).chain(spreads));
    DMatrix::from_diagonal(&DVector::from(scales)) / (hierarchy.subjects() as f64).sqrt()
}
