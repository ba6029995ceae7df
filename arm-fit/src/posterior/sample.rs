//! One model's posterior for one subject.

use arm_std::group::standard_normal;
use arm_std::{Subject, Values, stream};

use super::evidence::marginal_likelihood;
use super::{Converged, CrossValidation, Marginal, MarginalLikelihood, Predictor, Prior, Sampling, run_chains};
use crate::search::Objective;
use crate::uncertainty::Neighbourhood;
use crate::{Error, Estimate, Fit, Model, Result, Settings, Surface, fit, parameter_names};

/// One model's posterior for one subject. It exists only if the chains converged.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Posterior {
    /// The maximum-likelihood fit, near which the chains began; in a group, the posterior medians. It names the subject
    /// and the model.
    pub fit: Fit,
    /// Each free parameter's draws.
    pub marginals: Vec<Marginal>,
    /// Each free parameter's prior. There are none in a group, which is itself the prior.
    pub priors: Vec<Prior>,
    /// The steps that each chain took, warm-up included.
    pub steps: usize,
    /// The log-likelihood of each draw, by chain.
    pub log_likelihoods: Vec<Vec<f64>>,
    /// WAIC and PSIS-LOO.
    pub prediction: CrossValidation,
    /// The marginal likelihood. In a group, only the whole has one.
    pub evidence: Option<MarginalLikelihood>,
}

impl Posterior {
    /// Scores every draw on `surface`, which is then shown to `visit`.
    pub(crate) fn scored(
        fit: Fit,
        marginals: Vec<Marginal>,
        steps: usize,
        surface: &mut Surface<'_>,
        mut visit: impl FnMut(&Surface<'_>) -> Result<()>,
    ) -> Result<Self> {
        let scored = surface.scored().enumerate().filter_map(|(trial, scored)| scored.then_some(trial));
        let mut predictor = Predictor::new(scored, &marginals);
        let mut log_likelihoods = vec![vec![]; marginals[0].chains.len()];
        for (chain, log_likelihoods) in log_likelihoods.iter_mut().enumerate() {
            for draw in 0..marginals[0].chains[chain].len() {
                let free = marginals.iter().map(|marginal| marginal.chains[chain][draw]);
                log_likelihoods.push(surface.log_likelihood(&with_fixed(&fit, free))?);
                predictor.add(surface.pointwise());
                visit(surface)?;
            }
        }
        Ok(Self {
            fit,
            marginals,
            priors: vec![],
            steps,
            log_likelihoods,
            prediction: predictor.finish(),
            evidence: None,
        })
    }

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

    /// Every parameter that is free in any of `posteriors`, in the order of result files.
    pub fn parameter_names<'a>(posteriors: impl IntoIterator<Item = &'a Self>) -> Vec<&'a str> {
        parameter_names(
            posteriors.into_iter().flat_map(|posterior| &posterior.fit.estimates).filter(|estimate| estimate.free),
        )
    }
}

/// The values of `fit`, with `free` in place of those that it estimated.
fn with_fixed(fit: &Fit, mut free: impl Iterator<Item = f64>) -> Vec<f64> {
    let value = |estimate: &Estimate| if estimate.free { free.next() } else { None }.unwrap_or(estimate.value);
    fit.estimates.iter().map(value).collect()
}

/// Samples `model`'s posterior for `subject`. The chains run in parallel, and the result depends only on the seed.
///
/// A prior on a parameter that this subject lacks is ignored: [`Sampling::check`] finds those that fit no subject.
pub fn sample(subject: &Subject, model: &dyn Model, settings: &Settings, sampling: &Sampling) -> Result<Posterior> {
    let mut surface = Surface::new(model, subject, settings)?;
    let ranges = surface.free().to_vec();
    let priors = ranges.iter().map(|range| sampling.priors.of(range)).collect::<Result<Vec<_>>>()?;
    let fit = fit(subject, &[model], settings)?.remove(0);

    let density = || {
        let (mut surface, fit, priors) = (Surface::new(model, subject, settings)?, &fit, &priors);
        Ok(move |free: &[f64]| {
            let prior: f64 = priors.iter().zip(free).map(|(prior, &value)| prior.ln_density(value)).sum();
            let values = Some(with_fixed(fit, free.iter().copied())).filter(|values| surface.keeps_limits(values));
            prior + values.and_then(|values| surface.log_likelihood(&values).ok()).unwrap_or(f64::NEG_INFINITY)
        })
    };
    let starts = starts(&mut surface, &fit.values(), settings.seed)?;
    let Converged { marginals, steps } = run_chains(&ranges, density, &starts, sampling, settings.seed)?;

    let admits = |free: &[f64]| surface.keeps_limits(&with_fixed(&fit, free.iter().copied()));
    let evidence =
        marginal_likelihood((&ranges, &priors), &marginals, density()?, admits, &mut stream(settings.seed, "bridge"));
    Ok(Posterior { priors, evidence, ..Posterior::scored(fit, marginals, steps, &mut surface, |_| Ok(()))? })
}

/// Positions scattered about the maximum, half as widely again as its curvature suggests.
fn starts(surface: &mut Surface<'_>, maximum: &Values, seed: u64) -> Result<Vec<Vec<f64>>> {
    let peak = surface.free().iter().map(|range| Ok(range.position(maximum.require(range.name())?)));
    let peak = peak.collect::<Result<Vec<_>>>()?;
    if peak.is_empty() {
        return Ok(vec![]);
    }
    let factor = Neighbourhood { objective: surface, peak: &peak }.shape(false).map(|shape| shape.factor);
    let factor = factor.ok_or_else(|| Error::Invalid("the likelihood has no slope beside its maximum".into()))?;
    let mut rng = stream(seed, "starts");
    let mut start = || {
        let offset = &factor * standard_normal(peak.len(), &mut rng) * 1.5;
        // What passes a limit is folded back.
        peak.iter().zip(&offset).map(|(peak, offset)| 1.0 - ((peak + offset).rem_euclid(2.0) - 1.0).abs()).collect()
    };
    Ok((0..256).map(|_| start()).collect())
}
