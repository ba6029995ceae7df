//! Drawing a panel's marks, cut off at the axes.

use plotters::style::text_anchor::HPos;
use plotters::style::{Color, WHITE};

use super::canvas::{Canvas, Drawing, FONT, Point, Tile, font};
use super::frame::{Frame, WIDTH};
use super::panel::{Mark, Plot};
use super::style::{INK, Shading, Style};

impl Plot {
    pub fn draw(&self) -> Tile {
        let frame = Frame::new(self);
        let description = format!("{} {} against {}", self.title, self.y.label, self.x.label);
        Tile::new(WIDTH, self.height, description.trim(), |canvas| {
            frame.draw_axes(canvas)?;
            frame.draw_labels(canvas)?;
            self.marks.iter().try_for_each(|(mark, style)| frame.draw_mark(canvas, mark, style))
        })
    }
}

fn is_finite(point: &Point) -> bool {
    point.0.is_finite() && point.1.is_finite()
}

impl Frame<'_> {
    fn draw_mark(&self, canvas: &Canvas, mark: &Mark, style: &Style) -> Drawing {
        let shares = |points: &[Point]| points.iter().map(|&point| self.shares(point)).collect::<Vec<_>>();
        let pixels = |shares: Vec<Point>| shares.into_iter().map(|at| self.pixel(at)).collect::<Vec<_>>();
        let line =
            |shares: &[Point]| visible_runs(shares).into_iter().try_for_each(|run| canvas.line(&pixels(run), style));
        let corners = |corners: &[Point; 2]| {
            let shares = corners.map(|corner| self.shares(corner));
            let [a, b] = shares.map(|at| self.pixel(at));
            shares.iter().all(is_finite).then_some([(a.0.min(b.0), a.1.min(b.1)), (a.0.max(b.0), a.1.max(b.1))])
        };
        match mark {
            Mark::Line(points) => line(&shares(points)),
            Mark::Horizontal(y) => line(&[0.0, 1.0].map(|x| (x, self.shares((1.0, *y)).1))),
            Mark::Vertical(x) => line(&[0.0, 1.0].map(|y| (self.shares((*x, 1.0)).0, y))),
            Mark::Points(points) => {
                let inside = |at: &Point| [at.0, at.1].iter().all(|share| (-1e-9..=1.0 + 1e-9).contains(share));
                shares(points).into_iter().filter(inside).try_for_each(|at| canvas.point(self.pixel(at), style))
            }
            Mark::Band(spans) => {
                let outline =
                    Vec::from_iter(spans.iter().map(|span| span[0]).chain(spans.iter().rev().map(|span| span[1])));
                canvas.polygon(pixels(visible_polygon(shares(&outline).into_iter().filter(is_finite).collect())), style)
            }
            Mark::Boxes(boxes) => {
                let colour = style.colour.mix(style.opacity);
                boxes.iter().filter_map(corners).try_for_each(|corners| canvas.rectangle(corners, colour))
            }
            Mark::Heat { cells, shading, numbered } => {
                let inside = [(0.001, 1.0), (1.0, 0.001)].map(|at| self.pixel(at));
                canvas.rectangle(inside, WHITE)?;
                let mut cells = cells.iter().filter(|cell| cell.1.is_finite() && shading.share(cell.1) >= 0.005);
                cells.try_for_each(|(cell, value)| {
                    corners(cell).map_or(Ok(()), |corners| draw_cell(canvas, corners, *value, shading, *numbered))
                })?;
                // The cells have covered the axes.
                canvas.line(&pixels(vec![(0.0, 1.0), (0.0, 0.0), (1.0, 0.0)]), &Style::ink().weight(0.5))
            }
        }
    }
}

fn draw_cell(canvas: &Canvas, [from, to]: [Point; 2], value: f64, shading: &Shading, numbered: bool) -> Drawing {
    // Cells overlap a little, or pale seams would show between them.
    let share = shading.share(value);
    canvas.rectangle([(from.0 - 0.2, from.1 - 0.2), (to.0 + 0.2, to.1 + 0.2)], Shading::colour(share))?;
    if !numbered || to.0 - from.0 < 2.0 * FONT || to.1 - from.1 < FONT + 2.0 {
        return Ok(());
    }
    let text = format!("{value:.*}", if shading.high > 1.0 { 0 } else { 2 });
    let font = font(FONT - 2.0).color(if share > 0.65 { &WHITE } else { &INK });
    canvas.text(&text, (from.0.midpoint(to.0), from.1.midpoint(to.1)), HPos::Center, font)
}

/// For each side of the unit square, how far inside it a point lies.
const SIDES: [fn(Point) -> f64; 4] = [|at| at.0, |at| 1.0 - at.0, |at| at.1, |at| 1.0 - at.1];

/// The part of a segment that is inside one side.
fn cut([a, b]: [Point; 2], depth: fn(Point) -> f64) -> Option<[Point; 2]> {
    let share = depth(a) / (depth(a) - depth(b));
    let crossing = (a.0 + share * (b.0 - a.0), a.1 + share * (b.1 - a.1));
    match (depth(a) >= 0.0, depth(b) >= 0.0) {
        (true, true) => Some([a, b]),
        (true, false) => Some([a, crossing]),
        (false, true) => Some([crossing, b]),
        (false, false) => None,
    }
}

/// The unbroken stretches of a line that are inside the unit square.
fn visible_runs(points: &[Point]) -> Vec<Vec<Point>> {
    let segments = points.windows(2).filter(|ends| ends.iter().all(is_finite));
    let mut runs: Vec<Vec<Point>> = vec![];
    for [from, to] in segments.filter_map(|ends| SIDES.into_iter().try_fold([ends[0], ends[1]], cut)) {
        match runs.last_mut() {
            Some(run) if run.last() == Some(&from) => run.push(to),
            _ => runs.push(vec![from, to]),
        }
    }
    runs
}

/// The part of a polygon that is inside the unit square (Sutherland and Hodgman).
fn visible_polygon(corners: Vec<Point>) -> Vec<Point> {
    SIDES.into_iter().fold(corners, |corners, side| {
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        let mut kept: Vec<_> = edges.filter_map(|(&a, &b)| cut([a, b], side)).flatten().collect();
        kept.dedup();
        kept
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_keeps_its_slope_where_it_leaves_and_breaks_at_a_gap() {
        let points = [(0.0, 0.0), (0.5, 2.0), (1.0, 0.0), (f64::NAN, 0.0), (0.5, 0.5)];
        assert_eq!(visible_runs(&points), [[(0.0, 0.0), (0.25, 1.0)], [(0.75, 1.0), (1.0, 0.0)]]);
    }

    #[test]
    fn a_polygon_is_cut_at_the_frame() {
        let corners = visible_polygon(vec![(0.0, 0.0), (0.5, 2.0), (1.0, 0.0)]);
        assert_eq!(corners, [(0.0, 0.0), (0.25, 1.0), (0.75, 1.0), (1.0, 0.0), (0.0, 0.0)]);
    }
}
