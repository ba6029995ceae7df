//! How often posterior intervals cover the values that generated simulated subjects of the mean-shift design.
//!
//! `coverage VARIANT SUBJECTS` draws values from a human-like box, which is also the prior.

use std::error::Error;

use arm_fit::posterior::{Sampling, sample};
use arm_fit::{Range, Settings};
use arm_std::{Arm, Design, stream};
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

/// One subject's interval for one parameter.
struct Case {
    parameter: String,
    covers: bool,
    near_limit: bool,
}

fn posterior_cases(model: &Arm, name: &str, seed: u64) -> Result<Vec<Case>, Box<dyn Error>> {
    let mut rng = stream(seed, "values");
    let drawn = BOX.map(|(name, low, high)| {
        let range = Range::new(name, low, high);
        (if name == "specificity" { range.logarithmic() } else { range }, rng.random::<f64>())
    });
    let (values, mut rng) =
        (drawn.iter().map(|(range, at)| (range.name(), range.value(*at))).collect(), stream(1, name));
    let unanswered = Design::named("mean-shift")?.subject(name, &mut rng)?;
    let subject = model.simulate(&unanswered, &values, Settings::default().lapse, &mut rng)?;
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

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let [variant, count] = &arguments[..] else { return Err("usage: coverage VARIANT SUBJECTS".into()) };
    let (model, subjects) = (Arm::new(variant.parse()?), count.parse::<u64>()?);
    let mut cases = vec![];
    for number in 1..=subjects {
        match posterior_cases(&model, &number.to_string(), number) {
            Ok(more) => cases.extend(more),
            Err(cause) => println!("subject {number} has no intervals: {cause}"),
        }
    }
    println!("| Parameter | Box | All | Inside | Near a limit |\n|---|---|---|---|---|");
    for (name, low, high) in BOX.into_iter().filter(|(name, ..)| cases.iter().any(|case| case.parameter == *name)) {
        let shown = [None, Some(false), Some(true)].map(|near| {
            let own = || {
                cases.iter().filter(|case| case.parameter == name && near.is_none_or(|near| near == case.near_limit))
            };
            match (own().filter(|case| case.covers).count(), own().count()) {
                (_, 0) => String::new(),
                (covering, count) => format!("{:.1}% of {count}", 100.0 * covering as f64 / count as f64),
            }
        });
        println!("| `{name}` | {low} to {high} | {} |", shown.join(" | "));
    }
    Ok(())
}
