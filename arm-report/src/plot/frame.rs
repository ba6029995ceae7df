//! A panel's layout: its title, axes and plotting area.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::Plot;
use super::axis::Scale;
use super::canvas::{Canvas, Drawing, FONT, Point, font, units};
use super::style::{GRID, INK};
use crate::text::{printable, shortened, width};

/// A panel's width in pixels: a phone shows one, and a desktop three abreast.
pub(super) const WIDTH: u32 = 360;
const TITLE_FONT: f64 = 12.0;
/// The pixels that a line of text takes.
const LINE: f64 = 18.0;
/// The most pixels that a name on an axis may take.
const NAME_ROOM: f64 = 135.0;

/// Where a plot's values fall on its canvas.
pub(super) struct Frame<'a> {
    plot: &'a Plot,
    x: Scale,
    y: Scale,
    /// Whether the ticks on `x` are turned upright to fit.
    upright: bool,
    left: f64,
    right: f64,
    top: f64,
    bottom: f64,
}

/// Shortens the ticks that are too long, and returns the width of the widest.
fn fit_ticks(scale: &mut Scale) -> f64 {
    scale.ticks.iter_mut().for_each(|tick| tick.1 = shortened(&printable(&tick.1), FONT, NAME_ROOM));
    scale.ticks.iter().map(|tick| width(&tick.1, FONT)).fold(0.0, f64::max)
}

impl<'a> Frame<'a> {
    pub fn new(plot: &'a Plot) -> Self {
        let extent: Vec<_> = plot.marks.iter().flat_map(|(mark, _)| mark.extent()).collect();
        let (height, right) = (f64::from(plot.height), f64::from(WIDTH) - LINE);
        let most = if plot.y.names.is_empty() { 7 } else { ((height - 70.0) / (FONT + 2.0)) as usize };
        let mut y = plot.y.scale(extent.iter().map(|point| point.1), most);
        if !plot.y.names.is_empty() {
            (y.from, y.to) = (y.to, y.from);
        }
        let left = fit_ticks(&mut y).max(2.0 * FONT) + 10.0 + if plot.y.label.is_empty() { 0.0 } else { LINE };

        let most = (right - left) / if plot.x.names.is_empty() { 42.0 } else { FONT + 2.0 };
        let mut x = plot.x.scale(extent.iter().map(|point| point.0), most as usize);
        let widest = fit_ticks(&mut x);
        let gaps = x.ticks.windows(2).map(|pair| (x.share(pair[1].0) - x.share(pair[0].0)) * (right - left));
        let upright = gaps.fold(f64::INFINITY, f64::min) < widest + 2.0;
        let overhang = x.ticks.last().map(|tick| width(&tick.1, FONT) / 2.0 - (1.0 - x.share(tick.0)) * (right - left));
        let right = right.min(f64::from(WIDTH) - overhang.filter(|_| !upright).unwrap_or(0.0) - 4.0);
        let top = if plot.title.is_empty() { 10.0 } else { 8.0 + LINE };
        let bottom = (height - LINE - 12.0 - if upright { widest } else { FONT }).max(top + LINE);
        Self { plot, x, y, upright, left, right, top, bottom }
    }

    /// How far along each axis a point lies.
    pub fn shares(&self, (x, y): Point) -> Point {
        (self.x.share(self.plot.x.place(x)), self.y.share(self.plot.y.place(y)))
    }

    /// The pixel at these shares of the axes, or the nearest one in the plotting area.
    pub fn pixel(&self, (x, y): Point) -> Point {
        let between = |from: f64, to: f64, share: f64| from + (to - from) * share.clamp(0.0, 1.0);
        (between(self.left, self.right, x), between(self.bottom, self.top, y))
    }

    pub fn draw_axes(&self, canvas: &Canvas) -> Drawing {
        ChartBuilder::on(&canvas.0)
            .margin_top(units(self.top))
            .margin_right(units(f64::from(WIDTH) - self.right))
            .y_label_area_size(units(self.left))
            .x_label_area_size(units(f64::from(self.plot.height) - self.bottom))
            .build_cartesian_2d(self.x.clone(), self.y.clone())?
            .configure_mesh()
            .bold_line_style(GRID.stroke_width(units(0.8) as u32))
            .axis_style(INK.stroke_width(units(0.8) as u32))
            .set_all_tick_mark_size(units(3.0))
            .label_style(font(FONT))
            .x_label_formatter(&|&place| if self.upright { String::new() } else { self.x.text(place) })
            .y_label_formatter(&|&place| self.y.text(place))
            .draw()
    }

    pub fn draw_labels(&self, canvas: &Canvas) -> Drawing {
        let turned = |size| font(size).transform(FontTransform::Rotate270);
        for (place, text) in self.x.ticks.iter().filter(|_| self.upright) {
            let (x, y) = self.pixel((self.x.share(*place), 0.0));
            canvas.text(text, (x, y + 6.0), HPos::Right, turned(FONT))?;
        }
        // Text is centred on the plotting area as far as the panel's edges allow.
        let centred = |text: &str, size: f64, centre: f64, room: u32| {
            let (text, room) = (shortened(text, size, f64::from(room) - 4.0), f64::from(room));
            let half = width(&text, size) / 2.0;
            (text, centre.max(half + 2.0).min(room - half - 2.0))
        };
        let (Plot { title, x, y, height, .. }, centre) = (self.plot, self.pixel((0.5, 0.5)));
        let (text, at) = centred(title, TITLE_FONT + 1.0, centre.0, WIDTH);
        let bold = TextStyle { font: font(TITLE_FONT).font.style(FontStyle::Bold), ..font(TITLE_FONT) };
        canvas.text(&text, (at, 12.0), HPos::Center, bold)?;
        let (text, at) = centred(&x.label, TITLE_FONT, centre.0, WIDTH);
        canvas.text(&text, (at, f64::from(*height) - 12.0), HPos::Center, font(TITLE_FONT))?;
        let (text, at) = centred(&y.label, TITLE_FONT, centre.1, *height);
        canvas.text(&text, (10.0, at), HPos::Center, turned(TITLE_FONT))
    }
}
