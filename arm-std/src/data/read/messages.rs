//! What the reader tells a user: why a file is refused, and notes on one that is not.

use std::collections::HashMap;

use crate::text::counted;

/// Why a file is refused.
pub struct Fault {
    /// The byte at which the row at fault begins. Lines are counted only once there is something to say.
    pub at: Option<usize>,
    pub cause: String,
}

pub type Checked<T = ()> = Result<T, Fault>;

impl Fault {
    pub fn at(at: usize, cause: String) -> Self {
        Self { at: Some(at), cause }
    }

    /// The line at fault, counted from 1 at byte `start` of `text`.
    pub fn line(&self, text: &str, start: usize) -> Option<u64> {
        let text = &text[start..];
        let (before, after) = text.as_bytes().split_at_checked(self.at? - start)?;
        // A row's position may fall before the line ends that precede it.
        let before = &text.as_bytes()[..before.len() + after.iter().take_while(|byte| is_line_end(byte)).count()];
        let pairs = before.windows(2).filter(|pair| pair == b"\r\n").count();
        Some((1 + before.iter().filter(|byte| is_line_end(byte)).count() - pairs) as u64)
    }
}

impl<T: Into<String>> From<T> for Fault {
    fn from(cause: T) -> Self {
        Self { at: None, cause: cause.into() }
    }
}

pub fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// A user's text between backticks, cut short if it is long.
pub fn quoted(text: &str) -> String {
    let shown: String = text.chars().take(40).map(|letter| if letter.is_control() { ' ' } else { letter }).collect();
    format!("`{shown}{}`", if text.chars().nth(40).is_some() { "..." } else { "" })
}

/// What a cell holds, in a sentence.
pub fn found(cell: &str) -> String {
    if cell.is_empty() { "an empty cell".into() } else { quoted(cell) }
}

/// A file and so many `others`.
pub fn several(file: &str, others: usize) -> String {
    if others == 0 { file.into() } else { format!("{file} and {}", counted(others, "other file")) }
}

/// Notes on the files read. One that applies to many files is given once.
#[derive(Default)]
pub struct Notes {
    /// The file being read.
    pub file: String,
    /// By text and noun: its place among the notes, its count and its files.
    notes: HashMap<(String, &'static str), (usize, usize, Vec<String>)>,
}

impl Notes {
    pub fn add(&mut self, text: impl Into<String>) {
        self.count(1, "", text);
    }

    /// Unless `count` is 0, adds to a note whose `{}` stands for so many of `noun`.
    pub fn count(&mut self, count: usize, noun: &'static str, text: impl Into<String>) {
        if count > 0 {
            let place = self.notes.len();
            let (_, total, files) = self.notes.entry((text.into(), noun)).or_insert((place, 0, vec![]));
            *total += count;
            files.extend((files.last() != Some(&self.file)).then(|| self.file.clone()));
        }
    }

    pub fn into_lines(self) -> Vec<String> {
        let mut lines = vec![String::new(); self.notes.len()];
        for ((text, noun), (place, count, files)) in self.notes {
            let text = if noun.is_empty() { text } else { text.replacen("{}", &counted(count, noun), 1) };
            lines[place] = format!("{}: {text}.", several(&files[0], files.len() - 1));
        }
        lines
    }
}
