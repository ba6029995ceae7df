//! Learners, seen as bounds that move.

use arm_core::bound::{Bound, Point};
use arm_core::rivals::{DeltaRule, Discriminant, Probit};
use arm_core::{DecisionRule, Learner, Trial, simulate_trial};

use super::{Mover, Optimal, Space, Task};

use crate::model::{Constraints, Schedule};
use crate::{Composition, Generator, Result, Stretch, Values};

/// The adaptive learner's rate η.
const ADAPTIVE_RATE: f64 = 0.7;

/// The optimal learner's noise as a share of the variance within a category: the paper's 10 in 3,000.
const OPTIMAL_NOISE: f64 = 10.0 / 3000.0;

/// A learner, its decision rule, the stimulus as it sees it, and the way to read its bound.
struct Tracked<L: ?Sized, R, S, B> {
    learner: Box<L>,
    rule: R,
    dimensions: usize,
    seen: S,
    read: B,
}

impl<L, R, S, B> Mover for Tracked<L, R, S, B>
where
    L: Learner<f64> + ?Sized,
    R: DecisionRule<f64>,
    S: Fn(Point) -> Point,
    B: Fn(&L) -> Result<Option<Bound>>,
{
    fn trial(&mut self, stimulus: Point, feedback: Option<usize>, rng: &mut Generator) -> Result<Option<usize>> {
        let stimulus = (self.seen)(stimulus);
        let trial = Trial::unanswered(&stimulus[..self.dimensions], feedback);
        Ok(simulate_trial(&mut &mut *self.learner, &self.rule, &trial, None, &mut [0.0; 2], rng)?.choice())
    }

    fn bound(&mut self) -> Result<Option<Bound>> {
        (self.read)(&self.learner)
    }
}

impl Task {
    /// Any learner as a mover. Its bound is where a [plane](Task::plane) fitted to its evidence is zero.
    pub fn tracking<'a>(
        &'a self,
        learner: impl Learner<f64> + 'a,
        rule: impl DecisionRule<f64> + 'a,
    ) -> impl Mover + 'a {
        self.tracking_boxed(Box::new(learner), rule)
    }

    fn tracking_boxed<'a, L: Learner<f64> + ?Sized + 'a>(
        &'a self,
        learner: Box<L>,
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

    /// Any model as a mover, with those of `values` that it has a parameter for in place of its typical ones.
    pub fn model<'a>(&'a self, model: &'a Composition<'_>, values: &Values) -> Result<impl Mover + 'a> {
        let subject = self.subject()?;
        let own = model.on(&subject, &Constraints::default())?;
        let schedule = own.schedule(&own.typical_values().updated_by(values))?;
        let learner = model.learner.start(&Stretch::whole(&subject)?, &Schedule::on_trial(schedule.learner(), 0))?;
        Ok(self.tracking_boxed(learner, own.rule(&schedule, 0)?))
    }

    /// The [`Optimal`] learner.
    pub fn optimal(&self) -> Result<impl Mover + use<>> {
        let (read, (learner, rule)) = (|learner: &Optimal| Ok(Some(learner.bound())), self.optimal_and_rule()?);
        Ok(Tracked { learner: Box::new(learner), rule, dimensions: 2, seen: std::convert::identity, read })
    }

    pub(super) fn optimal_and_rule(&self) -> Result<(Optimal, Probit<f64>)> {
        let noise = (OPTIMAL_NOISE * self.variance()).sqrt();
        Ok((Optimal::new(self, noise)?, Probit::new(noise)?))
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
            learner: Box::new(DeltaRule::new(initial, teacher, ADAPTIVE_RATE)?),
            rule: Probit::EXACT,
            dimensions: 2,
            seen,
            read,
        })
    }
}
