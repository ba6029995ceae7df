//! Models by name.

use std::sync::Arc;

use super::{Composition, Extensions, LearnerFamily, RuleFamily};
use crate::rules::WaldRace;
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
    /// The model called `LEARNER` or `LEARNER+RULE`, in any case. ARM's variants take `options`.
    pub fn model(&self, name: &str, options: &ArmOptions, extensions: &Extensions) -> Result<Composition<'static>> {
        let (learner, rule) = name.split_once('+').unwrap_or((name, WaldRace::NAME));
        Ok(Composition {
            learner: find("variant", learner, [learners::built_in(options), self.learners.clone()], |it| {
                it.profile().name
            })?,
            rule: find("decision rule", rule, [rules::built_in(), self.rules.clone()], |it| it.profile().name)?,
            extensions: extensions.clone(),
        })
    }
}

fn find<T: Clone>(kind: &'static str, name: &str, lists: [Vec<T>; 2], name_of: impl Fn(&T) -> String) -> Result<T> {
    let all = lists.concat();
    match Vec::from_iter(all.iter().filter(|it| name_of(it).eq_ignore_ascii_case(name.trim())))[..] {
        [found] => Ok(found.clone()),
        [] => Err(Error::UnknownModel { kind, name: name.into(), known: all.iter().map(name_of).collect() }),
        _ => Err(Error::Invalid(format!("more than one {kind} is called {name}; rename your own"))),
    }
}
