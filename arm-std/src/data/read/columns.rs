//! Which column plays which role.

use std::sync::Arc;

use super::condition::Condition;
use super::messages::{Notes, quoted};
use super::options::{Deadline, ReadOptions, is_none};
use super::roles::{
    BLOCK, CATEGORY, FEEDBACK_CORRECT, FEEDBACK_SHOWN, RESPONSE, RT, Role, SESSION, STIMULUS, SUBJECT, TRIAL,
    dimension, key, suggests_accuracy, words,
};
use super::table::Table;
use crate::data::limits;
use crate::text::listed;

/// A column of the table.
#[derive(Clone)]
pub struct Column {
    pub index: usize,
    /// Its name between backticks, or else its number.
    pub name: String,
    /// What its cells must meet to say yes, unless they say yes or no themselves.
    pub condition: Option<Condition>,
    /// Whether it says yes or no, so that a 0 in it is never a code for a missing value.
    pub is_flag: bool,
}

pub fn names<'a>(columns: impl IntoIterator<Item = &'a Column>) -> String {
    listed(columns.into_iter().map(|column| &column.name))
}

/// The column of each role.
pub struct Layout {
    pub subject: Option<Column>,
    pub stimulus: Vec<Column>,
    pub category: Option<Column>,
    pub response: Option<Column>,
    pub rt: Option<Column>,
    pub feedback_shown: Option<Column>,
    pub feedback_correct: Option<Column>,
    pub correct: Option<Column>,
    pub deadline: Option<Column>,
    pub trial: Option<Column>,
    /// The sessions and blocks in which trial numbers may restart, outermost first.
    pub blocks: Vec<Column>,
    /// How many of those are sessions by their names.
    pub sessions: usize,
    /// The column of each of [`ReadOptions::kept`], where the file has it.
    pub kept: Vec<Option<Column>>,
    /// What a row must meet to be a trial.
    pub wanted: Vec<Column>,
    /// Columns with no role whose names suggest accuracy.
    pub unread_accuracy: Vec<Column>,
    /// The index and name of each column that results may show, and whether it has a role.
    pub shown: Vec<(usize, Arc<str>, bool)>,
}

impl Layout {
    pub fn new(table: &Table, options: &ReadOptions, notes: &mut Notes) -> Result<Self, String> {
        let (mut header, given) = (Header::new(table), &options.columns);
        let stimulus = [&given.stimulus, given.features.as_slice()].concat();
        if given.features.is_some() && (stimulus.len() > 1 || options.stimuli.is_some()) {
            return Err("--features names the stimulus column, so leave out --stimulus and --stimuli".into());
        } else if !table.has_header && stimulus.is_empty() {
            let example = "--subject 1 --stimulus 2 --category 3 --response 4 --rt 5";
            return Err(format!("there is no header; give the columns by number, as in {example}"));
        }
        limits::check(given.stimulus.len(), limits::DIMENSIONS, "stimulus dimensions")?;
        let deadline = if let Some(Deadline::Column(name)) = &options.deadline { Some(name.clone()) } else { None };
        // Given columns are claimed first, whatever their names suggest.
        let mut stimulus = header.claim_all(&stimulus)?;
        // In identification, the stimulus is the category.
        let shared = given.category.as_deref().and_then(|name| header.find(name).ok()?);
        let shared =
            shared.filter(|column| header.taken[column.index] || STIMULUS.is_named(&header.keys[column.index]));
        let category = if shared.is_some() { Ok(shared.clone()) } else { header.claim(given.category.as_deref()) };
        let [subject, response, rt] =
            [&given.subject, &given.response, &given.rt].map(|name| header.claim(name.as_deref()));
        let (correct, deadline) = (header.claim(given.correct.as_deref())?, header.claim(deadline.as_deref())?);
        let mut blocks = header.claim_all(&given.trial)?;

        if stimulus.is_empty() {
            stimulus = header.stimulus()?;
        }
        if options.stimuli.is_some() && stimulus.len() > 1 {
            return Err("--stimuli needs one column that names the items; say which with --stimulus".into());
        }
        shared.inspect(|column| header.taken[column.index] = true);
        let mut settle = |role, name: &Option<_>, claimed| if name.is_some() { claimed } else { header.usual(role) };
        let wanted = options.wanted.iter().filter(|text| !is_none(text));
        let mut layout = Self {
            subject: settle(&SUBJECT, &given.subject, subject)?,
            category: settle(&CATEGORY, &given.category, category)?,
            response: settle(&RESPONSE, &given.response, response)?,
            rt: settle(&RT, &given.rt, rt)?,
            feedback_shown: header.flag(&FEEDBACK_SHOWN, given.feedback_shown.as_deref())?,
            feedback_correct: header.flag(&FEEDBACK_CORRECT, given.feedback_correct.as_deref())?,
            trial: if given.trial.is_empty() { header.usual(&TRIAL)? } else { blocks.pop() },
            stimulus,
            correct: correct.map(|column| Column { is_flag: true, ..column }),
            deadline,
            blocks,
            sessions: header.free(|key| SESSION.is_named(key)).count(),
            kept: options.kept().map(|name| header.find(name)).collect::<Result<_, _>>()?,
            wanted: wanted.map(|text| header.condition(text)).collect::<Result<_, _>>()?,
            unread_accuracy: vec![],
            shown: vec![],
        };
        if given.trial.is_empty() {
            layout.blocks =
                [SESSION, BLOCK].iter().flat_map(|role| header.free(|key| role.is_named(key))).take(4).collect();
        }
        options.reset_column().map(|name| header.require(name)).transpose()?;
        let others = layout.kept.iter().flatten().chain(&layout.wanted);
        layout.blocks.iter().for_each(|column| header.taken[column.index] = true);
        if given.correct.is_none() && given.feedback_correct.is_none() && layout.feedback_correct.is_none() {
            layout.unread_accuracy = header.free(suggests_accuracy).collect();
        }
        for (index, (&name, &has_role)) in header.names.iter().zip(&header.taken).enumerate() {
            let name = if table.has_header { name.into() } else { format!("column_{}", index + 1) };
            if !name.is_empty() && (options.keep_all || !has_role) {
                layout.shown.push((index, name.into(), has_role));
            }
        }
        others.for_each(|column| header.taken[column.index] = true);
        let roles = layout.roles().into_iter().filter(|role| !role.1.is_empty());
        let roles = Vec::from_iter(roles.map(|(role, columns)| format!("{role} from {}", names(columns))));
        notes.add(format!("read {}", roles.join("; ")));
        layout.check_missing(&header, options, notes).map(|()| layout)
    }

    /// The columns behind each role.
    pub fn roles(&self) -> [(&str, &[Column]); 11] {
        [
            ("subject", self.subject.as_slice()),
            ("stimulus", &self.stimulus),
            ("category", self.category.as_slice()),
            ("response", self.response.as_slice()),
            ("rt", self.rt.as_slice()),
            ("feedback shown", self.feedback_shown.as_slice()),
            ("right-or-wrong feedback", self.feedback_correct.as_slice()),
            ("accuracy", self.correct.as_slice()),
            ("deadline", self.deadline.as_slice()),
            ("session and block", &self.blocks),
            ("order", self.trial.as_slice()),
        ]
    }

    /// Refuses a layout that lacks a role which is needed, or which some column seems to have.
    fn check_missing(&self, header: &Header, options: &ReadOptions, notes: &mut Notes) -> Result<(), String> {
        let given = &options.columns;
        let feedback = header.free(|key| key == "feedback").next().map(|column| {
            let cure = "pass it to --feedback-correct, --correct, --category or --feedback-shown";
            format!(
                "column {} may hold accuracy, the category or a flag, so it is not read unless you {cure}",
                column.name
            )
        });
        match (&self.correct, &self.category, &self.response) {
            (Some(_), Some(_), Some(_)) => {
                return Err("--correct supplies the category or the response, but both have a column; leave it out, \
                            or pass --response none or --category none"
                    .into());
            }
            (Some(_), None, None) => return Err(header.lacks(&CATEGORY)),
            (None, None, _) if given.category.is_none() => {
                let cure = feedback.unwrap_or("with two categories, --correct can supply it from accuracy".into());
                return Err(format!("{}; {cure}", header.lacks(&CATEGORY)));
            }
            _ => feedback.into_iter().for_each(|note| notes.add(note)),
        }
        if self.subject.is_none() && given.subject.is_none() {
            header.check_unlike(&SUBJECT, &["id", "sid", "name", "person", "worker", "workerid", "animal"])?;
            notes.add("no subject column, so a file is one subject (--subject names one)");
        }
        if self.response.is_none() && self.correct.is_none() {
            if given.response.is_none() && self.kept.iter().all(Option::is_none) {
                notes.add("no response column (--response names one; --correct derives it from accuracy)");
            }
        } else if self.rt.is_none() && given.rt.is_none() {
            header.check_unlike(&RT, &["time", "times", "timems", "seconds", "ms", "decisiontime"])?;
            notes.add("no rt column, so only choices are read (--rt names one)");
        }
        let ignored = listed(header.free(|key| !key.is_empty()).map(|column| column.name));
        if !ignored.is_empty() {
            notes.add(format!("columns not read: {ignored}"));
        }
        Ok(())
    }
}

/// The columns' names, which are empty if there is no header, and which of them have a role so far.
struct Header<'a> {
    table: &'a Table<'a>,
    names: Vec<&'a str>,
    keys: Vec<String>,
    taken: Vec<bool>,
}

impl<'a> Header<'a> {
    fn new(table: &'a Table) -> Self {
        let names: Vec<_> = table.first.cells().map(|name| if table.has_header { name } else { "" }).collect();
        Self { table, keys: names.iter().map(|name| key(name)).collect(), taken: vec![false; names.len()], names }
    }

    fn column(&self, index: usize) -> Column {
        Column { index, name: self.table.name(index), condition: None, is_flag: false }
    }

    fn all(&self) -> String {
        listed((0..self.names.len()).map(|index| self.table.name(index)))
    }

    /// The columns with no role yet whose keys pass `test`.
    fn free(&self, test: impl Fn(&str) -> bool) -> impl Iterator<Item = Column> {
        let indices = (0..self.keys.len()).filter(move |&index| !self.taken[index] && test(&self.keys[index]));
        indices.map(|index| self.column(index))
    }

    /// The column with exactly this name, or else nearly this name, or else this number.
    fn find(&self, name: &str) -> Result<Option<Column>, String> {
        let (name, key) = (name.trim(), key(name));
        let matching =
            |test: &dyn Fn(usize) -> bool| Vec::from_iter((0..self.names.len()).filter(|&index| test(index)));
        let ways = [
            matching(&|index| !name.is_empty() && self.names[index] == name),
            matching(&|index| !key.is_empty() && self.keys[index] == key),
            matching(&|index| name.parse() == Ok(index + 1)),
        ];
        match ways.iter().find(|found| !found.is_empty()).map(Vec::as_slice) {
            None => Ok(None),
            Some(&[index]) => Ok(Some(self.column(index))),
            Some(found) => {
                let numbers = listed(found.iter().map(|index| index + 1));
                Err(format!("columns {numbers} are all called {}; rename one, or give it by number", quoted(name)))
            }
        }
    }

    fn require(&self, name: &str) -> Result<Column, String> {
        self.find(name)?.ok_or_else(|| format!("there is no column {}, only {}", quoted(name), self.all()))
    }

    /// The column or condition that is `given`, or else the column with a usual name. It may have another role too.
    fn flag(&mut self, role: &Role, given: Option<&str>) -> Result<Option<Column>, String> {
        let column = match given {
            None => self.usual(role)?,
            Some(name) if is_none(name) => None,
            Some(text) if Condition::parse(text).is_some() && !self.names.contains(&text) => {
                Some(self.condition(text)?)
            }
            Some(name) => Some(self.require(name)?),
        };
        Ok(column.inspect(|it| self.taken[it.index] = true).map(|it| Column { is_flag: true, ..it }))
    }

    fn condition(&self, text: &str) -> Result<Column, String> {
        let forms = Condition::FORMS;
        let (name, condition) = Condition::parse(text).ok_or(format!("--where takes {forms}, not {}", quoted(text)))?;
        Ok(Column { condition: Some(condition), ..self.require(name)? })
    }

    fn claim(&mut self, name: Option<&str>) -> Result<Option<Column>, String> {
        let Some(name) = name.filter(|name| !is_none(name)) else { return Ok(None) };
        let column = self.require(name)?;
        if std::mem::replace(&mut self.taken[column.index], true) {
            return Err(format!("column {} is given for two roles", column.name));
        }
        Ok(Some(column))
    }

    fn claim_all(&mut self, names: &[String]) -> Result<Vec<Column>, String> {
        names.iter().filter_map(|name| self.claim(Some(name)).transpose()).collect()
    }

    /// Claims the one column with a usual name for `role`, if there is any.
    fn usual(&mut self, role: &Role) -> Result<Option<Column>, String> {
        let mut found: Vec<_> = self.free(|key| role.is_named(key)).collect();
        if found.len() > 1 {
            return Err(choose(role, &found));
        }
        Ok(found.pop().inspect(|column| self.taken[column.index] = true))
    }

    fn stimulus(&mut self) -> Result<Vec<Column>, String> {
        let mut found: Vec<_> = self.free(|key| STIMULUS.is_named(key) || dimension(key).is_some()).collect();
        limits::check(found.len(), limits::DIMENSIONS, "stimulus dimensions")?;
        let number = |column: &Column| dimension(&self.keys[column.index]);
        found.sort_by_key(number);
        let numbers: Vec<_> = found.iter().map(number).collect();
        let counts_from = |first| numbers.iter().copied().eq((first..first + found.len()).map(Some));
        if found.is_empty() {
            return Err(self.lacks(&STIMULUS));
        } else if !(numbers == [None] || counts_from(0) || counts_from(1)) {
            return Err(choose(&STIMULUS, &found));
        }
        found.iter().for_each(|column| self.taken[column.index] = true);
        Ok(found)
    }

    fn lacks(&self, role: &Role) -> String {
        format!("there is no {0} column among {1}; name it with --{0}", role.flag, self.all())
    }

    /// Asks about a column whose name is one of `hints`, or has a usual name of `role` as one of its words.
    fn check_unlike(&self, role: &Role, hints: &[&str]) -> Result<(), String> {
        let is_like = |column: &Column| {
            hints.contains(&&*self.keys[column.index])
                || words(self.names[column.index]).any(|word| role.is_named(&key(word)))
        };
        self.free(|_| true).find(is_like).map_or(Ok(()), |Column { name, .. }| {
            Err(format!("column {name} may hold the {0}; pass it to --{0}, or else pass --{0} none", role.flag))
        })
    }
}

fn choose(role: &Role, candidates: &[Column]) -> String {
    let names = listed(candidates.iter().map(|column| format!("{} (column {})", column.name, column.index + 1)));
    format!("the {0} may be in {names}; say which with --{0}", role.flag)
}
