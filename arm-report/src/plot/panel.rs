//! One panel: two axes and the marks between them.

use super::canvas::Point;
use super::{Axis, Shading, Style};

/// A panel. Marks are drawn in the order given; a value that is not finite is left out, and breaks a line.
#[derive(Clone)]
pub struct Plot {
    pub(super) title: String,
    pub(super) x: Axis,
    pub(super) y: Axis,
    pub(super) height: u32,
    pub(super) marks: Vec<(Mark, Style)>,
}

#[derive(Clone)]
pub(super) enum Mark {
    Line(Vec<Point>),
    Points(Vec<Point>),
    /// The low and the high point at each place along it.
    Band(Vec<[Point; 2]>),
    /// Opposite corners.
    Boxes(Vec<[Point; 2]>),
    Horizontal(f64),
    Vertical(f64),
    Heat {
        cells: Vec<([Point; 2], f64)>,
        shading: Shading,
        numbered: bool,
    },
}

impl Plot {
    /// An empty panel. With names on `y`, its height suits their number.
    pub fn new(x: Axis, y: Axis) -> Self {
        let height = if y.names.is_empty() { 260 } else { (90 + 20 * y.names.len().min(26)) as u32 };
        Self { title: String::new(), x, y, height, marks: vec![] }
    }

    /// Pairs that should be equal, on axes with the same limits, about the line on which they would be.
    pub fn agreement(axes: [Axis; 2], pairs: Vec<Point>) -> Self {
        let values = || pairs.iter().flat_map(|pair| [pair.0, pair.1]);
        let [x, y] = axes.map(|axis| axis.covering(values()));
        let placed = || values().filter(|&value| x.place(value).is_finite());
        let ends = [placed().reduce(f64::min), placed().reduce(f64::max)];
        let style = if pairs.len() > 60 { Style::series(0).opacity(0.45).weight(0.8) } else { Style::series(0) };
        Self::new(x, y).line(ends.into_iter().flatten().map(|end| (end, end)), Style::guide()).points(pairs, style)
    }

    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// The height in pixels; 340 makes the plotting area about square.
    pub fn height(self, height: u32) -> Self {
        Self { height, ..self }
    }

    pub fn line(self, points: impl IntoIterator<Item = Point>, style: Style) -> Self {
        self.mark(Mark::Line(points.into_iter().collect()), style)
    }

    pub fn points(self, points: impl IntoIterator<Item = Point>, style: Style) -> Self {
        self.mark(Mark::Points(points.into_iter().collect()), style)
    }

    /// A translucent band through each (x, low, high).
    pub fn band(self, spans: impl IntoIterator<Item = (f64, f64, f64)>, style: Style) -> Self {
        let opacity = 0.22 * style.opacity;
        self.mark(
            Mark::Band(spans.into_iter().map(|(x, low, high)| [(x, low), (x, high)]).collect()),
            style.opacity(opacity),
        )
    }

    /// Upright bars of each (left, right, height), as in a histogram.
    pub fn columns(self, columns: impl IntoIterator<Item = (f64, f64, f64)>, style: Style) -> Self {
        let boxes = columns.into_iter().map(|(left, right, height)| [(left, 0.0), (right, height)]);
        self.mark(Mark::Boxes(boxes.collect()), style)
    }

    /// A level bar from 0 for each name on `y`.
    pub fn bars(self, lengths: impl IntoIterator<Item = f64>, style: Style) -> Self {
        let bar = |(row, length)| [(0.0, row as f64 - 0.35), (length, row as f64 + 0.35)];
        self.mark(Mark::Boxes(lengths.into_iter().enumerate().map(bar).collect()), style)
    }

    /// A point for each name on `y`.
    pub fn dots(self, values: impl IntoIterator<Item = f64>, style: Style) -> Self {
        self.points(values.into_iter().enumerate().map(|(row, value)| (value, row as f64)), style)
    }

    /// A line across the panel at `y`.
    pub fn horizontal(self, y: f64, style: Style) -> Self {
        self.mark(Mark::Horizontal(y), style)
    }

    /// A line down the panel at `x`.
    pub fn vertical(self, x: f64, style: Style) -> Self {
        self.mark(Mark::Vertical(x), style)
    }

    /// A heat map of cells, each with its opposite corners and its value.
    pub fn heat(self, cells: impl IntoIterator<Item = ([Point; 2], f64)>, shading: Shading) -> Self {
        self.mark(Mark::Heat { cells: cells.into_iter().collect(), shading, numbered: false }, Style::ink())
    }

    /// A heat map between two named axes, a row for each name on `y`. Cells with room show their value.
    pub fn matrix(self, rows: impl IntoIterator<Item = impl IntoIterator<Item = f64>>, shading: Shading) -> Self {
        let cell = |x: f64, y: f64, value| ([(x - 0.5, y - 0.5), (x + 0.5, y + 0.5)], value);
        let cells = rows.into_iter().enumerate().flat_map(|(row, values)| {
            values.into_iter().enumerate().map(move |(column, value)| cell(column as f64, row as f64, value))
        });
        self.mark(Mark::Heat { cells: cells.collect(), shading, numbered: true }, Style::ink())
    }

    fn mark(mut self, mark: Mark, style: Style) -> Self {
        self.marks.push((mark, style));
        self
    }
}

impl Mark {
    /// The points that the axes should cover; a coordinate that does not matter is infinite.
    pub fn extent(&self) -> Vec<Point> {
        match self {
            Self::Line(points) | Self::Points(points) => points.clone(),
            Self::Band(pairs) | Self::Boxes(pairs) => pairs.concat(),
            Self::Horizontal(y) => vec![(f64::INFINITY, *y)],
            Self::Vertical(x) => vec![(*x, f64::INFINITY)],
            Self::Heat { cells, .. } => cells.iter().flat_map(|cell| cell.0).collect(),
        }
    }
}
