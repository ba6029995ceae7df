//! Which parameters a subject's race has, and which of them apply to each trial.

use std::collections::BTreeSet;

use arm_core::decision::Normalisation;
use arm_core::{ExtendedRace, Outcome, Parameter};

use crate::{Error, Extensions, Result, Subject};

/// The most levels that a condition may have.
const MAX_LEVELS: usize = 64;

/// A subject's trials, divided among the levels of a condition.
#[derive(Clone, Debug)]
pub struct Condition {
    /// What each level adds to a parameter's name.
    suffixes: Vec<String>,
    /// Each trial's level; empty where there is no condition.
    of_trial: Vec<usize>,
}

impl Condition {
    /// A level with no scored trial would have a parameter that nothing informs, so its trials join the first level.
    fn new(subject: &Subject, column: Option<&str>) -> Result<Self> {
        let Some(column) = column else { return Ok(Self { suffixes: vec![String::new()], of_trial: vec![] }) };
        let invalid = |cause: &str| Error::Invalid(format!("the condition column `{column}` {cause}"));
        let cells = subject.column(column).ok_or_else(|| invalid("is not in the trials"))?;
        let unanswered = subject.scored() == 0;
        let counted =
            subject.records().iter().map(|record| record.outcome.is_scored() || unanswered && !record.study_only);
        let mut levels = BTreeSet::new();
        for (trial, (cell, _)) in cells.iter().zip(counted).enumerate().filter(|(_, (_, counted))| *counted) {
            if cell.is_empty() {
                return Err(invalid(&format!("is empty on trial {}; give that trial a level", trial + 1)));
            }
            levels.insert(cell);
        }
        if !(1..=MAX_LEVELS).contains(&levels.len()) {
            return Err(invalid(&format!("needs from 1 to {MAX_LEVELS} levels, not {}", levels.len())));
        }
        let levels = Vec::from_iter(levels);
        Ok(Self {
            suffixes: levels.iter().map(|level| suffix(level)).collect(),
            of_trial: cells.iter().map(|cell| levels.binary_search(&cell).unwrap_or(0)).collect(),
        })
    }

    /// The number of levels.
    pub fn levels(&self) -> usize {
        self.suffixes.len()
    }

    /// A trial's level.
    pub fn level(&self, trial: usize) -> usize {
        self.of_trial.get(trial).copied().unwrap_or(0)
    }
}

/// A user's text as the end of a parameter's name, which has to fit in `name=value,name=value`.
fn suffix(text: &str) -> String {
    format!("_{}", text.replace(|letter: char| letter.is_whitespace() || ",=".contains(letter), "_"))
}

/// [`Extensions`], settled for one subject.
#[derive(Clone, Debug)]
pub struct RaceLayout {
    /// Whether response times are modelled.
    pub timed: bool,
    /// The levels of I₀.
    pub baseline: Condition,
    /// The levels of θ.
    pub threshold: Condition,
    /// The levels of τ.
    pub non_decision: Condition,
    /// The number of thresholds at each level: 1, or one a response.
    pub responses: usize,
    /// Every parameter and its name: the baselines, the thresholds level by level, the non-decision times, the start
    /// range, the gain and the semisaturation.
    pub parameters: Vec<(Parameter, String)>,
}

/// A value for each of [`RaceLayout::parameters`], by role. A role that the race lacks has its neutral value.
#[derive(Clone, Copy, Debug)]
pub struct RaceValues<'a> {
    /// I₀ at each level.
    pub baselines: &'a [f64],
    /// θ at each level, for each of [`RaceLayout::responses`].
    pub thresholds: &'a [f64],
    /// τ at each level.
    pub non_decisions: &'a [f64],
    /// The range of the start.
    pub start_range: f64,
    /// The gain and semisaturation.
    pub normalisation: Option<Normalisation>,
}

impl RaceLayout {
    /// Settles `extensions` for `subject`, and for a model that has a baseline or not.
    pub fn new(subject: &Subject, has_baseline: bool, extensions: &Extensions) -> Result<Self> {
        let outcomes = || subject.records().iter().map(|record| record.outcome);
        let has_times = outcomes().any(|outcome| outcome.time().is_some());
        let timed = !extensions.choices_only && (has_times || !outcomes().any(|it| matches!(it, Outcome::Choice(_))));
        if !timed && extensions.non_decision_by.is_some() {
            return Err(Error::Invalid("non_decision cannot vary by condition without response times".into()));
        }
        let baseline = Condition::new(subject, extensions.baseline_by.as_deref().filter(|_| has_baseline))?;
        let threshold = Condition::new(subject, extensions.threshold_by.as_deref())?;
        let non_decision = Condition::new(subject, extensions.non_decision_by.as_deref())?;

        let single = [String::new()];
        let responses = match extensions.response_bias {
            true => subject.labels().iter().map(|label| format!("_response{}", suffix(label))).collect(),
            false => single.to_vec(),
        };
        let thresholds = threshold.suffixes.iter().flat_map(|level| responses.iter().map(move |it| level.clone() + it));
        let thresholds: Vec<_> = thresholds.collect();
        let roles = [
            (Parameter::Baseline, has_baseline, &baseline.suffixes[..]),
            (Parameter::Threshold, true, &thresholds),
            (Parameter::NonDecision, timed, &non_decision.suffixes),
            (Parameter::StartRange, extensions.start_variability, &single),
            (Parameter::Gain, extensions.normalised, &single),
            (Parameter::Semisaturation, extensions.normalised, &single),
        ];
        let parameters: Vec<_> = (roles.into_iter().filter(|&(_, present, _)| present))
            .flat_map(|(parameter, _, suffixes)| suffixes.iter().map(move |it| (parameter, format!("{parameter}{it}"))))
            .collect();
        let mut names = BTreeSet::new();
        if let Some((_, twice)) = parameters.iter().find(|(_, name)| !names.insert(name)) {
            return Err(Error::Invalid(format!("two levels or labels would both be called {twice}; rename one")));
        }
        Ok(Self { timed, baseline, threshold, non_decision, responses: responses.len(), parameters })
    }

    /// Sorts `values`, one for each of [`RaceLayout::parameters`], by role.
    pub fn by_role<'a>(&self, values: &'a [f64]) -> Result<RaceValues<'a>> {
        arm_core::Error::require_length("the values", self.parameters.len(), values.len())?;
        let role = |role: Parameter| {
            let first = self.parameters.iter().position(|(parameter, _)| *parameter == role)?;
            Some(&values[first..][..self.parameters[first..].iter().take_while(|it| it.0 == role).count()])
        };
        let pair = role(Parameter::Gain).zip(role(Parameter::Semisaturation));
        Ok(RaceValues {
            baselines: role(Parameter::Baseline).unwrap_or(&[0.0]),
            thresholds: role(Parameter::Threshold).unwrap_or_default(),
            non_decisions: role(Parameter::NonDecision).unwrap_or(&[0.0]),
            start_range: role(Parameter::StartRange).map_or(0.0, |range| range[0]),
            normalisation: pair.map(|(gain, k)| Normalisation { gain: gain[0], semisaturation: k[0] }),
        })
    }

    /// The race on one trial. It adds the baseline, so its evidence must come without one.
    pub fn race<'a>(&self, values: &RaceValues<'a>, trial: usize) -> Result<ExtendedRace<&'a [f64]>> {
        let thresholds = &values.thresholds[self.threshold.level(trial) * self.responses..][..self.responses];
        let race = ExtendedRace::new(thresholds, values.non_decisions[self.non_decision.level(trial)])?
            .with_baseline(values.baselines[self.baseline.level(trial)])?
            .with_start_range(values.start_range)?;
        let race = values.normalisation.map_or(Ok(race), |normalisation| race.with_normalisation(normalisation))?;
        Ok(if self.timed { race } else { race.without_times() })
    }
}
