//! Every subject's fits, compared.

use arm_std::statistics::shares;

use super::common::common_models;
use super::mechanisms::contrasts;
use super::{Contrast, HeldOutComparison, Selection, aic, bic};
use crate::{Error, Fit, Result};

/// The probability of each of one subject's fits, in proportion to `exp(-BIC / 2)`.
pub fn probabilities(fits: &[Fit]) -> Vec<f64> {
    shares(&log_evidence(fits))
}

fn log_evidence(fits: &[Fit]) -> Vec<f64> {
    fits.iter().map(|fit| -fit.bic() / 2.0).collect()
}

/// The index of the fit with the lowest BIC; of equal ones, the first.
pub fn winner(fits: &[Fit]) -> Option<usize> {
    (0..fits.len()).min_by(|&a, &b| fits[a].bic().total_cmp(&fits[b].bic()))
}

/// One model over all subjects. As in the paper, ln L, p and N are summed before the criteria are taken.
#[derive(Clone, Debug, PartialEq)]
pub struct Group {
    /// The model's name.
    pub model: String,
    /// The scored trials of all subjects.
    pub trials: usize,
    /// The free parameters of all subjects.
    pub parameters: usize,
    /// The summed log-likelihood.
    pub log_likelihood: f64,
    /// The AIC of the sums.
    pub aic: f64,
    /// The BIC of the sums.
    pub bic: f64,
    /// The number of subjects for whom it has the lowest BIC.
    pub wins: usize,
    /// Its probability, averaged over subjects.
    pub mean_probability: f64,
    /// The share of the population expected to use it, if subjects may differ: see [`Selection`].
    pub expected_frequency: f64,
    /// The probability that it is the most frequent model, allowing that all may be equally so.
    pub protected_exceedance: f64,
}

/// Every subject's fits, compared.
#[derive(Clone, Debug, PartialEq)]
pub struct Comparison {
    /// For each subject, a fit of each model.
    pub fits: Vec<Vec<Fit>>,
    /// Each model over all subjects, in the same order.
    pub groups: Vec<Group>,
    /// Those of the paper's six contrasts for which every variant was fitted.
    pub mechanisms: Vec<Contrast>,
    /// The probability that all models are equally frequent.
    pub omnibus_risk: f64,
    /// The ranking by held-out prediction, if one has been made and put here.
    pub held_out: Option<HeldOutComparison>,
}

impl Comparison {
    /// Compares fits, which must be of the same models in the same order for every subject.
    pub fn new(fits: Vec<Vec<Fit>>) -> Result<Self> {
        let names = common_models(&fits, |fit| &fit.model)?;
        if fits.iter().any(|own| own.iter().any(|fit| fit.timed != own[0].timed)) {
            return Err(Error::Invalid("fits with and without response times cannot be compared".into()));
        }
        let shares: Vec<_> = fits.iter().map(|fits| probabilities(fits)).collect();
        let selection = Selection::new(&fits.iter().map(|fits| log_evidence(fits)).collect::<Vec<_>>())?;
        let group = |(index, model)| {
            let own = || fits.iter().map(|fits| -> &Fit { &fits[index] });
            let (trials, parameters) = (own().map(|fit| fit.trials).sum(), own().map(Fit::parameters).sum());
            let log_likelihood = own().map(|fit| fit.log_likelihood).sum();
            Group {
                model,
                trials,
                parameters,
                log_likelihood,
                aic: aic(log_likelihood, parameters),
                bic: bic(log_likelihood, parameters, trials),
                wins: fits.iter().filter(|fits| winner(fits) == Some(index)).count(),
                mean_probability: shares.iter().map(|shares| shares[index]).sum::<f64>() / fits.len() as f64,
                expected_frequency: selection.frequencies[index],
                protected_exceedance: selection.protected_exceedance[index],
            }
        };
        let groups: Vec<_> = names.into_iter().enumerate().map(group).collect();
        Ok(Self {
            mechanisms: contrasts(&fits, &Vec::from_iter(groups.iter().map(|group| group.bic))),
            omnibus_risk: selection.omnibus_risk,
            held_out: None,
            groups,
            fits,
        })
    }

    /// The groups from the lowest BIC to the highest.
    pub fn ranking(&self) -> Vec<&Group> {
        let mut ranking: Vec<_> = self.groups.iter().collect();
        ranking.sort_by(|a, b| a.bic.total_cmp(&b.bic));
        ranking
    }
}
