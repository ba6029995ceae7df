//! What a reader must know where the data cannot tell parameters apart, or subjects differ in what was fitted.

use std::collections::BTreeSet;
use std::sync::Arc;

use arm_std::learners::Benchmark;
use arm_std::text::{distinct, grouped, joined, listed};
use arm_std::{Composition, Model, Subject};

use super::methods::Described;
use crate::{Estimate, Fit};

impl Described<'_> {
    /// Names the effects that only the learners have, and that may therefore be why they beat the benchmarks.
    pub fn unmatched_effects(&self) -> Vec<String> {
        let of = |model: &Composition<'_>| {
            let own = model.on(&self.subjects[0], &self.settings.constraints());
            Vec::from_iter(own.iter().flat_map(|own| own.effects()).map(|it| it.effect.clone()))
        };
        let unmatched = self.models.iter().flat_map(|model| {
            let matched = of(&Composition { learner: Arc::new(Benchmark::Fixed), ..model.clone() });
            of(model).into_iter().filter(move |effect| matched.iter().all(|it| !it.columns().eq(effect.columns())))
        });
        let unmatched = joined(distinct(unmatched.map(|effect| effect.to_string())));
        Vec::from_iter((!unmatched.is_empty()).then(|| format!(
        "Guessing and the fixed bound have no counterpart of {unmatched}, so a learner may beat them by that effect and not by learning. To rule that out, give baseline the same terms."
    )))
    }

    pub fn caveats(&self) -> Vec<String> {
        let (mut caveats, mut held, mut idle, mut references) = (vec![], vec![], vec![], vec![]);
        for model in self.models {
            for own in self.each(model) {
                held.extend(own.held().map(|range| ((range.name().to_owned(), range.limits().0), model.name())));
                idle.extend(own.idle().iter().map(|name| (name.to_string(), own.subject().name())));
                let relative = own.effects().iter().filter(|it| !it.references.is_empty());
                references
                    .extend(relative.map(|it| ((it.effect.to_string(), joined(&it.references)), own.subject().name())));
            }
        }

        for (flag, alone) in self.models[0].extensions.switches() {
            let lacking = joined(self.models.iter().filter(|model| !model.can_have(&alone)).map(Model::name));
            caveats.extend(
                (!lacking.is_empty())
                    .then(|| format!("{flag} does not apply to {lacking}, and so is not tested there.")),
            );
        }
        let clockless = Vec::from_iter(self.models.iter().filter(|model| model.rule.profile().with_times.is_none()));
        if !clockless.is_empty() {
            let names = joined(clockless.iter().map(|model| model.name()));
            caveats.push(format!("There are no response times in {names}, so every model is of the choices alone."));
        }
        let untimed =
            Vec::from_iter(self.each(&self.models[0]).filter(|own| !own.is_timed()).map(|own| own.subject().name()));
        if !untimed.is_empty() && untimed.len() < self.subjects.len() {
            caveats.push(format!(
                "Fitted on choices alone, yet summed with subjects who have response times: subject {}.",
                listed(&untimed)
            ));
        }
        if !untimed.is_empty() && clockless.len() < self.models.len() {
            caveats.push("Without response times only the products of threshold and drifts matter in a race, and it has no non-decision time.".into());
        }
        for ((name, value), models) in grouped(held) {
            let models = joined(models);
            caveats.push(match value {
 0.0 => format!("The data cannot estimate {name} beside the other parameters of {models}, so it is held at 0 there."),
 _ => format!("The data cannot tell {name} from the scale of other parameters, so it is held at {value} in {models}, and theirs are relative to it."),
});
        }
        for (subjects, names) in grouped(grouped(idle).into_iter().map(|(name, subjects)| (subjects, name))) {
            caveats.push(format!(
                "The trials say nothing of {}, which is left out: subject {}.",
                listed(names),
                listed(subjects)
            ));
        }
        let each = grouped(references)
            .into_iter()
            .map(|((effect, levels), who)| (effect, format!("{levels} for subject {}", listed(who))));
        for (effect, ways) in grouped(each).into_iter().filter(|(_, ways)| ways.len() > 1) {
            caveats.push(format!("In {effect}, subjects' estimates are not all relative to the same level: {}. Write 0 + for a value at each level.", ways.join("; ")));
        }
        let untaught = self.subjects.iter().filter(|it| it.records().iter().all(|record| record.target().is_none()));
        match listed(untaught.map(Subject::name)) {
            names if names.is_empty() => {}
            names => caveats.push(format!("With no feedback to learn from, the estimates of learning and the best variant are arbitrary: subject {names}.")),
        }
        caveats
    }
}

/// Names the models that are one and the same.
pub(super) fn twins(fits: &[Vec<Fit>]) -> Vec<String> {
    let sets = fits.iter().flat_map(|own| {
        let sets =
            grouped(own.iter().map(|fit| (fit.identity(), &fit.model))).into_iter().filter(|set| set.1.len() > 1);
        sets.map(|(_, models)| (joined(models), &own[0].subject))
    });
    let caveat = |(subjects, sets): (Vec<_>, Vec<String>)| {
        let whose = if subjects.len() == fits.len() {
            "these trials".into()
        } else {
            format!("the trials of subject {}", listed(subjects))
        };
        format!("On {whose} some variants are one model, which is fitted and counted once: {}.", sets.join("; "))
    };
    grouped(grouped(sets).into_iter().map(|(set, subjects)| (subjects, set))).into_iter().map(caveat).collect()
}

/// Names the estimates that effects have left undetermined, as when two parameters can only act together.
pub(super) fn undetermined(fits: &[Vec<Fit>]) -> Vec<String> {
    let flat = fits.iter().flatten().filter_map(|fit| {
        let is_flat = |it: &&Estimate| it.free && it.limit.is_none() && it.standard_error.is_none();
        let is_new = |it: &&Estimate| fit.base.as_ref().is_some_and(|base| base.estimate(&it.name).is_none());
        let names = Vec::from_iter(fit.estimates.iter().filter(is_flat).filter(is_new).map(|it| &it.name));
        (!names.is_empty()).then_some((fit, names))
    });
    let by_model = grouped(flat.map(|(fit, names)| (&fit.model, (&fit.subject, names))));
    let caveat = |(model, found): (_, Vec<(_, Vec<_>)>)| {
        let names = BTreeSet::from_iter(found.iter().flat_map(|it| &it.1));
        format!(
            "In {model}, the data do not determine {}, whose estimates then have no standard error and are arbitrary: subject {}.",
            listed(names),
            listed(found.iter().map(|it| it.0))
        )
    };
    by_model.into_iter().map(caveat).collect()
}
