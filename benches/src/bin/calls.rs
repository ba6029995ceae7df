//! `calls DATA.csv` prints the CPU seconds that library calls take on the file's first subject, for `side_by_side.py`.

use std::hint::black_box;

use arm_benches::{neighbours, seconds};
use arm_core::{DecisionRule, Race, Variant};
use arm_fit::{Result, Settings, Surface, draw_races, fit};
use arm_std::model::{Constraints, Evidence};
use arm_std::vector::zeros;
use arm_std::{Arm, Data, Model, ReadOptions, Record, Subject};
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
    // Only the rule is run, and IBM2 adds no baseline to the drifts.
    let arm = Arm::new(Variant::IBM2);
    let model = arm.composition().on(&subject, &Constraints::default())?;
    let values = model.typical_values().overridden_by(&"threshold=1.3,non_decision=0.2".parse()?)?;
    let (schedule, mut pointwise) = (model.schedule(&values)?, zeros(subject.len()));
    let outcomes = Vec::from_iter(subject.records().iter().map(|record| record.outcome));
    let score = model.vector_rule(&outcomes, settings.level).expect("the race has a vector form");
    let mut log_likelihood = || {
        let scored = score(black_box(&evidence), &schedule, &mut pointwise);
        scored.map(|()| pointwise.iter().sum::<f64>())
    };
    log_likelihood()?;
    println!("race likelihood,{:e}", seconds(log_likelihood));
    println!("race draws,{:e}", seconds(|| draw_races(1.3, 0.2, black_box(&drifts).as_flattened(), 2, &mut rng)));
    Ok(())
}
