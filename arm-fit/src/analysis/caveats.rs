//! What a reader must know where the data cannot tell parameters apart, or subjects differ in what was fitted.

use std::collections::BTreeSet;

use arm_std::text::{grouped, joined, listed};
use arm_std::{Model, Subject};

use super::methods::Described;

impl Described<'_> {
    pub fn caveats(&self) -> Vec<String> {
        let (mut caveats, mut held, mut idle, mut forms) = (vec![], vec![], vec![], vec![]);
        for model in self.models {
            for own in self.each(model) {
                held.extend(own.held().map(|range| (range.name().to_owned(), model.name())));
                idle.extend(own.idle().iter().map(|name| (name.to_string(), own.subject().name())));
                for (effect, _) in own.effects() {
                    let terms = own.names().filter_map(|name| name.term_in(effect.parameter())).map(String::from);
                    forms.push((effect.to_string(), BTreeSet::from_iter(terms)));
                }
            }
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
        for (name, models) in grouped(held) {
            caveats.push(format!("The data cannot tell {name} from the scale of other parameters, so it is held at 1 in {}, and theirs are relative to it.", joined(models)));
        }
        for (subjects, names) in grouped(grouped(idle).into_iter().map(|(name, subjects)| (subjects, name))) {
            caveats.push(format!(
                "The trials say nothing of {}, which is left out: subject {}.",
                listed(names),
                listed(subjects)
            ));
        }
        for (effect, _) in grouped(forms).into_iter().filter(|(_, forms)| forms.len() > 1) {
            caveats.push(format!("Subjects do not all have the same terms in {effect}. Where one lacks a reference level, its estimates are relative to its own first level."));
        }
        let untaught = self.subjects.iter().filter(|it| it.records().iter().all(|record| record.target().is_none()));
        match listed(untaught.map(Subject::name)) {
            names if names.is_empty() => {}
            names => caveats.push(format!("With no feedback to learn from, the estimates of learning and the best variant are arbitrary: subject {names}.")),
        }
        caveats
    }
}
