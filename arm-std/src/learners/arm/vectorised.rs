//! ARM's learning over all of a subject's trials at once.

use arm_core::{Parameter, Variant};

use super::ArmOptions;
use super::even::EvenBackground;
use super::lessons::Lessons;
use super::parameters::ByRole;
use super::power::PowerDecay;
use super::setup::Setup;
use super::strengths::Recursion;
use crate::model::{Course, Evidence, VectorLearner};
use crate::{Result, Stretch, Subject, VectorLevel};

enum Engine {
    Power(PowerDecay),
    Recursion(Recursion),
    /// It adds to what the engine before it wrote.
    Even(EvenBackground),
}

pub(super) struct Vectorised {
    variant: Variant,
    level: VectorLevel,
    /// Those of each stretch of trials.
    engines: Vec<Engine>,
    /// The last two runs and the values that gave them, latest first: a gradient keeps returning to its base point.
    recent: [(Vec<f64>, Evidence); 2],
    key: Vec<f64>,
}

impl Vectorised {
    pub fn new(
        variant: Variant,
        options: &ArmOptions,
        subject: &Subject,
        courses: &[Course],
        level: VectorLevel,
    ) -> Result<Self> {
        arm_core::Error::require(!subject.is_empty(), "the number of trials", "at least 1")?;
        let (courses, is_power) = (ByRole::new(variant, courses), variant.uses(Parameter::Forgetting));
        let shared = !(courses.specificity.iter().any(Course::varies) || is_power && courses.decay.varies());
        let mut engines = vec![];
        for stretch in Stretch::all(subject) {
            let setup = Setup::new(variant, options, &stretch)?;
            let lessons = Lessons::new(&stretch, &setup, shared)?;
            // By Appendix B, exponentially decaying instances are strengths with α = 1.
            engines.push(match is_power {
                true => Engine::Power(PowerDecay::new(&stretch, &setup, &lessons, variant.shape)),
                false => Engine::Recursion(Recursion::new(&stretch, &setup, lessons, variant.shape)),
            });
            if let Some(spread) = &setup.spread {
                let stimuli = Vec::from_iter(stretch.iter().map(|(_, stimulus, _)| setup.project(stimulus)));
                engines.push(Engine::Even(EvenBackground::new(spread, stretch.trials, &stimuli, is_power)));
            }
        }
        let blank = (vec![], Evidence::new(subject.len(), subject.categories()));
        Ok(Self { variant, level, engines, recent: [blank.clone(), blank], key: vec![] })
    }
}

fn run(engines: &mut [Engine], level: VectorLevel, courses: &ByRole<'_, Course>, evidence: &mut Evidence) {
    for engine in engines {
        match engine {
            Engine::Power(engine) => engine.run(level, courses, evidence),
            Engine::Recursion(engine) => engine.run(level, courses, evidence),
            Engine::Even(engine) => engine.add(level, courses, evidence),
        }
    }
}

impl VectorLearner for Vectorised {
    /// A constant α scales all weights once ω is replaced by αω, so learning runs at α = 1 and recent runs are reused.
    fn evidence(&mut self, all: &[Course], evidence: &mut Evidence) -> Result<()> {
        let courses = ByRole::new(self.variant, all);
        if all.iter().any(Course::varies) {
            run(&mut self.engines, self.level, &courses, evidence);
            return Ok(());
        }
        let scale = courses.learning_rate.map_or(1.0, |rate| rate.at(0));
        let error_weight = courses.error_weight.map(|weight| Course::Constant(weight.at(0) * scale));
        let courses = ByRole { learning_rate: None, error_weight: error_weight.as_ref(), ..courses };

        let rates = [Some(courses.decay), courses.error_weight, courses.inhibition];
        self.key.clear();
        self.key.extend(courses.specificity.iter().chain(rates.into_iter().flatten()).map(|course| course.at(0)));
        if self.recent[0].0 != self.key {
            self.recent.swap(0, 1);
        }
        let (key, unscaled) = &mut self.recent[0];
        if *key != self.key {
            key.clone_from(&self.key);
            run(&mut self.engines, self.level, &courses, unscaled);
        }
        evidence.values.iter_mut().zip(&unscaled.values[..]).for_each(|(scaled, value)| *scaled = scale * value);
        Ok(())
    }
}
