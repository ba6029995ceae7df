//! Likelihoods at each vector level beside the plain code, and whole fits, on a simulated subject.
#![allow(missing_docs, reason = "criterion's macros make undocumented functions")]

use arm_benches::neighbours;
use arm_core::{Lapses, Race, Variant, score_trial};
use arm_fit::{Model, Settings, Surface, VectorLevel, fit};
use arm_std::{Arm, Design, Subject};
use criterion::{BenchmarkId, Criterion, criterion_group, criterion_main};

fn subject() -> Subject {
    let (model, mut rng) = (Arm::new(Variant::SGP), arm_std::rng(1));
    let unanswered = Design::named("mean-shift").unwrap().subject("1", &mut rng).unwrap();
    model.simulate(&unanswered, &model.typical_values(&unanswered), 0.0, &mut rng).unwrap()
}

fn likelihoods(criterion: &mut Criterion) {
    let subject = subject();
    for model in Variant::TEN.map(Arm::new) {
        let values = model.typical_values(&subject);
        for level in VectorLevel::available() {
            let mut surface = Surface::new(&model, &subject, &Settings { level, ..Settings::default() }).unwrap();
            let mut sets = neighbours(&surface, &surface.ordered(&values).unwrap(), 32).into_iter().cycle();
            criterion.bench_function(&format!("{}/{}", model.variant, level.name()), |bencher| {
                bencher.iter(|| surface.log_likelihood(&sets.next().unwrap()).unwrap());
            });
        }
        let rule = Lapses::new(Race::new(1.3, 0.2).unwrap(), 0.02).unwrap();
        criterion.bench_function(&format!("{}/plain", model.variant), |bencher| {
            bencher.iter(|| {
                let mut learner = model.learner(&subject, &values).unwrap();
                subject
                    .trials()
                    .map(|trial| score_trial(&mut learner, &rule, &trial, &mut [0.0; 2]).unwrap())
                    .sum::<f64>()
            });
        });
    }
}

fn fits(criterion: &mut Criterion) {
    let (subject, arms) = (subject(), Variant::TEN.map(Arm::new));
    let models = arms.each_ref().map(|arm| arm as &dyn Model);
    for level in VectorLevel::available() {
        let settings = Settings { level, ..Settings::default() };
        criterion.bench_with_input(BenchmarkId::new("ten variants", level.name()), &settings, |bencher, settings| {
            bencher.iter(|| fit(&subject, &models, settings).unwrap());
        });
    }
}

criterion_group!(benches, likelihoods, fits);
criterion_main!(benches);
