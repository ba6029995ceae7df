//! Tables for people to read.

use std::fmt::Display;

use crate::text::{elements, printable};

/// A table whose first column is set to the left, and the others to the right. Its first row is the header.
pub struct Grid(Vec<Vec<String>>);

impl Grid {
    pub fn new(
        header: impl IntoIterator<Item = impl Display>,
        rows: impl IntoIterator<Item = impl IntoIterator<Item = impl Display>>,
    ) -> Self {
        Self([cells(header)].into_iter().chain(rows.into_iter().map(cells)).collect())
    }

    /// A table from rows whose cells each come with their column's name.
    pub fn of_named_cells(rows: impl IntoIterator<Item = Vec<(&'static str, String)>>) -> Self {
        let rows = Vec::from_iter(rows);
        let header = rows.first().into_iter().flatten().map(|cell| cell.0);
        Self::new(header, rows.iter().map(|row| row.iter().map(|cell| &cell.1)))
    }

    pub fn html(&self) -> String {
        let rows: String = self.0[1..].iter().map(|row| format!("<tr>{}</tr>\n", elements("td", row))).collect();
        format!("<table><thead><tr>{}</tr></thead>\n<tbody>{rows}</tbody></table>", elements("th", &self.0[0]))
    }

    pub fn text(&self) -> String {
        let width = |column: usize| self.0.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
        let widths: Vec<_> = (0..self.0[0].len()).map(width).collect();
        let line = |row: &Vec<String>| {
            let cells = row.iter().zip(&widths).skip(1).map(|(cell, width)| format!("  {cell:>width$}"));
            format!("{:<1$}{2}", row[0], widths[0], cells.collect::<String>()).trim_end().to_owned()
        };
        Vec::from_iter(self.0.iter().map(line)).join("\n")
    }
}

fn cells(row: impl IntoIterator<Item = impl Display>) -> Vec<String> {
    row.into_iter().map(|cell| printable(&cell.to_string())).collect()
}
