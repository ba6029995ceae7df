//! The models that a list of names stands for, where it has `all`.

use arm_core::Variant;
use arm_std::model::{Catalogue, Constraints};
use arm_std::text::{distinct, grouped, joined};
use arm_std::{Composition, Subject};

use super::ModelOptions;
use super::session::Session;
use crate::{Error, Model, Result};

/// The names of the paper's ten variants.
pub(super) fn papers_ten() -> Vec<String> {
    Variant::TEN.map(|variant| variant.to_string()).into()
}

impl ModelOptions {
    /// The models of `names`, with only the first of those that an `all` stands for. They need the same of a file.
    pub(super) fn first_models(
        &mut self,
        names: &[String],
        session: &Session<'_>,
    ) -> Result<Vec<Composition<'static>>> {
        let first = |name: &String| session.catalogue.expand(name).map_or(name.clone(), |mut all| all.swap_remove(0));
        self.models(&Vec::from_iter(names.iter().map(first)), session)
    }

    /// `names`, with each `all` replaced by the models that suit every one of `subjects`. The others are noted.
    pub(super) fn expanded(
        &mut self,
        names: &[String],
        subjects: &[Subject],
        session: &mut Session<'_>,
    ) -> Result<Vec<String>> {
        let Some(first) = self.first_models(names, session)?.into_iter().next() else { return Ok(vec![]) };
        let timed = subjects.iter().any(|it| first.on(it, &Constraints::default()).is_ok_and(|own| own.is_timed()));
        let explicit = Vec::from_iter(names.iter().filter(|it| session.catalogue.expand(it).is_none()).cloned());
        let listed = self.models(&explicit, session)?;
        let (mut kept, mut left_out) = (vec![], vec![]);
        for name in names {
            let Some(all) = session.catalogue.expand(name) else {
                kept.push(name.clone());
                continue;
            };
            for name in all {
                let model = self.models(&[name], session)?.remove(0);
                match objection(&model, subjects, timed) {
                    Some(cause) => left_out.push((cause, model.name())),
                    None if listed.iter().any(|it| it.name() == model.name()) || kept.contains(&model.name()) => {}
                    None => kept.push(model.name()),
                }
            }
        }
        for (cause, models) in grouped(left_out) {
            session.note(format!("`{}` leaves out {}: {cause}.", Catalogue::ALL, joined(distinct(models))));
        }
        if kept.is_empty() { Err(Error::Invalid("no such model suits these trials".into())) } else { Ok(kept) }
    }
}

/// Why `model` cannot be ranked on these subjects, whose times may be scored.
fn objection(model: &Composition<'_>, subjects: &[Subject], timed: bool) -> Option<String> {
    let rule = model.rule.profile();
    if rule.draws_only {
        return Some("its rule can only be simulated".into());
    } else if timed && rule.with_times.is_none() {
        return Some("a rule without times can only be ranked with --choices-only".into());
    }
    subjects.iter().find_map(|subject| match model.on(subject, &Constraints::default()) {
        Err(cause @ (Error::Unsupported { .. } | Error::TooLarge(_))) => Some(cause.to_string()),
        _ => None,
    })
}
