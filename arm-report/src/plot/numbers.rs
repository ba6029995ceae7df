//! A figure's numbers, as a table.

use arm_std::results::Table;

use super::canvas::Point;
use super::panel::Mark;
use super::{Axis, Plot};

/// A point, or an area from it to `end`, which may be shaded by a `value`.
#[derive(Clone, Copy)]
struct Number {
    at: Point,
    end: Option<Point>,
    value: Option<f64>,
}

impl Mark {
    /// What it is called, and its numbers.
    fn numbers(&self) -> (&'static str, Vec<Number>) {
        let point = |at: Point| Number { at, end: None, value: None };
        let area = |[at, end]: [Point; 2], value| Number { at, end: Some(end), value };
        match self {
            Self::Line(points) => ("line", points.iter().copied().map(point).collect()),
            Self::Points(points) => ("point", points.iter().copied().map(point).collect()),
            Self::Horizontal(_) | Self::Vertical(_) => ("guide", self.extent().into_iter().map(point).collect()),
            Self::Band(spans) => ("band", spans.iter().map(|&span| area(span, None)).collect()),
            Self::Boxes(boxes) => ("bar", boxes.iter().map(|&corners| area(corners, None)).collect()),
            Self::Heat { cells, .. } => ("cell", cells.iter().map(|&(corners, it)| area(corners, Some(it))).collect()),
        }
    }
}

/// The name on `axis` that a mark from `start` to `end` stands at, if it has names.
fn name(axis: &Axis, start: f64, end: Option<f64>) -> Option<&String> {
    axis.names.get(start.midpoint(end.unwrap_or(start)).round() as usize)
}

/// A row for each point, bar and cell of these panels.
pub fn numbers(panels: &[Plot]) -> Table<'_> {
    let marks =
        (1_usize..).zip(panels).flat_map(|(panel, plot)| plot.marks.iter().map(move |mark| (panel, plot, mark)));
    let rows = marks.flat_map(|(panel, plot, (mark, style))| {
        let (kind, numbers) = mark.numbers();
        numbers.into_iter().map(move |number| (panel, plot, style, kind, number))
    });
    let finite = |value: f64| value.is_finite().then_some(value);
    let mut table = Table::of("figure", rows);
    table
        .column("panel", |row| row.0)
        .column("title", |row| &row.1.title)
        .column("series", |row| row.2.label.as_ref())
        .column("mark", |row| row.3)
        .column("x_label", |row| &row.1.x.label)
        .column("y_label", |row| &row.1.y.label)
        .column("x", move |(.., it)| finite(it.at.0))
        .column("y", move |(.., it)| finite(it.at.1))
        .column("x_end", move |(.., it)| finite(it.end?.0))
        .column("y_end", move |(.., it)| finite(it.end?.1))
        .column("value", move |(.., it)| finite(it.value?))
        .column("x_name", |(_, plot, .., it)| name(&plot.x, it.at.0, it.end.map(|end| end.0)))
        .column("y_name", |(_, plot, .., it)| name(&plot.y, it.at.1, it.end.map(|end| end.1)));
    table.into()
}
