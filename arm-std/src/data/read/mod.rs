//! Reading trials as labs save them. A file gives the same subjects as its clean form would, or is refused with the
//! cause and the cure.

mod bids;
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
mod sessions;
mod sheet;
mod signs;
mod stimuli;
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

use columns::Layout;
pub(super) use condition::Condition;
use group::Group;
use messages::{Checked, Fault, Notes, quoted, several};
pub use options::{Columns, Deadline, Decimal, ReadOptions, ResponseMap, Sign, TimeUnit};
use rows::{Rows, Shared};
use signs::{check_long_times, doubt};
use stimuli::{Items, Notation};
use table::Table;
#[cfg(feature = "xlsx")]
use workbook::sheet_text;

use super::teaching::feedback_source;
use super::{Source, limits};
use crate::text::{distinct, listed};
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
    /// The files that they came from, after any table of stimuli.
    pub sources: Vec<Source>,
    /// What a user should know about how the files were read.
    pub notes: Vec<String>,
    /// Where the feedback was read from, in words: each distinct way among the files.
    pub feedback_sources: Vec<String>,
}

impl Data {
    /// Reads trial files: delimited text, or with the `xlsx` feature, workbooks. A file with no subject column is one
    /// subject, named after the file or its BIDS `sub-` label. Files that hold the same subject are its sessions.
    pub fn read(paths: &[impl AsRef<Path>], options: &ReadOptions) -> Result<Self> {
        let (mut reading, mut paths) = (Reading::new(options)?, Vec::from_iter(paths.iter().map(AsRef::as_ref)));
        if !options.whole_file_names && !options.trusts_order() {
            bids::sort(&mut paths);
        }
        paths.iter().try_for_each(|path| reading.add(path, &read_file(path, "")?))?;
        reading.finish()
    }

    /// Reads the bytes of one file, called `file` in messages.
    pub fn parse(file: &str, bytes: &[u8], options: &ReadOptions) -> Result<Self> {
        let mut reading = Reading::new(options)?;
        reading.add(Path::new(file), bytes).and_then(|()| reading.finish())
    }
}

fn read_file(path: &Path, cure: &str) -> Result<Vec<u8>> {
    let file = path.display().to_string();
    load(path).map_err(|error| Error::Input { file, line: None, cause: format!("{error}{cure}") })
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
struct Reading<'a> {
    options: &'a ReadOptions,
    data: Data,
    notes: Notes,
    /// All files' text, end to end, so that a row's byte also tells its file.
    text: String,
    /// Where each file begins in it, and its path.
    files: Vec<(usize, String)>,
    items: Option<Items>,
    shared: Shared,
    groups: Vec<Group>,
    positions: HashMap<String, usize>,
}

impl<'a> Reading<'a> {
    fn new(options: &'a ReadOptions) -> Result<Self> {
        let shared = Shared::new(options).map_err(|fault| Error::Invalid(fault.cause))?;
        let (data, notes, text, files, groups, positions) = Default::default();
        let mut reading = Self { options, data, notes, text, files, items: None, shared, groups, positions };
        if let Some(path) = &options.stimuli {
            let bytes = read_file(path, "; say where the table of stimuli is with --stimuli")?;
            let items = reading.open(path, &bytes, &ReadOptions::default()).and_then(|(start, is_workbook)| {
                let table = Table::find(&reading.text, start, is_workbook, &Columns::default())?;
                Items::new(table, &reading.shared.codes, options, &mut reading.notes)
            });
            reading.items = Some(items.map_err(|fault| reading.refusal(fault))?);
        }
        Ok(reading)
    }

    /// Adds a file's text, and gives where it begins and whether it is from a workbook.
    fn open(&mut self, path: &Path, bytes: &[u8], options: &ReadOptions) -> Checked<(usize, bool)> {
        let (source, start, is_workbook) =
            (Source::new(path, bytes), self.text.len(), bytes.starts_with(b"PK\x03\x04"));
        self.files.push((start, path.display().to_string()));
        self.notes.file.clone_from(&source.name);
        self.data.sources.push(source);
        self.shared.tally.add_file(bytes)?;
        self.text += &match is_workbook {
            true => Cow::from(sheet_text(bytes, options, &mut self.notes)?),
            false => encoding_rs::UTF_8.decode(bytes).0,
        };
        Ok((start, is_workbook))
    }

    /// A fault, in the file that holds its row or else in the last.
    fn refusal(&self, fault: Fault) -> Error {
        let file = self.files.iter().rfind(|file| fault.at.is_none_or(|at| file.0 <= at));
        let (start, file) = file.cloned().unwrap_or_default();
        Error::Input { file, line: fault.line(&self.text, start), cause: fault.cause }
    }

    fn add(&mut self, path: &Path, bytes: &[u8]) -> Result<()> {
        let groups = self.groups_in(path, bytes).map_err(|fault| self.refusal(fault))?;
        if groups.is_empty() {
            self.notes.add("skipped, for having no trials");
        }
        let joined = self.check_new(&groups).and_then(|()| groups.into_iter().try_for_each(|group| self.join(group)));
        joined.map_err(|fault| self.refusal(fault))
    }

    /// Doubts the last file if it has been read before. Subjects may share their trials, but not their responses.
    fn check_new(&self, groups: &[Group]) -> Checked {
        let [earlier @ .., last] = &self.data.sources[..] else { return Ok(()) };
        let is_answered = groups.iter().flat_map(|group| &group.rows).any(|row| row.answer().is_some());
        let same = earlier.iter().find(|it| it.sha256 == last.sha256 && (is_answered || it.name == last.name));
        let Some(Source { name, .. }) = same.filter(|_| !groups.is_empty()) else { return Ok(()) };
        doubt(Sign::Repeats, self.options, None, format!("{name} is given twice, or this is a copy; leave one out"))
    }

    fn groups_in(&mut self, path: &Path, bytes: &[u8]) -> Checked<Vec<Group>> {
        let (options, (start, is_workbook)) = (self.options, self.open(path, bytes, self.options)?);
        if self.text[start..].trim().is_empty() {
            return Ok(vec![]);
        }
        let table = &Table::find(&self.text, start, is_workbook, &options.columns)?;
        let layout = Layout::new(table, options, &mut self.notes).map_err(|cause| Fault::at(table.first.at, cause));
        let layout = &layout.map_err(|fault| table.with_titles(fault))?;
        let columns = [&layout.feedback_correct, &layout.category, &layout.correct, &layout.feedback_shown];
        self.data.feedback_sources.push(feedback_source(columns.map(|it| it.as_ref().map(|column| &*column.name))));
        let plain = if options.columns.features.is_some() { Notation::Features } else { Notation::Number };
        let notation = self.items.as_ref().map_or(plain, Notation::Item);
        let stem = path.file_stem().unwrap_or_default().to_string_lossy();
        let groups = Rows::new(layout, &stem, notation, &mut self.shared, options).read(table, &mut self.notes);
        let groups =
            groups.and_then(|groups| sheet::settled(groups, layout, &mut self.shared, options, &mut self.notes));
        groups.map_err(|fault| table.with_titles(fault))
    }

    fn join(&mut self, group: Group) -> Checked {
        let position = *self.positions.entry(group.name.clone()).or_insert(self.groups.len());
        match self.groups.get_mut(position) {
            Some(whole) => sessions::append(whole, group, self.options)?,
            None => self.groups.push(group),
        }
        limits::check(self.groups[position].rows.len(), limits::TRIALS, "trials of one subject")?;
        Ok(limits::check(self.groups.len(), limits::SUBJECTS, "subjects")?)
    }

    /// What only all files together can show: a value that a condition names in vain, and a code among the times.
    fn check_whole(&mut self) -> Checked {
        if self.groups.is_empty() {
            let rows = if self.options.wanted.is_empty() { "no row" } else { "no row that meets --where" };
            let cause = format!("there are no trials: the file is empty, or {rows} has a stimulus or a category");
            return Err(cause.into());
        }
        for ((flag, _, label), (is_alone, _)) in self.shared.named.iter().filter(|(_, (_, is_met))| !is_met) {
            let cause = format!("no trial has the value {} that --{flag} names", quoted(label));
            // What is to be left out need not be in every data set.
            if !(*is_alone && *flag == "where") {
                doubt(Sign::AbsentValues, self.options, None, format!("{cause}; check its spelling"))?;
            }
            self.notes.add(cause);
        }
        let gone = self.shared.unwanted.iter().filter(|name| !self.positions.contains_key(*name));
        let gone = listed(gone.map(|name| quoted(name)));
        if !gone.is_empty() {
            self.notes.add(format!("--where leaves out every trial of subject {gone}"));
        }
        check_long_times(&mut std::mem::take(&mut self.shared.times), self.options)
    }

    /// Puts in order the subjects that have several files, and lists the first one's.
    fn order_sessions(&mut self) -> Checked {
        for (group, rank) in self.groups.iter_mut().filter(|group| !group.sessions.is_empty()).zip(0..) {
            sessions::put_in_order(group, &self.shared.blocks, self.options, &mut self.notes)?;
            if rank == 0 {
                let files = group.rows.iter().map(|row| self.files.partition_point(|file| file.0 <= row.at) - 1);
                let files = listed(distinct(files).iter().map(|&file| &self.data.sources[file].name));
                self.notes.add(format!("subject {} has its trials from {files}, in that order", quoted(&group.name)));
            }
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Data> {
        let Some((first, others)) = self.data.sources[usize::from(self.items.is_some())..].split_first() else {
            return Ok(Data::default());
        };
        self.notes.file = several(&first.name, others.len());
        self.check_whole().and_then(|()| self.order_sessions()).map_err(|fault| self.refusal(fault))?;
        let subjects =
            subjects::subjects(std::mem::take(&mut self.groups), &self.shared, self.options, &mut self.notes);
        let subjects = subjects.map_err(|fault| self.refusal(fault))?;
        let (mut notes, mut seen) = (self.notes.into_lines(), HashMap::new());
        let alike =
            subjects.iter().map(Subject::name).find_map(|name| Some((seen.insert(name.to_lowercase(), name)?, name)));
        notes.extend(alike.map(|(a, b)| format!("{} and {} are read as two subjects.", quoted(a), quoted(b))));
        Ok(Data { subjects, notes, feedback_sources: distinct(self.data.feedback_sources), ..self.data })
    }
}
