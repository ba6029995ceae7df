use arm_core::rivals::{self, AlcoveRates};
use arm_core::{DecisionRule, Learner, Outcome, Race, Softmax, Trial, Variant};
use arm_fit::alcove::{Network, PARAMETER_SETS, Tracked};
use arm_fit::predict::Scores;
use arm_fit::{Alcove, Settings, VectorLevel, fit};
use arm_std::trajectory::{Structure, Task};
use arm_std::{Arm, Design, rng};
use rand::RngExt;

use super::trajectories::axis_task;

fn plain(rates: AlcoveRates<f64>, dimensions: usize, categories: usize) -> rivals::Alcove<f64, Vec<f64>> {
    rivals::Alcove::new(rates, dimensions, categories, vec![0.0; 5000]).unwrap()
}

#[test]
fn the_vector_network_is_the_core_s_at_every_level() {
    for (level, dimensions, categories) in
        VectorLevel::available().into_iter().flat_map(|level| [(level, 1, 2), (level, 3, 4)])
    {
        let (rates, mut rng) = (AlcoveRates::new(1.5, 0.05, 0.01).unwrap(), rng(1));
        let (mut slow, mut fast) =
            (plain(rates, dimensions, categories), Network::new(rates, dimensions, categories, level));
        for _ in 0..150 {
            // Few enough values that stimuli recur, and some trials without feedback.
            let stimulus: Vec<_> = (0..dimensions).map(|_| f64::from(rng.random_range(0..6)) / 2.0).collect();
            let feedback = Some(rng.random_range(0..=categories)).filter(|&category| category < categories);
            let [mut expected, mut predicted, mut stepped] = [(); 3].map(|()| vec![0.0; categories]);
            slow.predict(&stimulus, &mut expected).unwrap();
            slow.learn(&Trial::unanswered(&stimulus, feedback)).unwrap();
            fast.predict(&stimulus, &mut predicted).unwrap();
            fast.step(&stimulus, feedback, &mut stepped).unwrap();
            assert_eq!(predicted, stepped);
            assert!(expected.iter().zip(stepped).all(|(a, b)| (a - b).abs() < 1e-11), "{}", level.name());
        }
    }
}

/// A learner that sees coordinates in standard deviations.
struct Scaled<L>(L, [f64; 2]);

impl<L> Scaled<L> {
    fn seen(&self, stimulus: &[f64]) -> Vec<f64> {
        stimulus.iter().zip(self.1).map(|(value, sd)| value / sd).collect()
    }
}

impl<L: Learner<f64>> Learner<f64> for Scaled<L> {
    fn predict(&self, stimulus: &[f64], evidence: &mut [f64]) -> Result<(), arm_core::Error> {
        self.0.predict(&self.seen(stimulus), evidence)
    }

    fn learn(&mut self, trial: &Trial<'_, f64>) -> Result<(), arm_core::Error> {
        self.0.learn(&Trial { stimulus: &self.seen(trial.stimulus), ..*trial })
    }
}

#[test]
fn its_fast_path_is_that_of_a_plane_through_the_core_s_outputs() {
    let [c, phi, weight_rate, attention_rate] = PARAMETER_SETS[2];
    for task in [Task::paper(Structure::CS2, 180.0, 1).unwrap(), axis_task()] {
        let learner = plain(AlcoveRates::new(c, weight_rate, attention_rate).unwrap(), task.space().dimensions(), 2);
        let mut slow = task.tracking(Scaled(learner, task.spread()), Softmax::new(phi).unwrap());
        let slow = task.run(&mut slow, None, &mut rng(1)).unwrap();
        let fast = task.run(&mut Tracked::paper(&task, 3).unwrap(), None, &mut rng(1)).unwrap();
        assert!(slow.correct() == fast.correct() && fast.moves().count() > 30);
        assert!(slow.places().iter().zip(fast.places()).all(|(&a, &b)| task.space().distance(a, b) < 1e-6));
    }
}

#[test]
fn it_drives_the_race_as_documented_and_wins_on_its_own_data() {
    let mut rng = rng(1);
    let design = Design::named("mean-shift").unwrap().subject("s", &mut rng).unwrap();
    let moment = |power| design.stimuli().map(|stimulus| stimulus[0].powi(power)).sum::<f64>() / 500.0;
    let sd = (moment(2) - moment(1).powi(2)).sqrt();
    let mut learner = Scaled(plain(AlcoveRates::new(2.0, 0.03, 0.0005).unwrap(), 1, 2), [sd; 2]);
    let (choice, race) = (Softmax::new(2.5).unwrap(), Race::new(1.3, 0.2).unwrap());
    let (mut drifts, mut outcomes, mut outputs) = (vec![], vec![], [0.0; 2]);
    for trial in design.trials() {
        learner.predict(trial.stimulus, &mut outputs).unwrap();
        drifts.push([0, 1].map(|k| 0.4 + 3.0 * choice.log_probability(&outputs, Outcome::Choice(k)).unwrap().exp()));
        outcomes.push(race.draw(&drifts[drifts.len() - 1], &mut rng).unwrap());
        learner.learn(&trial).unwrap();
    }
    let (subject, settings) = (design.with_outcomes(outcomes).unwrap(), Settings::default());
    let values = "sensitivity=2,weight_rate=0.03,attention_rate=0.0005,sharpness=2.5,output_gain=3,baseline=0.4,\
                  threshold=1.3,non_decision=0.2";
    let scores = Scores::new(&Alcove, &subject, &values.parse().unwrap(), &settings).unwrap();
    assert!(scores.activations.concat().iter().zip(drifts.concat()).all(|(a, b)| (a - b).abs() < 1e-9));

    let fits = fit(&subject, &[&Alcove, &Arm::new(Variant::SE)], &settings).unwrap();
    assert!(fits[0].log_likelihood >= scores.log_likelihoods.iter().flatten().sum() && fits[0].bic() < fits[1].bic());
}
