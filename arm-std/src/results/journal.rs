//! A file to which each finished piece of work is added, as one line: a checksum, a key and a text.
//!
//! The first line describes the run. A line that a kill or a full disk cut short fails its checksum, and is ignored.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, ErrorKind, Seek, SeekFrom, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use sha2::{Digest, Sha256};

use crate::text::hex;

pub const JOURNAL: &str = ".arm-resume";

/// The key of the first line.
const HEADER: &str = "run";

/// What is written survives a kill. Waiting for the disk guards against a crash of the machine, but is slow.
const SYNC_EVERY: Duration = Duration::from_secs(5);

/// A journal that is open for more lines.
#[derive(Debug)]
pub struct Journal {
    file: File,
    synced: Instant,
    /// Why a line could not be added. None is added after it.
    failure: Option<(ErrorKind, String)>,
    /// What earlier runs finished, by key.
    pub earlier: HashMap<String, String>,
    /// How many pieces of work it holds.
    pub count: usize,
    /// Whether an earlier run began it.
    pub resumed: bool,
}

impl Journal {
    /// Begins a journal in `folder`, in place of any that is there.
    pub fn create(folder: &Path, header: &str) -> io::Result<Self> {
        let path = folder.join(JOURNAL);
        _ = fs::remove_file(&path);
        let mut file = File::create_new(&path)?;
        file.write_all(line(HEADER, header).as_bytes()).inspect_err(|_| _ = fs::remove_file(&path))?;
        Ok(Self::new(file, HashMap::new(), false))
    }

    /// Goes on with the journal in `folder`.
    pub fn resume(folder: &Path) -> io::Result<Self> {
        let earlier = entries(folder)?.skip(1).collect::<io::Result<_>>()?;
        let mut file = File::options().write(true).open(folder.join(JOURNAL))?;
        file.seek(SeekFrom::End(0))?;
        Ok(Self::new(file, earlier, true))
    }

    fn new(file: File, earlier: HashMap<String, String>, resumed: bool) -> Self {
        Self { file, synced: Instant::now(), failure: None, count: earlier.len(), earlier, resumed }
    }

    /// Adds a piece of work. Neither `key` nor `text` may break the line, and `key` has no tab.
    pub fn add(&mut self, key: &str, text: &str) -> io::Result<()> {
        self.check()?;
        self.append(&line(key, text)).inspect_err(|error| self.failure = Some((error.kind(), error.to_string())))
    }

    fn append(&mut self, line: &str) -> io::Result<()> {
        self.file.write_all(line.as_bytes())?;
        self.count += 1;
        if self.synced.elapsed() > SYNC_EVERY {
            self.file.sync_data()?;
            self.synced = Instant::now();
        }
        Ok(())
    }

    /// Fails if nothing more can be added.
    pub fn check(&self) -> io::Result<()> {
        self.failure.clone().map_or(Ok(()), |(kind, cause)| Err(io::Error::new(kind, cause)))
    }
}

/// The description of the run whose journal is in `folder`, if there is one.
pub fn header(folder: &Path) -> io::Result<Option<String>> {
    let first = match entries(folder) {
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        entries => entries?.next().transpose()?,
    };
    Ok(first.filter(|(key, _)| key == HEADER).map(|(_, text)| text))
}

/// Whether `folder` has a journal with finished work in it, or one that cannot be read.
pub fn holds_work(folder: &Path) -> bool {
    folder.join(JOURNAL).exists() && entries(folder).map_or(true, |mut entries| entries.nth(1).is_some())
}

/// The break comes first, so that a line never joins one that was cut short.
fn line(key: &str, text: &str) -> String {
    let entry = format!("{key}\t{text}");
    format!("\n{}\t{entry}", checksum(&entry))
}

fn checksum(entry: &str) -> String {
    hex(&Sha256::digest(entry)[..8])
}

fn entries(folder: &Path) -> io::Result<impl Iterator<Item = io::Result<(String, String)>>> {
    let whole = |line: Vec<u8>| {
        let (sum, entry) = str::from_utf8(&line).ok()?.split_once('\t')?;
        let (key, text) = entry.split_once('\t').filter(|_| sum == checksum(entry))?;
        Some((key.to_owned(), text.to_owned()))
    };
    let lines = BufReader::new(File::open(folder.join(JOURNAL))?).split(b'\n');
    Ok(lines.filter_map(move |line| line.map(whole).transpose()))
}
