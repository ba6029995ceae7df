//! `arm sample`.

use arm_std::group::{Common, Pooling};
use arm_std::text::counted;
use serde::{Deserialize, Serialize};

use super::methods::{Described, SOFTWARE};
use super::session::Session;
use super::stored::needs_hierarchical;
use super::{Findings, Fitted, Input, ModelOptions, SearchOptions, SplitOptions};
use crate::posterior::{R_HAT_LIMIT, Sampling, sample};
use crate::{Model, Result};

/// Sampling posteriors: one model's for each subject, or several models' for the whole group.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
pub struct SampleAnalysis {
    /// The model, as LEARNER or LEARNER+RULE.
    #[cfg_attr(feature = "clap", arg(long, value_name = "V", required_unless_present = "variants"))]
    pub variant: Option<String>,
    /// With --hierarchical, several models to rank.
    #[cfg_attr(feature = "clap", arg(long, value_name = "V,...", value_delimiter = ','))]
    pub variants: Vec<String>,
    /// flat, log-flat, log1p-flat, normal:MEAN:SD, lognormal:MEANLOG:SDLOG, gamma:SHAPE:RATE or beta:A:B, each cut off
    /// at the parameter's --range (default: flat, but log-flat or log1p-flat for specificity and for widened ranges).
    /// With --hierarchical, on the link scale: threshold.intercept=normal:MEAN:SD or threshold.sd=half-t:SCALE.
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME=PRIOR,..."))]
    pub prior: Vec<String>,
    /// The bulk and tail effective sample size that every parameter must reach (default: 1000, or 400 for a group).
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub ess: Option<usize>,
    /// How many chains (default: 8, or 4 for a group).
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub chains: Option<usize>,
    /// The steps that a chain may take; chains that have not converged by then give no posterior (default: 250000, or
    /// 50000 for a group).
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub max_steps: Option<usize>,
    /// Also write pointwise.csv, each draw's log-likelihood for each trial (about 60 MB for 500 trials).
    #[cfg_attr(feature = "clap", arg(long))]
    pub pointwise: bool,
    /// Whether and how to pool the subjects.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub pooling: Pooling,
    /// The scales that a group's subjects had in common. A run writes them, for `--fits` to read.
    #[cfg_attr(feature = "clap", arg(skip))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub common: Option<Common>,
    /// Which trials to read, and how.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub input: Input,
    /// The settings of the models.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub model: ModelOptions,
    /// What to search, and how.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub search: SearchOptions,
    /// How to split the figures and checks.
    #[cfg_attr(feature = "clap", command(flatten))]
    #[serde(flatten)]
    pub split: SplitOptions,
}

impl SampleAnalysis {
    /// Writes out the counts that are not given.
    pub(super) fn settle(&mut self, usual: Sampling) -> Sampling {
        let (ess, chains) = (*self.ess.get_or_insert(usual.ess), *self.chains.get_or_insert(usual.chains));
        Sampling { ess, chains, max_steps: *self.max_steps.get_or_insert(usual.max_steps), ..usual }
    }

    pub(super) fn run(&mut self, session: &mut Session<'_>) -> Result<Findings> {
        let names = Vec::from_iter(self.variant.take().into_iter().chain(self.variants.drain(..)));
        arm_core::Error::require(!names.is_empty(), "--variant", "given")?;
        if self.pooling.hierarchical {
            return self.run_groups(&names, session);
        }
        needs_hierarchical(&self.pooling)?;
        arm_core::Error::require(names.len() == 1, "--variants", "one model, unless --hierarchical is given")?;
        let sampling = self.settle(Sampling { priors: self.prior.join(",").parse()?, ..Sampling::default() });
        let (models, Sampling { chains, ess, .. }, pointwise) =
            (self.model.models(&names, session)?, &sampling, self.pointwise);
        let (data, settings) = (
            self.input.read_for(&models, self.split.by.as_slice(), self.model.training, session)?,
            self.model.settle(&mut self.search),
        );
        sampling.check(&data.subjects, &models[0], &settings)?;
        self.plan(&data.subjects, &models[0], &sampling, session)?;
        self.variant = Some(models[0].name());
        let by = self.split.columns(&self.model.extensions, &data.subjects)?;

        session.begin_keeping("sample", self)?;
        let (observer, keeper) = (session.observer, session.keeper("sample"));
        observer.begin("Sampling", keeper.trials_left(&data.subjects));
        let (subjects, posteriors) = session.each(
            "sampled",
            data.subjects,
            |it| it.name().into(),
            |subject| {
                keeper.once(subject.name(), || {
                    let posterior = sample(subject, &models[0], &settings, &sampling);
                    observer.advance(subject.len());
                    posterior
                })
            },
        )?;

        let described = Described { subjects: &subjects, models: &models, settings: &settings };
        let opening = format!(
            "{SOFTWARE}, the posterior of {} was sampled for each subject (seed {}), with the priors in the tables. {} of \
             differential evolution MCMC (ter Braak & Vrugt, 2008), mixed with independence proposals fitted to past \
             draws, began near the maximum of the likelihood. The first quarter of each was dropped as warm-up. They ran \
             until every parameter had a rank-normalised split R-hat below {R_HAT_LIMIT} and bulk and tail effective \
             sample sizes of at least {ess} (Vehtari et al., 2021). Intervals are equal-tailed. WAIC and PSIS-LOO follow \
             Vehtari, Gelman and Gabry (2017). Marginal likelihoods are by bridge sampling (Meng & Wong, 1996).",
            models[0].name(),
            settings.seed,
            counted(*chains, "chain"),
        );
        session.log.methods = [&[opening][..], &described.paragraphs(&data.feedback_sources)].concat();
        session.log.caveats = described.caveats();
        Ok(Findings::Posteriors { fitted: Fitted { subjects, models, settings, by }, posteriors, pointwise })
    }
}
