//! The settings of the models and of their search, which analyses share.

use arm_core::Rehearsal;
use arm_std::model::Constraints;
use arm_std::{
    Anchoring, ArmOptions, Background, Composition, DEFAULT_SEED, Design, Effect, Extensions, Placement, Values,
};
use serde::{Deserialize, Serialize};

use super::design::sample_of;
use super::session::Session;
use super::stored::Stored;
use crate::checks::agree_on_times;
use crate::{Method, Result, Settings};

/// Turner does not say how many points his grid has; his stimuli run from 1 to 100.
const PAPER_GRID: usize = 100;

/// The settings of the models that are not fitted. Each is optional, so that a stored run can supply it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[cfg_attr(feature = "clap", command(next_help_heading = "Model"))]
pub struct ModelOptions {
    /// Turner's model and recipe as printed: --rehearsal in-turn, error_weight held at 1, --background drawn, --grid 100,
    /// --lapse 0 and --method de. Other flags override it.
    #[cfg_attr(feature = "clap", arg(long))]
    pub paper: bool,
    /// Begin with one unanswered trial at each category's mean, as Turner's fits do.
    #[cfg_attr(feature = "clap", arg(long))]
    pub training: bool,
    /// The share of trials that are lapses; 0 is the paper's likelihood (default: 0.02, but 0 when simulating).
    #[cfg_attr(feature = "clap", arg(long, value_name = "P"))]
    pub lapse: Option<f64>,
    /// Rehearse the extreme stimuli on every fifth trial (default: auto).
    #[cfg_attr(feature = "clap", arg(long, value_name = "auto|on|off"))]
    pub anchors: Option<Anchoring>,
    /// How strengths rehearse them: both at once, or each by a whole update as in the paper (default: together).
    #[cfg_attr(feature = "clap", arg(long, value_name = "together|in-turn"))]
    pub rehearsal: Option<Rehearsal>,
    /// Keep strengths on an even grid of N points a dimension (default: at each distinct stimulus).
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub grid: Option<usize>,
    /// The background exemplars of IBM1 and IBM2: spread evenly, or drawn from the seed (default: even).
    #[cfg_attr(feature = "clap", arg(long, value_name = "even|drawn"))]
    pub background: Option<Exemplars>,
    /// The seed of everything random (default: 1).
    #[cfg_attr(feature = "clap", arg(long, value_name = "N"))]
    pub seed: Option<u64>,
    /// The effects and extensions.
    #[cfg_attr(feature = "clap", command(flatten))]
    pub extensions: Extensions,
}

/// The kinds of [`Background`] that have a name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::ValueEnum))]
#[serde(rename_all = "snake_case")]
#[allow(missing_docs, reason = "they are described with the flag")]
pub enum Exemplars {
    #[default]
    Even,
    Drawn,
}

impl ModelOptions {
    /// Writes out the defaults that do not depend on the command, which are the paper's if those are asked for.
    fn fill_in(&mut self) {
        if self.paper {
            self.rehearsal.get_or_insert(Rehearsal::InTurn);
            self.background.get_or_insert(Exemplars::Drawn);
            self.grid.get_or_insert(PAPER_GRID);
            self.lapse.get_or_insert(0.0);
        }
        self.anchors.get_or_insert_default();
        self.rehearsal.get_or_insert_default();
        self.background.get_or_insert_default();
    }

    /// The model of each name. If one has no response times, none has.
    pub(super) fn models(&mut self, names: &[String], session: &Session<'_>) -> Result<Vec<Composition<'static>>> {
        arm_core::Error::require(self.grid.is_none_or(|points| points >= 2), "grid", "at least 2")?;
        self.fill_in();
        let options = ArmOptions {
            anchors: self.anchors.unwrap_or_default(),
            rehearsal: self.rehearsal.unwrap_or_default(),
            points: self.grid.map_or(Placement::Stimuli, Placement::Grid),
            background: match self.background.unwrap_or_default() {
                Exemplars::Even => Background::Even,
                Exemplars::Drawn => Background::Drawn(self.seed.unwrap_or(DEFAULT_SEED)),
            },
            unit_error_weight: self.paper,
            ..ArmOptions::default()
        };
        let mut models = names
            .iter()
            .map(|name| session.catalogue.model(name, &options, &self.extensions))
            .collect::<Result<Vec<_>>>()?;
        agree_on_times(&mut models);
        Ok(models)
    }

    /// Writes out the defaults of a fit, and gives its settings.
    pub(super) fn settle(&mut self, search: &mut SearchOptions) -> Settings {
        let defaults = Settings::default();
        self.fill_in();
        let method = *search.method.get_or_insert(if self.paper { Method::De } else { defaults.method });
        let (lapse, seed) = (*self.lapse.get_or_insert(defaults.lapse), *self.seed.get_or_insert(defaults.seed));
        let (fixed, ranges) = (search.fix.clone(), search.range.iter().cloned().collect());
        Settings { lapse, seed, fixed, ranges, method, ..defaults }
    }

    /// The flags that apply to strengths alone, and keep SE from containing ICM2.
    pub(super) fn unnesting(&self) -> Vec<&'static str> {
        let flags =
            [(self.grid.is_some(), "--grid"), (self.rehearsal == Some(Rehearsal::InTurn), "--rehearsal in-turn")];
        flags.into_iter().filter_map(|(is_given, flag)| is_given.then_some(flag)).collect()
    }

    /// Takes from a stored run whatever is not given.
    pub(super) fn take_from(&mut self, stored: &Stored) -> Result<()> {
        let earlier = stored.group::<Self>("model")?;
        arm_core::Error::require(
            earlier.paper || !self.paper,
            "--paper",
            "left out, since the stored fits were made without it",
        )?;
        self.adopt(&earlier.extensions.effect);
        let effect = self.extensions.effect.clone();
        *self = stored.under("model", self)?;
        self.extensions.effect = effect;
        Ok(())
    }

    /// Adds those of a design's effects that any of the models of these `names` can have, and notes the others.
    pub(super) fn adopt_from(&mut self, design: &Design, names: &[String], session: &mut Session<'_>) -> Result<()> {
        let (sample, given) = (sample_of(design)?, self.extensions.effect.len());
        self.adopt(design.effects());
        let (models, mut applied) = (self.models(names, session)?, vec![]);
        for model in &models {
            applied.extend(model.on(&sample, &Constraints::default())?.effects().iter().map(|it| it.effect.clone()));
        }
        for effect in self.extensions.effect.extract_if(given.., |effect| !applied.contains(effect)) {
            session.note(format!(
                "The design's effect {effect} is left out: no model has a parameter {}.",
                effect.parameter()
            ));
        }
        Ok(())
    }

    /// Adds these effects, on the parameters that have none.
    pub(super) fn adopt(&mut self, effects: &[Effect]) {
        let own = self.extensions.effects();
        let new = effects.iter().filter(|effect| own.iter().all(|it| it.parameter() != effect.parameter()));
        self.extensions.effect.extend(new.cloned());
    }
}

/// What to search, and how.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "clap", derive(clap::Args))]
#[serde(default)]
#[cfg_attr(feature = "clap", command(next_help_heading = "Search"))]
pub struct SearchOptions {
    /// Hold parameters at these values.
    #[cfg_attr(
        feature = "clap",
        arg(long, value_name = "NAME=VALUE,...", default_value = "", hide_default_value = true)
    )]
    pub fix: Values,
    /// Search parameters between other limits.
    #[cfg_attr(feature = "clap", arg(long, value_name = "NAME=LOW:HIGH,...", value_delimiter = ','))]
    #[cfg_attr(feature = "clap", arg(value_parser = parse_range))]
    pub range: Vec<(String, (f64, f64))>,
    /// climb: quasi-Newton from many starts; de: the paper's differential evolution (default: climb).
    #[cfg_attr(feature = "clap", arg(long, value_name = "climb|de"))]
    pub method: Option<Method>,
}

#[cfg(feature = "clap")]
fn parse_range(text: &str) -> Result<(String, (f64, f64)), &'static str> {
    let parsed = text.rsplit_once('=').and_then(|(name, limits)| {
        let (low, high) = limits.split_once(':')?;
        Some((name.trim().to_owned(), (low.trim().parse().ok()?, high.trim().parse().ok()?)))
    });
    parsed.ok_or("a range has the form name=low:high")
}
