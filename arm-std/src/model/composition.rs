//! A model as a value.

use std::fmt;
use std::sync::Arc;

use rand_core::Rng;

use super::{Constraints, Extensions, LearnerFamily, LearnerProfile, RuleFamily, SubjectModel};
use crate::rules::WaldRace;
use crate::{Result, Subject, Values};

/// Anything that can be fitted, scored, simulated, sampled and recovered: a [`Composition`], or a [`LearnerFamily`] on
/// its own, which is joined to the race.
pub trait Model: Send + Sync {
    /// What it is made of.
    fn composition(&self) -> Composition<'_>;

    /// The name that results give it: `LEARNER`, or `LEARNER+RULE` for a rule other than the learner's own.
    fn name(&self) -> String {
        let Composition { learner, rule, .. } = self.composition();
        let (learner, rule) = (learner.profile(), rule.profile().name);
        if rule == learner.rule { learner.name } else { format!("{}+{rule}", learner.name) }
    }
}

/// A learner joined to a decision rule, with any effects and extensions.
///
/// ```
/// use arm_std::learners::alcove::Alcove;
/// use arm_std::rules::LuceChoice;
/// use arm_std::{Composition, Design, Extensions, Model};
///
/// let effect = vec!["weight_rate ~ log(trial)".parse()?];
/// let model = Composition::new(Alcove, LuceChoice).extended(Extensions { effect, ..Extensions::default() });
/// assert_eq!(model.name(), "ALCOVE+luce");
///
/// let unanswered = Design::named("mean-shift")?.subject("s1", &mut arm_std::rng(1))?;
/// let values = model.typical_values(&unanswered);
/// assert_eq!(values.get("weight_rate.log_trial"), Some(0.0));
/// assert!(!model.simulate(&unanswered, &values, 0.0, &mut arm_std::rng(2))?.has_times());
/// # Ok::<(), arm_std::Error>(())
/// ```
#[derive(Clone)]
pub struct Composition<'a> {
    /// What gives the evidence.
    pub learner: Arc<dyn LearnerFamily + 'a>,
    /// What turns it into a response, before any extensions.
    pub rule: Arc<dyn RuleFamily + 'a>,
    /// The effects and extensions. Those of a parameter or a rule that the model lacks leave it as it is.
    pub extensions: Extensions,
}

impl<'a> Composition<'a> {
    /// `learner` joined to `rule`.
    pub fn new(learner: impl LearnerFamily + 'a, rule: impl RuleFamily + 'a) -> Self {
        Self { learner: Arc::new(learner), rule: Arc::new(rule), extensions: Extensions::default() }
    }

    /// The same model with these effects and extensions.
    pub fn extended(self, extensions: Extensions) -> Self {
        Self { extensions, ..self }
    }

    /// The learner with its extensions.
    pub fn extended_learner(&self) -> Arc<dyn LearnerFamily + 'a> {
        self.learner.extended(&self.extensions).unwrap_or_else(|| self.learner.clone())
    }

    /// The rule with its extensions.
    pub fn extended_rule(&self) -> Arc<dyn RuleFamily + 'a> {
        let LearnerProfile { constant_sum, signed, .. } = self.learner.profile();
        let normalised = self.extensions.normalised && (signed || !constant_sum);
        self.rule.extended(&Extensions { normalised, ..self.extensions.clone() }).unwrap_or_else(|| self.rule.clone())
    }

    /// Whether any of `extensions` but their effects adds to its learner or its rule.
    pub fn can_have(&self, extensions: &Extensions) -> bool {
        self.learner.extended(extensions).is_some() || self.rule.extended(extensions).is_some()
    }

    /// Whether it scores response times, where there are any.
    pub fn has_times(&self) -> bool {
        !self.extensions.choices_only && self.rule.profile().with_times.is_some()
    }

    /// The model on one subject's trials.
    pub fn on<'s>(&self, subject: &'s Subject, constraints: &Constraints<'_>) -> Result<SubjectModel<'s>>
    where
        'a: 's,
    {
        let (learner, effects) = (self.extended_learner(), self.extensions.effects());
        SubjectModel::new(subject, learner, self.extended_rule(), &effects, self.has_times(), constraints)
    }

    /// Human-like values for every parameter: on the paper's designs ARM's give about 80% correct, in a median of
    /// about 0.6 s. Levels and responses all get the same value, and coefficients 0. A parameter that a fit would hold
    /// at 1 is 1 here too.
    ///
    /// There are none if the model does not suit `subject`'s trials; simulating then says why.
    pub fn typical_values(&self, subject: &Subject) -> Values {
        self.on(subject, &Constraints::default()).map(|model| model.typical_values()).unwrap_or_default()
    }

    /// `subject`'s trials, answered afresh by this model with the share `lapse` of lapses.
    pub fn simulate(&self, subject: &Subject, values: &Values, lapse: f64, rng: &mut impl Rng) -> Result<Subject> {
        self.on(subject, &Constraints { lapse, ..Constraints::default() })?.simulate(values, rng)
    }
}

impl Model for Composition<'_> {
    fn composition(&self) -> Composition<'_> {
        self.clone()
    }
}

impl<L: LearnerFamily + Clone> Model for L {
    fn composition(&self) -> Composition<'_> {
        Composition::new(self.clone(), WaldRace::default())
    }
}

/// Any model, with these effects and extensions.
pub struct Extended(pub Box<dyn Model>, pub Extensions);

impl Model for Extended {
    fn composition(&self) -> Composition<'_> {
        self.0.composition().extended(self.1.clone())
    }
}

impl fmt::Debug for Composition<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Composition").field(&self.name()).field(&self.extensions).finish()
    }
}
