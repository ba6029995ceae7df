use arm_fit::compare::Selection;
use libm::{exp, lgamma, log};
use rand::RngExt;

use crate::assert_near;

/// Evidence that leaves no doubt that this many subjects use each model.
fn decided(users: &[usize]) -> Vec<Vec<f64>> {
    let row = |used| (0..users.len()).map(|model| if model == used { -700.0 } else { -5000.0 }).collect::<Vec<_>>();
    users.iter().enumerate().flat_map(|(model, &count)| vec![row(model); count]).collect()
}

#[test]
fn two_decided_models_have_a_beta_posterior() {
    let factorial = |n: usize| lgamma(n as f64 + 1.0);
    for (a, b) in [(1, 0), (3, 1), (7, 7), (2, 12), (215, 185), (400, 0)] {
        let (selection, n) = (Selection::new(&decided(&[a, b])).unwrap(), a + b);
        let heads = |k| exp(factorial(n + 1) - factorial(k) - factorial(n + 1 - k) - (n + 1) as f64 * log(2.0));
        let exceedance: f64 = (0..=a).map(heads).sum();
        let risk = 1.0 / (1.0 + exp(factorial(a) + factorial(b) - factorial(n + 1) + n as f64 * log(2.0)));
        assert_near(selection.frequencies[0], (a + 1) as f64 / (n + 2) as f64, 1e-12);
        assert_near(selection.exceedance[0], exceedance, 1e-9);
        assert_near(selection.omnibus_risk, risk, 1e-9);
        assert_near(selection.protected_exceedance[0], exceedance * (1.0 - risk) + risk / 2.0, 1e-9);
    }
}

#[test]
fn exceedance_among_many_models_matches_dirichlet_draws() {
    let (users, draws) = ([5, 4, 0, 2, 0, 1], 100_000);
    let (mut rng, mut wins) = (arm_std::rng(1), [0.0; 6]);
    for _ in 0..draws {
        let gammas = users.map(|count| (0..=count).map(|_| -log(rng.random())).sum::<f64>());
        wins[(0..6).max_by(|&a, &b| gammas[a].total_cmp(&gammas[b])).unwrap()] += 1.0 / f64::from(draws);
    }
    for (found, drawn) in Selection::new(&decided(&users)).unwrap().exceedance.into_iter().zip(wins) {
        assert_near(found, drawn, 0.006);
    }
}

#[test]
fn uncertain_evidence_is_near_the_exact_posterior() {
    let evidence = [4.0, 2.5, -3.0, 5.0, 1.0, 6.0, -4.5, 3.0, 0.2, 7.0].map(|gap| [gap, 0.0]);
    let grid = || (0..2000).map(|node| (f64::from(node) + 0.5) / 2000.0);
    let likelihood = |share: f64| evidence.iter().map(|row| share * exp(row[0]) + 1.0 - share).product::<f64>();
    let total: f64 = grid().map(likelihood).sum();
    let selection = Selection::new(&evidence).unwrap();
    assert_near(selection.frequencies[0], grid().map(|share| share * likelihood(share)).sum::<f64>() / total, 0.01);
    // The variational evidence is a lower bound, so the risk errs on the safe side.
    let excess = selection.omnibus_risk - 1.0 / (1.0 + total / 2000.0 / likelihood(0.5));
    assert!((0.0..0.05).contains(&excess), "{excess}");
}

#[test]
fn one_extreme_subject_does_not_decide() {
    let mut evidence = vec![[0.0, -10.0]; 15];
    evidence.push([-1e6, 0.0]);
    assert!(Selection::new(&evidence).unwrap().protected_exceedance[0] > 0.99);
}

#[test]
fn no_evidence_favours_no_model() {
    let selection = Selection::new(&[[3.0; 4]; 9]).unwrap();
    selection
        .protected_exceedance
        .iter()
        .chain(&selection.frequencies)
        .for_each(|&each| assert_near(each, 0.25, 1e-12));
    assert_eq!(Selection::new(&[[3.0]]).unwrap().protected_exceedance, [1.0]);
}

#[test]
fn malformed_evidence_is_refused() {
    for evidence in [vec![], vec![vec![]], vec![vec![0.0], vec![0.0, 1.0]], vec![vec![f64::NAN, 0.0]]] {
        assert!(Selection::new(&evidence).is_err());
    }
}
