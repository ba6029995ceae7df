//! Models by name.

use std::sync::Arc;

use super::{Composition, Extensions, LearnerFamily, RACE, RuleFamily};
use crate::{ArmOptions, Error, Result, learners, rules};

/// The learners and decision rules that can be named: the built-in ones, and any that are added here.
#[derive(Clone, Default)]
pub struct Catalogue {
    /// Learners beside the built-in ones.
    pub learners: Vec<Arc<dyn LearnerFamily>>,
    /// Decision rules beside the built-in ones.
    pub rules: Vec<Arc<dyn RuleFamily>>,
}

impl Catalogue {
    /// What stands for every learner, or every rule, in a model's name.
    pub const ALL: &str = "all";

    /// The model called `LEARNER` or `LEARNER+RULE`, in any case. ARM's variants take `options`.
    pub fn model(&self, name: &str, options: &ArmOptions, extensions: &Extensions) -> Result<Composition<'static>> {
        let (learner, rule) = name.split_once('+').map_or((name, None), |(learner, rule)| (learner, Some(rule)));
        let learner = find("variant", learner, self.all_learners(options), |it| it.profile().name)?;
        let rule =
            find("decision rule", rule.unwrap_or(learner.profile().rule), self.all_rules(), |it| it.profile().name)?;
        Ok(Composition { learner, rule, extensions: extensions.clone() })
    }

    /// The names that `name` stands for, if it has [`Self::ALL`] for its learner or its rule. Alone, that is every
    /// learner with the race, so that they differ in nothing else.
    pub fn expand(&self, name: &str) -> Option<Vec<String>> {
        let is_all = |part: &str| part.trim().eq_ignore_ascii_case(Self::ALL);
        let (learner, rule) = name.split_once('+').unwrap_or((name, RACE));
        let each = |part: &str, all: Vec<String>| if is_all(part) { all } else { vec![part.into()] };
        let learners =
            each(learner, self.all_learners(&ArmOptions::default()).iter().map(|it| it.profile().name).collect());
        let rules = each(rule, self.all_rules().iter().map(|it| it.profile().name).collect());
        let names = learners.iter().flat_map(|learner| rules.iter().map(move |rule| format!("{learner}+{rule}")));
        (is_all(learner) || is_all(rule)).then(|| names.collect())
    }

    fn all_learners(&self, options: &ArmOptions) -> Vec<Arc<dyn LearnerFamily>> {
        [learners::built_in(options), self.learners.clone()].concat()
    }

    fn all_rules(&self) -> Vec<Arc<dyn RuleFamily>> {
        [rules::built_in(), self.rules.clone()].concat()
    }
}

fn find<T: Clone>(kind: &'static str, name: &str, all: Vec<T>, name_of: impl Fn(&T) -> String) -> Result<T> {
    match Vec::from_iter(all.iter().filter(|it| name_of(it).eq_ignore_ascii_case(name.trim())))[..] {
        [found] => Ok(found.clone()),
        [] => Err(Error::UnknownModel { kind, name: name.into(), known: all.iter().map(name_of).collect() }),
        _ => Err(Error::Invalid(format!("more than one {kind} is called {name}; rename your own"))),
    }
}
