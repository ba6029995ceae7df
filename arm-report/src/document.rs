//! One document, shown whole as a page and in part on a terminal.

use std::fmt::Display;

use arm_fit::analysis::Log;
use arm_std::data::Source;

use crate::text::{element, elements, escaped, printable};
use crate::{Figure, Grid, joined};

/// Beyond this many subjects, a terminal does not list them.
pub(crate) const LISTED_SUBJECTS: usize = 30;
/// The browser itself then refuses to run a script or to fetch anything.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";

/// A report, filled from top to bottom. Whatever text it is given stays text.
pub struct Document {
    title: String,
    body: String,
    /// The main sentences and tables, as a terminal shows them.
    printed: Vec<String>,
    /// The path and content of each figure's file.
    files: Vec<(String, String)>,
}

impl Document {
    /// The whole of it, as one page that needs no other file.
    pub fn html(&self) -> String {
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
             <link rel=\"icon\" href=\"data:,\">\n{}\n<style>\n{}</style>\n</head>\n<body>\n{}</body>\n</html>\n",
            element("title", &self.title),
            include_str!("page.css"),
            self.body
        )
    }

    /// Its main sentences and tables, for a terminal.
    pub fn text(&self) -> String {
        self.printed.join("\n\n")
    }

    /// The path and content of each figure's SVG, and of the CSV file with its numbers.
    pub fn figures(&self) -> impl Iterator<Item = (&str, &str)> {
        self.files.iter().map(|(path, content)| (path.as_str(), content.as_str()))
    }

    /// A document that opens with its `conclusion`.
    pub(crate) fn new(title: &str, conclusion: &str) -> Self {
        let body = format!("{}<p class=\"conclusion\">{}</p>\n", element("h1", title), escaped(conclusion));
        Self { title: title.into(), body, printed: vec![printable(conclusion)], files: vec![] }
    }

    /// The caveats, and then under a `heading` what was read.
    pub(crate) fn introduce(&mut self, heading: &str, log: &Log) -> &mut Self {
        log.caveats.iter().for_each(|caveat| _ = self.say(caveat));
        let notes = describe_sources(&log.sources).into_iter().chain(log.notes.iter().cloned());
        self.heading(heading).markup(format!("<ul>{}</ul>", elements("li", notes)))
    }

    pub(crate) fn heading(&mut self, text: impl Display) -> &mut Self {
        self.markup(element("h2", text))
    }

    /// A paragraph of the page.
    pub(crate) fn paragraph(&mut self, text: impl Display) -> &mut Self {
        self.markup(element("p", text))
    }

    /// A paragraph that a terminal shows too.
    pub(crate) fn say(&mut self, text: impl Display) -> &mut Self {
        self.printed.push(printable(&text.to_string()));
        self.paragraph(text)
    }

    /// A table of the page.
    pub(crate) fn table(&mut self, table: Grid) -> &mut Self {
        self.markup(format!("<div class=\"table\" tabindex=\"0\">{}</div>", table.html()))
    }

    /// A table that a terminal shows too.
    pub(crate) fn show(&mut self, table: Grid) -> &mut Self {
        self.printed.push(table.text());
        self.table(table)
    }

    /// Whatever `fill` adds stays folded away behind `summary` until the reader opens it. A terminal shows its part only
    /// if it is `printed`.
    pub(crate) fn folded(
        &mut self,
        summary: impl Display,
        printed: bool,
        fill: impl FnOnce(&mut Self) -> &mut Self,
    ) -> &mut Self {
        let before = self.printed.len();
        fill(self.markup(format!("<details>{}", element("summary", summary))));
        self.printed.truncate(if printed { usize::MAX } else { before });
        self.markup("</details>".into())
    }

    /// Shows a figure, which is also saved under `figures/`. One with no panels is left out.
    pub(crate) fn figure(&mut self, figure: Figure) -> &mut Self {
        let Some(drawn) = figure.draw() else { return self };
        self.files.extend(drawn.files);
        self.markup(drawn.markup)
    }

    fn markup(&mut self, markup: String) -> &mut Self {
        self.body.extend([&markup, "\n"]);
        self
    }
}

/// Each file read, with the start of its hash.
fn describe_sources(sources: &[Source]) -> Option<String> {
    let named = |source: &Source| format!("{} (SHA-256 {:.12})", source.name, source.sha256);
    match sources {
        [] => None,
        [first, _, _, _, _, .., last] => {
            Some(format!("{} files, from {} to {}; run.json lists them.", sources.len(), first.name, last.name))
        }
        _ => Some(format!("From {}.", joined(sources.iter().map(named)))),
    }
}
