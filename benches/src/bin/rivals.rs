//! `rivals` prints what one likelihood of every learner and rule costs beside SGP's with the race, as a Markdown table.
//! Each is timed on a subject that it simulated, with every parameter changed from one call to the next.

use arm_benches::{neighbours, seconds};
use arm_fit::{Result, Settings, Surface};
use arm_std::model::Catalogue;
use arm_std::{ArmOptions, Design, Extensions};

const MODELS: [&str; 12] = [
    "SGP",
    "SGL",
    "ICM1",
    "SGP, prior knowledge",
    "GCM+race",
    "prototype",
    "delta",
    "ALCOVE",
    "SUSTAIN",
    "SGP+ffi",
    "SGP+lba",
    "SGP+diffusion",
];

/// The seconds for a whole likelihood, and for the rule's part.
fn times(name: &str, design: &str) -> Result<[f64; 2]> {
    let extensions = Extensions { prior_knowledge: name.contains(','), ..Extensions::default() };
    let model =
        Catalogue::default().model(name.split(',').next().unwrap_or(name), &ArmOptions::default(), &extensions)?;
    let rng = &mut arm_std::rng(1);
    let unanswered = Design::parse("", design.as_bytes())?.subject("1", rng)?;
    let values = model.typical_values(&unanswered);
    let subject = model.simulate(&unanswered, &values, 0.0, rng)?;
    let mut surface = Surface::new(&model, &subject, &Settings::default())?;
    let sets = neighbours(&surface, &surface.ordered(&values)?, 32);
    Ok([32, 1].map(|count| {
        let mut sets = sets[..count].iter().cycle();
        seconds(|| sets.next().map(|values| surface.log_likelihood(values)))
    }))
}

fn main() -> Result<()> {
    let features = "version = 1
        categories = ['1', '2']
        stimuli.all = [{ listed = [[0, 0, 0], [0, 0, 1], [0, 1, 0], [1, 0, 0]] }, { listed = [[0, 1, 1], [1, 0, 1], [1, 1, 0], [1, 1, 1]] }]
        block = [{ trials = 500, stimuli = 'all' }]";
    let designs = [include_str!("../../../docs/designs/mean-shift.toml"), features];
    println!(
        "| Model | Mean shift, µs | Times SGP | Type IV, µs | Times SGP there | The rule alone, times the race |\n|---|---|---|---|---|---|"
    );
    for name in MODELS {
        let mut cells = vec![];
        let mut rule = String::new();
        for design in designs {
            let (own, sgp) = (times(name, design)?, times("SGP", design)?);
            cells.extend([format!("{:.1}", own[0] * 1e6), format!("{:.1}", own[0] / sgp[0])]);
            if name.starts_with("SGP+") && rule.is_empty() {
                rule = format!("{:.1}", own[1] / sgp[1]);
            }
        }
        println!("| {name} | {} | {rule} |", cells.join(" | "));
    }
    Ok(())
}
