//! A user's own learner and decision rule work in every analysis, once a catalogue lists them.

use std::fs;
use std::sync::Arc;

use arm_core::{DecisionRule, Domain, Error, Learner, Outcome, Target, Trial};
use arm_fit::analysis::{Findings, Results};
use arm_fit::{Range, Result};
use arm_std::model::{AnyRule, Catalogue, LearnerFamily, LearnerProfile, RuleContext, RuleFamily, RuleProfile};
use arm_std::{Stretch, Subject};
use rand::{Rng, RngExt};
use serde_json::json;

use crate::analyses::{analysis, save, tables, workplace};

/// A point for each category, which moves toward the stimuli that are taught as that category's.
struct Prototypes;

struct Points {
    places: Vec<f64>,
    step: f64,
}

impl LearnerFamily for Prototypes {
    fn profile(&self) -> LearnerProfile {
        LearnerProfile { baseline: None, ..LearnerProfile::named("points") }
    }

    fn parameters(&self, _: &Subject) -> Result<Vec<Range>> {
        Ok(vec![Range::new("step", 0.01, 0.9).within(Domain::SHARE).typically(0.2)])
    }

    fn methods(&self, _: &[&Subject]) -> Vec<String> {
        vec!["each category was a moving point".into()]
    }

    fn start(&self, stretch: &Stretch<'_>, values: &[f64]) -> Result<Box<dyn Learner<f64> + '_>> {
        Ok(Box::new(Points { places: vec![50.0; stretch.subject.categories()], step: values[0] }))
    }
}

impl Points {
    fn teach(&mut self, stimulus: f64, target: Option<Target>) -> Result<(), Error> {
        let categories = self.places.len();
        for (category, place) in self.places.iter_mut().enumerate() {
            let weight = target.and_then(|target| target.weight(category, categories)).unwrap_or(0.0);
            *place += self.step * weight * (stimulus - *place);
        }
        Ok(())
    }
}

impl Learner<f64> for Points {
    fn predict(&self, stimulus: &[f64], evidence: &mut [f64]) -> Result<(), Error> {
        evidence
            .iter_mut()
            .zip(&self.places)
            .for_each(|(it, place)| *it = 3.0 / (1.0 + (stimulus[0] - place).abs() / 10.0));
        Ok(())
    }

    fn learn(&mut self, trial: &Trial<'_, f64>) -> Result<(), Error> {
        self.teach(trial.stimulus[0], trial.feedback.map(Target::Only))
    }

    fn learn_wrong(&mut self, trial: &Trial<'_, f64>, response: usize) -> Result<(), Error> {
        self.teach(trial.stimulus[0], Some(Target::AllBut(response)))
    }

    fn tune(&mut self, values: &[f64]) -> Result<(), Error> {
        self.step = values[0];
        Ok(())
    }
}

/// Chooses in proportion to the evidence plus a constant.
struct Padded;

struct Padding(f64);

impl RuleFamily for Padded {
    fn profile(&self) -> RuleProfile {
        RuleProfile::named("padded")
    }

    fn parameters(&self, _: &RuleContext<'_>) -> Result<Vec<Range>> {
        Ok(vec![Range::new("padding", 0.01, 5.0).logarithmic().typically(0.2)])
    }

    fn methods(&self) -> Vec<String> {
        vec!["choices followed the padded evidence".into()]
    }

    fn rule(&self, values: &[f64], _: &RuleContext<'_>) -> Result<Box<dyn AnyRule>> {
        Ok(Box::new(Padding(values[0])))
    }
}

impl Padding {
    fn share(&self, evidence: &[f64], choice: usize) -> f64 {
        (evidence[choice] + self.0) / evidence.iter().map(|it| it + self.0).sum::<f64>()
    }
}

impl DecisionRule<f64> for Padding {
    fn log_probability(&self, evidence: &[f64], outcome: Outcome<f64>) -> Result<f64, Error> {
        Ok(outcome.choice().map_or(0.0, |choice| self.share(evidence, choice).ln()))
    }

    fn draw(&self, evidence: &[f64], rng: &mut (impl Rng + ?Sized)) -> Result<Outcome<f64>, Error> {
        let mut left = rng.random::<f64>();
        let chosen = (0..evidence.len()).find(|&choice| {
            left -= self.share(evidence, choice);
            left < 0.0
        });
        Ok(Outcome::Choice(chosen.unwrap_or(0)))
    }
}

/// Simulates the model `name` with an effect on `parameter`, and takes those trials through the other analyses.
fn works_everywhere(name: &str, parameter: &str, phrase: &str) {
    let (catalogue, folder) =
        (Catalogue { learners: vec![Arc::new(Prototypes)], rules: vec![Arc::new(Padded)] }, workplace());
    let at = |name: &str| folder.path().join(name);
    let run = |command, settings| -> Results {
        let results = analysis(command, settings).run_with(&catalogue, &()).unwrap();
        assert!(results.log.skipped.is_empty(), "{command}: {:?}", results.log.skipped);
        results
    };
    let (design, input) =
        (json!({ "design": at("design.toml") }), json!({ "files": [at("own.csv")], "reset_by": "problem" }));
    let (model, coefficient) =
        (json!({ "extensions": { "effect": [format!("{parameter} ~ pace")] } }), format!("{parameter}.pace_speed"));

    let simulated =
        run("simulate", json!({ "design": design, "variant": name, "model": model, "set": { &coefficient: 0.5 } }));
    fs::write(at("own.csv"), &tables(&simulated)["trials"]).unwrap();

    let fitted = run("fit", json!({ "variants": [name], "input": input, "model": model }));
    let Findings::Fits(_, comparison) = &fitted.findings else { panic!("these are not fits") };
    let fit = &comparison.fits[0][0];
    assert!(fit.model == name && fit.estimate(&coefficient).unwrap().free);
    assert!(fit.log_likelihood >= fit.base.as_ref().unwrap().log_likelihood);
    assert!(fitted.log.methods.concat().contains(phrase));
    save(&fitted, &at("fits"));

    let scored = run("score", json!({ "fits": at("fits"), "input": { "files": [at("own.csv")] } }));
    let Findings::Scores(scores) = scored.findings else { panic!("these are not scores") };
    assert!((scores[0].1.log_likelihoods.iter().flatten().sum::<f64>() - fit.log_likelihood).abs() < 1e-9);

    let sampled = run("sample", json!({ "variant": name, "input": input, "model": model }));
    assert!(tables(&sampled)["posterior"].contains(&coefficient) && sampled.log.methods.concat().contains(phrase));

    let recovered = run("recover", json!({ "design": design, "fits": at("fits"), "subjects": 2 }));
    let Findings::Recovery(recovery) = recovered.findings else { panic!("this is not a recovery") };
    assert_eq!(recovery.cohorts[0].generator, name);
    assert!(recovery.cohorts[0].subjects.iter().all(|subject| subject.truth == fit.values()));

    let rows =
        (0..60).map(|it| format!("{},{},{}\n", 10 * (it % 2) + it % 7, 1 + it % 2, 8.0 + 5.0 / f64::from(it + 1)));
    fs::write(at("path.csv"), format!("stimulus,category,criterion\n{}", rows.collect::<String>())).unwrap();
    let traced = run("trajectories", json!({ "learners": [name], "runs": 20, "input": { "files": [at("path.csv")] } }));
    let Findings::Paths(tests, _) = traced.findings else { panic!("these are not paths") };
    assert!(tests.cases[0].test(name).unwrap().step_size > Some(0.0));
}

#[test]
fn an_own_learner_joins_the_race() {
    works_everywhere("points", "step", "each category was a moving point");
}

#[test]
fn an_own_rule_joins_a_variant_of_arm() {
    works_everywhere("IBM2+padded", "padding", "choices followed the padded evidence");
}

#[test]
fn an_own_learner_joins_an_own_rule() {
    works_everywhere("points+padded", "step", "each category was a moving point; choices followed the padded evidence");
}
