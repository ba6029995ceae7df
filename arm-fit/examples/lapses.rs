//! Prints the tables of `docs/lapses.md`: what the default lapse rate costs on simulated subjects who never lapse, and
//! what wild response times and a deadline do to a fit.

use arm_core::{Outcome, Variant};
use arm_fit::{Fit, Model, Result, Settings, fit};
use arm_std::{Arm, Design, Subject, Values};

const SUBJECTS: u64 = 40;
const TRUE_VARIANT: Variant = Variant::SGP;

fn main() -> Result<()> {
    let (model, design) = (Arm::new(TRUE_VARIANT), Design::named("mean-shift")?);
    let truth = model.typical_values(&design.subject("", &mut arm_std::rng(0))?);
    let subject = |seed| {
        let mut rng = arm_std::rng(seed);
        model.simulate(&design.subject("", &mut rng)?, &truth, 0.0, &mut rng)
    };
    let subjects = (1..=SUBJECTS).map(subject).collect::<Result<Vec<_>>>()?;
    let (default, none) = (Settings::default().lapse, 0.0);
    let clean = [(default, fits(&subjects, TRUE_VARIANT, default)?), (none, fits(&subjects, TRUE_VARIANT, none)?)];

    heading(&["Parameter", "Mean", "Mean size", "Greatest size"]);
    for (index, estimate) in clean[0].1[0].estimates.iter().enumerate() {
        let shift = |(with, without): (&Fit, &Fit)| {
            let (with, without) = (&with.estimates[index], &without.estimates[index]);
            Some((with.value - without.value) / without.standard_error?)
        };
        let shifts: Vec<_> = clean[0].1.iter().zip(&clean[1].1).filter_map(shift).collect();
        let sizes: Vec<_> = shifts.iter().map(|shift| shift.abs()).collect();
        println!("| `{}` | {:+.2} | {:.2} | {:.2} |", estimate.name, mean(&shifts), mean(&sizes), greatest(&sizes));
    }

    heading(&["Variant", "With the default", "With `--lapse 0`"]);
    let mean_bic = |fits: &[Fit]| mean(&fits.iter().map(Fit::bic).collect::<Vec<_>>());
    for variant in Variant::TEN.into_iter().filter(|&it| it != TRUE_VARIANT) {
        let gap = |(lapse, own): &(f64, Vec<Fit>)| {
            fits(&subjects, variant, *lapse).map(|fits| mean_bic(&fits) - mean_bic(own))
        };
        println!("| {variant} | {:.1} | {:.1} |", gap(&clean[0])?, gap(&clean[1])?);
    }

    heading(&["`--lapse`", "The trial's time", "`non_decision`", "`threshold`"]);
    for ((lapse, before), time) in clean.iter().flat_map(|clean| [(clean, 0.05), (clean, 450.0)]) {
        let spoil = |trial, _: f64, outcome| if trial == 250 { Outcome::Response { choice: 0, time } } else { outcome };
        let after = fits(&changed(&subjects, spoil)?, TRUE_VARIANT, *lapse)?;
        let pairs = |name| values(before, name).into_iter().zip(values(&after, name));
        let delay: Vec<_> = pairs("non_decision").map(|(before, after)| 1000.0 * (after - before).abs()).collect();
        let rise: Vec<_> = pairs("threshold").map(|(before, after)| 100.0 * (after / before - 1.0).abs()).collect();
        let [a, b, c, d] = [mean(&delay), greatest(&delay), mean(&rise), greatest(&rise)];
        println!("| {lapse} | {time} s | {a:.1} ms, {b:.1} ms | {c:.1}%, {d:.1}% |");
    }

    heading(&["Parameter", "True value", "No deadline", "Timed out, with `--deadline`", "Timed out, without it"]);
    let timed_out = changed(&subjects, |_, deadline, outcome| outcome.with_deadline(deadline))?;
    let missing =
        |_, deadline, outcome: Outcome<f64>| if outcome.time() > Some(deadline) { Outcome::Missing } else { outcome };
    let cut = [fits(&timed_out, TRUE_VARIANT, default)?, fits(&changed(&subjects, missing)?, TRUE_VARIANT, default)?];
    for (name, value) in truth.iter() {
        let error =
            |fits: &Vec<Fit>| mean(&Vec::from_iter(values(fits, name).iter().map(|it| (it - value).powi(2)))).sqrt();
        let [whole, timed_out, missing] = [&clean[0].1, &cut[0], &cut[1]].map(error);
        println!("| `{name}` | {value:.4} | {whole:.4} | {timed_out:.4} | {missing:.4} |");
    }
    Ok(())
}

fn heading(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}

fn fits(subjects: &[Subject], variant: Variant, lapse: f64) -> Result<Vec<Fit>> {
    let (model, settings): (&dyn Model, _) = (&Arm::new(variant), Settings { lapse, ..Settings::default() });
    subjects.iter().map(|subject| Ok(fit(subject, &[model], &settings)?.remove(0))).collect()
}

/// The subjects with the outcomes that `change` makes from a trial's index, the 85th percentile of time and its outcome.
fn changed(subjects: &[Subject], change: impl Fn(usize, f64, Outcome<f64>) -> Outcome<f64>) -> Result<Vec<Subject>> {
    let one = |subject: &Subject| {
        let outcomes = || subject.records().iter().map(|record| record.outcome);
        let mut times: Vec<_> = outcomes().filter_map(Outcome::time).collect();
        times.sort_by(f64::total_cmp);
        let deadline = times[times.len() * 85 / 100 - 1];
        subject.with_outcomes(outcomes().enumerate().map(|(trial, outcome)| change(trial, deadline, outcome)).collect())
    };
    subjects.iter().map(one).collect()
}

fn values(fits: &[Fit], name: &str) -> Vec<f64> {
    fits.iter().map(Fit::values).filter_map(|values: Values| values.get(name)).collect()
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

fn greatest(values: &[f64]) -> f64 {
    values.iter().copied().fold(0.0, f64::max)
}
