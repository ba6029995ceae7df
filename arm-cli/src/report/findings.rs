//! A page whose main sentences and tables are also printed.

use std::io::{self, Write};

use super::{Page, Table};

/// A page, and the part of it that goes to the terminal.
pub struct Findings {
    pub page: Page,
    printed: Vec<String>,
}

impl Findings {
    pub fn new(title: &str, conclusion: String) -> Self {
        let mut page = Page::new(title);
        page.conclusion(&conclusion);
        Self { page, printed: vec![conclusion] }
    }

    pub fn say(&mut self, text: impl Into<String>) -> &mut Self {
        let text = text.into();
        self.page.paragraph(&text);
        self.printed.push(text);
        self
    }

    /// A table whose first column is set to the left, and the others to the right.
    pub fn table(&mut self, header: &[&str], rows: impl IntoIterator<Item = Vec<String>>) -> &mut Self {
        let mut rows = Vec::from_iter(rows);
        self.page.table(Table::new(header, &rows));
        rows.insert(0, header.iter().map(|&name| name.into()).collect());
        let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<_> = (0..header.len()).map(width).collect();
        let line = |row: &Vec<String>| {
            let cells = row.iter().zip(&widths).skip(1).map(|(cell, width)| format!("  {cell:>width$}"));
            format!("{:<1$}{2}", row[0], widths[0], cells.collect::<String>()).trim_end().to_owned()
        };
        self.printed.push(rows.iter().map(line).collect::<Vec<_>>().join("\n"));
        self
    }

    pub fn print(&self, mut out: impl Write) -> io::Result<()> {
        writeln!(out, "{}", self.printed.join("\n\n"))
    }
}

/// A share as a whole percentage; empty for `None`.
pub fn percent(share: impl Into<Option<f64>>) -> String {
    share.into().map(|share| format!("{}%", super::significant((100.0 * share).round(), 1))).unwrap_or_default()
}
