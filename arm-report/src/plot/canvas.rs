//! A surface to draw on, measured in the page's pixels.

use std::io;

use plotters::coord::Shift;
use plotters::prelude::*;
use plotters::style::text_anchor::{HPos, Pos, VPos};

use super::style::{INK, Style};
use crate::text::{escaped, printable};

/// The library rounds to whole units, so it draws this many to a pixel.
const FINENESS: f64 = 5.0;
/// The library divides a font's size by this.
const FONT_FACTOR: f64 = 1.24;
/// The size of most text, in pixels.
pub(super) const FONT: f64 = 11.0;

pub(super) type Point = (f64, f64);
pub(super) type Drawing = Result<(), DrawingAreaErrorKind<io::Error>>;

/// A finished panel or legend entry.
pub struct Tile {
    pub width: u32,
    pub height: u32,
    description: String,
    content: String,
}

impl Tile {
    pub(super) fn new(width: u32, height: u32, description: &str, draw: impl FnOnce(&Canvas) -> Drawing) -> Self {
        let mut content = String::new();
        let size = (units(width.into()) as u32, units(height.into()) as u32);
        draw(&Canvas(SVGBackend::with_string(&mut content, size).into_drawing_area()))
            .expect("drawing into a string does not fail");
        Self { width, height, description: escaped(description), content }
    }

    /// The tile as an SVG element, with its top left corner here.
    pub fn at(&self, x: u32, y: u32) -> String {
        let Self { width, height, description, content } = self;
        format!(
            "<svg x=\"{x}\" y=\"{y}\" width=\"{width}\" height=\"{height}\" viewBox=\"0 0 {width} {height}\" \
             role=\"img\" aria-label=\"{description}\">\
             <g transform=\"scale({})\" stroke-linejoin=\"round\">{content}</g></svg>\n",
            1.0 / FINENESS
        )
    }
}

pub(super) fn units(pixels: f64) -> i32 {
    (pixels * FINENESS).round() as i32
}

fn position((x, y): Point) -> (i32, i32) {
    (units(x), units(y))
}

pub(super) fn font(size: f64) -> TextStyle<'static> {
    ("sans-serif", size * FINENESS * FONT_FACTOR).into_font().color(&INK)
}

pub(super) struct Canvas<'a>(pub DrawingArea<SVGBackend<'a>, Shift>);

impl Canvas<'_> {
    pub fn text(&self, text: &str, at: Point, side: HPos, font: TextStyle) -> Drawing {
        self.0.draw_text(&printable(text), &font.pos(Pos::new(side, VPos::Center)), position(at))
    }

    pub fn line(&self, points: &[Point], style: &Style) -> Drawing {
        let stroke = style.colour.mix(style.opacity).stroke_width(units(1.6 * style.weight).max(1) as u32);
        let points: Vec<_> = points.iter().copied().map(position).collect();
        if style.dashed {
            self.0.draw(&plotters::element::DashedPathElement::new(points, units(5.0), units(3.0), stroke))
        } else {
            self.0.draw(&PathElement::new(points, stroke))
        }
    }

    pub fn point(&self, (x, y): Point, style: &Style) -> Drawing {
        let (radius, fill) = (2.6 * style.weight, style.colour.mix(style.opacity).filled());
        let corners = |offsets: &[Point]| offsets.iter().map(|to| (x + radius * to.0, y + radius * to.1)).collect();
        match style.marker % 4 {
            0 => self.0.draw(&Circle::new(position((x, y)), units(radius), fill)),
            1 => self.polygon(corners(&[(0.0, -1.4), (1.25, 0.8), (-1.25, 0.8)]), style),
            2 => self.polygon(corners(&[(-0.9, -0.9), (0.9, -0.9), (0.9, 0.9), (-0.9, 0.9)]), style),
            _ => self.polygon(corners(&[(0.0, -1.3), (1.3, 0.0), (0.0, 1.3), (-1.3, 0.0)]), style),
        }
    }

    pub fn polygon(&self, corners: Vec<Point>, style: &Style) -> Drawing {
        let corners: Vec<_> = corners.into_iter().map(position).collect();
        self.0.draw(&Polygon::new(corners, style.colour.mix(style.opacity)))
    }

    pub fn rectangle(&self, corners: [Point; 2], colour: impl Color) -> Drawing {
        self.0.draw(&Rectangle::new(corners.map(position), colour.filled()))
    }
}
