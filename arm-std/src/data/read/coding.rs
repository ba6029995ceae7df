//! Which labels are a subject's categories, and how its responses match them.
//!
//! A subject's categories come from its own rows alone. The rest of the file can have it refused, but never read
//! another way.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::columns::{Column, Layout};
use super::group::{Group, Row};
use super::labels::{Id, Labels};
use super::messages::{Checked, Fault, Notes, quoted};
use super::numbers::{Numbers, is_missing, may_be_missing};
use super::options::ReadOptions;
use crate::data::limits;
use crate::results::plain;
use crate::statistics::median;
use crate::text::{counted, listed};

/// A subject with fewer unmatched responses than this is no reason to refuse the others.
const MANY_STRAYS: usize = 10;

/// Whether so many unmatched responses can be slips of the finger: up to 5%, or up to three.
fn are_few(strays: usize, responses: usize) -> bool {
    strays <= (responses / 20).max(3) && 2 * strays <= responses
}

/// The labels of a file's categories and responses.
pub struct Coding {
    pub labels: Labels,
    /// The categories that the user listed, if any.
    given: BTreeSet<Id>,
    /// The labels met in the category column.
    categories: BTreeSet<Id>,
    map: BTreeMap<Id, Option<Id>>,
    /// Whether a response that is not in the map equals the category of one that is.
    merges: bool,
    category_column: String,
    response_column: String,
}

impl Coding {
    pub fn new(layout: &Layout, options: &ReadOptions) -> Checked<Self> {
        let mut labels = Labels::new(Numbers::new("", options.decimal));
        let given: BTreeSet<_> =
            options.categories.iter().map(|label| labels.read(label.trim(), 0)).collect::<Checked<_>>()?;
        if given.len() < options.categories.len() || given.iter().any(|&id| labels[id].text.is_empty()) {
            return Err("--categories needs labels that differ, and none empty".to_owned().into());
        }
        let mut map = BTreeMap::new();
        for (response, category) in &options.response_map.0 {
            let category = labels.read(category, 0)?;
            let category = (given.contains(&category) || !is_missing(&labels[category].text)).then_some(category);
            if map.insert(labels.read(response, 0)?, category).is_some() {
                return Err(format!("--response-map gives {} twice", quoted(response)).into());
            }
        }
        let name = |column: &Option<Column>| {
            column.iter().chain(layout.correct.iter().map(|flag| &flag.column)).map(|column| column.name.clone()).next()
        };
        Ok(Self {
            labels,
            given,
            categories: BTreeSet::new(),
            map,
            merges: false,
            category_column: name(&layout.category).unwrap_or_default(),
            response_column: name(&layout.response).unwrap_or_default(),
        })
    }

    pub fn category(&mut self, cell: &str, at: usize) -> Checked<Option<Id>> {
        let id = self.labels.read(cell, at)?;
        if self.given.contains(&id) {
            return Ok(Some(id));
        }
        let refuse = |why| Err(Fault::at(at, format!("{} in column {} {why}", quoted(cell), self.category_column)));
        if is_missing(cell) || !self.given.is_empty() && may_be_missing(cell) {
            return Ok(None);
        } else if !self.given.is_empty() {
            return refuse("is not among --categories; add it, or leave the cell empty for no feedback");
        } else if may_be_missing(cell) {
            return refuse("may be a category or mean that there is none; list the categories with --categories");
        } else if cell.starts_with('#') && cell.ends_with(['!', '?']) {
            return refuse("is a spreadsheet's error; correct the cell");
        }
        if self.categories.insert(id) && self.labels[id].number.is_none() {
            // Results spell a label as this column does.
            self.labels[id].text = plain(cell).to_owned();
        }
        Ok(Some(id))
    }

    pub fn response(&mut self, cell: &str, at: usize) -> Checked<Option<Id>> {
        let id = self.labels.read(cell, at)?;
        if let Some(&category) = self.map.get(&id) {
            return Ok(category);
        }
        self.merges |= self.map.values().any(|&category| category == Some(id));
        // A full stop may be a key.
        Ok((cell == "." || !may_be_missing(cell) || self.given.contains(&id)).then_some(id))
    }

    /// Supplies the category or the response, whichever has no column, from whether the response was correct.
    pub fn derive(&self, groups: &mut [Group], has_category: bool) -> Checked {
        let pair = |rows: &mut dyn Iterator<Item = &Row>| match (self.given.is_empty(), has_category) {
            (false, _) => self.given.clone(),
            (true, true) => rows.filter_map(|row| row.category).collect(),
            (true, false) => self.commonest(&tally(rows.filter_map(Row::answer))),
        };
        let everyone = pair(&mut groups.iter().flat_map(|group| &group.rows));
        for Group { name, rows, .. } in groups {
            let mut labels = pair(&mut rows.iter());
            // For a subject with one label, the file supplies no more than the other's name.
            if labels.len() < 2 {
                labels.extend(&everyone);
            }
            let [a, b] = Vec::from_iter(labels.iter().copied())[..] else {
                let (name, found) = (quoted(name), self.list(labels));
                return Err(format!(
                    "--correct needs two categories, but subject {name} has {found}; see --categories"
                )
                .into());
            };
            let timed = rows.iter().any(|row| row.time().is_some());
            for row in rows {
                let other = |id: Id| [(a, b), (b, a)].into_iter().find(|pair| pair.0 == id).map(|pair| pair.1);
                let derived = |id: Option<Id>| if row.correct? { other(other(id?)?) } else { other(id?) };
                if has_category {
                    // Programs mark a time-out as an error.
                    row.response = derived(row.category).filter(|_| !timed || row.rt.is_some());
                } else {
                    row.category = derived(row.response);
                }
            }
        }
        Ok(())
    }

    /// Each subject's categories, in order; `None` for a subject whose few trials do not show what they are.
    pub fn settle(&self, groups: &[Group], notes: &mut Notes) -> Checked<Vec<Option<Vec<Id>>>> {
        if self.given.is_empty() {
            self.check_typos(groups)?;
        }
        let (mut whole, mut settled) = (Match::default(), vec![]);
        for group in groups {
            let (own, name) = (self.matched(&group.rows), quoted(&group.name));
            limits::check(own.categories.len(), limits::CATEGORIES, "categories").map_err(|cause| {
                format!("for subject {name} {cause}; is column {} the right one?", self.category_column)
            })?;
            if own.strays() >= MANY_STRAYS && !(own.is_sound() && own.unchosen().is_empty()) {
                return Err(self.mismatch(&own, &group.rows));
            }
            let mut categories = Vec::from_iter(own.categories.iter().copied());
            categories.sort_by(|&a, &b| self.labels.compare(a, b));
            settled.push(own.is_sound().then_some(categories));
            if !own.is_sound() {
                notes.add(format!("skipped subject {name}, whose responses do not match its categories"));
            }
            whole.add(own);
        }
        // Where 0/1 stands for 1/2, half the responses match; what gives it away is that one category is never chosen.
        let unchosen = whole.unchosen();
        if !whole.is_sound() || !unchosen.is_empty() && (whole.strays() > 0 || self.merges) {
            return Err(self.mismatch(&whole, groups.iter().flat_map(|group| &group.rows)));
        }
        if !unchosen.is_empty() && !whole.chosen.is_empty() {
            notes.add(format!("no response ever names the category {}", self.list(unchosen)));
        }
        let keys = self.list(whole.stray.keys().copied());
        notes.count(whole.strays(), "stray key", format!("counted {{}} ({keys}) as no response"));
        Ok(settled)
    }

    /// Refuses a category that looks like a slip of the hand: beside two or more others, it comes up to three times,
    /// is twenty times rarer than the subject's median one, and is nobody's response.
    fn check_typos(&self, groups: &[Group]) -> Checked {
        let chosen = tally(groups.iter().flat_map(|group| &group.rows).filter_map(Row::answer));
        for Group { name, rows, .. } in groups.iter().filter(|_| !chosen.is_empty()) {
            let counts = tally(rows.iter().filter_map(|row| row.category));
            let usual = median(counts.values().map(|&count| count as f64)).filter(|_| counts.len() > 2);
            let most = usual.map_or(0, |usual| (usual as usize / 20).min(3));
            let is_typo = |id: &Id| counts[id] <= most && !chosen.contains_key(id);
            if let Some((at, id)) = rows.iter().find_map(|row| Some((row.at, row.category.filter(is_typo)?))) {
                let cause = format!(
                    "{} in column {} is on only {} of subject {} and is never chosen; correct the cell, or if it is a \
                     category, list them all with --categories",
                    self.list([id]),
                    self.category_column,
                    counted(counts[&id], "trial"),
                    quoted(name),
                );
                return Err(Fault::at(at, cause));
            }
        }
        Ok(())
    }

    fn matched(&self, rows: &[Row]) -> Match {
        let responses = tally(rows.iter().filter_map(Row::answer));
        let mut categories = self.given.clone();
        categories.extend(rows.iter().filter_map(|row| row.category));
        if self.given.is_empty() && categories.len() < 2 {
            // With next to no feedback, only the responses show what there was to choose from.
            let common = self.commonest(&responses);
            if common.len() < 2 || common.is_superset(&categories) {
                categories.extend(common);
            }
        }
        let (chosen, stray) = responses.into_iter().partition(|(id, _)| categories.contains(id));
        Match { categories, chosen, stray }
    }

    /// The two commonest responses, and any other that is a tenth as common as the first.
    fn commonest(&self, responses: &BTreeMap<Id, usize>) -> BTreeSet<Id> {
        let mut ids = Vec::from_iter(responses.keys().copied());
        ids.sort_by(|a, b| Reverse(responses[a]).cmp(&Reverse(responses[b])).then(self.labels.compare(*a, *b)));
        let is_common = |&(rank, id): &(usize, &Id)| rank < 2 || 10 * responses[id] >= responses[&ids[0]];
        ids.iter().enumerate().filter(is_common).map(|(_, &id)| id).collect()
    }

    fn mismatch<'a>(&self, found: &Match, rows: impl IntoIterator<Item = &'a Row>) -> Fault {
        let first = rows.into_iter().find(|row| row.answer().is_some_and(|id| found.stray.contains_key(&id)));
        let responses = self.list(found.stray.keys().chain(found.chosen.keys()).copied().collect::<BTreeSet<_>>());
        let cause = format!(
            "the responses in column {} ({responses}) are not coded like the categories ({}); say what each stands for, \
             as in --response-map z=A,m=B,space= (nothing after = means no response), or list every category with \
             --categories",
            self.response_column,
            self.list(found.categories.iter().copied()),
        );
        Fault { at: first.map(|row| row.at), cause }
    }

    fn list(&self, ids: impl IntoIterator<Item = Id>) -> String {
        let mut ids = Vec::from_iter(ids);
        ids.sort_by(|&a, &b| self.labels.compare(a, b));
        if ids.is_empty() { "none".into() } else { listed(ids.iter().map(|&id| quoted(&self.labels[id].text))) }
    }
}

fn tally(ids: impl Iterator<Item = Id>) -> BTreeMap<Id, usize> {
    let mut counts = BTreeMap::new();
    ids.for_each(|id| *counts.entry(id).or_default() += 1);
    counts
}

/// Some categories, and how often each response was given, among them or not.
#[derive(Default)]
struct Match {
    categories: BTreeSet<Id>,
    chosen: BTreeMap<Id, usize>,
    stray: BTreeMap<Id, usize>,
}

impl Match {
    fn strays(&self) -> usize {
        self.stray.values().sum()
    }

    fn is_sound(&self) -> bool {
        are_few(self.strays(), self.strays() + self.chosen.values().sum::<usize>())
    }

    fn unchosen(&self) -> Vec<Id> {
        self.categories.iter().copied().filter(|id| !self.chosen.contains_key(id)).collect()
    }

    fn add(&mut self, other: Self) {
        self.categories.extend(other.categories);
        for (total, counts) in [(&mut self.chosen, other.chosen), (&mut self.stray, other.stray)] {
            counts.into_iter().for_each(|(id, count)| *total.entry(id).or_default() += count);
        }
    }
}
