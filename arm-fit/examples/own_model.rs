//! A model of your own, fitted to a simulated subject and ranked beside ARM's ten variants.

use arm_core::{Error, Learner, Race, Trial, Variant};
use arm_fit::{Comparison, Custom, Model, Range, Result, Settings, fit};
use arm_std::{Arm, Design, simulate};

/// One prototype for each category, which moves toward each of its stimuli.
struct Prototypes {
    places: [f64; 2],
    drift: f64,
    width: f64,
    pull: f64,
}

impl Learner<f64> for Prototypes {
    fn predict(&self, stimulus: &[f64], evidence: &mut [f64]) -> Result<(), Error> {
        for (evidence, place) in evidence.iter_mut().zip(self.places) {
            *evidence = self.drift * (-(stimulus[0] - place).abs() / self.width).exp();
        }
        Ok(())
    }

    fn learn(&mut self, trial: &Trial<'_, f64>) -> Result<(), Error> {
        if let Some(category) = trial.feedback {
            self.places[category] += self.pull * (trial.stimulus[0] - self.places[category]);
        }
        Ok(())
    }
}

fn prototypes(values: &[f64]) -> Prototypes {
    Prototypes { places: [50.0; 2], drift: values[0], width: values[1], pull: values[2] }
}

fn main() -> Result<()> {
    let mut rng = arm_std::rng(1);
    let unanswered = Design::named("mean-shift")?.subject("simulated", &mut rng)?;
    let subject = simulate(&unanswered, &mut prototypes(&[4.0, 15.0, 0.1]), &Race::new(1.3, 0.2)?, &mut rng)?;

    let ranges = [
        Range::new("drift", 0.1, 20.0).logarithmic(),
        Range::new("width", 1.0, 200.0).logarithmic(),
        Range::new("pull", 0.0, 1.0),
    ];
    let own = Custom::new("prototypes", ranges, |_, values| Ok(prototypes(values)));
    let variants = Variant::TEN.map(Arm::new);
    let models: Vec<&dyn Model> = variants.iter().map(|arm| arm as _).chain([&own as _]).collect();

    let comparison = Comparison::new(vec![fit(&subject, &models, &Settings::default())?])?;
    for group in comparison.ranking() {
        println!("{:<12} BIC {:.1}", group.model, group.bic);
    }
    println!("{}", comparison.fits[0][10].values());
    Ok(())
}
