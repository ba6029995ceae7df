//! Information criteria (Eq. 12 to 14).

/// Akaike's information criterion, `2p - 2 ln L`.
pub fn aic(log_likelihood: f64, parameters: usize) -> f64 {
    2.0 * (parameters as f64 - log_likelihood)
}

/// The Bayesian information criterion, `p ln N - 2 ln L`.
pub fn bic(log_likelihood: f64, parameters: usize, trials: usize) -> f64 {
    parameters as f64 * libm::log(trials as f64) - 2.0 * log_likelihood
}
