//! The settings of a run, as sentences for a paper.

use arm_fit::{Method, Model, Settings};
use arm_std::data::Source;
use arm_std::{Extensions, Placement, Subject};

use super::counted;
use super::text::listed;
use crate::options::ModelArgs;

/// Each file read, with the start of its hash.
pub fn describe_sources(sources: &[Source]) -> impl Iterator<Item = String> {
    let named = |source: &Source| format!("{} (SHA-256 {:.12})", source.name, source.sha256);
    let files = match sources {
        [] => None,
        [first, _, _, _, _, .., last] => {
            Some(format!("{} files, from {} to {}; run.json lists them.", sources.len(), first.name, last.name))
        }
        _ => Some(format!("From {}.", listed(sources.iter().map(named)))),
    };
    files.into_iter()
}

/// The models, the likelihood and the search.
pub fn describe_fitting(subjects: &[Subject], models: &[&dyn Model], args: &ModelArgs, settings: &Settings) -> String {
    let mut sentences = vec![
        format!(
            "With version {} of arm, an implementation of the Adaptive Representation Model (Turner, 2019), {} {} \
             fitted to each subject by maximum likelihood.",
            env!("CARGO_PKG_VERSION"),
            listed(models.iter().map(|model| model.name())),
            if models.len() == 1 { "was" } else { "were" }
        ),
        describe_likelihood(subjects, args),
    ];
    let fixed = settings.fixed.iter().map(|(name, value)| format!("{name} at {value}"));
    sentences.extend(sentence("The fits held", fixed.collect()));
    let ranges = settings.ranges.iter().map(|(name, (low, high))| format!("{name} from {low} to {high}"));
    sentences.extend(sentence("In place of the default ranges, the search covered", ranges.collect()));
    let method = match settings.method {
        Method::Climb => "quasi-Newton climbs from many starts",
        Method::De => "differential evolution (Turner & Sederberg, 2012)",
    };
    sentences.push(format!("Maxima were found by {method}, with seed {}.", settings.seed));
    sentences.join(" ")
}

/// What was scored, and the settings of the model that are not fitted.
pub fn describe_likelihood<'a>(subjects: impl IntoIterator<Item = &'a Subject>, args: &ModelArgs) -> String {
    let (subjects, options) = (Vec::from_iter(subjects), args.options());
    let timed = subjects.iter().flat_map(|it| it.records()).any(|record| record.outcome.time().is_some());
    let anchored = subjects.iter().filter(|subject| matches!(options.anchors.categories(subject), Ok(Some(_))));
    let mut sentences = vec![
        format!(
            "{} scored by a race of Wald accumulators, with a lapse rate of {}.",
            if timed { "Choices and their times were" } else { "Choices, without times, were" },
            args.settings().lapse
        ),
        format!("Anchors were on for {} of {}.", anchored.count(), counted(subjects.len(), "subject")),
        match options.points {
            Placement::Grid(count) => format!("Strengths were kept on an even grid of {count} points a dimension."),
            _ => "Strengths were kept at each distinct stimulus.".into(),
        },
    ];
    sentences.extend(sentence("The race had", extensions(&options.extensions)));
    sentences.join(" ")
}

fn sentence(opening: &str, parts: Vec<String>) -> Option<String> {
    (!parts.is_empty()).then(|| format!("{opening} {}.", listed(parts)))
}

fn extensions(extensions: &Extensions) -> Vec<String> {
    let by_condition = [
        ("a threshold", &extensions.threshold_by),
        ("a non-decision time", &extensions.non_decision_by),
        ("a baseline", &extensions.baseline_by),
    ];
    let by_condition = by_condition.map(|(what, by)| by.as_ref().map(|by| format!("{what} for each level of {by}")));
    let others = [
        ("a threshold for each response", extensions.response_bias),
        ("start-point variability", extensions.start_variability),
        ("normalised activations", extensions.normalised),
    ];
    by_condition.into_iter().chain(others.map(|(what, on)| on.then(|| what.into()))).flatten().collect()
}
