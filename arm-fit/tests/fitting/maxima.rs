use arm_core::Variant;
use arm_fit::search::{Objective, evolve, explore};
use arm_fit::{Limit, Method, Range, Settings, Surface, fit};
use arm_std::{Arm, Data, ReadOptions};

use crate::{fit_ten, simulated};

/// `reference/best-known.csv` comes from a separate implementation and far longer searches.
#[test]
fn the_default_search_reaches_the_best_known_maxima() {
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/../reference");
    let data = Data::read(&[format!("{folder}/simulated-mean-shift.csv")], &ReadOptions::default()).unwrap();
    let fits: Vec<_> = data.subjects[..4].iter().flat_map(|subject| fit_ten(subject, &Settings::default())).collect();
    let known = std::fs::read_to_string(format!("{folder}/best-known.csv")).unwrap();
    assert_eq!(known.lines().count(), 33);
    for row in known.lines().skip(1).map(|line| line.split(',').collect::<Vec<_>>()) {
        let found = fits.iter().find(|fit| fit.subject == row[1] && fit.model == row[2]).unwrap();
        assert!((found.log_likelihood - row[3].parse::<f64>().unwrap()).abs() < 0.1, "{row:?}: {found:?}");
        assert!(found.converged);
    }
}

#[test]
fn no_variant_scores_below_one_that_it_contains_or_below_the_truth() {
    for (variant, seed) in Variant::TEN.into_iter().zip(1..) {
        let (subject, model, settings) = (simulated(variant, "", seed), Arm::new(variant), Settings::default());
        let fits: Vec<_> = Variant::TEN.into_iter().zip(fit_ten(&subject, &settings)).collect();
        let mut surface = Surface::new(&model, &subject, &settings).unwrap();
        let truth = surface.log_likelihood(&surface.ordered(&model.typical_values(&subject)).unwrap()).unwrap();
        for (outer, fit) in &fits {
            assert!(*outer != variant || fit.log_likelihood > truth);
            assert!(
                fits.iter().all(|(inner, other)| !outer.contains(*inner) || fit.log_likelihood >= other.log_likelihood)
            );
        }
    }
}

#[test]
fn differential_evolution_finds_the_same_maximum() {
    let (subject, model) = (simulated(Variant::SGP, "", 1), Arm::new(Variant::SGP));
    let climbed = fit(&subject, &[&model], &Settings::default()).unwrap()[0].log_likelihood;
    let by_method = fit(&subject, &[&model], &Settings { method: Method::De, ..Settings::default() }).unwrap();
    let unaided = evolve(&mut Surface::new(&model, &subject, &Settings::default()).unwrap(), &[], &mut arm_std::rng(1));
    for evolved in [by_method[0].log_likelihood, unaided.log_likelihood] {
        assert!((-1e-3..0.5).contains(&(climbed - evolved)), "{climbed} against {evolved}");
    }
}

/// `-Σ (x - centre)² / 2` for each axis, whose maximum within the limits is known.
struct Bowl(Vec<Range>, Vec<f64>);

impl Objective for Bowl {
    fn free(&self) -> &[Range] {
        &self.0
    }

    fn evaluate(&mut self, positions: &[f64]) -> f64 {
        self.1 =
            positions.iter().zip([-0.5, 0.3, 1.5]).map(|(x, centre)| -50.0 * (x - centre) * (x - centre)).collect();
        self.1.iter().sum()
    }

    fn terms(&self) -> &[f64] {
        &self.1
    }
}

#[test]
fn limits_are_reached_exactly() {
    let peak = &explore(&mut Bowl(vec![Range::new("x", 0.0, 1.0); 3], vec![]), &[], &mut arm_std::rng(1))[0];
    assert_eq!([peak.positions[0], peak.positions[2]], [0.0, 1.0]);
    assert!((peak.positions[1] - 0.3).abs() < 1e-3 && peak.converged);
}

#[test]
fn fixed_values_and_ranges_are_kept() {
    let (subject, model) = (simulated(Variant::SGP, "threshold=1.3", 1), Arm::new(Variant::SGP));
    let ranges = [("threshold".to_owned(), (0.5, 0.9))].into();
    let settings = Settings { fixed: "error_weight=1".parse().unwrap(), ranges, ..Settings::default() };
    let fitted = fit(&subject, &[&model], &settings).unwrap().remove(0);
    let estimate = |name| fitted.estimates.iter().find(|estimate| estimate.name == name).unwrap();
    assert_eq!((estimate("error_weight").value, estimate("error_weight").free, fitted.parameters()), (1.0, false, 6));
    assert_eq!((estimate("threshold").value, estimate("threshold").limit), (0.9, Some(Limit::High)));

    let all_fixed = fit(&subject, &[&model], &Settings { fixed: fitted.values(), ..Settings::default() }).unwrap();
    assert_eq!((all_fixed[0].log_likelihood, all_fixed[0].parameters()), (fitted.log_likelihood, 0));
}

#[test]
fn without_lapses_the_non_decision_time_stays_below_every_response() {
    let subject = simulated(Variant::SEL, "", 1);
    let least = subject.records().iter().filter_map(|record| record.outcome.time()).fold(f64::MAX, f64::min);
    for fit in fit_ten(&subject, &Settings { lapse: 0.0, ..Settings::default() }) {
        assert!(fit.values().get("non_decision").unwrap() < least && fit.log_likelihood.is_finite());
    }
}
