//! Learners, seen as bounds that move.

use arm_core::bound::{Bound, Point};
use arm_core::rivals::{DeltaRule, Discriminant, Probit};
use arm_core::{DecisionRule, Learner, Parameter, Race, Trial, simulate_trial};

use super::{Mover, Optimal, Space, Task};

use crate::{Arm, Generator, Result, Values};

/// The adaptive learner's rate η.
const ADAPTIVE_RATE: f64 = 0.7;

/// The optimal learner's noise as a share of the variance within a category: the paper's 10 in 3,000.
const OPTIMAL_NOISE: f64 = 10.0 / 3000.0;

/// A learner, its decision rule, the stimulus as it sees it, and the way to read its bound.
struct Tracked<L, R, S, B> {
    learner: L,
    rule: R,
    dimensions: usize,
    seen: S,
    read: B,
}

impl<L, R, S, B> Mover for Tracked<L, R, S, B>
where
    L: Learner<f64>,
    R: DecisionRule<f64>,
    S: Fn(Point) -> Point,
    B: Fn(&L) -> Result<Option<Bound>>,
{
    fn trial(&mut self, stimulus: Point, feedback: Option<usize>, rng: &mut Generator) -> Result<Option<usize>> {
        let stimulus = (self.seen)(stimulus);
        let trial = Trial::unanswered(&stimulus[..self.dimensions], feedback);
        Ok(simulate_trial(&mut self.learner, &self.rule, &trial, None, &mut [0.0; 2], rng)?.choice())
    }

    fn bound(&mut self) -> Result<Option<Bound>> {
        (self.read)(&self.learner)
    }
}

impl Task {
    /// Any learner as a mover. Its bound is where a [plane](Task::plane) fitted to its evidence is zero.
    pub fn tracking<'a, L: Learner<f64> + 'a>(
        &'a self,
        learner: L,
        rule: impl DecisionRule<f64> + 'a,
    ) -> impl Mover + 'a {
        let dimensions = self.space().dimensions();
        let read = move |learner: &L| {
            let mut evidence = [0.0; 2];
            let leads = self.items().iter().map(|item| {
                learner.predict(&item.point[..dimensions], &mut evidence).map(|()| evidence[0] - evidence[1])
            });
            Ok(self.plane(&leads.collect::<Result<Vec<_>, _>>()?))
        };
        Tracked { learner, rule, dimensions, seen: std::convert::identity, read }
    }

    /// A variant of ARM that responds through the race, with `values` in place of its typical ones.
    pub fn arm<'a>(&'a self, model: &Arm, values: &Values) -> Result<impl Mover + use<'a>> {
        let subject = self.subject()?;
        let values = model.typical_values(&subject).overridden_by(values)?;
        let [threshold, non_decision] =
            [Parameter::Threshold, Parameter::NonDecision].map(|p| values.require(p.name()));
        Ok(self.tracking(model.learner(&subject, &values)?, Race::new(threshold?, non_decision?)?))
    }

    /// The [`Optimal`] learner.
    pub fn optimal(&self) -> Result<impl Mover + use<>> {
        let noise = (OPTIMAL_NOISE * self.spread().iter().map(|sd| sd * sd).sum::<f64>() / 2.0).sqrt();
        let read = |learner: &Optimal| Ok(Some(learner.bound()));
        let (learner, rule) = (Optimal::new(self, noise)?, Probit::new(noise)?);
        Ok(Tracked { learner, rule, dimensions: 2, seen: std::convert::identity, read })
    }

    /// The adaptive learner: the delta rule, on coordinates divided by the screen's longer side or the axis's length.
    pub fn adaptive(&self) -> Result<impl Mover + use<>> {
        let (origin, unit) = match self.space() {
            Space::Screen(screen) => (0.0, screen.size()[0].max(screen.size()[1])),
            Space::Axis { low, high, .. } => (low, high - low),
        };
        let scaled =
            |bound: Bound| Discriminant { weights: bound.normal(), constant: bound.distance([origin, 0.0]) / unit };
        let (initial, teacher) = (scaled(self.space().bound(self.start())), scaled(self.categories().best()));
        let seen = move |point: Point| [(point[0] - origin) / unit, point[1] / unit];
        let read = move |learner: &DeltaRule<f64, 2>| {
            let Discriminant { weights, constant } = learner.discriminant();
            Ok(Bound::from_discriminant(weights, constant * unit - weights[0] * origin))
        };
        Ok(Tracked {
            learner: DeltaRule::new(initial, teacher, ADAPTIVE_RATE)?,
            rule: Probit::EXACT,
            dimensions: 2,
            seen,
            read,
        })
    }
}
