//! Against the values that `reference/arviz_values.py` stored.

use arm_fit::Range;
use arm_fit::posterior::{Diagnostics, Marginal, Predictor};
use serde::Deserialize;

use crate::assert_near;

#[derive(Deserialize)]
struct Stored {
    observed: Vec<f64>,
    draws: [Vec<Vec<f64>>; 2],
    diagnostics: [[f64; 4]; 2],
    loo: [f64; 3],
    waic: [f64; 3],
    pareto_k: Vec<f64>,
}

fn stored() -> Stored {
    serde_json::from_str(include_str!("../../../reference/arviz.json")).unwrap()
}

#[track_caller]
fn assert_same(found: &[f64], expected: &[f64]) {
    assert_eq!(found.len(), expected.len());
    found.iter().zip(expected).for_each(|(&found, &expected)| assert_near(found / expected, 1.0, 1e-9));
}

#[test]
fn r_hat_and_effective_sample_sizes_agree() {
    let stored = stored();
    for (chains, expected) in stored.draws.iter().zip(stored.diagnostics) {
        let found = Diagnostics::new(chains);
        assert_same(&[found.r_hat, found.ess_bulk, found.ess_tail, found.ess_mean], &expected);
    }
}

#[test]
fn loo_and_waic_agree() {
    let stored = stored();
    let marginals = stored.draws.clone().map(|chains| Marginal::new(&Range::new("any", -99.0, 99.0), chains));
    let mut predictor = Predictor::new(0..stored.observed.len(), &marginals);
    for (mean, sd) in stored.draws[0].concat().into_iter().zip(stored.draws[1].concat()) {
        predictor.add(&stored.observed.iter().map(|y| -((y - mean) / sd).powi(2) / 2.0 - sd.ln()).collect::<Vec<_>>());
    }
    let prediction = predictor.finish();
    for (found, expected) in [(prediction.loo(), stored.loo), (prediction.waic(), stored.waic)] {
        assert_same(&[found.elpd, found.standard_error, found.parameters], &expected);
    }
    assert_same(&prediction.trials.iter().map(|trial| trial.pareto_k.unwrap()).collect::<Vec<_>>(), &stored.pareto_k);
    assert_eq!(prediction.doubtful(), stored.pareto_k.iter().filter(|&&k| k > prediction.pareto_limit).count());
}

#[test]
fn chains_that_show_nothing_never_pass() {
    let apart = vec![vec![1.0; 50], vec![2.0; 50]];
    for chains in [vec![], vec![vec![0.5; 50]; 4], apart, vec![vec![1.0, 2.0]; 4]] {
        assert_eq!((Diagnostics::new(&chains).r_hat, Diagnostics::new(&chains).ess()), (f64::INFINITY, 0.0));
    }
}
