//! Steps SGP through a simulated subject's trials and prints each prediction error as CSV, say for a regressor.

use arm_core::{Learner, Rates, Variant};
use arm_std::{Arm, Design, Result};

fn main() -> Result<()> {
    // With real trials, take the subject from `Data::read` and the values from a fit.
    let subject = Design::named("mean-shift")?.subject("simulated", &mut arm_std::rng(1))?;
    let model = Arm::new(Variant::SGP);
    let values = model.typical_values(&subject);

    let rates = Rates::new(values.require("retention")?, values.require("learning_rate")?)?
        .with_error_weight(values.require("error_weight")?)?;
    let baseline = values.require("baseline")?;
    let mut learner = model.learner(&subject, &values)?;
    let mut activations = vec![0.0; subject.categories()];

    println!("trial,prediction_error");
    for (trial, number) in subject.trials().zip(1..) {
        learner.predict(trial.stimulus, &mut activations)?;
        if let Some(category) = trial.feedback {
            println!("{number},{}", rates.prediction_error(activations[category] - baseline));
        }
        learner.learn(&trial)?;
    }
    Ok(())
}
