//! Each trial's predictions, against quadrature and against simulation.

use arm_core::{DecisionRule, Lapses, Outcome, Race, Variant};
use arm_fit::predict::Forecast;
use arm_fit::{Composition, Settings, Surface};
use arm_std::{Arm, Extensions, Record, Subject, Values};

const DEADLINES: [Option<f64>; 4] = [None, Some(0.45), Some(0.8), Some(3.0)];

/// Twenty trials of three categories, with several deadlines.
fn trials() -> Subject {
    let mut subject = Subject::new("s", ["a", "b", "c"], 1).unwrap();
    for trial in 0..20 {
        let record = Record { deadline: DEADLINES[trial % 4], ..Record::new(trial % 3, Outcome::Missing) };
        subject.push(&[(trial % 3 * 10 + trial % 7) as f64], record).unwrap();
    }
    subject
}

fn forecast(extensions: Extensions) -> (Composition<'static>, Values, Forecast) {
    let model = Arm::new(Variant::SGP).extended(extensions);
    let values =
        model.typical_values(&trials()).updated_by(&"learning_rate=2,non_decision.trial=0.03".parse().unwrap());
    let forecast = Forecast::new(&model, &trials(), &values, &Settings::default()).unwrap();
    (model, values, forecast)
}

#[test]
fn they_agree_with_the_midpoint_rule() {
    let ((model, values, forecast), subject) = (forecast(Extensions::default()), trials());
    let surface = Surface::at(&model, &subject, &values, &Settings::default()).unwrap();
    let rule = Lapses::new(Race::new(1.3, 0.2).unwrap(), 0.02).unwrap();
    for trial in 0..20 {
        let drifts = Vec::from_iter(surface.activations(trial));
        // In u = t / (1 + t), all time lies between 0 and 1.
        let up_to = |end: f64, choice: usize| {
            let step = (1.0 - 1.0 / (1.0 + end)) / 4000.0;
            let density = |u: f64| {
                rule.log_probability(&drifts, Outcome::Response { choice, time: u / (1.0 - u) }).unwrap().exp()
                    / (1.0 - u).powi(2)
            };
            (0..4000).map(|index| density((f64::from(index) + 0.5) * step) * step).sum::<f64>()
        };
        let whole = [0, 1, 2].map(|choice| up_to(DEADLINES[trial % 4].unwrap_or(f64::INFINITY), choice));
        let in_time: f64 = whole.iter().sum();
        let close = |found: f64, expected: f64| {
            assert!((found - expected).abs() < 1e-5, "trial {trial}: {found} for {expected}")
        };
        close(forecast.time_outs[trial], 1.0 - in_time);
        (0..3).for_each(|choice| close(forecast.probabilities[trial][choice], whole[choice] / in_time));
        for (quantiles, share) in forecast.quantiles.iter().zip(Forecast::SHARES) {
            close((0..3).map(|choice| up_to(quantiles[trial], choice)).sum::<f64>() / in_time, share);
        }
    }
}

#[test]
fn they_agree_with_a_million_simulated_trials() {
    const RUNS: usize = 50_000;
    let effect = vec!["non_decision ~ trial".parse().unwrap()];
    let (model, values, forecast) = forecast(Extensions { effect, start_variability: true, ..Extensions::default() });
    let (subject, mut rng) = (trials(), arm_std::rng(1));
    // For each trial: the three responses, and those that came before each quantile.
    let mut counts = [[0.0; 6]; 20];
    for _ in 0..RUNS {
        for (trial, record) in model.simulate(&subject, &values, 0.02, &mut rng).unwrap().records().iter().enumerate() {
            if let Outcome::Response { choice, time } = record.outcome {
                counts[trial][choice] += 1.0;
                (0..3).for_each(|at| counts[trial][3 + at] += f64::from(time < forecast.quantiles[at][trial]));
            }
        }
    }
    for (trial, counts) in counts.iter().enumerate() {
        for (count, share) in counts.iter().zip(forecast.probabilities[trial].iter().chain(&Forecast::SHARES)) {
            let chance = share * (1.0 - forecast.time_outs[trial]);
            // Of 120 normal scores, one passes 4 with probability .008.
            let z = (count - chance * RUNS as f64) / (chance * (1.0 - chance) * RUNS as f64).sqrt();
            assert!(z.abs() < 4.0, "trial {trial}: z = {z}");
        }
    }
}
