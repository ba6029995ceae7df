//! Models, as sentences for a paper. Each says what the models themselves have, whatever was asked for.

use arm_std::model::SubjectModel;
use arm_std::parameter::Link;
use arm_std::results::number;
use arm_std::text::{counted, grouped, joined, significant};
use arm_std::{Composition, Effect, Model, Range, Record, Subject};

use crate::{Method, Settings};

/// The software, for the start of a sentence.
pub(super) const SOFTWARE: &str = concat!("With version ", env!("CARGO_PKG_VERSION"), " of arm");

/// How fits are compared and checked.
pub(super) const COMPARING: &str = "Over subjects, log-likelihoods, parameters and trials were summed before AIC and BIC were \
    taken. A model was ruled out if both were above the winner's by more than 10, and the \
    subjects agreed (all of them, or by a one-sided t test at .05). Expected frequencies and protected exceedance \
    probabilities (Stephan et al., 2009; Rigoux et al., 2014) take −BIC/2 as the log evidence, and count equivalent \
    models once. Each subject's best model was compared by BIC with guessing and with a fixed linear bound, under the \
    same decision rule. Its predictions of accuracy, of responses against the stimulus, and of correct and error time \
    quantiles were each tested at .0125. Standard errors come from the curvature at the maximum where the likelihood \
    is bell-shaped, and elsewhere from its mass under the default priors, by importance sampling.";

/// Some models on the subjects that they were used for.
pub(super) struct Described<'a> {
    pub subjects: &'a [Subject],
    pub models: &'a [Composition<'a>],
    pub settings: &'a Settings,
}

impl<'a> Described<'a> {
    /// One model on each subject that it suits.
    pub fn each(&self, model: &'a Composition<'a>) -> impl Iterator<Item = SubjectModel<'a>> {
        self.subjects.iter().filter_map(|subject| model.on(subject, &self.settings.constraints()).ok())
    }

    /// That the models were fitted, and how.
    pub fn fitting(&self) -> String {
        let method = match self.settings.method {
            Method::Climb => "quasi-Newton climbs from many starts",
            Method::De => "differential evolution (Turner & Sederberg, 2012)",
        };
        format!(
            "{SOFTWARE}, {} {} fitted to each subject by maximum likelihood. Maxima were found by {method}, with seed {}.",
            joined(self.models.iter().map(Model::name)),
            if self.models.len() == 1 { "was" } else { "were" },
            self.settings.seed
        )
    }

    /// What was scored and taught, what the models are, and their parameters: a paragraph each. `sources` say where the
    /// feedback was read from.
    pub fn paragraphs(&self, sources: &[String]) -> [String; 3] {
        let subjects = Vec::from_iter(self.subjects);
        let mechanisms = self.by_model(|model| {
            [model.extended_learner().methods(&subjects), model.extended_rule().methods(), self.effects(model)].concat()
        });
        [self.trials(sources), mechanisms, self.by_model(|model| self.parameters(model))]
    }

    fn trials(&self, sources: &[String]) -> String {
        let count =
            |test: fn(&Record) -> bool| self.subjects.iter().flat_map(Subject::records).filter(|it| test(it)).count();
        let timed = self.each(&self.models[0]).filter(SubjectModel::is_timed).count();
        let mut sentences = vec![format!(
            "{}, with a lapse rate of {}.",
            match timed {
                0 => "Choices were scored without their times".into(),
                _ if timed == self.subjects.len() => "Choices and their times were scored".into(),
                _ => format!("Choices were scored, and for {} their times too", counted(timed, "subject")),
            },
            self.settings.lapse
        )];
        let kinds = [
            (count(|it| it.target().is_some() && !it.is_judged()), "the true category"),
            (count(|it| it.target().is_some() && it.is_judged()), "whether the response was right or wrong"),
            (count(|it| it.target().is_none()), "nothing"),
        ];
        let kinds = kinds
            .iter()
            .filter(|kind| kind.0 > 0)
            .map(|(count, kind)| format!("{kind} on {}", counted(*count, "trial")));
        sentences.push(format!("The models were taught {}.", joined(kinds)));
        sentences.extend((!sources.is_empty()).then(|| format!("That came from {}.", joined(sources))));
        if let misled @ 1.. = count(|it| it.target().is_some() && it.has_false_feedback()) {
            sentences
                .push(format!("On {} the feedback was false, and was learned as given.", counted(misled, "trial")));
        }
        if let resets @ 1.. = count(|it| it.reset) {
            sentences.push(format!("Memory, and any anchors, started afresh {} in all.", counted(resets, "time")));
        }
        for (dimension, period) in (1..).zip(self.subjects.iter().take(1).flat_map(Subject::periods)) {
            sentences.extend(period.map(|period| format!("Dimension {dimension} was circular, with period {period}.")));
        }
        sentences.join(" ")
    }

    /// A sentence for each set of models that have clauses in common.
    fn by_model(&self, clauses: impl Fn(&'a Composition<'a>) -> Vec<String>) -> String {
        let holders =
            grouped(self.models.iter().flat_map(|model| clauses(model).into_iter().map(|it| (it, model.name()))));
        let mut sets = grouped(holders.into_iter().map(|(clause, models)| (models, clause)));
        sets.sort_by_key(|(models, _)| std::cmp::Reverse(models.len()));
        let sentence = |(models, clauses): (Vec<String>, Vec<String>)| {
            let which = if models.len() == self.models.len() && models.len() > 2 {
                "all of them".into()
            } else {
                joined(models)
            };
            format!("In {which}, {}.", clauses.join("; "))
        };
        Vec::from_iter(sets.into_iter().map(sentence)).join(" ")
    }

    fn effects(&self, model: &'a Composition<'a>) -> Vec<String> {
        let own = self.each(model).flat_map(|model| model.effects().to_vec());
        let clause = |((effect, link), references): ((Effect, Link), Vec<Vec<String>>)| {
            let counts = effect.columns().any(|it| self.subjects.iter().any(|subject| subject.column(it).is_none()));
            let trial = if counts { ", where trial counts through all of a subject's trials from 1" } else { "" };
            let references = Vec::from_iter(references.iter().filter(|it| !it.is_empty()).map(joined))
                .join(" or, for some subjects, ");
            let relative = if references.is_empty() { references } else { format!(", relative to {references}") };
            format!(
                "{} followed the formula {effect} on the {} scale{relative}{trial}",
                effect.parameter(),
                link.name()
            )
        };
        grouped(own.map(|it| ((it.effect, it.link), it.references))).into_iter().map(clause).collect()
    }

    fn parameters(&self, model: &'a Composition<'a>) -> Vec<String> {
        let in_words = |range: &Range| match (range.limits(), range.limits_in_words) {
            ((value, _), _) if !range.is_free() => format!("held at {value}"),
            (_, Some(words)) => format!("searched {words}"),
            ((low, high), None) => {
                let product = range
                    .product_limit
                    .map(|(other, limit)| format!(", with its product with {other} at most {limit}"));
                format!("searched from {} to {}{}", short(low), short(high), product.unwrap_or_default())
            }
        };
        let ranges = self.each(model).flat_map(|model| model.ranges().to_vec());
        let ways =
            grouped(ranges.map(|range| (range.name.clone(), in_words(&range)))).into_iter().map(|(name, ways)| {
                let way = if ways.len() <= 2 {
                    ways.join(" or, for some subjects, ")
                } else {
                    "searched within limits that depended on the subject".into()
                };
                ((name.stem().to_owned(), way), name)
            });
        let clause = |((_, way), names): (_, Vec<_>)| {
            format!("{} {} {way}", joined(&names), if names.len() == 1 { "was" } else { "were" })
        };
        grouped(ways).into_iter().map(clause).collect()
    }
}

/// A limit, without the digits that only rounding gave it.
fn short(limit: f64) -> String {
    number(significant(limit, 6).parse().unwrap_or(limit))
}
