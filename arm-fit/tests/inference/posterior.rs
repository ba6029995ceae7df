use arm_core::{DecisionRule, Lapses, Race, Variant, score_trial};
use arm_fit::posterior::{Prior, Priors, Sampling, sample};
use arm_fit::{Error, Settings};
use arm_std::{Arm, Subject, Values};

use crate::{assert_near, simulated};

/// A subject's first 60 trials, which leave a posterior wide enough for its prior to matter.
fn brief(variant: Variant) -> (Subject, Values) {
    let (whole, truth) = simulated(variant, 1);
    let mut subject = Subject::new("brief", ["1", "2"], 1).unwrap();
    whole
        .stimuli()
        .zip(whole.records())
        .take(60)
        .for_each(|(stimulus, &record)| subject.push(stimulus, record).unwrap());
    (subject, truth)
}

/// Each trial's log-likelihood by the core's plain loop, which shares no code with the sampler's.
fn plain_pointwise(model: &Arm, subject: &Subject, values: &Values, rule: &impl DecisionRule<f64>) -> Vec<f64> {
    let mut learner = model.learner(subject, values).unwrap();
    subject.trials().map(|trial| score_trial(&mut learner, rule, &trial, &mut [0.0; 2]).unwrap()).collect()
}

#[test]
fn posterior_and_loo_match_quadrature() {
    let (model, (subject, truth)) = (Arm::new(Variant::SGP), brief(Variant::SGP));
    let rule = Lapses::new(Race::new(1.3, 0.2).unwrap(), 0.02).unwrap();
    type Density = fn(f64) -> f64;
    let cases: [(&str, (f64, f64), &str, Density); 6] = [
        ("specificity", (0.001, 0.2), "", |x| 1.0 / x),
        ("learning_rate", (0.1, 4.0), "", |_| 1.0),
        ("retention", (0.5, 1.0), "retention=beta:30:3", |x| x.powi(29) * (1.0 - x).powi(2)),
        ("baseline", (0.0, 3.0), "baseline=gamma:3:8", |x| x * x * (-8.0 * x).exp()),
        ("error_weight", (0.0, 2.0), "error_weight=lognormal:-1.5:0.4", |x| (-(x.ln() + 1.5).powi(2) / 0.32).exp() / x),
        // Far from the maximum of the likelihood, where the chains begin.
        ("learning_rate", (0.1, 4.0), "learning_rate=normal:3:0.05", |x| (-(x - 3.0).powi(2) / 0.005).exp()),
    ];
    for (name, (low, high), priors, prior) in cases {
        let fixed: Values = truth.iter().filter(|&(other, _)| other != name).collect();
        let settings = Settings { fixed, ranges: [(name.into(), (low, high))].into(), ..Settings::default() };
        let sampling = Sampling { priors: priors.parse().unwrap(), ess: 4000, ..Sampling::default() };
        let posterior = sample(&subject, &model, &settings, &sampling).unwrap();

        let nodes = (0..500).map(|node| {
            let value = low + (high - low) * (f64::from(node) + 0.5) / 500.0;
            let terms = plain_pointwise(
                &model,
                &subject,
                &truth.overridden_by(&[(name, value)].into_iter().collect()).unwrap(),
                &rule,
            );
            (value, prior(value) * terms.iter().sum::<f64>().exp(), terms)
        });
        let nodes: Vec<_> = nodes.collect();
        let total: f64 = nodes.iter().map(|node| node.1).sum();
        let mean = nodes.iter().map(|node| node.0 * node.1).sum::<f64>() / total;
        let sd = (nodes.iter().map(|node| (node.0 - mean).powi(2) * node.1).sum::<f64>() / total).sqrt();
        let left_out = |trial: usize| (total / nodes.iter().map(|node| node.1 / node.2[trial].exp()).sum::<f64>()).ln();

        assert_near(posterior.marginals[0].mean(), mean, 0.07 * sd);
        assert_near(posterior.marginals[0].sd() / sd, 1.0, 0.07);
        assert_near(posterior.prediction.loo().elpd, (0..subject.len()).map(left_out).sum(), 0.15);

        let (evidence, mass) = (posterior.evidence.unwrap(), nodes.iter().map(|node| prior(node.0)).sum::<f64>());
        assert!(evidence.error < 0.05, "{evidence:?}");
        assert_near(evidence.log, (total / mass).ln(), 4.0 * evidence.error);
    }
}

#[test]
fn a_prior_must_make_sense() {
    for text in ["", "uniform", "normal:0", "normal:0:0", "normal:nan:1", "beta:1:-1", "gamma:0:1", "flat:0:1"] {
        assert!(text.parse::<Prior>().is_err(), "{text}");
    }
    assert!("baseline=flat,baseline=log-flat".parse::<Priors>().is_err());

    let (subjects, model) = ([brief(Variant::SG).0], Arm::new(Variant::SG));
    let settings = Settings { fixed: "threshold=1".parse().unwrap(), ..Settings::default() };
    let check = |priors: &str| {
        Sampling { priors: priors.parse().unwrap(), ..Sampling::default() }.check(&subjects, &model, &settings)
    };
    check("retention=beta:2:1,specificity=flat").unwrap();
    for (priors, cause) in [
        ("inhibition=flat", "no parameter inhibition"),
        ("threshold=flat", "is fixed"),
        ("baseline=log-flat", "above 0"),
        ("baseline=beta:2:2", "within 0 to 1"),
    ] {
        assert!(check(priors).unwrap_err().to_string().contains(cause), "{priors}");
    }
}

#[test]
fn with_nothing_free_there_is_nothing_to_sample() {
    let (subject, fixed) = brief(Variant::SG);
    let result =
        sample(&subject, &Arm::new(Variant::SG), &Settings { fixed, ..Settings::default() }, &Sampling::default());
    assert!(matches!(result, Err(Error::Invalid(cause)) if cause.contains("nothing to sample")));
}
