//! The entries of a legend.

use plotters::style::Color;
use plotters::style::text_anchor::HPos;

use super::canvas::{Canvas, Drawing, font};
use super::panel::Mark;
use super::{Plot, Shading, Style, Tile};
use crate::significant;
use crate::text::{shortened, width};

const FONT: f64 = 12.0;
const HEIGHT: u32 = 22;
const MIDDLE: f64 = HEIGHT as f64 / 2.0;

/// What a legend explains.
#[derive(PartialEq)]
pub enum Key {
    Line(Style),
    Point(Style),
    Area(Style),
    Shading(Shading),
}

impl Plot {
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.marks.iter().filter_map(|(mark, style)| match mark {
            Mark::Heat { shading, .. } => Some(Key::Shading(shading.clone())),
            _ if style.label.is_none() => None,
            Mark::Line(_) | Mark::Horizontal(_) | Mark::Vertical(_) => Some(Key::Line(style.clone())),
            Mark::Points(_) => Some(Key::Point(style.clone())),
            Mark::Band(_) | Mark::Boxes(_) => Some(Key::Area(style.clone())),
        })
    }
}

impl Key {
    pub fn draw(&self) -> Tile {
        match self {
            Self::Line(style) => entry(style, |canvas| canvas.line(&[(4.0, MIDDLE), (25.0, MIDDLE)], style)),
            Self::Point(style) => entry(style, |canvas| canvas.point((18.0, MIDDLE), &style.clone().weight(1.2))),
            Self::Area(style) => entry(style, |canvas| {
                canvas.rectangle([(8.0, MIDDLE - 6.0), (25.0, MIDDLE + 6.0)], style.colour.mix(style.opacity))
            }),
            Self::Shading(shading) => colour_bar(shading),
        }
    }
}

fn entry(style: &Style, sample: impl FnOnce(&Canvas) -> Drawing) -> Tile {
    let label = shortened(style.label.as_deref().unwrap_or_default(), FONT, 300.0);
    Tile::new(36 + width(&label, FONT) as u32, HEIGHT, &label, |canvas| {
        sample(canvas)?;
        canvas.text(&label, (30.0, MIDDLE), HPos::Left, font(FONT))
    })
}

fn colour_bar(shading: &Shading) -> Tile {
    const STEPS: u32 = 20;
    let [low, high] = [shading.low, shading.high].map(|value| significant(value, 2));
    let low = format!("{}: {low}", shortened(&shading.label, FONT, 160.0));
    let left = width(&low, FONT) + 8.0;
    let edge = |step: u32| left + 4.0 * f64::from(step);
    Tile::new((edge(STEPS) + width(&high, FONT) + 12.0) as u32, HEIGHT, &shading.label, |canvas| {
        canvas.text(&low, (left - 4.0, MIDDLE), HPos::Right, font(FONT))?;
        for step in 0..STEPS {
            let colour = Shading::colour(f64::from(step) / f64::from(STEPS - 1));
            canvas.rectangle([(edge(step), MIDDLE - 6.0), (edge(STEPS), MIDDLE + 6.0)], colour)?;
        }
        canvas.text(&high, (edge(STEPS) + 4.0, MIDDLE), HPos::Left, font(FONT))
    })
}
