//! `arm sample`.

use arm_std::text::counted;
use serde::{Deserialize, Serialize};

use super::methods::{Described, SOFTWARE};
use super::session::Session;
use super::{Findings, Fitted, Input, ModelOptions, SearchOptions, SplitOptions};
use crate::posterior::{R_HAT_LIMIT, Sampling, sample};
use crate::{Model, Result};

/// Sampling one model's posterior for each subject.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
pub struct SampleAnalysis {
    /// The model, as LEARNER or LEARNER+RULE.
    #[cfg_attr(feature = "clap", arg(long, value_name = "V"))]
    pub variant: String,
    /// flat, log-flat, log1p-flat, normal:MEAN:SD, lognormal:MEANLOG:SDLOG, gamma:SHAPE:RATE or beta:A:B, each cut off
    /// at the parameter's --range (default: flat, but log-flat or log1p-flat for specificity and for widened ranges).
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME=PRIOR,..."))]
    pub prior: Vec<String>,
    /// The bulk and tail effective sample size that every parameter must reach.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = Self::default().ess))]
    pub ess: usize,
    /// How many chains.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = Self::default().chains))]
    pub chains: usize,
    /// The steps that a chain may take; a subject whose chains have not converged by then gets no posterior.
    #[cfg_attr(feature = "clap", arg(long, value_name = "N", default_value_t = Self::default().max_steps))]
    pub max_steps: usize,
    /// Also write pointwise.csv, each draw's log-likelihood for each trial (about 60 MB for 500 trials).
    #[cfg_attr(feature = "clap", arg(long))]
    pub pointwise: bool,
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

impl Default for SampleAnalysis {
    fn default() -> Self {
        let (Sampling { chains, ess, max_steps, .. }, variant, prior, pointwise, input, model, search, split) =
            Default::default();
        Self { variant, prior, ess, chains, max_steps, pointwise, input, model, search, split }
    }
}

impl SampleAnalysis {
    pub(super) fn run(&mut self, session: &mut Session<'_>) -> Result<Findings> {
        let Self { ess, chains, max_steps, pointwise, .. } = *self;
        let sampling = Sampling { priors: self.prior.join(",").parse()?, chains, ess, max_steps };
        let models = self.model.models(std::slice::from_ref(&self.variant), session)?;
        let (data, settings) = (
            self.input.read_for(&models, self.split.by.as_slice(), self.model.training, session)?,
            self.model.settle(&mut self.search),
        );
        sampling.check(&data.subjects, &models[0], &settings)?;
        self.plan(&data.subjects, &models[0], &sampling, session)?;
        self.variant = models[0].name();
        let by = self.split.columns(&self.model.extensions, &data.subjects)?;

        session.begin_keeping("sample", self)?;
        let (observer, keeper) = (session.observer, session.keeper("sample"));
        observer.begin("Sampling", keeper.trials_left(&data.subjects));
        let (subjects, posteriors) = session.each(
            "sampled",
            data.subjects,
            |it| it.name().into(),
            |subject| {
                keeper.once(subject, || {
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
             Vehtari, Gelman and Gabry (2017).",
            self.variant,
            settings.seed,
            counted(chains, "chain"),
        );
        session.log.methods = [&[opening][..], &described.paragraphs(&data.feedback_sources)].concat();
        session.log.caveats = described.caveats();
        Ok(Findings::Posteriors { fitted: Fitted { subjects, models, settings, by }, posteriors, pointwise })
    }
}
