//! Which labels are a subject's categories, and how its responses match them.
//!
//! A subject's categories come from its own rows alone. The rest of the file can have it refused, but never read
//! another way.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::columns::{Column, Layout, names};
use super::group::{Group, Row};
use super::labels::{Id, Labels};
use super::messages::{Checked, Fault, Notes, quoted};
use super::numbers::{Numbers, flag, is_missing, may_be_missing};
use super::options::ReadOptions;
use crate::data::limits;
use crate::results::plain;
use crate::text::listed;

/// A subject with fewer unmatched responses than this is no reason to refuse the others.
const MANY_STRAYS: usize = 10;

/// Whether so many unmatched responses can be slips of the finger: up to 5%, or up to three.
fn are_few(strays: usize, responses: usize) -> bool {
    strays <= (responses / 20).max(3) && 2 * strays <= responses
}

/// The labels of the categories and responses.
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
    pub fn new(options: &ReadOptions) -> Checked<Self> {
        let mut labels = Labels::new(Numbers::new("", options.decimal));
        let given: BTreeSet<_> =
            options.categories.iter().map(|label| labels.read(label.trim(), 0)).collect::<Checked<_>>()?;
        if given.len() < options.categories.len() || given.iter().any(|&id| labels[id].text.is_empty()) {
            return Err("--categories needs labels that differ, and none empty".into());
        }
        let mut map = BTreeMap::new();
        for (response, category) in &options.response_map.0 {
            let category = labels.read(category, 0)?;
            let category = (given.contains(&category) || !is_missing(&labels[category].text)).then_some(category);
            if map.insert(labels.read(response, 0)?, category).is_some() {
                return Err(format!("--response-map gives {} twice", quoted(response)).into());
            }
        }
        let (categories, category_column, response_column) = Default::default();
        Ok(Self { labels, given, categories, map, merges: false, category_column, response_column })
    }

    /// Goes on to a file with this layout.
    pub fn turn_to(&mut self, layout: &Layout) {
        let name = |column: &Option<Column>| names(column.as_ref().or(layout.correct.as_ref()));
        (self.category_column, self.response_column) = (name(&layout.category), name(&layout.response));
    }

    /// Whether there is a response, and the categories so far do not show it to be a stray key.
    pub fn is_choice(&self, response: Option<Id>) -> bool {
        let known = if self.given.is_empty() { &self.categories } else { &self.given };
        response.is_some_and(|id| known.len() < 2 || known.contains(&id))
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
    pub fn settle(
        &self,
        groups: &mut [Group],
        options: &ReadOptions,
        notes: &mut Notes,
    ) -> Checked<Vec<Option<Vec<Id>>>> {
        if options.columns.response.is_none() && options.columns.correct.is_none() && self.map.is_empty() {
            self.check_not_accuracy(groups)?;
        }
        if self.given.is_empty() {
            self.check_chosen(groups, notes)?;
        }
        let (mut whole, mut settled) = (Match::default(), vec![]);
        for group in &*groups {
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

    /// Refuses responses of 0 and 1 that are mostly 1 whatever the category, as accuracy is.
    fn check_not_accuracy(&self, groups: &[Group]) -> Checked {
        let mut counts = BTreeMap::<Id, [usize; 2]>::new();
        for row in groups.iter().flat_map(|group| &group.rows) {
            let Some((category, response)) = row.category.zip(row.answer()) else { continue };
            let Some(right) = flag(&self.labels[response].text) else { return Ok(()) };
            counts.entry(category).or_default()[usize::from(right)] += 1;
        }
        let is_mostly_right = |&[wrong, right]: &[usize; 2]| right >= 8 && 2 * right >= 3 * wrong;
        // Against other categories, a 0 is a stray key and is refused as one.
        if counts.len() != 2
            || !counts.iter().all(|(&id, counts)| flag(&self.labels[id].text).is_some() && is_mostly_right(counts))
        {
            return Ok(());
        }
        let (name, bare) = (&self.response_column, self.response_column.trim_matches('`'));
        Err(format!(
            "column {name} is mostly 1 in both categories, as accuracy would be; if it is accuracy, pass --correct {bare} \
             --response none, and if it is the choice, pass --response {bare}"
        ).into())
    }

    /// Beside two or more others, a category that nobody chooses is likely to be a code or a slip of the hand. It is
    /// dropped if it was never shown as feedback either, and otherwise refused. So is a rare one that nobody confuses
    /// with another, as when a code fills both columns.
    fn check_chosen(&self, groups: &mut [Group], notes: &mut Notes) -> Checked {
        let rows = || groups.iter().flat_map(|group| &group.rows);
        let chosen = tally(rows().filter_map(Row::answer));
        let shown = tally(rows().filter(|row| row.feedback_shown).filter_map(|row| row.category));
        let errors = rows().filter(|row| row.answer().is_some() && row.is_error());
        let confused = tally(errors.flat_map(|row| [row.category, row.response]).flatten());
        for Group { rows, .. } in groups {
            let own = tally(rows.iter().filter_map(|row| row.category));
            let is_idle = |id: &Id| !chosen.contains_key(id) && !shown.contains_key(id);
            if own.keys().filter(|id| !is_idle(id)).count() >= 2 {
                let dropped = rows.iter_mut().filter_map(|row| row.category.take_if(|id| is_idle(id))).count();
                notes.count(dropped, "trial", "took a category that is never shown or chosen for none, on {}");
            }
            let found = self.matched(rows);
            // The more categories there are, the longer it takes for each to be chosen.
            let responses = found.categories.iter().filter_map(|id| chosen.get(id));
            let is_telling =
                responses.clone().count() >= 2 && responses.sum::<usize>() >= 2 * found.categories.len().pow(2);
            let others = found.categories.iter().filter(|id| confused.contains_key(id)).filter_map(|id| chosen.get(id));
            let rarest = others.clone().nth(1).and(others.min()).unwrap_or(&0);
            let is_code =
                |id: &Id| chosen.get(id).is_none_or(|&n| n > 1 && 2 * n < *rarest && !confused.contains_key(id));
            let first = rows.iter().find_map(|row| Some((row.at, row.category.filter(is_code)?)));
            if let Some((at, id)) = first.filter(|_| is_telling && found.is_sound()) {
                let (label, name) = (self.list([id]), &self.category_column);
                let (code, bare) = (label.trim_matches('`'), name.trim_matches('`'));
                let (why, cure) = match chosen.contains_key(&id) {
                    true => ("is rare, and never confused with another", String::new()),
                    false => ("is never chosen", format!(" or --feedback-shown '{bare}!={code}'")),
                };
                let cause = format!(
                    "{label} in column {name} {why}; correct the cell, or if it means that there was none, pass \
                     --missing {code}{cure}, or if it is a category, list them all with --categories"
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
             --categories, or if the column holds accuracy, pass it to --correct with --response none",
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
