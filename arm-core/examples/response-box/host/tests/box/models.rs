use arm_core::{Parameter, Variant};
use response_box::TRACES;
use response_box_host::{Planned, cell, exact, in_memory, recipe, simulated_trials};

use crate::{number, set_up};

#[test]
fn every_variant_equals_its_plain_form_until_a_store_is_full() {
    for variant in Variant::all() {
        let (mut learner, rule) = exact(recipe(variant)).unwrap();
        let mut compared = 0;
        in_memory(|link| {
            set_up(link, &[variant]);
            for trial in simulated_trials(2).take(300) {
                let row = link.run(&trial);
                if cell(&row, "message") == "a trace store is full" {
                    break;
                }
                let (log_likelihood, [first, second]) = trial.score(&mut *learner, &rule);
                for (column, value) in
                    [("log_likelihood", log_likelihood), ("activation_1", first), ("activation_2", second)]
                {
                    assert!((number(&row, column) - value).abs() < 1e-4, "{variant}: {column} is {value}, not {row}");
                }
                compared += 1;
            }
        });
        assert!(if variant.uses(Parameter::Forgetting) { (80..TRACES).contains(&compared) } else { compared == 300 });
    }
}

#[test]
fn a_full_store_forgets_its_oldest_trace_and_says_so() {
    in_memory(|link| {
        link.tell("task least=0 greatest=100 anchors=off");
        link.tell("model ICM1 specificity=0 forgetting=0 baseline=0 threshold=1 non_decision=0");
        // Nothing fades and all stimuli are alike, so an activation counts its category's traces.
        for done in 0..2 * TRACES + 5 {
            let row = link.run(&Planned { stimulus: 1.0, category: usize::from(done >= 3), shown: true, press: None });
            let first = done.min(3).saturating_sub(done.saturating_sub(TRACES));
            assert_eq!(number(&row, "activation_1"), first as f64);
            assert_eq!(number(&row, "activation_2"), (done.min(TRACES) - first) as f64);
            assert_eq!(cell(&row, "message"), if done >= TRACES { "a trace store is full" } else { "" });
        }
    });
}

#[test]
fn probabilities_follow_the_summed_log_likelihoods() {
    let variants = [Variant::SEP, Variant::SGP];
    let mut models = variants.map(|variant| exact(recipe(variant)).unwrap());
    in_memory(|link| {
        set_up(link, &variants);
        let mut log_odds = 0.0;
        for trial in simulated_trials(3).take(100) {
            let row = link.run(&trial);
            let [first, second] = models.each_mut().map(|(learner, rule)| trial.score(&mut **learner, rule).0);
            log_odds += second - first;
            assert!((number(&row, "probability_1") - 1.0 / (1.0 + log_odds.exp())).abs() < 1e-4);
            assert_eq!(cell(&row, "probability_3"), "");
        }
    });
}

#[test]
fn the_suggestion_is_where_the_models_differ() {
    in_memory(|link| {
        link.tell("task least=0 greatest=99 anchors=off");
        for specificity in [0.2, 2.0] {
            link.tell(&format!(
                "model ICM2 specificity={specificity} retention=1 baseline=0 threshold=1 non_decision=0"
            ));
        }
        link.run(&Planned { stimulus: 40.0, category: 0, shown: true, press: None });
        assert_eq!(link.tell("suggest 40 90 42 60"), "42.0");
    });
}
