//! Panels with one legend and one caption.

use super::plot::{Key, Plot, Tile, numbers};
use super::text::escaped;

/// The panels in a row of a saved figure. On the page they flow to fit the screen.
const COLUMNS: usize = 3;
/// The most panels that are drawn. The numbers have them all.
const MOST_PANELS: usize = 150;

/// One plot, or small multiples.
pub struct Figure {
    name: String,
    caption: String,
    panels: Vec<Plot>,
}

/// A figure for the page, and the path and content of its picture and of its numbers.
pub(super) struct Drawn {
    pub markup: String,
    pub files: [(String, String); 2],
}

impl Figure {
    /// `name` names the file, so it is unique on its page and never a user's text.
    pub fn new(name: impl Into<String>, caption: impl Into<String>, panels: impl IntoIterator<Item = Plot>) -> Self {
        Self { name: name.into(), caption: caption.into(), panels: panels.into_iter().collect() }
    }

    fn path(&self, extension: &str) -> String {
        format!("figures/{}.{extension}", self.name)
    }

    pub(super) fn draw(&self) -> Option<Drawn> {
        let mut keys: Vec<Key> = vec![];
        for key in self.panels.iter().flat_map(Plot::keys) {
            if !keys.contains(&key) {
                keys.push(key);
            }
        }
        let keys: Vec<_> = keys.iter().map(Key::draw).collect();
        let panels: Vec<_> = self.panels.iter().take(MOST_PANELS).map(Plot::draw).collect();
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
        let mut caption = escaped(&self.caption);
        if panels.len() < self.panels.len() {
            caption += &format!(" The first {MOST_PANELS} of {} panels are drawn.", self.panels.len());
        }
        let inline = |tiles: &[Tile]| tiles.iter().map(|tile| tile.at(0, 0)).collect::<String>();
        let markup = format!(
            "<figure><div class=\"keys\">{}</div><div class=\"panels\">{}</div>\n\
             <figcaption>{caption} <a href=\"{}\">SVG</a> <a href=\"{}\">CSV</a></figcaption></figure>",
            inline(&keys),
            inline(&panels),
            escaped(&self.path("svg")),
            escaped(&self.path("csv"))
        );
        let picture = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\">\n<desc>{caption}</desc>\n\
             <rect width=\"100%\" height=\"100%\" fill=\"#fff\"/>\n{placed}</svg>\n"
        );
        let mut table = vec![];
        numbers(&self.panels).write_csv(&mut table).expect("writing into memory does not fail");
        let table = String::from_utf8(table).expect("a table is text");
        Some(Drawn { markup, files: [(self.path("svg"), picture), (self.path("csv"), table)] })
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
