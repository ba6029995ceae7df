//! Formulas, and reading them.

use std::fmt;
use std::str::FromStr;

use super::variable::{Function, Observed, Variable, number};
use crate::data::limits;
use crate::text::serialised_as_text;
use crate::{Error, Result, Subject};

/// Variables that are multiplied together.
pub(super) type Term = Vec<Variable>;

/// How one parameter varies from trial to trial, in R's notation: `+`, `:`, `*`, `0 +`, `log(x)`, `scale(x)` and
/// `factor(x)`, over a subject's [columns](crate::Subject::column) and `trial`. A column's name may stand between
/// backticks.
///
/// ```
/// let effect: arm_std::Effect = "learning_rate ~ phase * log(trial)".parse()?;
/// assert_eq!(effect.parameter(), "learning_rate");
/// assert!("learning_rate ~ sqrt(trial)".parse::<arm_std::Effect>().is_err());
/// # Ok::<(), arm_std::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Effect {
    parameter: String,
    pub(super) intercept: bool,
    /// Main effects first, as in R.
    pub(super) terms: Vec<Term>,
    text: String,
}

impl Effect {
    /// A value of `parameter` for each level of `column`: `parameter ~ 0 + factor(column)`.
    pub fn by_level(parameter: &str, column: &str) -> Self {
        Self::of(parameter, false, vec![vec![Variable { column: column.into(), functions: vec![Function::Factor] }]])
    }

    /// The effect that has these terms.
    pub(super) fn of(parameter: &str, intercept: bool, terms: Vec<Term>) -> Self {
        let each = terms.iter().map(|term| Vec::from_iter(term.iter().map(written)).join(":"));
        let text = format!("{parameter} ~ {}{}", if intercept { "" } else { "0 + " }, Vec::from_iter(each).join(" + "));
        Self { parameter: parameter.into(), intercept, terms, text }
    }

    /// The name of the parameter.
    pub fn parameter(&self) -> &str {
        &self.parameter
    }

    /// The column of each variable.
    pub fn columns(&self) -> impl Iterator<Item = &str> {
        self.terms.iter().flatten().map(|variable| variable.column.as_str())
    }

    /// Those columns that are factors in `subject`'s trials.
    pub fn factors(&self, subject: &Subject) -> impl Iterator<Item = &str> {
        let is_factor =
            |it: &&Variable| matches!(it.observed(subject, &vec![false; subject.len()]), Ok(Observed::Factor(..)));
        self.terms.iter().flatten().filter(is_factor).map(|variable| variable.column.as_str())
    }

    /// A refusal of this effect.
    pub fn refusal(&self, cause: impl Into<String>) -> Error {
        Error::Effect { formula: self.text.clone(), cause: cause.into() }
    }
}

impl FromStr for Effect {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let mut effect = Self { parameter: String::new(), intercept: true, terms: vec![], text: text.trim().into() };
        let sides = text.split_once('~').filter(|(name, _)| !name.trim().is_empty());
        let (parameter, terms) = sides.ok_or_else(|| effect.refusal("write a parameter, then ~, then its terms"))?;
        (effect.intercept, effect.terms) = Parser(terms).sum().map_err(|cause| effect.refusal(cause))?;
        effect.parameter = parameter.trim().into();
        Ok(effect)
    }
}

impl fmt::Display for Effect {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&self.text)
    }
}

serialised_as_text!(Effect);

/// A variable as a formula has it.
fn written(Variable { column, functions }: &Variable) -> String {
    let quote = if column.chars().all(is_in_name) { "" } else { "`" };
    functions.iter().fold(format!("{quote}{column}{quote}"), |inner, function| match function {
        Function::Scale(Some([centre, sd])) => format!("scale({inner}, {centre}, {sd})"),
        _ => format!("{}({inner})", function.name()),
    })
}

pub(super) fn is_same(a: &Term, b: &Term) -> bool {
    a.len() == b.len() && a.iter().all(|variable| b.contains(variable))
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || "_.".contains(letter)
}

/// What is left of a formula's right side.
struct Parser<'a>(&'a str);

impl<'a> Parser<'a> {
    /// Whether there is an intercept, and the distinct terms.
    fn sum(mut self) -> Result<(bool, Vec<Term>), String> {
        let (mut intercept, mut terms) = (true, Vec::<Term>::new());
        let mut subtracted = self.take("-");
        loop {
            if subtracted && self.take_word("1") || !subtracted && self.take_word("0") {
                intercept = false;
            } else if subtracted {
                return Err("only 1 can be subtracted; put a name that has a - in it between backticks".into());
            } else if !self.take_word("1") {
                for term in self.product()? {
                    if !terms.iter().any(|known| is_same(known, &term)) {
                        terms.push(term);
                    }
                }
                limits::check(terms.len(), limits::COEFFICIENTS, "terms")?;
            }
            subtracted = self.take("-");
            if !subtracted && !self.take("+") {
                break;
            }
        }
        terms.sort_by_key(Vec::len);
        match self.0.trim() {
            "" if terms.is_empty() && !intercept => Err("there is neither an intercept nor a term".into()),
            "" => Ok((intercept, terms)),
            rest => Err(format!("`{rest}` cannot be read; join terms by +, : or *")),
        }
    }

    /// `a * b` is `a + b + a:b`.
    fn product(&mut self) -> Result<Vec<Term>, String> {
        let mut terms = vec![self.interaction()?];
        while self.take("*") {
            let next = self.interaction()?;
            let crossed = Vec::from_iter(terms.iter().map(|term| multiplied(term.clone(), next.iter().cloned())));
            terms.extend([next].into_iter().chain(crossed));
            limits::check(terms.len(), limits::COEFFICIENTS, "terms")?;
        }
        Ok(terms)
    }

    fn interaction(&mut self) -> Result<Term, String> {
        let mut term = vec![self.variable()?];
        while self.take(":") {
            term = multiplied(term, [self.variable()?]);
        }
        Ok(term)
    }

    fn variable(&mut self) -> Result<Variable, String> {
        let (mut functions, mut name) = (vec![], self.name()?);
        while self.take("(") {
            let function = Function::ALL.into_iter().find(|function| function.name() == name);
            functions.insert(0, function.ok_or(format!("there is no function {name}, only log, scale and factor"))?);
            name = self.name()?;
        }
        for function in &mut functions {
            if *function == Function::Scale(None) && self.0.trim_start().starts_with(',') {
                let given = self.number().zip(self.number().filter(|&sd| sd >= 0.0));
                *function = Function::Scale(Some(given.ok_or("write scale(x), or scale(x, CENTRE, SD)")?.into()));
            }
            if !self.take(")") {
                return Err(format!("a ) is missing after {name}; a function takes one column and no arithmetic"));
            }
        }
        if functions.len() > 1 && functions.contains(&Function::Factor) {
            return Err("factor() cannot be joined with another function".into());
        }
        Ok(Variable { column: name.into(), functions })
    }

    fn name(&mut self) -> Result<&'a str, String> {
        let quoted =
            if self.take("`") { Some(self.0.split_once('`').ok_or("a backtick is not closed")?) } else { None };
        let (name, rest) =
            quoted.unwrap_or_else(|| self.0.split_at(self.0.find(|it| !is_in_name(it)).unwrap_or(self.0.len())));
        self.0 = rest;
        match (name, rest.trim()) {
            ("", "") => Err("a column's name is missing at the end".into()),
            ("", rest) => Err(format!("a column's name is missing before `{rest}`")),
            _ => Ok(name),
        }
    }

    /// A comma, and the number after it.
    fn number(&mut self) -> Option<f64> {
        let text;
        (text, self.0) = self.take(",").then(|| self.0.split_at(self.0.find([',', ')']).unwrap_or(0)))?;
        number(text.trim())
    }

    /// Passes over any spaces, and over `symbol` if that is next.
    fn take(&mut self, symbol: &str) -> bool {
        self.0 = self.0.trim_start();
        self.0.strip_prefix(symbol).map(|rest| self.0 = rest).is_some()
    }

    fn take_word(&mut self, word: &str) -> bool {
        self.0.trim_start().strip_prefix(word).is_some_and(|rest| !rest.starts_with(is_in_name)) && self.take(word)
    }
}

/// As in R, a variable times itself is itself.
fn multiplied(mut term: Term, others: impl IntoIterator<Item = Variable>) -> Term {
    for variable in others {
        if !term.contains(&variable) {
            term.push(variable);
        }
    }
    term
}
