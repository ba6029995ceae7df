//! Group-level selection that lets subjects differ (Stephan et al., 2009; Rigoux et al., 2014).

use arm_std::statistics::shares;
use arm_std::text::distinct;
use libm::{exp, lgamma, log};
use special::Gamma;

use crate::{Error, Result};

/// The variational updates stop once no count moves by more than this.
const TOLERANCE: f64 = 1e-10;
/// The nodes of the trapezoid rule for exceedance probabilities.
const NODES: usize = 128;

/// How common each model is in the population from which the subjects came, under a flat Dirichlet prior.
///
/// ```
/// let decided = [[0.0, -50.0], [0.0, -50.0], [0.0, -50.0], [-50.0, 0.0]];
/// let selection = arm_fit::compare::Selection::new(&decided)?;
/// assert!((selection.frequencies[0] - 4.0 / 6.0).abs() < 1e-9);
/// # Ok::<(), arm_fit::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Selection {
    /// Each model's expected frequency.
    pub frequencies: Vec<f64>,
    /// The probability that each is the most frequent, given that frequencies differ.
    pub exceedance: Vec<f64>,
    /// The same, allowing that all may be equally frequent.
    pub protected_exceedance: Vec<f64>,
    /// The probability that all are equally frequent: the Bayesian omnibus risk.
    pub omnibus_risk: f64,
}

impl Selection {
    /// From each subject's log evidence for each model, such as `-BIC / 2` or a held-out log-likelihood.
    pub fn new(log_evidence: &[impl AsRef<[f64]>]) -> Result<Self> {
        let rows = || log_evidence.iter().map(AsRef::as_ref);
        let models = rows().next().map_or(0, <[f64]>::len);
        if models == 0 || rows().any(|row| row.len() != models || row.iter().any(|value| !value.is_finite())) {
            return Err(Error::Invalid("selection needs finite evidence for the same models from each subject".into()));
        }
        let shares: Vec<_> = rows().map(shares).collect();
        let counts = dirichlet_counts(&shares, models);
        let total: f64 = counts.iter().sum();

        // Under equal frequencies, each subject's shares have evidence 1 / models.
        let equal = -(shares.len() as f64) * log(models as f64);
        let omnibus_risk = 1.0 / (1.0 + exp(free_energy(&shares, &counts) - equal));
        let exceedance = exceedance(&counts);
        let protect = |chance: &f64| chance * (1.0 - omnibus_risk) + omnibus_risk / models as f64;
        Ok(Self {
            frequencies: counts.iter().map(|count| count / total).collect(),
            protected_exceedance: exceedance.iter().map(protect).collect(),
            exceedance,
            omnibus_risk,
        })
    }

    /// The same where each model is one with the model at its place in `firsts`. Such twins count once, and share what
    /// they get equally.
    pub(super) fn with_twins(log_evidence: &[Vec<f64>], firsts: &[usize]) -> Result<Self> {
        let counted = distinct(firsts.iter().copied());
        let once = Self::new(&Vec::from_iter(
            log_evidence.iter().map(|own| Vec::from_iter(counted.iter().map(|&it| own[it]))),
        ))?;
        let shared = |whole: &[f64]| {
            let share = |first| {
                whole[counted.partition_point(|it| it < first)] / firsts.iter().filter(|&it| it == first).count() as f64
            };
            firsts.iter().map(share).collect()
        };
        let [frequencies, exceedance, protected_exceedance] =
            [&once.frequencies, &once.exceedance, &once.protected_exceedance].map(|it| shared(it));
        Ok(Self { frequencies, exceedance, protected_exceedance, ..once })
    }
}

/// `exp E[ln frequency]` for each model.
fn weights(counts: &[f64]) -> Vec<f64> {
    let all = counts.iter().sum::<f64>().digamma();
    counts.iter().map(|count| exp(count.digamma() - all)).collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// The variational posterior over frequencies: 1, plus the number of subjects expected to use each model.
fn dirichlet_counts(shares: &[Vec<f64>], models: usize) -> Vec<f64> {
    let mut counts = vec![1.0; models];
    // Every update raises the free energy, so stopping early costs only precision.
    for _ in 0..100_000 {
        let (weights, mut next) = (weights(&counts), vec![1.0; models]);
        for shares in shares {
            let scale = dot(shares, &weights).recip();
            next.iter_mut()
                .zip(shares)
                .zip(&weights)
                .for_each(|((next, share), weight)| *next += share * weight * scale);
        }
        let settled = next.iter().zip(&counts).all(|(next, count)| (next - count).abs() < TOLERANCE * count);
        counts = next;
        if settled {
            break;
        }
    }
    counts
}

/// The variational bound on the log evidence that frequencies differ: the expected fit, less the divergence of the
/// Dirichlet posterior from its prior.
fn free_energy(shares: &[Vec<f64>], counts: &[f64]) -> f64 {
    let weights = weights(counts);
    let fit: f64 = shares.iter().map(|shares| log(dot(shares, &weights))).sum();
    let own: f64 =
        counts.iter().zip(&weights).map(|(&count, &weight)| (count - 1.0) * log(weight) - lgamma(count)).sum();
    fit - (own + lgamma(counts.iter().sum()) - lgamma(counts.len() as f64))
}

/// A Dirichlet draw is a normalised set of gamma draws, so each chance is one integral: a gamma density times the
/// others' distribution functions. It is taken over ln x, across all values that the greatest draw is likely to have.
fn exceedance(counts: &[f64]) -> Vec<f64> {
    let most = counts.iter().copied().fold(1.0, f64::max);
    let (low, high) = (log(most) - 12.0 / most.sqrt(), log(most + 10.0 * most.sqrt() + 30.0));
    let mut chances = vec![0.0; counts.len()];
    for node in 0..NODES {
        let ln_x = low + (high - low) * node as f64 / NODES as f64;
        let x = exp(ln_x);
        let below: Vec<_> = counts.iter().map(|&count| x.inc_gamma(count)).collect();
        for (model, &count) in counts.iter().enumerate() {
            let others: f64 = below[..model].iter().chain(&below[model + 1..]).product();
            chances[model] += exp(count * ln_x - x - lgamma(count)) * others;
        }
    }
    let total: f64 = chances.iter().sum();
    chances.iter().map(|chance| chance / total).collect()
}
