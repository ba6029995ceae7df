use arm_core::bound::NormalCategories;
use arm_core::rivals::{self, AlcoveRates};
use arm_core::{DecisionRule, Learner, Outcome, Race, Softmax, Trial, Variant};
use arm_fit::alcove::{Contour, Network, PARAMETER_SETS, Tracked};
use arm_fit::predict::Scores;
use arm_fit::{Alcove, Settings, VectorLevel, fit};
use arm_std::trajectory::{Item, Mover, Structure, Task};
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

/// The log of the summed similarity to A over that to B, by the trapezium rule over each category's density. Its
/// steps of 0.1 deviations leave an error far under 1e-9, since the narrowest kernel's deviation is 0.16.
fn log_odds(categories: &NormalCategories, similarity: impl Fn([f64; 2]) -> f64) -> f64 {
    let [[across, shared], [_, up]] = categories.covariance();
    let nodes = || (-100..=100).map(|node| f64::from(node) / 10.0);
    let [a, b] = categories.means().map(|[x, y]| {
        let term = |(u, v): (f64, f64)| {
            let rise = shared / across.sqrt() * u + (up - shared * shared / across).sqrt() * v;
            (-(u * u + v * v) / 2.0).exp() * similarity([x + across.sqrt() * u, y + rise])
        };
        nodes().flat_map(|u| nodes().map(move |v| (u, v))).map(term).sum::<f64>()
    });
    (a / b).ln()
}

#[test]
fn the_paper_s_bound_is_where_the_gcm_s_summed_similarities_are_equal() {
    let paper = Task::paper(Structure::CS2, 180.0, 1).unwrap();
    // Correlated dimensions of unequal spread, as a user's file may have.
    let sheared = |item: &Item| Item { point: [item.point[0], 0.6 * item.point[1] + 0.3 * item.point[0]], ..*item };
    let skewed = Task::new(paper.space(), paper.start(), paper.items().iter().map(sheared).collect()).unwrap();
    for (task, set) in [&paper, &skewed].into_iter().flat_map(|task| (1..=8).map(move |set| (task, set))) {
        let (mut mover, mut twin) = (Contour::paper(task, set).unwrap(), Tracked::paper(task, set).unwrap());
        let paths = [&mut mover as &mut dyn Mover, &mut twin].map(|it| task.run(it, None, &mut rng(1)).unwrap());
        assert_eq!(paths[0].correct(), paths[1].correct());
        let (bound, attention) = (mover.bound().unwrap().unwrap(), twin.network().attention());
        let odds_at = |along: f64, toward_a: f64| {
            let ([x, y], [across, up]) = (task.centre(), bound.normal());
            let out = toward_a - bound.distance([x, y]);
            let stimulus = [x + out * across - along * up, y + out * up + along * across];
            log_odds(task.categories(), |exemplar| {
                let term = |d: usize| attention[d] * ((stimulus[d] - exemplar[d]) / task.spread()[d]).powi(2);
                (-PARAMETER_SETS[set - 1][0].powi(2) * (term(0) + term(1)) / (attention[0] + attention[1])).exp()
            })
        };
        assert!([-60.0, 0.0, 60.0].iter().all(|&along| odds_at(along, 0.0).abs() < 1e-9), "set {set}");
        assert!(odds_at(0.0, 1.0) > 1e-6, "set {set}");
    }
    assert!(Contour::paper(&axis_task(), 1).is_err() && Contour::paper(&paper, 0).is_err());
}

#[test]
fn with_equal_attention_the_contour_is_the_best_bound() {
    for structure in Structure::ALL {
        let task = Task::paper(structure, 0.0, 1).unwrap();
        let contour = |weights| task.categories().equivocality_contour(weights);
        for weight in [1e-6, 1e-3, 1.0] {
            assert!(task.space().distance(task.space().place(contour([weight; 2]).unwrap()), task.best()) < 1e-9);
        }
        assert_eq!((contour([1e-3, 0.0]).unwrap().normal()[1], contour([0.0; 2])), (0.0, None));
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
