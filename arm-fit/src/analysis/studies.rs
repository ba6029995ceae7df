//! `arm simulate --hierarchical` and `arm recover --hierarchical`.

use arm_std::Subject;
use arm_std::group::{GroupModel, Population};
use arm_std::text::{counted, significant};

use super::design::check_subjects;
use super::group_methods::{population, priors};
use super::methods::{Described, SOFTWARE};
use super::session::Session;
use super::simulate::advise;
use super::{Findings, RecoverAnalysis, SampleAnalysis, SearchOptions, SimulateAnalysis};
use crate::Result;
use crate::group::recover_group;
use crate::posterior::Sampling;

/// The studies that `arm recover --hierarchical` simulates by default.
const STUDIES: usize = 20;

/// A population's quantities, but for its correlations.
fn in_words(group: &GroupModel<'_>, population: &Population) -> String {
    let each = group.hierarchy.quantities().into_iter().filter(|it| !it.is_correlation());
    Vec::from_iter(each.map(|it| format!("{}={}", it.name(), significant(it.measure.of(population), 3)))).join(", ")
}

impl SimulateAnalysis {
    pub(super) fn of_population(&mut self, session: &mut Session<'_>) -> Result<Vec<Subject>> {
        let (options, given) = (self.population.clone(), &mut self.given);
        arm_core::Error::require(
            given.fits.is_none(),
            "--fits",
            "given without --hierarchical; it has each subject's own values",
        )?;
        arm_core::Error::require(
            options.from_prior || options.prior.is_empty(),
            "--prior",
            "given with --from-prior here",
        )?;
        let (name, set) = (given.variant.get_or_insert("SGP".into()).clone(), given.set.clone());
        let search = &mut SearchOptions { fix: self.fix.clone(), ..SearchOptions::default() };
        let source =
            options.source((&name, &set), (&mut self.design, &mut given.input), (&mut given.model, search), session)?;
        let samples =
            (0..source.subjects.len().max(1)).map(|index| source.unanswered(1, index)).collect::<Result<Vec<_>>>()?;
        self.check_size(samples.iter().map(Subject::len).sum())?;
        self.plan(samples.iter().map(|subject| (subject, &source.model)), session)?;

        let (group, population) = source.study(1, samples.len() * self.subjects)?;
        options.from_prior.then(|| session.note(priors(&group)));
        session.note(format!(
            "Simulated {} from a population that has, on the link scales, {}.",
            group.name(),
            in_words(&group, &population)
        ));
        source.design.iter().for_each(|design| advise(design, &samples[0], &source.model, session));
        Ok(group.subjects)
    }
}

impl RecoverAnalysis {
    pub(super) fn of_population(&mut self, session: &mut Session<'_>) -> Result<Findings> {
        let is_one = self.variants.len() <= 1 && self.generating.is_empty() && self.fits.is_none();
        arm_core::Error::require(
            is_one,
            "--hierarchical",
            "given with one of --variants, and no --generating or --fits",
        )?;
        let (count, studies) = (check_subjects(self.subjects)?, *self.studies.get_or_insert(STUDIES));
        arm_core::Error::require((1..=10_000).contains(&studies), "--studies", "from 1 to 10000")?;
        self.variants.resize(1, "SGP".into());
        let (options, set, sampling) = (self.population.clone(), self.set.clone(), Sampling::of_groups());
        let (trials, model) = ((&mut self.design, &mut self.input), (&mut self.model, &mut self.search));
        let source = options.source((&self.variants[0], &set), trials, model, session)?;
        let sample = source.unanswered(1, 0)?;
        SampleAnalysis::plan_groups(
            std::iter::repeat_n(&sample, count),
            std::slice::from_ref(&source.model),
            &sampling,
            studies,
            session,
        )?;
        let (first, truth) = source.study(1, count)?;

        session.begin_keeping("recover", self)?;
        let (observer, keeper) = (session.observer, session.keeper("study"));
        observer.begin("Recovering", (1..=studies).filter(|study| keeper.lacks(&study.to_string())).count());
        let work = |&study: &usize| {
            keeper.once(&study.to_string(), || {
                let (group, truth) = source.study(study, count)?;
                let found = recover_group(&group, &truth, &source.settings, &sampling);
                observer.advance(1);
                found
            })
        };
        let (numbers, found) = session.each("sampled", (1..=studies).collect(), |it| format!("group {it}"), work)?;

        let described = Described {
            subjects: &first.subjects,
            models: std::slice::from_ref(&first.model),
            settings: &source.settings,
        };
        let opening = format!(
            "{SOFTWARE}, {studies} groups of {} were simulated from {} with a lapse rate of {} (seed {}), and each one's \
             hierarchical posterior was sampled. {}.",
            counted(count, "subject"),
            first.name(),
            source.lapse,
            source.settings.seed,
            match options.from_prior {
                true => "Each group's population was drawn from the priors".into(),
                false =>
                    format!("On the link scales, the population had {}, and no correlations", in_words(&first, &truth)),
            }
        );
        session.log.methods = vec![opening, population(&first, &described)];
        session.log.caveats = described.caveats();
        Ok(Findings::Studies(numbers.into_iter().zip(found).collect()))
    }
}
