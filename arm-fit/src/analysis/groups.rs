//! `arm sample --hierarchical`.

use std::time::{Duration, Instant};

use arm_std::group::GroupModel;

use super::group_methods::{caveats, methods, mirrored};
use super::keeper::Keeper;
use super::methods::Described;
use super::population::group_models;
use super::session::Session;
use super::{Findings, Fitted, Observer, SampleAnalysis};
use crate::group::{Chains, Checkpoint, GroupPosterior, sample_group};
use crate::posterior::Sampling;
use crate::{Error, Result};

/// Chains are kept, and say how far they are, no more often than this.
const PATIENCE: Duration = Duration::from_secs(10);

impl SampleAnalysis {
    pub(super) fn run_groups(&mut self, names: &[String], session: &mut Session<'_>) -> Result<Findings> {
        let (sampling, first) = (self.settle(Sampling::of_groups()), self.model.first_models(names, session)?);
        sampling.check_counts()?;
        let data = self.input.read_for(&first, &self.split.by, self.model.training, session)?;
        let names = self.model.expanded(names, &data.subjects, session)?;
        arm_core::Error::require(!self.pointwise || names.len() == 1, "--pointwise", "given with only one variant")?;
        let (models, settings) = (self.model.models(&names, session)?, self.model.settle(&mut self.search));
        Self::plan_groups(&data.subjects, &models, &sampling, 1, session)?;
        let groups = group_models(&models, &data.subjects, &settings, (&self.pooling, &self.prior))?;
        let by = self.split.columns(&self.model.extensions, &data.subjects)?;
        self.variants = groups.iter().map(GroupModel::name).collect();
        self.model.extensions.choices_only = models[0].extensions.choices_only;
        self.common = Some(groups[0].common.clone());

        session.begin_keeping("sample", self)?;
        let (observer, keeper) = (session.observer, session.keeper("group"));
        observer.begin("Sampling", self.variants.iter().filter(|name| keeper.lacks(name)).count());
        let (mut found, mut failures) = (Vec::<(GroupModel<'_>, GroupPosterior)>::new(), vec![]);
        for group in groups {
            let name = group.name();
            let mut checkpoint =
                Kept { keeper: session.keeper("chains"), observer, name: &name, since: Instant::now() };
            let work =
                || sample_group(&group, &settings, &sampling, &by, &mut checkpoint).inspect(|_| observer.advance(1));
            match keeper.once(&name, work) {
                Ok(posterior) => found.push((group, posterior)),
                Err(cause @ Error::Write { .. }) => return Err(cause),
                Err(cause) => failures.push((name, cause)),
            }
        }
        let height = |it: &GroupPosterior| it.evidence.map_or(f64::MIN, |evidence| evidence.log);
        found.sort_by(|a, b| height(&b.1).total_cmp(&height(&a.1)));
        let (mut groups, posteriors): (Vec<_>, Vec<_>) = found.into_iter().unzip();
        if groups.is_empty() {
            return Err(failures.swap_remove(0).1);
        }

        let models = Vec::from_iter(groups.iter().map(|group| group.model.clone()));
        let described = Described { subjects: &groups[0].subjects, models: &models, settings: &settings };
        let missing =
            failures.iter().map(|(name, cause)| format!("{name} has no posterior, and is not ranked: {cause}."));
        session.log.caveats = missing
            .chain(caveats(&posteriors))
            .chain(groups.iter().filter_map(mirrored))
            .chain(described.caveats())
            .collect();
        session.log.methods = methods(&groups, &described, &sampling, &data.feedback_sources);
        let fitted = Fitted { subjects: groups.swap_remove(0).subjects, models, settings, by };
        Ok(Findings::Groups { fitted, posteriors, pointwise: self.pointwise })
    }
}

/// One model's unfinished chains, in the folder of results.
struct Kept<'a> {
    keeper: Keeper<'a>,
    observer: &'a dyn Observer,
    name: &'a str,
    since: Instant,
}

impl Checkpoint for Kept<'_> {
    fn recall(&mut self) -> Result<Option<Chains>> {
        let line = self.keeper.folder.map(|folder| folder.recall(&self.keeper.key(self.name))).transpose()?;
        Ok(line.flatten().and_then(|line| serde_json::from_str(&line).ok()))
    }

    fn keep(&mut self, chains: &Chains, shortfall: &str) -> Result<()> {
        if self.since.elapsed() < PATIENCE {
            return Ok(());
        }
        self.observer.note(&format!("{} after {} steps: {shortfall}.", self.name, chains.steps()));
        self.since = Instant::now();
        let kept = self.keeper.folder.and_then(|folder| Some((folder, serde_json::to_string(chains).ok()?)));
        kept.map_or(Ok(()), |(folder, line)| folder.keep(&self.keeper.key(self.name), &line))
    }
}
