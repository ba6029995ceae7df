//! Observed against predicted behaviour.

use std::collections::BTreeSet;
use std::slice;

use arm_fit::predict::{Measure, Prediction, TimeDistribution, Window};

use crate::{Axis, Document, Figure, Plot, Style, counted};

/// The most categories that get a panel for their share of responses.
const SHOWN_RESPONSES: usize = 12;

pub fn add(document: &mut Document, model: &str, predictions: &[Prediction<'_>]) {
    document.figure(over_trials(model, predictions)).figure(times(model, predictions));
    if predictions.len() > 1 {
        document.figure(by_subject(model, predictions));
    }
}

fn axis_label(measure: Measure<'_>) -> &'static str {
    match measure {
        Measure::Accuracy => "Share correct",
        Measure::Time => "Geometric mean time (s)",
        Measure::Response(_) => "Share of responses",
    }
}

fn title(measure: Measure<'_>) -> String {
    match measure {
        Measure::Accuracy => "Accuracy".into(),
        Measure::Time => "Response time".into(),
        Measure::Response(label) => format!("Response {label}"),
    }
}

/// A round number of trials that gives a window some 25 responses, and a panel at most 60 windows.
fn window_width(predictions: &[Prediction<'_>]) -> usize {
    let trials = predictions.iter().map(|prediction| prediction.subject().len()).max().unwrap_or(0);
    let least = (25 / predictions.len().max(1)).min(trials / 10).max(trials.div_ceil(60));
    let mut round =
        [1, 2, 5].into_iter().chain((0..).flat_map(|power| [10, 20, 25, 50].map(|it| it * 10_usize.pow(power))));
    round.find(|&width| width >= least).unwrap_or(least)
}

fn over_trials(model: &str, predictions: &[Prediction<'_>]) -> Figure {
    let labels: BTreeSet<_> = predictions.iter().flat_map(|prediction| prediction.subject().labels()).collect();
    // Of two responses, the second only mirrors the first.
    let shown = if labels.len() == 2 { 1 } else { SHOWN_RESPONSES };
    let responses = labels.iter().take(shown).map(|label| Measure::Response(label));
    let width = window_width(predictions);
    let panel = |measure: Measure<'_>| {
        let windows = measure.over_trials(predictions, width);
        let series = |value: fn(&Window) -> f64| windows.iter().map(move |window| (window.trial, value(window)));
        let intervals = windows.iter().map(|window| (window.trial, window.interval.0, window.interval.1));
        let plot = Plot::new(Axis::new("Trial"), Axis::new(axis_label(measure)))
            .title(title(measure))
            .points([], Style::ink().label("observed"))
            .line([], Style::series(0).label(model))
            .band(intervals, Style::series(0).label("95% predictive interval"))
            .line(series(|window| window.predicted), Style::series(0))
            .points(series(|window| window.observed), Style::ink().weight(0.8));
        (!windows.is_empty()).then_some(plot)
    };
    let mut caption = format!(
        "Observed and predicted behaviour in windows of {}, pooled over {}. If the model is right, about 19 points in \
         20 lie in the band.",
        counted(width, "trial"),
        counted(predictions.len(), "subject")
    );
    if labels.len() > SHOWN_RESPONSES {
        caption += &format!(" The first {SHOWN_RESPONSES} of {} responses are shown.", labels.len());
    }
    Figure::new(
        "over-trials",
        caption,
        [Measure::Accuracy, Measure::Time].into_iter().chain(responses).filter_map(panel),
    )
}

fn times(model: &str, predictions: &[Prediction<'_>]) -> Figure {
    let pooled = TimeDistribution::pooled(predictions);
    let panel = |(correct, title): (bool, &str)| {
        let bins = pooled.histogram(correct);
        let plot = Plot::new(Axis::new("Response time (s)"), Axis::new("Density (per s)"))
            .title(title)
            .columns(
                bins.iter().map(|bin| (bin.edges.0, bin.edges.1, bin.observed)),
                Style::ink().opacity(0.3).label("observed"),
            )
            .line(
                bins.iter().map(|bin| (bin.edges.0.midpoint(bin.edges.1), bin.predicted)),
                Style::series(0).label(model),
            );
        (!bins.is_empty()).then_some(plot)
    };
    let caption = format!(
        "The times of {}, pooled. The area in each panel is its share of the responses, so the vertical scales differ. \
         Up to 2% at each end are not shown.",
        counted(pooled.responses(), "response")
    );
    Figure::new("times", caption, [(true, "Correct answers"), (false, "Wrong answers")].into_iter().filter_map(panel))
}

fn by_subject(model: &str, predictions: &[Prediction<'_>]) -> Figure {
    let panel = |measure: Measure<'_>| {
        let overall = predictions.iter().filter_map(|prediction| measure.overall(slice::from_ref(prediction)));
        let points: Vec<_> = overall.map(|window| (window.observed, window.predicted)).collect();
        let label = axis_label(measure).to_lowercase();
        let axes = [Axis::new(format!("Observed {label}")), Axis::new(format!("Predicted {label}"))];
        (!points.is_empty()).then(|| Plot::agreement(axes, points).title(title(measure)))
    };
    let caption =
        format!("A point for each subject, over all trials. On the dashed line, {model} matches the subject.");
    Figure::new("by-subject", caption, [Measure::Accuracy, Measure::Time].into_iter().filter_map(panel))
}
