//! Posteriors by differential evolution MCMC, run until they converge.
//!
//! ```
//! use arm_core::Variant;
//! use arm_fit::Settings;
//! use arm_fit::posterior::{Sampling, sample};
//! use arm_std::{Arm, Design};
//!
//! let (model, mut rng) = (Arm::new(Variant::ICM2), arm_std::rng(1));
//! let unanswered = Design::named("mean-shift")?.subject("s1", &mut rng)?;
//! let subject = model.simulate(&unanswered, &model.typical_values(&unanswered), 0.0, &mut rng)?;
//!
//! let sampling = Sampling { priors: "non_decision=normal:0.2:0.1".parse()?, ..Sampling::default() };
//! let posterior = sample(&subject, &model, &Settings::default(), &sampling)?;
//! for marginal in &posterior.marginals {
//!     println!("{}: {:?}", marginal.name, marginal.quantiles([0.05, 0.95]));
//! }
//! println!("PSIS-LOO: {}", posterior.prediction.loo().elpd);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod chains;
mod diagnostics;
mod log_sum;
mod marginal;
mod mixture;
mod pareto;
mod prediction;
mod prior;
mod proposal;

use arm_std::{Subject, Values, stream};
pub use chains::{Converged, Unconverged, run_chains};
pub use diagnostics::{Diagnostics, R_HAT_LIMIT};
pub use marginal::Marginal;
pub use prediction::{Criterion, Prediction, Predictor, TrialPrediction};
pub use prior::{Prior, Priors};
use serde::Serialize;

use crate::curvature::{Neighbourhood, spread};
use crate::estimates::in_usual_order;
use crate::search::Objective;
use crate::{Error, Fit, Model, Result, Settings, Surface, check_settings, fit};

/// How to sample. The defaults are those of `arm sample`.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Sampling {
    /// Priors in place of the defaults.
    pub priors: Priors,
    /// The number of chains, from 4 to 64.
    pub chains: usize,
    /// The bulk and tail effective sample size that every parameter must reach, from 400 to 100,000.
    pub ess: usize,
    /// The steps that a chain may take before the run is given up.
    pub max_steps: usize,
}

impl Default for Sampling {
    fn default() -> Self {
        Self { priors: Priors::default(), chains: 8, ess: 1000, max_steps: 250_000 }
    }
}

impl Sampling {
    /// Refuses settings that cannot work, and priors on parameters that `model` has for none of `subjects`.
    pub fn check(&self, subjects: &[Subject], model: &dyn Model, settings: &Settings) -> Result<()> {
        self.check_counts()?;
        check_settings(subjects, &[model], settings)?;
        let surfaces = subjects.iter().filter_map(|subject| Surface::new(model, subject, settings).ok());
        let ranges: Vec<_> = surfaces.flat_map(|surface| surface.free().to_vec()).collect();
        self.priors.check(&ranges, &settings.fixed)
    }

    fn check_counts(&self) -> Result<()> {
        // With fewer chains or effective draws, R-hat itself is not to be trusted (Vehtari et al., 2021).
        arm_core::Error::require((4..=64).contains(&self.chains), "the number of chains", "from 4 to 64")?;
        arm_core::Error::require(
            (400..=100_000).contains(&self.ess),
            "the effective sample size",
            "from 400 to 100000",
        )?;
        Ok(arm_core::Error::require(self.max_steps >= 100, "the limit on steps", "at least 100")?)
    }
}

/// Why there is no posterior.
#[derive(Debug, thiserror::Error)]
pub enum SampleError {
    /// The data or the settings cannot be used.
    #[error(transparent)]
    Refused(#[from] Error),
    /// The chains did not converge in the steps allowed.
    #[error(transparent)]
    Unconverged(#[from] Unconverged),
}

/// One model's posterior for one subject. It exists only if the chains converged.
#[derive(Clone, Debug, PartialEq)]
pub struct Posterior {
    /// The maximum-likelihood fit, near which the chains began. It names the subject and the model.
    pub fit: Fit,
    /// Each free parameter's draws.
    pub marginals: Vec<Marginal>,
    /// Each free parameter's prior.
    pub priors: Vec<Prior>,
    /// The steps that each chain took, warm-up included.
    pub steps: usize,
    /// The log-likelihood of each draw, by chain.
    pub log_likelihoods: Vec<Vec<f64>>,
    /// WAIC and PSIS-LOO.
    pub prediction: Prediction,
}

impl Posterior {
    /// The draws of the parameter of this name, if it is free.
    pub fn marginal(&self, name: &str) -> Option<&Marginal> {
        self.marginals.iter().find(|marginal| marginal.name == name)
    }

    /// The number of chains.
    pub fn chains(&self) -> usize {
        self.marginals[0].chains.len()
    }

    /// The number of draws kept from each chain.
    pub fn draws(&self) -> usize {
        self.marginals[0].chains[0].len()
    }

    /// Every parameter's value in one draw, in the order of [`Surface::ranges`]. With it, a [`Surface`] gives the
    /// draw's [pointwise log-likelihoods](Surface::pointwise), which are not stored.
    pub fn values(&self, chain: usize, draw: usize) -> Vec<f64> {
        with_fixed(&self.fit, self.marginals.iter().map(|marginal| marginal.chains[chain][draw]))
    }
}

/// Every parameter that is free in any of `posteriors`, in the order of result files.
pub fn parameter_names(posteriors: &[Posterior]) -> Vec<&str> {
    in_usual_order(posteriors.iter().flat_map(|posterior| &posterior.marginals).map(|marginal| &*marginal.name))
}

/// The values of `fit`, with `free` in place of those that it estimated.
fn with_fixed(fit: &Fit, mut free: impl Iterator<Item = f64>) -> Vec<f64> {
    let value = |estimate: &crate::Estimate| if estimate.free { free.next() } else { None }.unwrap_or(estimate.value);
    fit.estimates.iter().map(value).collect()
}

/// Samples `model`'s posterior for `subject`. The chains run in parallel, and the result depends only on the seed.
///
/// A prior on a parameter that this subject lacks is ignored: [`Sampling::check`] finds those that fit no subject.
pub fn sample(
    subject: &Subject,
    model: &dyn Model,
    settings: &Settings,
    sampling: &Sampling,
) -> Result<Posterior, SampleError> {
    let mut surface = Surface::new(model, subject, settings)?;
    let ranges = surface.free().to_vec();
    let priors = ranges.iter().map(|range| sampling.priors.of(range)).collect::<Result<Vec<_>>>()?;
    let fit = fit(subject, &[model], settings)?.remove(0);

    let density = || {
        let (mut surface, fit, priors) = (Surface::new(model, subject, settings)?, &fit, &priors);
        Ok(move |free: &[f64]| {
            let prior: f64 = priors.iter().zip(free).map(|(prior, &value)| prior.ln_density(value)).sum();
            prior + surface.log_likelihood(&with_fixed(fit, free.iter().copied())).unwrap_or(f64::NEG_INFINITY)
        })
    };
    let starts = starts(&mut surface, &fit.values(), settings.seed)?;
    let Converged { marginals, steps } = run_chains(&ranges, density, &starts, sampling, settings.seed)?;

    let scored = subject.records().iter().enumerate().filter(|(_, record)| record.outcome.is_scored());
    let mut predictor = Predictor::new(scored.map(|(trial, _)| trial), &marginals);
    let mut log_likelihoods = vec![vec![]; sampling.chains];
    for (chain, log_likelihoods) in log_likelihoods.iter_mut().enumerate() {
        for draw in 0..marginals[0].chains[chain].len() {
            let free = marginals.iter().map(|marginal| marginal.chains[chain][draw]);
            log_likelihoods.push(surface.log_likelihood(&with_fixed(&fit, free))?);
            predictor.add(surface.pointwise());
        }
    }
    Ok(Posterior { fit, marginals, priors, steps, log_likelihoods, prediction: predictor.finish() })
}

/// Positions scattered about the maximum, half as widely again as its curvature suggests.
fn starts(surface: &mut Surface<'_>, maximum: &Values, seed: u64) -> Result<Vec<Vec<f64>>> {
    let peak = surface.free().iter().map(|range| Ok(range.position(maximum.require(range.name())?)));
    let peak = peak.collect::<Result<Vec<_>>>()?;
    let curvature =
        Neighbourhood { objective: surface, peak: &peak, moving: &Vec::from_iter(0..peak.len()) }.outer_product();
    let factor = curvature.as_ref().and_then(spread);
    let factor = factor.ok_or_else(|| Error::Invalid("the likelihood has no slope beside its maximum".into()))?;
    let mut rng = stream(seed, "starts");
    let mut start = || {
        let offset = &factor * mixture::standard_normal(peak.len(), &mut rng) * 1.5;
        // What passes a limit is folded back.
        peak.iter().zip(&offset).map(|(peak, offset)| 1.0 - ((peak + offset).rem_euclid(2.0) - 1.0).abs()).collect()
    };
    Ok((0..256).map(|_| start()).collect())
}
