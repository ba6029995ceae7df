//! `bounds DATA.csv` prints the CPU seconds and the results of one ALCOVE run and two bound fits, for `bounds_peers.py`.
//! The file's first subject has two dimensions and two categories.

use arm_benches::seconds;
use arm_core::rivals::AlcoveRates;
use arm_fit::alcove::{Network, PARAMETER_SETS};
use arm_fit::bounds::{BoundModel, Choices, Form};
use arm_fit::{Result, VectorLevel};
use arm_std::{Data, ReadOptions};

const ALCOVE_TRIALS: usize = 200;

fn main() -> Result<()> {
    let paths: Vec<_> = std::env::args().skip(1).collect();
    for subject in Data::read(&paths, &ReadOptions::default())?.subjects.iter().take(1) {
        let [c, _, weight_rate, attention_rate] = PARAMETER_SETS[0];
        let run = || -> Result<_> {
            let mut network =
                Network::new(AlcoveRates::new(c, weight_rate, attention_rate)?, 2, 2, VectorLevel::best());
            let mut outputs = [0.0; 2];
            for trial in subject.trials().take(ALCOVE_TRIALS) {
                network.step(trial.stimulus, trial.feedback, &mut outputs)?;
            }
            Ok([&outputs, network.attention()].concat())
        };
        print_row("alcove", seconds(run), &run()?);

        let trials = Vec::from_iter(0..subject.len());
        for (model, terms) in [(BoundModel::Linear, 3), (BoundModel::Quadratic, 6)] {
            let run = || Choices::new(subject, &trials, None)?.with_lapse(0.0).map(|choices| choices.fit(model));
            let fit = run()?;
            let mut results = vec![fit.log_likelihood];
            if let Form::Curve { h, noise } = fit.form {
                let all = [h.constant(), h.weight(0), h.weight(1), h.product(0, 0), h.product(0, 1), h.product(1, 1)];
                results.extend(all[..terms].iter().map(|term| term / noise));
            }
            print_row(&model.to_string(), seconds(run), &results);
        }
    }
    Ok(())
}

fn print_row(name: &str, seconds: f64, results: &[f64]) {
    println!("{name},{seconds:e}{}", results.iter().map(|value| format!(",{value:e}")).collect::<String>());
}
