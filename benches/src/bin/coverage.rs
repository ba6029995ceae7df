//! How often intervals cover the values that generated simulated subjects of the mean-shift design.
//!
//! `coverage posterior VARIANT SUBJECTS` draws values from a human-like box, which is also the prior.
//! `coverage errors VARIANT SUBJECTS` uses the typical values, and the standard errors of a default fit.

use std::error::Error;

use arm_fit::posterior::{Sampling, sample};
use arm_fit::{Range, Settings, fit};
use arm_std::{Arm, Design, Subject, Values, stream};
use rand::RngExt;

const BOX: [(&str, f64, f64); 9] = [
    ("specificity", 0.004, 0.04),
    ("retention", 0.9, 0.995),
    ("forgetting", 0.3, 1.0),
    ("learning_rate", 0.3, 1.5),
    ("error_weight", 0.1, 0.6),
    ("inhibition", 0.01, 0.1),
    ("baseline", 0.2, 1.2),
    ("threshold", 1.0, 2.0),
    ("non_decision", 0.1, 0.3),
];
/// The share of the box at each end that counts as near a limit.
const EDGE: f64 = 0.1;
/// The standard errors on each side of a 90% interval.
const NORMAL_90: f64 = 1.644_853_626_951_472;

/// One subject's interval for one parameter.
struct Case {
    parameter: String,
    covers: bool,
    near_limit: bool,
}

fn simulated(model: &Arm, name: &str, values: impl Fn(&Subject) -> Values) -> arm_std::Result<(Subject, Values)> {
    let mut rng = stream(1, name);
    let unanswered = Design::named("mean-shift")?.subject(name, &mut rng)?;
    let values = values(&unanswered);
    Ok((model.simulate(&unanswered, &values, Settings::default().lapse, &mut rng)?, values))
}

fn posterior_cases(model: &Arm, name: &str, seed: u64) -> Result<Vec<Case>, Box<dyn Error>> {
    let mut rng = stream(seed, "values");
    let drawn = BOX.map(|(name, low, high)| {
        let range = Range::new(name, low, high);
        (if name == "specificity" { range.logarithmic() } else { range }, rng.random::<f64>())
    });
    let (subject, _) =
        simulated(model, name, |_| drawn.iter().map(|(range, at)| (range.name(), range.value(*at))).collect())?;
    let ranges = BOX.map(|(name, low, high)| (name.to_owned(), (low, high))).into();
    let posterior = sample(&subject, model, &Settings { ranges, seed, ..Settings::default() }, &Sampling::default())?;
    let case = |(range, at): &(Range, f64)| {
        let [low, high] = posterior.marginal(range.name())?.quantiles([0.05, 0.95]);
        Some(Case {
            parameter: range.name().into(),
            covers: (low..=high).contains(&range.value(*at)),
            near_limit: at.min(1.0 - at) < EDGE,
        })
    };
    Ok(drawn.iter().filter_map(case).collect())
}

fn error_cases(model: &Arm, name: &str, seed: u64) -> Result<Vec<Case>, Box<dyn Error>> {
    let (subject, truth) = simulated(model, name, |subject| model.typical_values(subject))?;
    let estimates = fit(&subject, &[model], &Settings { seed, ..Settings::default() })?.remove(0).estimates;
    let cases = estimates.into_iter().filter_map(|estimate| {
        let covers = (estimate.value - truth.get(&estimate.name)?).abs() <= NORMAL_90 * estimate.standard_error?;
        Some(Case { parameter: estimate.name, covers, near_limit: false })
    });
    Ok(cases.collect())
}

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let (study, model, subjects): (fn(&Arm, &str, u64) -> _, _, u64) = match &arguments[..] {
        [kind, variant, count] if kind == "posterior" => (posterior_cases, Arm::new(variant.parse()?), count.parse()?),
        [kind, variant, count] if kind == "errors" => (error_cases, Arm::new(variant.parse()?), count.parse()?),
        _ => return Err("usage: coverage posterior|errors VARIANT SUBJECTS".into()),
    };
    let mut cases = vec![];
    for number in 1..=subjects {
        match study(&model, &number.to_string(), number) {
            Ok(more) => cases.extend(more),
            Err(cause) => println!("subject {number} has no intervals: {cause}"),
        }
    }
    println!("{:<16}{:>18}{:>18}{:>18}", "90% intervals", "all", "inside", "near a limit");
    for parameter in model.variant.parameters() {
        let shown = [None, Some(false), Some(true)].map(|near| {
            let own = || {
                cases.iter().filter(|case| {
                    case.parameter == parameter.name() && near.is_none_or(|near| near == case.near_limit)
                })
            };
            match (own().filter(|case| case.covers).count(), own().count()) {
                (_, 0) => String::new(),
                (covering, count) => format!("{:.1}% of {count}", 100.0 * covering as f64 / count as f64),
            }
        });
        println!("{parameter:<16}{:>18}{:>18}{:>18}", shown[0], shown[1], shown[2]);
    }
    Ok(())
}
