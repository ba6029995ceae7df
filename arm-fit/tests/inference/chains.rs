//! The sampler on densities whose moments are known. Tolerances are four or five Monte Carlo standard errors.

use arm_fit::posterior::{Converged, Marginal, Sampling, run_chains};
use arm_fit::{Error, Range, Result};
use nalgebra::{Matrix4, Vector4};
use rand::RngExt;

use crate::assert_near;

fn run(ranges: &[Range], density: impl Fn(&[f64]) -> f64 + Sync, sampling: &Sampling) -> Result<Converged> {
    let mut rng = arm_std::rng(1);
    let starts: Vec<Vec<f64>> = (0..64).map(|_| ranges.iter().map(|_| rng.random()).collect()).collect();
    run_chains(ranges, || Ok(&density), &starts, sampling, 1)
}

fn long_run(ranges: &[Range], density: impl Fn(&[f64]) -> f64 + Sync) -> Vec<Marginal> {
    run(ranges, density, &Sampling { ess: 10_000, ..Sampling::default() }).unwrap().marginals
}

#[test]
fn a_correlated_gaussian_has_its_moments() {
    let (means, sds) = (Vector4::new(1.0, -2.0, 30.0, 0.5), Vector4::new(1.0, 0.2, 3.0, 0.01));
    let correlations = Matrix4::from_fn(|i, j| (-0.95_f64).powi(i.abs_diff(j) as i32));
    let precision = correlations.try_inverse().unwrap();
    let ranges = [
        Range::new("a", -10.0, 10.0),
        Range::new("b", -10.0, 10.0),
        Range::new("c", 1.0, 100.0).logarithmic(),
        Range::new("d", 0.0, 1.0).logarithmic_from(1.001),
    ];
    let marginals = long_run(&ranges, |values| {
        let scores = (Vector4::from_column_slice(values) - means).component_div(&sds);
        -0.5 * scores.dot(&(precision * scores))
    });
    let scores = |i: usize| marginals[i].chains.concat().into_iter().map(move |value| (value - means[i]) / sds[i]);
    for i in 0..4 {
        assert_near(marginals[i].mean(), means[i], 0.04 * sds[i]);
        assert_near(marginals[i].sd() / sds[i], 1.0, 0.03);
        assert_near(marginals[i].quantiles([0.95])[0], means[i] + 1.645 * sds[i], 0.09 * sds[i]);
        for j in 0..i {
            let covariance = scores(i).zip(scores(j)).map(|(a, b)| a * b).sum::<f64>() / scores(i).count() as f64;
            assert_near(covariance, correlations[(i, j)], 0.06);
        }
    }
}

#[test]
fn a_flat_density_is_flat_in_values_on_any_search_scale() {
    let ranges = [Range::new("a", 1e-4, 1.0).logarithmic(), Range::new("b", 0.0, 1.0).logarithmic_from(1.001)];
    for marginal in long_run(&ranges, |_| 0.0) {
        let shares = [0.05, 0.5, 0.95];
        marginal.quantiles(shares).into_iter().zip(shares).for_each(|(found, share)| assert_near(found, share, 0.02));
    }
}

#[test]
fn a_bent_ridge_has_its_moments() {
    let ranges = [Range::new("x", -6.0, 6.0), Range::new("y", -3.0, 40.0)];
    let marginals = long_run(&ranges, |at| -0.5 * (at[0].powi(2) + ((at[1] - at[0].powi(2)) / 0.3).powi(2)));
    assert_near(marginals[0].sd(), 1.0, 0.03);
    assert_near(marginals[1].mean(), 1.0, 0.06);
}

#[test]
fn two_modes_have_their_weights() {
    let bell = |value: f64, centre: f64| (-0.5 * ((value - centre) / 0.2).powi(2)).exp();
    let marginals = long_run(&[Range::new("x", -4.0, 4.0)], |at| (3.0 * bell(at[0], 2.0) + bell(at[0], -2.0)).ln());
    assert_near(marginals[0].mean(), 1.0, 0.07);
}

#[test]
fn unconverged_chains_give_no_draws() {
    let (ranges, short) = ([Range::new("x", -5.0, 5.0)], Sampling { max_steps: 100, ..Sampling::default() });
    assert!(matches!(run(&ranges, |at| -at[0].powi(2), &short), Err(Error::Unconverged { .. })));
    for nowhere in [f64::NEG_INFINITY, f64::NAN] {
        let sampling = Sampling { max_steps: 3000, ..Sampling::default() };
        assert!(matches!(run(&ranges, |_| nowhere, &sampling), Err(Error::Unconverged { .. })));
    }
}
