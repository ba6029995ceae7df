//! Paths, regions, learning curves and cooling.

use arm_core::bound::Screen;
use arm_fit::trajectories::{Cooling, Region, Span};
use arm_std::trajectory::curves::{BlockMean, Curves};
use arm_std::trajectory::{Criterion, Path, Space, Task};

use crate::{Axis, Plot, Shading, Style};

/// The cells of the error surface, across and up.
const CELLS: (usize, usize) = (45, 26);

/// A path and a learner's region over the error surface; on an axis, over trials.
pub fn path_plot(task: &Task, path: &Path, region: Option<&Region>) -> Plot {
    let (region_style, space) = (Style::series(1).label("95% region"), task.space());
    let spans = || region.into_iter().flat_map(Region::spans);
    let Space::Screen(screen) = space else {
        let band = spans().map(|Span { across, up }| (across.0.midpoint(across.1), up.0, up.1));
        let points = path.places().iter().enumerate().map(|(trial, &place)| space.chart(trial, place));
        return Plot::new(Axis::new("Trial"), Axis::new("Criterion"))
            .band(band, region_style.opacity(2.0))
            .horizontal(task.best().intercept, Style::guide().label("best at equal base rates"))
            .line(points, Style::ink().weight(0.5).label("path"));
    };
    let whole = screen.size()[0] * screen.size()[1];
    let at = |place| (space.chart(0, place).0, 100.0 * space.chart(0, place).1 / whole);
    let mut plot = error_surface(task, screen);
    for run in spans().collect::<Vec<_>>().chunk_by(|a, b| a.across.1 == b.across.0) {
        // A span of one visited bound is given enough height to be seen.
        let ends = |span: &Span| (100.0 * span.up.0 / whole - 0.4, 100.0 * span.up.1 / whole + 0.4);
        let edges = run.iter().flat_map(|span| [span.across.0, span.across.1].map(|x| (x, ends(span).0, ends(span).1)));
        plot = plot.band(edges, region_style.clone().opacity(2.0));
    }
    let mut line = vec![at(task.start())];
    for step in path.moves() {
        let (from, to) = (at(step.from), at(step.to));
        // A move across 0 degrees leaves by one side and comes back by the other.
        let lap = 360.0 * ((to.0 - from.0) / 360.0).round();
        if lap != 0.0 {
            line.extend([(to.0 - lap, to.1), (f64::NAN, f64::NAN), (from.0 + lap, from.1)]);
        }
        line.push(to);
    }
    let end = line.last().copied();
    plot.line(line, Style::ink().weight(0.7).label("path"))
        .points([at(task.start())], Style::series(2).weight(1.6).label("first bound"))
        .points(end, Style::series(3).weight(1.6).label("last bound"))
        .points([at(task.best())], Style::series(0).weight(1.4).label("best bound"))
}

fn error_surface(task: &Task, screen: Screen) -> Plot {
    let (width, height) = (360.0 / CELLS.0 as f64, 100.0 / CELLS.1 as f64);
    let cells = (0..CELLS.0 * CELLS.1).map(|cell| {
        let (x, y) = (width * (cell % CELLS.0) as f64, height * (cell / CELLS.0) as f64);
        let area = (y + height / 2.0) / 100.0 * screen.size()[0] * screen.size()[1];
        ([(x, y), (x + width, y + height)], task.categories().error(screen.bound_with_area(x + width / 2.0, area)))
    });
    Plot::new(Axis::new("Slope (degrees)").range(0.0, 360.0), Axis::new("Region A (% of the screen)").range(0.0, 100.0))
        .heat(cells, Shading::new("Error", 0.15, 1.0))
}

fn accuracy_axis() -> Axis {
    Axis::new("Share correct").range(0.0, 1.02)
}

/// One path's backward learning curve.
pub fn backward_plot(path: &Path, criterion: Criterion) -> Plot {
    let since =
        if path.trials_to(criterion).is_some() { "Trials since the criterion" } else { "Trials since the last" };
    Plot::new(Axis::new(since), accuracy_axis())
        .line(path.backward_curve(criterion), Style::series(0).weight(0.7).label("the last 40 trials"))
}

/// Figure 1's backward curves for each kind of stimuli, and then its forward curves.
pub fn curve_plots(curves: &[Curves]) -> Vec<Plot> {
    let plots = |label: &'static str, blocks: fn(&Curves) -> &[BlockMean]| {
        curves.chunk_by(|a, b| a.stimuli == b.stimuli).map(move |same| {
            let plot = Plot::new(Axis::new(label), accuracy_axis()).title(format!("{} stimuli", same[0].stimuli));
            same.iter().enumerate().fold(plot, |plot, (series, curves)| {
                let points = || blocks(curves).iter().map(|block| (f64::from(block.number), block.accuracy));
                plot.line(points(), Style::series(series)).points(points(), Style::series(series).label(curves.learner))
            })
        })
    };
    plots("Block since learning", |curves| &curves.backward).chain(plots("Block", |curves| &curves.forward)).collect()
}

/// The mean of |C| in each block, if there are enough moves.
pub fn cooling_plot(name: &str, cooling: &Cooling) -> Option<Plot> {
    let points: Vec<_> = cooling.blocks?.into_iter().enumerate().map(|(block, size)| (block as f64, size)).collect();
    let plot = Plot::new(Axis::named("Block", 1..=points.len()), Axis::new("Mean of |C|").logarithmic());
    Some(plot.title(name).height(200).line(points.clone(), Style::series(0)).points(points, Style::series(0)))
}
