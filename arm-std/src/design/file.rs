//! Design files.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use arm_core::Outcome;
use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::Deserialize;
use toml::Spanned;

use super::stimuli::{Numbers, Written};
use super::{Block, CONDITION, Design, Distribution, Item, PROBLEM};
use crate::data::{Source, write_trials};
use crate::results::number;
use crate::{Data, Effect, Error, ReadOptions, Record, Result, Subject};

const VERSION: i64 = 1;
const MAX_BYTES: usize = 1 << 20;
const MAX_CATEGORIES: usize = 64;
const MAX_TRIALS: i64 = 100_000;
const MAX_DECIMALS: i64 = 12;
const MAX_LABEL: usize = 64;

/// Read first, so that a file of a later version is not faulted for its new keys.
#[derive(Deserialize)]
struct Header {
    version: Option<Spanned<i64>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct DesignFile {
    #[serde(rename = "version")]
    _version: i64,
    categories: Spanned<Vec<Spanned<String>>>,
    decimals: Option<Spanned<i64>>,
    deadline: Option<Spanned<f64>>,
    #[serde(default)]
    training: bool,
    #[serde(default)]
    right_or_wrong: bool,
    period: Option<Spanned<Numbers>>,
    #[serde(default)]
    effects: Vec<Effect>,
    stimuli: BTreeMap<String, Spanned<Vec<Spanned<Written>>>>,
    block: Spanned<Vec<Spanned<WrittenBlock>>>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct WrittenBlock {
    trials: Spanned<i64>,
    stimuli: Spanned<String>,
    base_rates: Option<Spanned<Vec<f64>>>,
    feedback: Option<Spanned<f64>>,
    deadline: Option<Spanned<f64>>,
    condition: Option<Spanned<String>>,
    false_feedback: Option<Spanned<f64>>,
    #[serde(default)]
    reset: bool,
    #[serde(default)]
    shuffled: bool,
    #[serde(default)]
    probes: Vec<Spanned<Numbers>>,
    #[serde(default)]
    columns: BTreeMap<String, Spanned<WrittenCell>>,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a label or a number")]
enum WrittenCell {
    Number(f64),
    Label(String),
}

/// What is wrong, and at which byte of the text.
struct Fault(Option<usize>, String);

impl From<toml::de::Error> for Fault {
    fn from(error: toml::de::Error) -> Self {
        Self(error.span().map(|span| span.start), error.message().into())
    }
}

fn fault<T>(at: &Spanned<T>, cause: impl Into<String>) -> Fault {
    Fault(Some(at.span().start), cause.into())
}

fn require<T: Clone>(value: &Spanned<T>, holds: impl Fn(&T) -> bool, otherwise: &str) -> Result<T, Fault> {
    if holds(value.get_ref()) { Ok(value.get_ref().clone()) } else { Err(fault(value, otherwise)) }
}

impl Design {
    /// The design of this [name](Design::NAMES), or else the one in this file.
    pub fn load(name_or_file: impl AsRef<Path>) -> Result<Self> {
        let (path, mut bytes) = (name_or_file.as_ref(), vec![]);
        let file = path.display().to_string();
        if Self::NAMES.contains(&file.as_str()) {
            return Self::named(&file);
        }
        match File::open(path).and_then(|opened| opened.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes)) {
            Ok(_) => Ok(Self { source: Some(Source::new(path, &bytes)), ..Self::parse(&file, &bytes)? }),
            Err(error) => {
                let cause = format!("{error}; a design is a TOML file or one of {}", Self::NAMES.join(", "));
                Err(Error::Input { file, line: None, cause })
            }
        }
    }

    /// The design in the bytes of a TOML file, whose name is for messages. `docs/designs.md` gives the format.
    ///
    /// ```
    /// let text = r#"
    ///     version = 1
    ///     categories = ["dim", "bright"]
    ///     stimuli.easy = [{ normal = { mean = 30, sd = 5 } }, { uniform = { low = 50, high = 90 } }]
    ///     block = [{ trials = 200, stimuli = "easy", base_rates = [0.7, 0.3] }]
    /// "#;
    /// let design = arm_std::Design::parse("easy.toml", text.as_bytes())?;
    /// assert_eq!(design.subject("s1", &mut arm_std::rng(1))?.len(), 200);
    /// # Ok::<(), arm_std::Error>(())
    /// ```
    pub fn parse(file: &str, bytes: &[u8]) -> Result<Self> {
        let fail = |line, cause| Error::Input { file: file.into(), line, cause };
        if bytes.len() > MAX_BYTES {
            return Err(fail(None, format!("a design file may have at most {MAX_BYTES} bytes")));
        }
        let mut text = String::new();
        let decoded = DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes).read_to_string(&mut text);
        decoded.map_err(|error| fail(None, format!("{error}; save the file as UTF-8")))?;
        let line = |byte| 1 + text.bytes().take(byte).filter(|&byte| byte == b'\n').count() as u64;
        design(&text).map_err(|Fault(byte, cause)| fail(byte.map(line), cause))
    }
}

fn design(text: &str) -> Result<Design, Fault> {
    let version = toml::from_str::<Header>(text)?.version;
    let version = version.ok_or_else(|| Fault(Some(0), format!("a design begins with `version = {VERSION}`")))?;
    require(&version, |&it| it == VERSION, &format!("this software reads only designs of version {VERSION}"))?;
    let file: DesignFile = toml::from_str(text)?;

    let labels = labels(&file.categories)?;
    let (mut dimensions, mut sets) = (None, BTreeMap::new());
    let mut in_file_order = Vec::from_iter(&file.stimuli);
    in_file_order.sort_by_key(|(_, written)| written.span().start);
    for (name, written) in in_file_order {
        if written.get_ref().len() != labels.len() {
            return Err(fault(written, format!("`{name}` needs {} distributions, one a category", labels.len())));
        }
        let checked =
            |one: &Spanned<Written>| one.get_ref().checked(&mut dimensions).map_err(|cause| fault(one, cause));
        sets.insert(name.as_str(), written.get_ref().iter().map(checked).collect::<Result<_, _>>()?);
    }

    let deadline = file.deadline.as_ref().map(deadline).transpose()?;
    let (mut blocks, mut room) = (Vec::<Block>::new(), MAX_TRIALS);
    for written in file.block.get_ref() {
        let block = block(written.get_ref(), &sets, room, dimensions)?;
        if blocks.first().is_some_and(|first| first.columns.keys().ne(block.columns.keys())) {
            return Err(fault(
                written,
                "either every block has a `condition`, or none has; and so for each of `columns`",
            ));
        } else if block.false_feedback > 0.0 && !file.right_or_wrong {
            return Err(fault(written, "`false_feedback` needs `right_or_wrong = true` at the top of the file"));
        }
        room -= block.trials as i64;
        blocks.push(Block { deadline: block.deadline.or(deadline), ..block });
    }
    if blocks.is_empty() {
        return Err(fault(&file.block, "a design needs at least one block"));
    }
    let mut periods = vec![0.0; dimensions.unwrap_or(1)];
    if let Some(written) = &file.period {
        let given = written.get_ref().place("period", &mut dimensions).map_err(|cause| fault(written, cause))?;
        periods = given.as_slice().into();
        if given.min() < 0.0 {
            return Err(fault(written, "a `period` must be positive, or 0 for a straight dimension"));
        }
    }
    let otherwise = format!("`decimals` must be from 0 to {MAX_DECIMALS}");
    let decimals = file.decimals.map(|given| require(&given, |it| (0..=MAX_DECIMALS).contains(it), &otherwise));
    let decimals = decimals.transpose()?.map(|decimals| decimals as u8);
    let DesignFile { training, right_or_wrong, effects, .. } = file;
    Ok(Design { labels, periods, decimals, training, right_or_wrong, effects, blocks, source: None })
}

fn labels(written: &Spanned<Vec<Spanned<String>>>) -> Result<Vec<String>, Fault> {
    if !(2..=MAX_CATEGORIES).contains(&written.get_ref().len()) {
        return Err(fault(written, format!("`categories` needs from 2 to {MAX_CATEGORIES} labels")));
    }
    let mut seen = BTreeSet::new();
    let distinct = |written: &Spanned<String>| match label(written.get_ref(), written)? {
        label if seen.insert(label.to_lowercase()) => Ok(label),
        label => Err(fault(written, format!("the category `{label}` is listed twice"))),
    };
    let labels = written.get_ref().iter().map(distinct).collect::<Result<Vec<_>, _>>()?;
    if read_back(&labels).is_none_or(|read| labels.iter().any(|label| !read.labels().contains(label))) {
        let cure = "write numbers in their shortest form, and avoid words for a missing value, such as none or n/a";
        return Err(fault(written, format!("these labels would not read back from a file of trials; {cure}")));
    }
    Ok(labels)
}

/// What the reader makes of a subject with one trial of each label.
fn read_back(labels: &[String]) -> Option<Subject> {
    let (mut subject, mut file) = (Subject::new("subject", labels, 1).ok()?, vec![]);
    for category in 0..labels.len() {
        subject.push(&[0.0], Record::new(category, Outcome::Choice(category))).ok()?;
    }
    write_trials(&[subject], &mut file).ok()?;
    Data::parse("labels.csv", &file, &ReadOptions::default()).ok()?.subjects.pop()
}

/// A block's cell in each column. No column may be one that a file of trials has for another purpose.
fn columns(written: &WrittenBlock) -> Result<BTreeMap<String, String>, Fault> {
    const TAKEN: [&str; 10] =
        ["subject", "trial", "stimulus", "category", "response", "rt", "deadline", "feedback", CONDITION, PROBLEM];
    let cell = |(name, cell): (&String, &Spanned<WrittenCell>)| {
        if name.to_lowercase().split('_').next().is_some_and(|stem| TAKEN.contains(&stem)) {
            return Err(fault(cell, format!("trials have a column like `{name}` already; choose another name")));
        }
        Ok((
            label(name, cell)?,
            match cell.get_ref() {
                WrittenCell::Number(value) if value.is_finite() => number(*value),
                WrittenCell::Number(_) => return Err(fault(cell, "a column's number must be finite")),
                WrittenCell::Label(text) => label(text, cell)?,
            },
        ))
    };
    let condition = written.condition.iter().map(|it| Ok((CONDITION.into(), label(it.get_ref(), it)?)));
    written.columns.iter().map(cell).chain(condition).collect()
}

/// A label of a category, a column or a level, which stands at `written`.
fn label<T>(label: &str, written: &Spanned<T>) -> Result<String, Fault> {
    let label = label.trim();
    let missing = ["", "na", "nan"].contains(&label.to_lowercase().as_str());
    if missing || label.chars().count() > MAX_LABEL || label.contains(char::is_control) {
        return Err(fault(
            written,
            format!("a label needs 1 to {MAX_LABEL} printable characters, and is not NA or NaN"),
        ));
    }
    Ok(label.into())
}

fn deadline(written: &Spanned<f64>) -> Result<f64, Fault> {
    require(written, |seconds| seconds.is_finite() && *seconds > 0.0, "`deadline` must be a positive number of seconds")
}

/// What a block deals, if it is shuffled.
fn items(written: &WrittenBlock, stimuli: &[Distribution], mut dimensions: Option<usize>) -> Result<Vec<Item>, Fault> {
    if !written.shuffled {
        return written.probes.first().map_or(Ok(vec![]), |probe| Err(fault(probe, "`probes` need `shuffled = true`")));
    } else if let Some(rates) = &written.base_rates {
        return Err(fault(rates, "a shuffled block has no `base_rates`; list a stimulus again to show it more often"));
    }
    let mut items = vec![];
    for (category, distribution) in stimuli.iter().enumerate() {
        let listed =
            distribution.listed().ok_or_else(|| fault(&written.stimuli, "a shuffled block needs `listed` stimuli"))?;
        items.extend(listed.into_iter().map(|stimulus| (stimulus, Some(category))));
    }
    for probe in &written.probes {
        items.push((probe.get_ref().place("probes", &mut dimensions).map_err(|cause| fault(probe, cause))?, None));
    }
    let trials = written.trials.get_ref().unsigned_abs() as usize;
    let otherwise = format!("`trials` must be a whole number of passes through the block's {} stimuli", items.len());
    require(&written.trials, |_| trials.is_multiple_of(items.len()), &otherwise).map(|_| items)
}

fn block(
    written: &WrittenBlock,
    sets: &BTreeMap<&str, Arc<[Distribution]>>,
    room: i64,
    dimensions: Option<usize>,
) -> Result<Block, Fault> {
    let otherwise = format!("`trials` must be at least 1, and at most {MAX_TRIALS} over all blocks");
    let trials = require(&written.trials, |trials| (1..=room).contains(trials), &otherwise)? as usize;
    let stimuli = sets.get(written.stimuli.get_ref().as_str()).cloned().ok_or_else(|| {
        fault(&written.stimuli, format!("there is no `{}` under [stimuli]", written.stimuli.get_ref()))
    })?;

    let count = stimuli.len();
    // Thirds may be written 0.33.
    let are_rates = |rates: &Vec<f64>| {
        rates.len() == count && rates.iter().all(|&rate| rate >= 0.0) && (rates.iter().sum::<f64>() - 1.0).abs() < 0.011
    };
    let otherwise = format!("`base_rates` needs {count} probabilities that sum to 1");
    let rates = written.base_rates.as_ref().map_or(Ok(vec![1.0; count]), |it| require(it, are_rates, &otherwise))?;
    let total: f64 = rates.iter().sum();
    let share = |key: &str, written: &Option<Spanned<f64>>, default| {
        let otherwise = format!("`{key}` must be a probability, 0 to 1");
        written.as_ref().map_or(Ok(default), |share| require(share, |it| (0.0..=1.0).contains(it), &otherwise))
    };
    Ok(Block {
        trials,
        items: items(written, &stimuli, dimensions)?,
        stimuli,
        base_rates: rates.iter().map(|rate| rate / total).collect(),
        feedback: share("feedback", &written.feedback, 1.0)?,
        deadline: written.deadline.as_ref().map(deadline).transpose()?,
        false_feedback: share("false_feedback", &written.false_feedback, 0.0)?,
        reset: written.reset,
        columns: columns(written)?,
    })
}
