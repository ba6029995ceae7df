//! The page and its tables.

use std::fmt::Display;

use arm_std::results::Folder;

use super::Figure;
use super::text::escaped;

/// The browser itself then refuses to run a script or to fetch anything.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/// A page being filled from top to bottom. Whatever text it is given stays text.
pub struct Page {
    title: String,
    body: String,
    /// The path and content of each figure's file.
    files: Vec<(String, String)>,
}

impl Page {
    pub fn new(title: &str) -> Self {
        Self { title: title.into(), body: element("h1", title), files: vec![] }
    }

    /// The paragraph that stands out at the top.
    pub fn conclusion(&mut self, text: impl Display) -> &mut Self {
        self.markup(format!("<p class=\"conclusion\">{}</p>", escaped(&text.to_string())))
    }

    pub fn heading(&mut self, text: impl Display) -> &mut Self {
        self.markup(element("h2", text))
    }

    pub fn paragraph(&mut self, text: impl Display) -> &mut Self {
        self.markup(element("p", text))
    }

    pub fn list(&mut self, items: impl IntoIterator<Item = impl Display>) -> &mut Self {
        self.markup(format!("<ul>{}</ul>", elements("li", items)))
    }

    pub fn table(&mut self, table: Table) -> &mut Self {
        self.markup(format!("<div class=\"table\" tabindex=\"0\"><table>{}</table></div>", table.0))
    }

    /// Whatever `fill` adds stays folded away behind `summary` until the reader opens it.
    pub fn folded(&mut self, summary: impl Display, fill: impl FnOnce(&mut Self) -> &mut Self) -> &mut Self {
        fill(self.markup(format!("<details>{}", element("summary", summary)))).markup("</details>".into())
    }

    /// Shows a figure, which is also saved under `figures/`. One with no panels is left out.
    pub fn figure(&mut self, figure: Figure) -> &mut Self {
        let Some(drawn) = figure.draw() else { return self };
        self.files.push((figure.path(), drawn.file));
        self.markup(drawn.markup)
    }

    /// Writes `report.html` and the figures.
    pub fn write(&self, folder: &Folder) -> arm_std::Result<()> {
        for (path, content) in &self.files {
            folder.write(path, |out| out.write_all(content.as_bytes()))?;
        }
        folder.write("report.html", |out| {
            writeln!(
                out,
                "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
                 <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
                 <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
                 <link rel=\"icon\" href=\"data:,\">\n{}\n<style>\n{}</style>\n</head>\n<body>\n{}</body>\n</html>",
                element("title", &self.title),
                include_str!("page.css"),
                self.body
            )
        })
    }

    fn markup(&mut self, markup: String) -> &mut Self {
        self.body.extend([&markup, "\n"]);
        self
    }
}

/// A table whose first column is set to the left, and the others to the right.
pub struct Table(String);

impl Table {
    pub fn new(
        header: impl IntoIterator<Item = impl Display>,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = impl Display>>,
    ) -> Self {
        let rows: String = rows.into_iter().map(|row| format!("<tr>{}</tr>\n", elements("td", row))).collect();
        Self(format!("<thead><tr>{}</tr></thead>\n<tbody>{rows}</tbody>", elements("th", header)))
    }

    /// A table from rows whose cells each come with their column's name.
    pub fn of_named_cells(rows: impl IntoIterator<Item = Vec<(&'static str, String)>>) -> Self {
        let rows = Vec::from_iter(rows);
        let header = rows.first().into_iter().flatten().map(|cell| cell.0);
        Self::new(header, rows.iter().map(|row| row.iter().map(|cell| &cell.1)))
    }
}

fn element(tag: &str, text: impl Display) -> String {
    format!("<{tag}>{}</{tag}>", escaped(&text.to_string()))
}

fn elements(tag: &str, texts: impl IntoIterator<Item = impl Display>) -> String {
    texts.into_iter().map(|text| element(tag, text)).collect()
}
