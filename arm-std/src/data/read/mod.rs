//! Reading trials as labs save them. A file gives the same subjects as its clean form would, or is refused with the
//! cause and the cure.

mod coding;
mod columns;
mod condition;
mod group;
mod labels;
mod messages;
mod numbers;
mod options;
mod order;
mod roles;
mod rows;
mod subjects;
mod table;
mod units;
#[cfg(feature = "xlsx")]
mod workbook;

use std::borrow::Cow;
use std::collections::HashMap;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use messages::{Fault, Notes, quoted};
pub use options::{Columns, Deadline, Decimal, ReadOptions, ResponseMap, TimeUnit};

use subjects::Sheet;
use table::{SEPARATORS, Table};
#[cfg(feature = "xlsx")]
use workbook::sheet_text;

use super::{Source, limits};
use crate::{Error, Result, Subject};

/// What was read.
///
/// ```
/// use arm_std::{Data, ReadOptions};
///
/// let file = "Participant;Stim;Cat;Resp;RT\n007;41,5;A;z;838\n007;58,5;B;m;612\n";
/// let options = ReadOptions { response_map: "z=A,m=B".parse()?, ..ReadOptions::default() };
/// let data = Data::parse("pilot.csv", file.as_bytes(), &options)?;
/// assert_eq!(data.subjects[0].name(), "007");
/// assert_eq!(data.subjects[0].records()[0].outcome.time(), Some(0.838));
/// # Ok::<(), arm_std::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Data {
    /// The subjects, in order of first appearance.
    pub subjects: Vec<Subject>,
    /// The files that they came from.
    pub sources: Vec<Source>,
    /// What a user should know about how the files were read.
    pub notes: Vec<String>,
    /// Where the feedback was read from, in words: each distinct way among the files.
    pub feedback_sources: Vec<String>,
}

impl Data {
    /// Reads trial files: delimited text, or with the `xlsx` feature, workbooks. A file with no subject column is one
    /// subject, named after the file.
    pub fn read(paths: &[impl AsRef<Path>], options: &ReadOptions) -> Result<Self> {
        let mut reading = Reading::default();
        for path in paths {
            let file = path.as_ref().display().to_string();
            let bytes = load(path.as_ref()).map_err(|error| refusal(&file, None, error.to_string()))?;
            reading.add(&file, &bytes, options)?;
        }
        Ok(reading.finish())
    }

    /// Reads the bytes of one file, called `file` in messages.
    pub fn parse(file: &str, bytes: &[u8], options: &ReadOptions) -> Result<Self> {
        let mut reading = Reading::default();
        reading.add(file, bytes, options).map(|()| reading.finish())
    }
}

fn refusal(file: &str, line: Option<u64>, cause: String) -> Error {
    Error::Input { file: file.to_owned(), line, cause }
}

fn load(path: &Path) -> io::Result<Vec<u8>> {
    let check = |size| limits::check(size, limits::FILE_BYTES, "bytes in the file").map_err(io::Error::other);
    let file = File::open(path)?;
    let size = file.metadata()?.len().try_into().unwrap_or(usize::MAX);
    check(size)?;
    // A pipe does not give its size beforehand.
    let mut bytes = Vec::with_capacity(size);
    check(file.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?).map(|()| bytes)
}

#[cfg(not(feature = "xlsx"))]
fn sheet_text(_: &[u8], _: &ReadOptions, _: &mut Notes) -> Result<String, String> {
    Err("reading a workbook needs the `xlsx` feature of arm-std; turn it on, or save the sheet as CSV".into())
}

/// The files read so far.
#[derive(Default)]
struct Reading {
    data: Data,
    notes: Notes,
    trials: usize,
    /// The position in `data.sources` of each subject's file.
    files: HashMap<String, usize>,
}

impl Reading {
    fn add(&mut self, file: &str, bytes: &[u8], options: &ReadOptions) -> Result<()> {
        let refuse = |cause| refusal(file, None, cause);
        self.notes.file = file.to_owned();
        let is_workbook = bytes.starts_with(b"PK\x03\x04");
        let (text, separators) = match is_workbook {
            true => (Cow::from(sheet_text(bytes, options, &mut self.notes).map_err(refuse)?), &b"\t"[..]),
            false => (encoding_rs::UTF_8.decode(bytes).0, SEPARATORS),
        };
        let locate = |fault: Fault| refusal(file, fault.line(&text), fault.cause);
        let table = Table::find(&text, separators, &options.columns).map_err(locate)?;
        let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();
        let sheet = Sheet { table, stem: &stem, is_workbook, earlier_trials: self.trials };

        let position = self.data.sources.len();
        self.data.sources.push(Source::new(file, bytes));
        let (subjects, feedback_source) = sheet.subjects(options, &mut self.notes).map_err(locate)?;
        if !self.data.feedback_sources.contains(&feedback_source) {
            self.data.feedback_sources.push(feedback_source);
        }
        for subject in subjects {
            if let Some(earlier) = self.files.insert(subject.name().to_owned(), position) {
                let (name, other) = (quoted(subject.name()), &self.data.sources[earlier].name);
                let cure = "join one subject's sessions in one file, or name different subjects differently";
                return Err(refuse(format!("subject {name} is in {other} too; {cure}")));
            }
            self.trials += subject.len();
            self.data.subjects.push(subject);
        }
        limits::check(self.files.len(), limits::SUBJECTS, "subjects").map_err(refuse)
    }

    fn finish(self) -> Data {
        let (mut notes, mut seen) = (self.notes.into_lines(), HashMap::new());
        let mut names = self.data.subjects.iter().map(Subject::name);
        let alike = names.find_map(|name| Some((seen.insert(name.to_lowercase(), name)?, name)));
        notes.extend(alike.map(|(a, b)| format!("{} and {} are read as two subjects.", quoted(a), quoted(b))));
        Data { notes, ..self.data }
    }
}
