//! Panels with one legend and one caption.

use super::plot::{Key, Plot, Tile};
use super::text::escaped;

/// The panels in a row of a saved figure. On the page they flow to fit the screen.
const COLUMNS: usize = 3;

/// One plot, or small multiples.
pub struct Figure {
    name: String,
    caption: String,
    panels: Vec<Plot>,
}

/// A figure for the page, and as an SVG file.
pub(super) struct Drawn {
    pub markup: String,
    pub file: String,
}

impl Figure {
    /// `name` names the file, so it is unique on its page and never a user's text.
    pub fn new(name: impl Into<String>, caption: impl Into<String>, panels: impl IntoIterator<Item = Plot>) -> Self {
        Self { name: name.into(), caption: caption.into(), panels: panels.into_iter().collect() }
    }

    pub(super) fn path(&self) -> String {
        format!("figures/{}.svg", self.name)
    }

    pub(super) fn draw(&self) -> Option<Drawn> {
        let mut keys: Vec<Key> = vec![];
        for key in self.panels.iter().flat_map(Plot::keys) {
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
        let keys: Vec<_> = keys.iter().map(Key::draw).collect();
        let panels: Vec<_> = self.panels.iter().map(Plot::draw).collect();
        let columns = if panels.len() == 4 { 2 } else { COLUMNS };
        let width = panels.chunks(columns).map(|row| row.iter().map(|tile| tile.width).sum()).max()?;

        let (mut placed, mut height) = (String::new(), 0);
        for row in rows(&keys, width).chain(panels.chunks(columns)) {
            let mut left = 0;
            for tile in row {
                placed += &tile.at(left, height);
                left += tile.width;
            }
            height += row.iter().map(|tile| tile.height).max()?;
        }
        let caption = escaped(&self.caption);
        let inline = |tiles: &[Tile]| tiles.iter().map(|tile| tile.at(0, 0)).collect::<String>();
        Some(Drawn {
            markup: format!(
                "<figure><div class=\"keys\">{}</div><div class=\"panels\">{}</div>\n\
                 <figcaption>{caption} <a href=\"{}\">SVG</a></figcaption></figure>",
                inline(&keys),
                inline(&panels),
                escaped(&self.path())
            ),
            file: format!(
                "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
                 viewBox=\"0 0 {width} {height}\">\n<desc>{caption}</desc>\n\
                 <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{placed}</svg>\n"
            ),
        })
    }
}

/// `tiles`, as many to a row as fit in `width`.
fn rows(tiles: &[Tile], width: u32) -> impl Iterator<Item = &[Tile]> {
    let mut used = 0;
    tiles.chunk_by(move |last, next| {
        used += last.width;
        let fits = used + next.width <= width;
        if !fits {
            used = 0;
        }
        fits
    })
}
