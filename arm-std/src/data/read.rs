//! Reading trials from clean CSV.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::str::FromStr;

use arm_core::Outcome;
use csv::StringRecord;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use crate::{Error, Record, Result, Subject};

/// How long subjects had to respond. With one, a trial with no response is a time-out.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum Deadline {
    /// The same for every trial.
    Seconds(f64),
    /// Given for each trial in this column; an empty cell means none.
    Column(String),
}

impl FromStr for Deadline {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        match text.parse() {
            Ok(deadline) => Ok(Outcome::TimedOut { deadline }.check(0).map(|()| Self::Seconds(deadline))?),
            Err(_) => Ok(Self::Column(text.to_owned())),
        }
    }
}

/// How to read trial files.
#[derive(Clone, Debug, Default, Serialize)]
pub struct ReadOptions {
    /// The response deadline, if there was one.
    pub deadline: Option<Deadline>,
    /// Other columns to keep, where the file has them: see [`Subject::column`].
    pub keep: Vec<String>,
}

/// An input file.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Source {
    /// Its name, without its folder.
    pub name: String,
    /// The SHA-256 of its bytes, in hexadecimal.
    pub sha256: String,
}

/// What was read.
#[derive(Clone, Debug, Default)]
pub struct Data {
    /// The subjects, in order of first appearance.
    pub subjects: Vec<Subject>,
    /// The files that they came from.
    pub sources: Vec<Source>,
    /// What a user should know about how the files were read.
    pub notes: Vec<String>,
}

impl Data {
    /// Reads trial files. A file with no subject column is one subject, named after the file.
    pub fn read(paths: &[impl AsRef<Path>], options: &ReadOptions) -> Result<Self> {
        let mut data = Self::default();
        for path in paths {
            let file = path.as_ref().display().to_string();
            let fail = |cause| Error::Input { file: file.clone(), line: None, cause };
            let bytes = std::fs::read(path).map_err(|error| fail(error.to_string()))?;
            let more = Self::parse(&file, &bytes, options)?;
            let known: BTreeSet<_> = data.subjects.iter().map(Subject::name).collect();
            if let Some(twice) = more.subjects.iter().find(|subject| known.contains(subject.name())) {
                return Err(fail(format!("subject {} is in an earlier file too; join or rename them", twice.name())));
            }
            data.subjects.extend(more.subjects);
            data.sources.extend(more.sources);
            data.notes.extend(more.notes);
        }
        Ok(data)
    }

    /// Reads the bytes of one file, called `file` in messages.
    pub fn parse(file: &str, bytes: &[u8], options: &ReadOptions) -> Result<Self> {
        let fail = |line, cause| Error::Input { file: file.to_owned(), line, cause };
        let malformed = |error: csv::Error| fail(error.position().map(csv::Position::line), error.to_string());
        let mut reader = csv::ReaderBuilder::new().trim(csv::Trim::All).from_reader(bytes);
        let layout =
            Layout::new(reader.headers().map_err(malformed)?, options).map_err(|cause| fail(Some(1), cause))?;
        let stem = Path::new(file).file_stem().unwrap_or_default().to_string_lossy();

        let (mut groups, mut positions, mut skipped) = (Vec::<(String, Vec<_>)>::new(), HashMap::new(), 0);
        for row in reader.into_records() {
            let row = row.map_err(malformed)?;
            if layout.stimulus.iter().chain([&layout.category]).all(|&column| present(&row[column]).is_none()) {
                skipped += 1;
                continue;
            }
            let name = layout.subject.map_or(&*stem, |column| &row[column]);
            let position = *positions.entry(name.to_owned()).or_insert_with(|| {
                groups.push((name.to_owned(), vec![]));
                groups.len() - 1
            });
            groups[position].1.push(row);
        }
        if groups.is_empty() {
            return Err(fail(None, "there are no trials".to_owned()));
        }
        let subjects = groups.into_iter().map(|(name, rows)| {
            let mut subject = Subject::new(name, layout.labels(&rows), layout.stimulus.len())?;
            for row in &rows {
                layout.push(row, &mut subject).map_err(|cause| fail(row.position().map(csv::Position::line), cause))?;
            }
            for (name, column) in &layout.kept {
                subject.set_column(name, rows.iter().map(|row| row[*column].to_owned()).collect())?;
            }
            Ok(subject)
        });
        let name = Path::new(file).file_name().unwrap_or_default().to_string_lossy().into_owned();
        let sha256 = Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect();
        let notes = (skipped > 0).then(|| format!("{file}: skipped {skipped} rows that are not trials"));
        Ok(Self {
            subjects: subjects.collect::<Result<_>>()?,
            sources: vec![Source { name, sha256 }],
            notes: notes.into_iter().collect(),
        })
    }
}

fn present(cell: &str) -> Option<&str> {
    (!["", "NA", "NaN"].contains(&cell)).then_some(cell)
}

/// Which column plays which role.
struct Layout {
    header: StringRecord,
    subject: Option<usize>,
    stimulus: Vec<usize>,
    category: usize,
    response: Option<usize>,
    rt: Option<usize>,
    feedback_shown: Option<usize>,
    deadline: Option<usize>,
    seconds: Option<f64>,
    kept: Vec<(String, usize)>,
}

impl Layout {
    fn new(header: &StringRecord, options: &ReadOptions) -> Result<Self, String> {
        let find = |name: &str| header.iter().position(|cell| cell == name);
        let need = |name: &str| find(name).ok_or(format!("there is no column `{name}`"));
        let numbered: Vec<_> = (1..).map_while(|number| find(&format!("stimulus_{number}"))).collect();
        let (seconds, deadline) = match &options.deadline {
            Some(Deadline::Seconds(seconds)) => (Some(*seconds), None),
            Some(Deadline::Column(name)) => (None, Some(need(name)?)),
            None => (None, None),
        };
        Ok(Self {
            header: header.clone(),
            subject: find("subject"),
            stimulus: if numbered.is_empty() { vec![need("stimulus")?] } else { numbered },
            category: need("category")?,
            response: find("response"),
            rt: find("rt"),
            feedback_shown: find("feedback_shown"),
            deadline,
            seconds,
            kept: options.keep.iter().filter_map(|name| Some((name.clone(), find(name)?))).collect(),
        })
    }

    fn labels<'a>(&self, rows: &'a [StringRecord]) -> BTreeSet<&'a str> {
        let cells =
            rows.iter().flat_map(|row| self.response.iter().chain([&self.category]).map(|&column| &row[column]));
        cells.filter_map(present).collect()
    }

    fn push(&self, row: &StringRecord, subject: &mut Subject) -> Result<(), String> {
        let wrong = |column: usize| format!("column `{}` needs a number, not `{}`", &self.header[column], &row[column]);
        let number = |column: usize| {
            row[column].parse::<f64>().ok().filter(|value| value.is_finite()).ok_or_else(|| wrong(column))
        };
        let optional =
            |column: Option<usize>| column.filter(|&column| present(&row[column]).is_some()).map(number).transpose();
        let label = |column: usize| subject.labels().iter().position(|label| label == &row[column]);

        let stimulus = self.stimulus.iter().map(|&column| number(column)).collect::<Result<Vec<_>, _>>()?;
        let deadline = optional(self.deadline)?.or(self.seconds);
        let outcome = match (self.response.and_then(label), optional(self.rt)?) {
            (Some(choice), Some(time)) if time > 0.0 => Outcome::Response { choice, time },
            (Some(choice), _) if self.rt.is_none() => Outcome::Choice(choice),
            _ => deadline.map_or(Outcome::Missing, |deadline| Outcome::TimedOut { deadline }),
        };
        let feedback_shown = optional(self.feedback_shown)? != Some(0.0);
        let record = Record { category: label(self.category), feedback_shown, outcome, deadline, study_only: false };
        subject.push(&stimulus, record).map_err(|error| error.to_string())
    }
}
