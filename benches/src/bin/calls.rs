//! `calls DATA.csv` prints the CPU seconds that library calls take on the file's first subject, for `side_by_side.py`.

use std::hint::black_box;

use arm_benches::{neighbours, seconds};
use arm_core::{DecisionRule, Race, Variant};
use arm_fit::likelihood::{Evidence, RaceStage};
use arm_fit::{Result, Settings, Surface, draw_races, fit};
use arm_std::{Arm, Data, ReadOptions, Record, Subject};
use rand::RngExt;

fn main() -> Result<()> {
    let paths: Vec<_> = std::env::args().skip(1).collect();
    let (data, settings) = (Data::read(&paths, &ReadOptions::default())?, Settings::default());
    for subject in data.subjects.iter().take(1) {
        for model in Variant::TEN.map(Arm::new) {
            let mut surface = Surface::new(&model, subject, &settings)?;
            let sets = neighbours(&surface, &surface.ordered(&fit(subject, &[&model], &settings)?[0].values())?, 32);
            let mut sets = sets.iter().cycle();
            println!("{},{:e}", model.variant, seconds(|| sets.next().map(|values| surface.log_likelihood(values))));
        }
    }

    let (race, mut rng) = (Race::new(1.3, 0.2)?, arm_std::rng(1));
    let drifts: Vec<[f64; 2]> = (0..1000).map(|_| [(); 2].map(|()| rng.random_range(0.5..4.0))).collect();
    let (mut subject, mut evidence) = (Subject::new("race", ["1", "2"], 1)?, Evidence::new(drifts.len(), 2));
    for (trial, drifts) in drifts.iter().enumerate() {
        subject.push(&[0.0], Record::new(0, race.draw(drifts, &mut rng)?))?;
        evidence.set_trial(trial, drifts);
    }
    let mut stage = RaceStage::new(&subject, false, &Settings { lapse: 0.0, ..settings })?;
    println!("race likelihood,{:e}", seconds(|| stage.log_likelihood(black_box(&evidence), &[1.3, 0.2])));
    println!("race draws,{:e}", seconds(|| draw_races(1.3, 0.2, black_box(&drifts).as_flattened(), 2, &mut rng)));
    Ok(())
}
