//! The times of correct and wrong responses.

use arm_fit::predict::TimeDistribution;

use super::measures::titled;
use crate::{Axis, Figure, Plot, Style};

const KINDS: [(bool, &str); 2] = [(true, "Correct answers"), (false, "Wrong answers")];
/// With fewer responses than this, a cell has no quantiles to show.
const FEWEST: usize = 5;

pub fn quantiles(model: &str, cells: &[(String, TimeDistribution)]) -> Figure {
    let panel = |(cell, pooled): &(String, TimeDistribution)| {
        let mut plot = Plot::new(Axis::new("Share of responses").range(0.0, 1.0), Axis::new("Response time (s)"));
        for (series, (correct, kind)) in
            KINDS.into_iter().enumerate().filter(|(_, kind)| pooled.count(kind.0) >= FEWEST)
        {
            let found =
                || TimeDistribution::SHARES.into_iter().filter_map(|it| Some((it, pooled.quantile(correct, it)?)));
            let style = |who: &str| Style::series(series).label(format!("{}, {who}", kind.to_lowercase()));
            plot = plot
                .points(found().map(|(share, times)| (share, times.0)), style("observed"))
                .line(found().map(|(share, times)| (share, times.1)), style(model));
        }
        (pooled.count(true).max(pooled.count(false)) >= FEWEST).then(|| plot.title(titled("Quantiles", cell)))
    };
    let caption =
        "The time by which each share of the correct and of the wrong answers had come, pooled over subjects.";
    Figure::new("quantiles", caption, cells.iter().filter_map(panel))
}

pub fn histograms(model: &str, cells: &[(String, TimeDistribution)]) -> Figure {
    let panel = |(cell, pooled): &(String, TimeDistribution), (correct, kind): (bool, &str)| {
        let bins = pooled.histogram(correct);
        let plot = Plot::new(Axis::new("Response time (s)"), Axis::new("Density (per s)"))
            .title(titled(kind, cell))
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
    let caption = "The times, pooled over subjects. The area in each panel is its share of the responses, so the vertical \
        scales differ. Up to 2% at each end are not shown.";
    Figure::new("times", caption, cells.iter().flat_map(|cell| KINDS.map(|kind| panel(cell, kind))).flatten())
}
