//! What a kind of decision rule gives, in order to be fitted, simulated and described.

use std::sync::Arc;

use arm_core::{DecisionRule, Error, Outcome};
use rand_core::Rng;
use smallvec::SmallVec;

use super::evidence::activation;
use super::{Extensions, Responses, Scorer};
use crate::parameter::Start;
use crate::{Range, Result, Subject};

/// The name of the rule that most learners have by default.
pub const RACE: &str = "race";

/// A kind of decision rule. The first four methods are all that a new one needs; it then joins any learner.
///
/// Lapses are mixed in afterwards, and the baseline is added beforehand.
pub trait RuleFamily: Send + Sync {
    /// Its name, and what it can do.
    fn profile(&self) -> RuleProfile;

    /// Its parameters. Values always come in this order.
    fn parameters(&self, context: &RuleContext<'_>) -> Result<Vec<Range>>;

    /// What a methods section should say of it, as clauses that follow "In NAME, ".
    fn methods(&self) -> Vec<String>;

    /// The rule with these values.
    fn rule(&self, values: &[f64], context: &RuleContext<'_>) -> Result<Box<dyn AnyRule>>;

    /// A faster form for these responses, which must agree with the plain one; `None` to decline.
    fn vectorised(&self, _: Responses, _: &RuleContext<'_>) -> Option<Scorer> {
        None
    }

    /// The rule with those of `extensions` that it has; `None` if that adds nothing.
    fn extended(&self, _: &Extensions) -> Option<Arc<dyn RuleFamily>> {
        None
    }

    /// Simpler rules that this one contains, which are fitted first as [a learner's](super::LearnerFamily::precursors) are.
    fn precursors(&self) -> Vec<Arc<dyn RuleFamily>> {
        vec![]
    }

    /// Where to start searching, given a simpler model's estimates.
    fn starts<'a>(&self, start: Start<'a>) -> Vec<Start<'a>> {
        vec![start]
    }
}

/// A decision rule's name, and what it can do.
#[derive(Clone, Debug)]
pub struct RuleProfile {
    /// The name that results give it.
    pub name: String,
    /// What it makes of the scale of the evidence when it scores response times; `None` if it has no clock.
    pub with_times: Option<EvidenceScale>,
    /// What it makes of that scale when it scores choices alone.
    pub without_times: EvidenceScale,
    /// Whether adding a constant to all evidence changes nothing.
    pub cancels_baseline: bool,
    /// Whether it takes from each activation a share of the others.
    pub inhibits: bool,
    /// Whether it refuses a negative activation.
    pub unsigned: bool,
    /// Whether it treats all categories alike, or names what it has for one after that category's label.
    pub symmetric: bool,
    /// Whether it has no likelihood, and can only be simulated.
    pub draws_only: bool,
}

impl RuleProfile {
    /// A rule for choices alone, to which the scale of the evidence and its baseline both matter.
    pub fn named(name: impl Into<String>) -> Self {
        let (with_times, cancels_baseline, inhibits, unsigned, symmetric, draws_only) = Default::default();
        Self {
            name: name.into(),
            with_times,
            without_times: EvidenceScale::Seen,
            cancels_baseline,
            inhibits,
            unsigned,
            symmetric,
            draws_only,
        }
    }
}

/// What happens to a rule's probabilities when all evidence is multiplied by one number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EvidenceScale {
    /// They change.
    Seen,
    /// The rule's [scaled](Range::scaled) parameters can undo it, and [one of them](Range::setting_scale) is held.
    Traded,
    /// It cancels, or the rule's scaled parameters undo it, and the learner's [scale](Range::scaling_evidence) is held.
    Cancelled,
}

/// What a rule's parameters may depend on.
#[derive(Clone, Copy, Debug)]
pub struct RuleContext<'a> {
    /// Whose responses are scored.
    pub subject: &'a Subject,
    /// Whether their times are.
    pub timed: bool,
    /// Whether the learner has parameters that [scale its evidence](Range::scaled).
    pub scalable: bool,
    /// Whether its own parameters can give its evidence any scale and any shift.
    pub linear: bool,
    /// The share of trials that are lapses.
    pub lapse: f64,
}

/// Any [`DecisionRule`], in a form that can be boxed.
pub trait AnyRule {
    /// [`DecisionRule::log_probability`].
    fn score(&self, evidence: &[f64], outcome: Outcome<f64>) -> Result<f64, Error>;

    /// [`DecisionRule::draw`].
    fn sample(&self, evidence: &[f64], rng: &mut dyn Rng) -> Result<Outcome<f64>, Error>;
}

impl<R: DecisionRule<f64>> AnyRule for R {
    fn score(&self, evidence: &[f64], outcome: Outcome<f64>) -> Result<f64, Error> {
        self.log_probability(evidence, outcome)
    }

    fn sample(&self, evidence: &[f64], rng: &mut dyn Rng) -> Result<Outcome<f64>, Error> {
        self.draw(evidence, rng)
    }
}

/// A rule that is given evidence, and makes the activations itself.
pub(super) struct WithBaseline {
    pub rule: Box<dyn AnyRule>,
    pub baseline: f64,
    pub floor: f64,
}

impl WithBaseline {
    fn activations(&self, evidence: &[f64]) -> SmallVec<[f64; 8]> {
        evidence.iter().map(|&evidence| activation(evidence, self.baseline, self.floor)).collect()
    }
}

impl DecisionRule<f64> for WithBaseline {
    fn log_probability(&self, evidence: &[f64], outcome: Outcome<f64>) -> Result<f64, Error> {
        self.rule.score(&self.activations(evidence), outcome)
    }

    fn draw(&self, evidence: &[f64], mut rng: &mut (impl Rng + ?Sized)) -> Result<Outcome<f64>, Error> {
        self.rule.sample(&self.activations(evidence), &mut rng)
    }
}
