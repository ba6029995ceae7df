//! A user's own learner or decision rule, from a function that makes it.

use std::sync::Arc;

use arm_core::{DecisionRule, Learner};

use super::{AnyRule, LearnerFamily, LearnerProfile, RuleContext, RuleFamily, RuleProfile};
use crate::{Range, Result, Stretch, Subject};

/// Any [`Learner`] as a [`Model`](crate::Model), so that it is fitted and ranked beside ARM's variants.
///
/// It has no baseline, and is made once for each stretch of trials. For effects on its own parameters, it
/// implements [`Learner::tune`].
pub struct Custom<F> {
    name: String,
    ranges: Vec<Range>,
    build: Arc<F>,
}

impl<L: Learner<f64>, F: Fn(&Subject, &[f64]) -> Result<L> + Send + Sync> Custom<F> {
    /// `build` makes a learner that knows nothing yet, from a subject and a value for each of `ranges`.
    pub fn new(name: impl Into<String>, ranges: impl Into<Vec<Range>>, build: F) -> Self {
        Self { name: name.into(), ranges: ranges.into(), build: Arc::new(build) }
    }
}

impl<F> Clone for Custom<F> {
    fn clone(&self) -> Self {
        Self { name: self.name.clone(), ranges: self.ranges.clone(), build: self.build.clone() }
    }
}

/// A function that makes a learner. Naming its result here lets that outlive no more than the function does.
pub trait Build: Send + Sync {
    /// What it makes.
    type Learner: Learner<f64>;

    /// Calls it.
    fn build(&self, subject: &Subject, values: &[f64]) -> Result<Self::Learner>;
}

impl<L: Learner<f64>, F: Fn(&Subject, &[f64]) -> Result<L> + Send + Sync> Build for F {
    type Learner = L;

    fn build(&self, subject: &Subject, values: &[f64]) -> Result<L> {
        self(subject, values)
    }
}

impl<F: Build> LearnerFamily for Custom<F> {
    fn profile(&self) -> LearnerProfile {
        LearnerProfile { baseline: None, ..LearnerProfile::named(&self.name) }
    }

    fn parameters(&self, _: &Subject) -> Result<Vec<Range>> {
        Ok(self.ranges.clone())
    }

    fn methods(&self, _: &[&Subject]) -> Vec<String> {
        vec!["the learner was one of our own".into()]
    }

    fn start(&self, stretch: &Stretch<'_>, values: &[f64]) -> Result<Box<dyn Learner<f64> + '_>> {
        Ok(Box::new(self.build.build(stretch.subject, values)?))
    }
}

/// Any [`DecisionRule`] as a [`RuleFamily`], so that it joins any learner in a [`Composition`](crate::Composition).
pub struct CustomRule<F> {
    profile: RuleProfile,
    ranges: Vec<Range>,
    build: F,
}

impl<R: DecisionRule<f64> + 'static, F: Fn(&[f64]) -> Result<R> + Send + Sync> CustomRule<F> {
    /// `build` makes the rule from a value for each of `ranges`.
    pub fn new(profile: RuleProfile, ranges: impl Into<Vec<Range>>, build: F) -> Self {
        Self { profile, ranges: ranges.into(), build }
    }
}

impl<R: DecisionRule<f64> + 'static, F: Fn(&[f64]) -> Result<R> + Send + Sync> RuleFamily for CustomRule<F> {
    fn profile(&self) -> RuleProfile {
        self.profile.clone()
    }

    fn parameters(&self, _: &RuleContext<'_>) -> Result<Vec<Range>> {
        Ok(self.ranges.clone())
    }

    fn methods(&self) -> Vec<String> {
        vec!["the decision rule was one of our own".into()]
    }

    fn rule(&self, values: &[f64], _: &RuleContext<'_>) -> Result<Box<dyn AnyRule>> {
        Ok(Box::new((self.build)(values)?))
    }
}
