//! Hierarchical posteriors, held to closed forms and to their own priors.

use std::f64::consts::TAU;

use arm_fit::group::{GroupDraws, Likelihood, bayes_factor, run_group};
use arm_fit::posterior::{Marginal, Sampling};
use arm_fit::{Error, Settings};
use arm_std::group::{Coefficient, Coordinate, Hierarchy, Population, standard_normal};
use arm_std::statistics::shares;
use nalgebra::{DMatrix, DVector};

const SUBJECTS: usize = 6;
const TRIALS: usize = 4;

/// A regression on one column, with noise of SD 1. The slope is `bend` of its coordinate.
#[derive(Clone)]
struct Regression {
    columns: DMatrix<f64>,
    responses: DVector<f64>,
    bend: fn(f64) -> f64,
    terms: Vec<f64>,
}

impl Likelihood for Regression {
    fn at(&mut self, point: &DVector<f64>) -> f64 {
        let errors = &self.responses - &self.columns * DVector::from(vec![point[0], (self.bend)(point[1])]);
        self.terms = errors.iter().map(|error| -0.5 * (error * error + TAU.ln())).collect();
        self.terms.iter().sum()
    }

    fn terms(&self) -> &[f64] {
        &self.terms
    }
}

/// An intercept that differs between two groups, and a slope. The first `varying` of them vary over subjects.
fn hierarchy(varying: usize, correlated: bool) -> Hierarchy {
    let coefficient = |name: &str, term: &str, coordinate, centre: Option<f64>, prior| Coefficient {
        name: arm_std::parameter::Name::new(name).coefficient(term),
        coordinate,
        column: (0..SUBJECTS).map(|it| centre.map_or(1.0, |centre| (it % 2) as f64 - centre)).collect(),
        overlaps: Vec::from_iter(centre.map(|centre| (0, centre))),
        prior,
    };
    Hierarchy {
        coordinates: ["a", "b"].map(|name| Coordinate { name: name.into(), likely: (0.0, 1.0), variation: 0.0 }).into(),
        scales: [0.5, 0.3][..varying].into(),
        correlated,
        coefficients: vec![
            coefficient("a", "intercept", 0, None, (0.5, 1.0)),
            coefficient("a", "group", 0, Some(0.5), (0.0, 0.7)),
            coefficient("b", "intercept", 1, None, (-0.5, 0.8)),
        ],
    }
}

fn simulated(hierarchy: &Hierarchy, bend: fn(f64) -> f64, seed: u64) -> (Population, Vec<Regression>) {
    let mut rng = arm_std::rng(seed);
    let population = hierarchy.draw_population(&mut rng);
    let subject = |subject| {
        let point = hierarchy.draw_subject(&population, subject, &mut rng);
        let columns =
            DMatrix::from_columns(&[DVector::repeat(TRIALS, 1.0), standard_normal(TRIALS, &mut rng).add_scalar(0.5)]);
        let responses = &columns * DVector::from(vec![point[0], bend(point[1])]) + standard_normal(TRIALS, &mut rng);
        Regression { columns, responses, bend, terms: vec![] }
    };
    let subjects = (0..SUBJECTS).map(subject).collect();
    (population, subjects)
}

fn run(hierarchy: &Hierarchy, subjects: &mut [Regression], sampling: &Sampling) -> arm_fit::Result<GroupDraws> {
    run_group(hierarchy, (subjects, &[]), sampling, &Settings::default(), &mut ())
}

/// Given the subjects' `covariance`, all is normal: the log marginal likelihood, and the coefficients' mean and covariance.
fn closed_form(
    hierarchy: &Hierarchy,
    subjects: &[Regression],
    covariance: &DMatrix<f64>,
) -> (f64, DVector<f64>, DMatrix<f64>) {
    let (count, all) = (SUBJECTS * TRIALS, &hierarchy.coefficients);
    let design = DMatrix::from_fn(count, all.len(), |row, it| {
        all[it].column[row / TRIALS] * subjects[row / TRIALS].columns[(row % TRIALS, all[it].coordinate)]
    });
    let mean = DVector::from_fn(all.len(), |it, _| all[it].prior.0);
    let prior = DMatrix::from_diagonal(&DVector::from_fn(all.len(), |it, _| all[it].prior.1.powi(2)));
    let mut total = &design * &prior * design.transpose() + DMatrix::identity(count, count);
    for (place, Regression { columns, .. }) in subjects.iter().enumerate() {
        let mut block = total.view_mut((place * TRIALS, place * TRIALS), (TRIALS, TRIALS));
        block += columns * covariance * columns.transpose();
    }
    let errors = DVector::from_fn(count, |row, _| subjects[row / TRIALS].responses[row % TRIALS]) - &design * &mean;
    let (total, cross) = (total.cholesky().unwrap(), design * &prior);
    let ln_density = -0.5 * (errors.dot(&total.solve(&errors)) + total.determinant().ln() + count as f64 * TAU.ln());
    (ln_density, mean + cross.tr_mul(&total.solve(&errors)), prior - cross.tr_mul(&total.solve(&cross)))
}

/// Midpoints that are even in the prior's probability of a half-t SD with four degrees of freedom and this `scale`.
fn half_t(scale: f64, count: usize) -> impl Iterator<Item = f64> + Clone {
    (0..count).map(move |place| {
        // Shaw's (2006) quantile function.
        let root = (1.0 - ((place as f64 + 0.5) / count as f64).powi(2)).sqrt();
        2.0 * scale * ((root.acos() / 3.0).cos() / root - 1.0).sqrt()
    })
}

/// Holds the draws to the mixture of closed forms over these equally likely `covariances`.
fn assert_exact(hierarchy: &Hierarchy, covariances: Vec<DMatrix<f64>>) {
    let mut subjects = simulated(hierarchy, |it| it, 1).1;
    let found = run(hierarchy, &mut subjects, &Sampling { ess: 4000, ..Sampling::of_groups() }).unwrap();
    let forms = Vec::from_iter(covariances.iter().map(|it| closed_form(hierarchy, &subjects, it)));
    let weights = shares(&Vec::from_iter(forms.iter().map(|it| it.0)));
    let expected =
        |of: &dyn Fn(usize) -> f64| weights.iter().enumerate().map(|(at, weight)| weight * of(at)).sum::<f64>();
    let named = |name: &str| found.quantities.iter().find(|it| it.1.name == name).unwrap();
    // Each of about 25 comparisons is allowed four of its Monte Carlo errors.
    let assert_mean = |marginal: &Marginal, exact: f64| {
        let error = marginal.sd() / marginal.diagnostics.ess_mean.sqrt();
        assert!(
            (marginal.mean() - exact).abs() < 4.0 * error,
            "{}: {} ± {error} and {exact}",
            marginal.name,
            marginal.mean()
        );
    };
    for (place, name) in [(1, "a.group"), (2, "b.intercept")] {
        let (marginal, mean) = (&named(name).1, expected(&|at| forms[at].1[place]));
        let sd = expected(&|at| forms[at].2[(place, place)] + (forms[at].1[place] - mean).powi(2)).sqrt();
        assert_mean(marginal, mean);
        assert!(
            (marginal.sd() / sd - 1.0).abs() < 4.0 / marginal.diagnostics.ess().sqrt(),
            "{name}: {} and {sd}",
            marginal.sd()
        );
    }
    // The reported intercept is that of the first group.
    assert_mean(&named("a.intercept").1, expected(&|at| forms[at].1[0] - 0.5 * forms[at].1[1]));
    for (place, name) in ["a.sd", "b.sd"].into_iter().enumerate().take(hierarchy.varying()) {
        assert_mean(&named(name).1, expected(&|at| covariances[at][(place, place)].sqrt()));
    }
    if hierarchy.correlated {
        let correlation = |it: &DMatrix<f64>| it[(0, 1)] / (it[(0, 0)] * it[(1, 1)]).sqrt();
        assert_mean(&named("a.correlation.b").1, expected(&|at| correlation(&covariances[at])));
    }

    let evidence = found.marginal_likelihood(hierarchy, &mut subjects, 1).unwrap();
    let exact = forms[0].0 - (weights[0] * forms.len() as f64).ln();
    assert!(evidence.error < 0.1 && (evidence.log - exact).abs() < 4.0 * evidence.error, "{evidence:?} and {exact}");
    let at_zero = |mean: f64, variance: f64| (-0.5 * mean * mean / variance).exp() / (TAU * variance).sqrt();
    let factor = at_zero(0.0, 0.49) / expected(&|at| at_zero(forms[at].1[1], forms[at].2[(1, 1)]));
    // A density from 4,000 draws, within two SDs of their mean, is uncertain by under 5%.
    assert!((bayes_factor(named("a.group")).unwrap() / factor - 1.0).abs() < 0.2, "{factor}");
}

#[test]
fn shared_parameters_have_the_posterior_of_a_regression() {
    assert_exact(&hierarchy(0, false), vec![DMatrix::zeros(2, 2)]);
}

#[test]
fn a_linear_gaussian_model_has_its_closed_form() {
    let diagonal = |a: f64, b: f64| DMatrix::from_diagonal(&vec![a * a, b * b].into());
    assert_exact(&hierarchy(1, false), half_t(0.5, 2000).map(|sd| diagonal(sd, 0.0)).collect());
    assert_exact(
        &hierarchy(2, false),
        half_t(0.5, 150).flat_map(|a| half_t(0.3, 150).map(move |b| diagonal(a, b))).collect(),
    );
}

#[test]
fn so_has_one_with_a_correlation() {
    // Huang and Wand's definition: an inverse Wishart of 5 degrees of freedom, whose scales are inverse gamma.
    let mut rng = arm_std::rng(2);
    let draw = |_| {
        let scales = DVector::from(vec![0.5, 0.3]).component_mul(&standard_normal(2, &mut rng)).abs() * 2.0;
        let root = DMatrix::from_columns(&[(); 5].map(|()| standard_normal(2, &mut rng).component_div(&scales)));
        (&root * root.transpose()).try_inverse().unwrap()
    };
    assert_exact(&hierarchy(2, true), (0..100_000).map(draw).collect());
}

/// Simulation-based calibration (Talts et al., 2018), where the sketches cannot be exact.
#[test]
fn true_values_rank_uniformly_among_the_draws() {
    const STUDIES: u64 = 120;
    let hierarchy = hierarchy(2, true);
    let ranks = Vec::from_iter((0..STUDIES).map(|seed| {
        let (truth, mut subjects) = simulated(&hierarchy, |it| it.exp().min(1.5), seed);
        let found = run(&hierarchy, &mut subjects, &Sampling::of_groups()).unwrap().quantities;
        Vec::from_iter(found.iter().map(|(quantity, marginal)| marginal.share_below(quantity.measure.of(&truth))))
    }));
    for place in 0..ranks[0].len() {
        let mut own = Vec::from_iter(ranks.iter().map(|it| it[place]));
        own.sort_by(f64::total_cmp);
        let gap =
            (0..).zip(own).map(|(at, rank)| (rank - (f64::from(at) + 0.5) / STUDIES as f64).abs()).fold(0.0, f64::max);
        // Kolmogorov's bound at .001.
        assert!(gap + 0.5 / (STUDIES as f64) < 1.95 / (STUDIES as f64).sqrt(), "{place}: {gap}");
    }
}

#[test]
fn chains_that_have_not_converged_give_no_draws() {
    let (hierarchy, short) = (hierarchy(2, true), Sampling { max_steps: 100, ess: 2000, ..Sampling::of_groups() });
    let found = run(&hierarchy, &mut simulated(&hierarchy, |it| it, 1).1, &short);
    assert!(matches!(found, Err(Error::Unconverged { steps: 100, .. })));
}

#[test]
fn chains_that_are_taken_up_again_end_as_they_would_have() {
    /// Keeps the third round's chains as text.
    struct Third(usize, Option<String>);
    impl arm_fit::group::Checkpoint for Third {
        fn recall(&mut self) -> arm_fit::Result<Option<arm_fit::group::Chains>> {
            Ok(self.1.as_ref().map(|text| serde_json::from_str(text).unwrap()))
        }

        fn keep(&mut self, chains: &arm_fit::group::Chains, _: &str) -> arm_fit::Result<()> {
            self.0 += 1;
            self.1 = self.1.take().or((self.0 == 3).then(|| serde_json::to_string(chains).unwrap()));
            Ok(())
        }
    }
    let (hierarchy, mut kept) = (hierarchy(2, true), Third(0, None));
    let mut subjects = simulated(&hierarchy, f64::exp, 1).1;
    let mut run = |kept: &mut Third| {
        run_group(&hierarchy, (&mut subjects, &[]), &Sampling::of_groups(), &Settings::default(), kept).unwrap()
    };
    let (whole, rounds) = (run(&mut kept), kept.0);
    assert!(whole.draws() == run(&mut kept).draws());
    assert_eq!(kept.0, 2 * rounds - 3);
}
