use arm_core::Variant;
use arm_fit::compare::probabilities;
use arm_fit::{Comparison, Settings};

use crate::{fit_ten, simulated};

#[test]
fn criteria_probabilities_and_contrasts_follow_their_definitions() {
    let fits: Vec<_> = (1..=2).map(|seed| fit_ten(&simulated(Variant::SGP, "", seed), &Settings::default())).collect();
    let counts = [4.0, 4.0, 5.0, 5.0, 6.0, 6.0, 7.0, 7.0, 7.0, 7.0];
    let close = |a: f64, b: f64| (a - b).abs() < 1e-9;

    let bics: Vec<_> = fits[0].iter().zip(counts).map(|(fit, p)| p * 500_f64.ln() - 2.0 * fit.log_likelihood).collect();
    for (index, probability) in probabilities(&fits[0]).into_iter().enumerate() {
        assert!(close(fits[0][index].bic(), bics[index]));
        assert!(close(fits[0][index].aic(), 2.0 * counts[index] - 2.0 * fits[0][index].log_likelihood));
        assert!(close(probability, 1.0 / bics.iter().map(|other| ((bics[index] - other) / 2.0).exp()).sum::<f64>()));
    }

    let summed = |index: usize| {
        2.0 * counts[index] * 1000_f64.ln() - 2.0 * (fits[0][index].log_likelihood + fits[1][index].log_likelihood)
    };
    let [ibm1, ibm2, icm1, icm2, se, sg, sep, sgp, sel, sgl] = std::array::from_fn(summed);
    let expected = [
        (ibm1 + ibm2 - icm1 - icm2) / 2.0,
        (ibm1 + icm1 - ibm2 - icm2) / 2.0,
        se - icm2,
        (sg + sgp + sgl - se - sep - sel) / 3.0,
        (sep + sgp - se - sg) / 2.0,
        (sel + sgl - se - sg) / 2.0,
    ];
    let comparison = Comparison::new(fits.clone()).unwrap();
    assert_eq!(comparison.mechanisms.len(), 6);
    assert!(
        comparison.mechanisms.iter().zip(expected).all(|(contrast, expected)| close(contrast.bic_difference, expected))
    );
    assert_eq!(Comparison::new(vec![fits[0][3..5].to_vec()]).unwrap().mechanisms.len(), 1);
}
