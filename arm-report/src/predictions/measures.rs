//! Accuracy, time and responses: over trials, against the stimulus, and by subject.

use std::collections::BTreeSet;

use arm_fit::predict::{Measure, Prediction, Window};

use crate::{Axis, Figure, Plot, Style, counted};

/// The most categories that get a panel for their share of responses.
const SHOWN_RESPONSES: usize = 12;

/// The most bins along a dimension of the stimulus.
const BINS: usize = 16;

/// A panel's title, with the name of its cell if there is one.
pub fn titled(title: &str, cell: &str) -> String {
    if cell.is_empty() { title.into() } else { format!("{title}: {cell}") }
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
fn window_width(cells: &[&[Prediction<'_>]], subjects: usize) -> usize {
    let trials = cells.iter().copied().flatten().map(|prediction| prediction.subject().len()).max().unwrap_or(0);
    let least = (25 * cells.len() / subjects).min(trials / 10).max(trials.div_ceil(60));
    let mut round =
        [1, 2, 5].into_iter().chain((0..).flat_map(|power| [10, 20, 25, 50].map(|it| it * 10_usize.pow(power))));
    round.find(|&width| width >= least).unwrap_or(least)
}

/// The responses that get a panel, and a sentence if there are more. Of two, the second only mirrors the first.
fn responses<'a>(cells: &[&[Prediction<'a>]]) -> (Vec<Measure<'a>>, String) {
    let labels =
        BTreeSet::from_iter(cells.iter().copied().flatten().flat_map(|prediction| prediction.subject().labels()));
    let shown =
        labels.iter().take(if labels.len() == 2 { 1 } else { SHOWN_RESPONSES }).map(|label| Measure::Response(label));
    let more = (labels.len() > SHOWN_RESPONSES)
        .then(|| format!(" The first {SHOWN_RESPONSES} of {} responses are shown.", labels.len()));
    (shown.collect(), more.unwrap_or_default())
}

/// Observed points about a predicted line and its band, if there are any `windows`.
fn panel(
    model: &str,
    measure: Measure<'_>,
    cell: &[Prediction<'_>],
    across: &str,
    windows: &[(f64, Window)],
) -> Option<Plot> {
    let series = |value: fn(&Window) -> f64| windows.iter().map(move |(at, window)| (*at, value(window)));
    let intervals = windows.iter().map(|(at, window)| (*at, window.interval.0, window.interval.1));
    let plot = Plot::new(Axis::new(across), Axis::new(axis_label(measure)))
        .title(titled(&title(measure), cell[0].cell()))
        .band(intervals, Style::series(0).label("95% predictive interval"))
        .line(series(|window| window.predicted), Style::series(0).label(model))
        .points(series(|window| window.observed), Style::ink().weight(0.8).label("observed"));
    (!windows.is_empty()).then_some(plot)
}

pub fn over_trials(model: &str, cells: &[&[Prediction<'_>]], subjects: usize) -> Figure {
    let ((responses, more), width, mut panels) = (responses(cells), window_width(cells, subjects), vec![]);
    for cell in cells {
        for &measure in [Measure::Accuracy, Measure::Time].iter().chain(&responses) {
            let windows =
                Vec::from_iter(measure.over_trials(cell, width).into_iter().map(|window| (window.trial, window)));
            panels.extend(panel(model, measure, cell, "Trial", &windows));
        }
    }
    let (width, subjects) = (counted(width, "trial"), counted(subjects, "subject"));
    let caption = format!(
        "Observed and predicted behaviour in windows of {width}, pooled over {subjects}. If the model is right, about 19 points in \
         20 lie in the band.{more}"
    );
    Figure::new("over-trials", caption, panels)
}

pub fn over_stimuli(model: &str, cells: &[&[Prediction<'_>]]) -> Figure {
    let ((responses, more), mut panels) = (responses(cells), vec![]);
    for cell in cells {
        for dimension in BTreeSet::from_iter(cell.iter().flat_map(|it| it.subject().varying_dimensions())) {
            let widest = cell.iter().map(Prediction::subject).max_by_key(|subject| subject.dimensions());
            let across =
                widest.map(|it| it.dimension_name("Stimulus", dimension).replace('_', " ")).unwrap_or_default();
            panels.extend(
                responses
                    .iter()
                    .filter_map(|&it| panel(model, it, cell, &across, &it.over_stimuli(cell, dimension, BINS))),
            );
        }
    }
    Figure::new(
        "over-stimuli",
        format!("Responses against the stimulus, pooled over trials and subjects.{more}"),
        panels,
    )
}

pub fn by_subject(model: &str, subjects: &[Vec<Prediction<'_>>]) -> Figure {
    let panel = |measure: Measure<'_>| {
        let overall = subjects.iter().filter_map(|cells| measure.overall(cells));
        let points: Vec<_> = overall.map(|window| (window.observed, window.predicted)).collect();
        let label = axis_label(measure).to_lowercase();
        let axes = [Axis::new(format!("Observed {label}")), Axis::new(format!("Predicted {label}"))];
        (!points.is_empty()).then(|| Plot::agreement(axes, points).title(title(measure)))
    };
    let caption =
        format!("A point for each subject, over all trials. On the dashed line, {model} matches the subject.");
    Figure::new("by-subject", caption, [Measure::Accuracy, Measure::Time].into_iter().filter_map(panel))
}
