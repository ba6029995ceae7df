//! The fit of each model to a block's choices.

use nalgebra::{DMatrix, DVector};

use super::choices::{Choices, moments, reciprocal};
use super::climb::Top;
use super::conjunctive::best_corner;
use super::probit::regress;
use super::{BoundModel, Form, Polynomial};
use crate::compare::{aic, bic};
use arm_std::vector::column;

/// Log-likelihoods this close are the same, as far as the search can tell.
const TIE: f64 = 1e-9;

/// One model's fit to one block.
#[derive(Clone, Debug, PartialEq)]
pub struct BoundFit {
    /// The model.
    pub model: BoundModel,
    /// The number of responses.
    pub trials: usize,
    /// The number of parameters that the stimuli can support.
    pub parameters: usize,
    /// The greatest log-likelihood.
    pub log_likelihood: f64,
    /// The share of responses that were the more probable one; an even chance counts as half.
    pub accounted: f64,
    /// The bound and its noise.
    pub form: Form,
    /// Whether the likelihood rises without end, as when a bound separates the responses. The log-likelihood is then
    /// its limit, and the bound is one of many that fit as well.
    pub separable: bool,
    /// Whether the search reached a maximum, or that limit.
    pub converged: bool,
}

impl BoundFit {
    /// Akaike's information criterion.
    pub fn aic(&self) -> f64 {
        aic(self.log_likelihood, self.parameters)
    }

    /// The Bayesian information criterion.
    pub fn bic(&self) -> f64 {
        bic(self.log_likelihood, self.parameters, self.trials)
    }
}

impl Choices {
    /// Fits [every model](BoundModel::all). None scores below one that it contains.
    pub fn fit_all(&self) -> Vec<BoundFit> {
        let mut fits: Vec<BoundFit> = vec![];
        for model in BoundModel::all(self.dimensions) {
            let contained: Vec<_> = fits.iter().filter(|other| model.contains(other.model)).cloned().collect();
            fits.push(no_worse(self.fit(model), contained));
        }
        fits
    }

    /// Fits one model. A term that the stimuli lack, or on which they do not vary, is left out.
    pub fn fit(&self, model: BoundModel) -> BoundFit {
        let up_to =
            |last: usize| (0..=last).flat_map(|first| (first..=self.dimensions).map(move |second| (first, second)));
        match model {
            BoundModel::Guessing => self.guess(model, 0.5, 0),
            BoundModel::BiasedGuessing => self.guess(model, self.share_of_a(), 1),
            BoundModel::Optimal => self.optimal(),
            BoundModel::Unidimensional(d) => {
                self.polynomial(model, up_to(0).filter(|term| term.1 == 0 || term.1 - 1 == d))
            }
            BoundModel::Linear => self.polynomial(model, up_to(0)),
            BoundModel::Quadratic => self.polynomial(model, up_to(self.dimensions)),
            BoundModel::Conjunctive => self.conjunctive(),
        }
    }

    /// The log-likelihood of a bound that has every response on its own side, and no noise.
    fn ceiling(&self) -> f64 {
        self.responses.len() as f64 * libm::log1p(-self.lapse / 2.0)
    }

    fn share_of_a(&self) -> f64 {
        self.responses.iter().filter(|&&response| response == 0).count() as f64 / self.responses.len() as f64
    }

    fn guess(&self, model: BoundModel, probability: f64, parameters: usize) -> BoundFit {
        let (share, trials) = (self.share_of_a(), self.responses.len() as f64);
        let is_extreme = parameters > 0 && !(self.lapse / 2.0 < probability && probability < 1.0 - self.lapse / 2.0);
        let probability = probability.clamp(self.lapse / 2.0, 1.0 - self.lapse / 2.0);
        let term =
            |share: f64, probability: f64| if share > 0.0 { trials * share * libm::log(probability) } else { 0.0 };
        let value = term(share, probability) + term(1.0 - share, 1.0 - probability);
        let top = Top { point: DVector::zeros(0), value, flat: is_extreme, converged: true };
        self.result(model, parameters, &top, Form::Guess(probability))
    }

    fn result(&self, model: BoundModel, parameters: usize, top: &Top, form: Form) -> BoundFit {
        let lean =
            |stimulus: &[f64]| form.discriminant().map_or_else(|| form.probability(stimulus) - 0.5, |h| h.at(stimulus));
        let credit = |(stimulus, response)| match lean(stimulus) {
            0.0 => 0.5,
            lean => f64::from((lean > 0.0) == (response == 0)),
        };
        let (trials, log_likelihood) = (self.responses.len(), top.value);
        let accounted = self.trials().map(credit).sum::<f64>() / trials as f64;
        // Responses that a bound separates by very little leave some curvature at the end of the climb.
        let separable = top.flat || log_likelihood > self.ceiling() - 1e-6;
        BoundFit { model, trials, parameters, log_likelihood, accounted, form, separable, converged: top.converged }
    }

    /// The fit of the products of these pairs of [`Self::columns`].
    fn polynomial(&self, model: BoundModel, pairs: impl Iterator<Item = (usize, usize)>) -> BoundFit {
        let pairs: Vec<_> = pairs.collect();
        let term = |&(first, second): &(usize, usize)| {
            let mut term = self.signs.clone();
            let factors = self.columns[first].iter().zip(self.columns[second].iter());
            term.iter_mut().zip(factors).for_each(|(value, (a, b))| *value *= a * b);
            term
        };
        let (top, rank) = regress(pairs.iter().map(term).collect(), self);
        let mut scored = DMatrix::zeros(self.dimensions + 1, self.dimensions + 1);
        pairs.iter().zip(&top.point).for_each(|(&pair, &coefficient)| scored[pair] = coefficient);
        // `(1, standard scores) = scoring (1, x)`.
        let scoring = DMatrix::from_fn(self.dimensions + 1, self.dimensions + 1, |row, column| match (row, column) {
            (0, _) => f64::from(column == 0),
            (_, 0) => -self.means[row - 1] * reciprocal(self.sds[row - 1]),
            _ => f64::from(row == column) * reciprocal(self.sds[row - 1]),
        });
        self.curve(model, rank, &top, scoring.tr_mul(&scored) * scoring)
    }

    /// The fit whose `h / σ` is `(1, x) terms (1, x)ᵀ`.
    fn curve(&self, model: BoundModel, parameters: usize, top: &Top, terms: DMatrix<f64>) -> BoundFit {
        let doubled = &terms + terms.transpose();
        let squared_rise = |dimension: usize| {
            let row = doubled.column(dimension + 1);
            let rise = |x: &[f64]| row[0] + x.iter().zip(&row.as_slice()[1..]).map(|(x, q)| x * q).sum::<f64>();
            self.trials().map(|(stimulus, _)| rise(stimulus).powi(2)).sum::<f64>()
        };
        let noise = (self.responses.len() as f64 / (0..self.dimensions).map(squared_rise).sum::<f64>()).sqrt();
        if !noise.is_finite() || self.share_of_a().fract() == 0.0 && model != BoundModel::Optimal {
            return self.guess(model, if model == BoundModel::Optimal { 0.5 } else { self.share_of_a() }, parameters);
        }
        self.result(model, parameters, top, Form::Curve { h: Polynomial(doubled * (noise / 2.0)), noise })
    }

    /// The weights of the best linear discriminant for the block's categories and base rates, the constant's first.
    ///
    /// Regressing the category on the stimulus gives the direction of `Σ⁻¹ (μ_A - μ_B)`, even where Σ is singular.
    fn best_discriminant(&self) -> Option<DVector<f64>> {
        let (stimuli, categories) = &self.labelled;
        let mut scores = DMatrix::from_row_slice(categories.len(), self.dimensions, stimuli);
        let (means, sds): (Vec<_>, Vec<_>) =
            scores.column_iter().map(|values| moments(values.as_slice().iter().copied())).unzip();
        for (d, mut values) in scores.column_iter_mut().enumerate() {
            values.apply(|value| *value = (*value - means[d]) * reciprocal(sds[d]));
        }
        let is_a =
            DVector::from_iterator(categories.len(), categories.iter().map(|&category| f64::from(category == 0)));
        let weights =
            scores.tr_mul(&scores).svd(true, true).solve(&scores.tr_mul(&is_a), 1e-10 * is_a.len() as f64).ok()?;
        let along = &scores * &weights;
        let [(count_a, mean_a, sd_a), (count_b, mean_b, sd_b)] = [0, 1].map(|category| {
            let own: Vec<_> =
                along.iter().zip(categories).filter(|pair| *pair.1 == category).map(|pair| *pair.0).collect();
            let (mean, sd) = moments(own.iter().copied());
            (own.len() as f64, mean, sd)
        });
        let variance = (count_a * sd_a * sd_a + count_b * sd_b * sd_b) / (count_a + count_b - 2.0).max(1.0);
        let criterion = mean_a.midpoint(mean_b) - variance * libm::log(count_a / count_b) / (mean_a - mean_b);
        let weights = DVector::from_fn(self.dimensions, |d, _| weights[d] * reciprocal(sds[d]));
        let constant = -criterion - weights.dot(&DVector::from_vec(means));
        (criterion.is_finite() && mean_a - mean_b > 1e-20).then(|| weights.insert_row(0, constant))
    }

    fn optimal(&self) -> BoundFit {
        let Some(best) = self.best_discriminant() else { return self.guess(BoundModel::Optimal, 0.5, 0) };
        let (constant, weights) = (best[0], &best.as_slice()[1..]);
        let h = |stimulus: &[f64]| constant + stimulus.iter().zip(weights).map(|(x, weight)| x * weight).sum::<f64>();
        // h is of order 1, and a stimulus that lies on the bound must not be given a side by rounding.
        let snapped = |h: f64| if h.abs() < 1e-9 { 0.0 } else { h };
        let term =
            column(self.trials().zip(self.signs.iter()).map(|((stimulus, _), sign)| sign * snapped(h(stimulus))), 0.0);
        let (top, rank) = regress(vec![term], self);
        // Responses that run against the categories leave σ infinite.
        let mut terms = DMatrix::zeros(self.dimensions + 1, self.dimensions + 1);
        terms.set_column(0, &(best * top.point[0].max(0.0)));
        self.curve(BoundModel::Optimal, rank, &top, terms)
    }

    fn conjunctive(&self) -> BoundFit {
        let model = BoundModel::Conjunctive;
        let singles = [0, 1].map(|dimension| self.fit(BoundModel::Unidimensional(dimension)));
        let single = no_worse(singles[0].clone(), [singles[1].clone()]);
        let varies = self.dimensions == 2 && self.sds.iter().all(|&sd| sd > 0.0);
        let parameters = if varies { 3 } else { singles[0].parameters.max(singles[1].parameters) };
        let single = BoundFit { model, parameters, ..single };
        if !varies || single.log_likelihood > self.ceiling() - TIE {
            return single;
        }
        let usual = self.sds[0].min(self.sds[1]) / 3.0;
        let (top, form) = best_corner(self, &[usual, single.form.noise().unwrap_or(usual)]);
        no_worse(self.result(model, parameters, &top, form), [single])
    }
}

/// `fit`, or the best of the fits that it contains under its name, if it does not beat that.
fn no_worse(fit: BoundFit, contained: impl IntoIterator<Item = BoundFit>) -> BoundFit {
    match contained.into_iter().max_by(|a, b| a.log_likelihood.total_cmp(&b.log_likelihood)) {
        Some(best) if fit.log_likelihood <= best.log_likelihood + TIE => {
            BoundFit { model: fit.model, parameters: fit.parameters, ..best }
        }
        _ => fit,
    }
}
