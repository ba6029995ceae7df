//! Every subject's fits, compared.

use arm_std::statistics::shares;

use super::common::{common_models, first_twins};
use super::mechanisms::contrasts;
use super::support::is_ruled_out;
use super::{Check, Contrast, HeldOutComparison, Selection, aic, bic};
use crate::{Error, Fit, Result};

/// The probability of each of one subject's fits, in proportion to `exp(-BIC / 2)`. Models that are one share theirs.
pub fn probabilities(fits: &[Fit]) -> Vec<f64> {
    let twins = |fit: &Fit| fits.iter().filter(|other| other.identity() == fit.identity()).count() as f64;
    shares(&Vec::from_iter(fits.iter().zip(log_evidence(fits)).map(|(fit, evidence)| evidence - libm::log(twins(fit)))))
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
    /// Whether it has the lowest BIC, or the data do not tell it from the model that has.
    pub supported: bool,
    /// The first model listed that is the same as this for every subject, if that is another. That one has their wins,
    /// and they share their probabilities and frequency equally.
    pub same_as: Option<String>,
}

/// By how much the winner's log-likelihood is above that of the best model that the data rule out.
#[derive(Clone, Debug, PartialEq)]
pub struct Lead<'a> {
    /// That model.
    pub over: &'a str,
    /// The part that the choices account for.
    pub choices: f64,
    /// The rest, which their times account for.
    pub times: f64,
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
    /// Each subject's best model, checked, if that has been done and put here.
    pub checks: Vec<Check>,
}

impl Comparison {
    /// Compares fits, which must be of the same models in the same order for every subject.
    pub fn new(fits: Vec<Vec<Fit>>) -> Result<Self> {
        let names = common_models(&fits, |fit| &fit.model)?;
        if fits.iter().any(|own| own.iter().any(|fit| fit.timed != own[0].timed)) {
            return Err(Error::Invalid("fits with and without response times cannot be compared".into()));
        }
        let shares: Vec<_> = fits.iter().map(|fits| probabilities(fits)).collect();
        let firsts = first_twins(&fits, Fit::identity);
        let selection = Selection::with_twins(&Vec::from_iter(fits.iter().map(|fits| log_evidence(fits))), &firsts)?;
        let group = |(index, model): (usize, &String)| {
            let own = || fits.iter().map(|fits| -> &Fit { &fits[index] });
            let (trials, parameters) = (own().map(|fit| fit.trials).sum(), own().map(Fit::parameters).sum());
            let log_likelihood = own().map(|fit| fit.log_likelihood).sum();
            Group {
                model: model.clone(),
                trials,
                parameters,
                log_likelihood,
                aic: aic(log_likelihood, parameters),
                bic: bic(log_likelihood, parameters, trials),
                wins: fits.iter().filter(|fits| winner(fits) == Some(index)).count(),
                mean_probability: shares.iter().map(|shares| shares[index]).sum::<f64>() / fits.len() as f64,
                expected_frequency: selection.frequencies[index],
                protected_exceedance: selection.protected_exceedance[index],
                supported: true,
                same_as: (firsts[index] != index).then(|| names[firsts[index]].clone()),
            }
        };
        let mut groups: Vec<_> = names.iter().enumerate().map(group).collect();
        let best = lowest(&groups, |_| true).unwrap_or(0);
        (0..).zip(&mut groups).for_each(|(rival, group)| group.supported = !is_ruled_out(&fits, best, rival));
        Ok(Self {
            mechanisms: contrasts(&fits, &Vec::from_iter(groups.iter().map(|group| group.bic))),
            omnibus_risk: selection.omnibus_risk,
            held_out: None,
            checks: vec![],
            groups,
            fits,
        })
    }

    /// The place of the model with the lowest BIC; of equal ones, the first.
    pub fn best(&self) -> usize {
        lowest(&self.groups, |_| true).unwrap_or(0)
    }

    /// Whether there are at least two models that are not one and the same.
    pub fn has_rivals(&self) -> bool {
        self.groups[1..].iter().any(|group| group.same_as.is_none())
    }

    /// `first` and the later models that are [the same](Group::same_as).
    pub fn twins<'a>(&'a self, first: &'a Group) -> impl Iterator<Item = &'a Group> {
        self.groups.iter().filter(|it| it.model == first.model || it.same_as.as_ref() == Some(&first.model))
    }

    /// The winner's lead, if any model is ruled out and response times were scored.
    pub fn lead(&self) -> Option<Lead<'_>> {
        let (best, next) = (self.best(), lowest(&self.groups, |group| !group.supported)?);
        let gap = |own: &Vec<Fit>| Some(own[best].choice_log_likelihood? - own[next].choice_log_likelihood?);
        let choices = self.fits.iter().map(gap).sum::<Option<f64>>()?;
        let times = self.groups[best].log_likelihood - self.groups[next].log_likelihood - choices;
        self.fits.iter().any(|own| own[best].timed).then(|| Lead { over: &self.groups[next].model, choices, times })
    }

    /// The groups from the lowest BIC to the highest.
    pub fn ranking(&self) -> Vec<&Group> {
        let mut ranking: Vec<_> = self.groups.iter().collect();
        ranking.sort_by(|a, b| a.bic.total_cmp(&b.bic));
        ranking
    }
}

/// The place of the group with the lowest BIC among those that are `wanted`.
fn lowest(groups: &[Group], wanted: fn(&Group) -> bool) -> Option<usize> {
    (0..groups.len()).filter(|&it| wanted(&groups[it])).min_by(|&a, &b| groups[a].bic.total_cmp(&groups[b].bic))
}
