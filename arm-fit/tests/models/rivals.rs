//! Ranking learners and rules together.

use arm_fit::analysis::{Findings, Results};
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::analyses::{analysis, tables};

/// Fits one subject that `generator` simulated on the 5-4 structure.
fn fitted(generator: &str, variants: Value, model: Value, input: Value) -> arm_fit::Result<Results> {
    let (folder, design) = (TempDir::new().unwrap(), json!({ "design": "five-four" }));
    let simulated = analysis("simulate", json!({ "design": design, "variant": generator })).run().unwrap();
    let (file, mut input) = (folder.path().join("trials.csv"), input);
    std::fs::write(&file, &tables(&simulated)["trials"]).unwrap();
    input["files"] = json!([file]);
    let search = json!({ "fix": { "specificity": 1.0 } });
    analysis("fit", json!({ "variants": variants, "input": input, "model": model, "search": search })).run()
}

fn names(results: &Results) -> Vec<&str> {
    let Findings::Fits(_, comparison) = &results.findings else { panic!("these are not fits") };
    comparison.groups.iter().map(|group| &*group.model).collect()
}

#[test]
fn all_rules_are_those_that_can_score_the_same_observations() {
    let timed = fitted("SE+lba", json!(["SE+all", "prototype+all"]), json!({}), json!({})).unwrap();
    assert_eq!(names(&timed)[..4], ["SE", "SE+ffi", "SE+lba", "SE+diffusion"]);
    assert!(timed.log.notes.iter().any(|note| note.contains("SE+luce") && note.contains("--choices-only")));
    let Findings::Fits(given, comparison) = &timed.findings else { panic!("these are not fits") };
    assert!(comparison.groups[1].log_likelihood >= comparison.groups[0].log_likelihood, "ffi contains the race");
    let exchanges = comparison.exchanges(&given.models);
    assert_eq!(Vec::from_iter(exchanges.iter().map(|it| it.part)), ["learner", "rule", "rule", "rule"]);
    assert!(exchanges.iter().all(|it| it.bic_difference >= 0.0) && tables(&timed).contains_key("contributions"));

    let choices = fitted("GCM", json!(["GCM", "GCM+all"]), json!({}), json!({})).unwrap();
    assert_eq!(names(&choices), ["GCM", "GCM+race", "GCM+ffi", "GCM+lba", "GCM+diffusion", "GCM+softmax"]);
}

#[test]
fn all_learners_are_those_that_suit_the_trials() {
    let results = fitted("SE", json!(["all"]), json!({}), json!({ "period": [0, 0, 0, 3] })).unwrap();
    assert_eq!(names(&results)[16..], ["GCM+race", "guessing", "fixed"]);
    assert!(results.log.notes.iter().any(|note| note.contains("prototype cannot honour a circular dimension")));
    assert!(results.log.caveats.iter().any(|caveat| caveat.contains("ICM2") && caveat.contains("GCM+race")));
}

#[test]
fn the_leaky_competing_accumulator_is_simulated_but_not_fitted() {
    let refusal = fitted("SE+lca", json!(["SE+lca"]), json!({}), json!({})).unwrap_err().to_string();
    assert!(refusal.contains("can only be simulated"), "{refusal}");
}

#[test]
fn prior_knowledge_extends_arm_alone() {
    let model = json!({ "extensions": { "prior_knowledge": true } });
    let results = fitted("SE", json!(["SE", "prototype"]), model.clone(), json!({})).unwrap();
    let Findings::Fits(_, comparison) = &results.findings else { panic!("these are not fits") };
    let [arm, prototype] = &comparison.fits[0][..] else { panic!("there are not two fits") };
    assert!(arm.estimate("prior_knowledge").is_some() && prototype.estimate("prior_knowledge").is_none());
    assert!(arm.log_likelihood >= arm.base.as_ref().unwrap().log_likelihood);
    assert!(fitted("SE", json!(["prototype"]), model, json!({})).unwrap_err().to_string().contains("prior knowledge"));
}

#[test]
fn a_network_s_feed_forward_inhibition_takes_its_baseline_s_place() {
    let results = fitted("delta+ffi", json!(["delta", "delta+ffi", "SE"]), json!({}), json!({})).unwrap();
    let Findings::Fits(_, comparison) = &results.findings else { panic!("these are not fits") };
    let [race, ffi, _] = &comparison.fits[0][..] else { panic!("there are not three fits") };
    assert!(ffi.estimate("feed_forward").unwrap().free && !ffi.estimate("baseline").unwrap().free);
    assert!(ffi.same_as.is_none() && ffi.parameters() == race.parameters() && ffi.log_likelihood > race.log_likelihood);
}

#[test]
fn a_rule_that_lacks_an_extension_is_named_and_is_no_fair_exchange() {
    let model = json!({ "extensions": { "response_bias": true } });
    let results = fitted("SE", json!(["SE", "SE+lba"]), model, json!({})).unwrap();
    assert!(results.log.caveats.iter().any(|it| it.starts_with("--response-bias does not apply to SE+lba")));
    assert!(!tables(&results).contains_key("contributions"));
}
