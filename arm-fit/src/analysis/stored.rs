//! The settings of an earlier run, under those that are given now.

use std::collections::HashMap;
use std::path::PathBuf;

use arm_std::Extensions;
use arm_std::data::{Source, changed_files, name_of};
use arm_std::group::Common;
use arm_std::results::Run;
use arm_std::text::distinct;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::stored::read_fits_and_source;
use crate::{Error, Result, StoredFit};

/// The description in a run's record, in today's format.
pub(super) fn read_settings(run: &Run) -> Value {
    let mut settings = without_nulls(run.settings.clone());
    // Before these could be chosen, exemplars were drawn and bounds had no lapses.
    if let Some(model) = settings.get_mut("model").and_then(Value::as_object_mut) {
        model.entry("background").or_insert("drawn".into());
    } else if let Some(bounds) = settings.as_object_mut().filter(|_| run.command == "bounds") {
        bounds.entry("lapse").or_insert(0.0.into());
    }
    // Only designs could have training trials then.
    if let Some(training) = settings.get_mut("design").and_then(|design| design.as_object_mut()?.remove("training")) {
        settings.get_mut("model").and_then(Value::as_object_mut).map(|model| model.insert("training".into(), training));
    }
    let Some(object) = settings.as_object_mut().filter(|_| run.format == 1) else { return settings };
    // Format 1 named its files only as inputs, and kept the settings of sampling apart.
    if let Some(Value::Object(mut sampling)) = object.remove("sampling") {
        let priors = sampling.remove("priors");
        let each = priors.iter().filter_map(Value::as_object).flatten();
        object.insert(
            "prior".into(),
            each.map(|(name, prior)| format!("{name}={}", prior.as_str().unwrap_or_default())).collect(),
        );
        object.extend(sampling);
    }
    // It wrote out the fits' lapse rate even where simulated subjects had none.
    if object.get("simulated_lapse") == Some(&json!(0.0))
        && object.get("model").is_some_and(|it| it["lapse"] != json!(0.0))
    {
        object.get_mut("model").and_then(Value::as_object_mut).map(|model| model.remove("lapse"));
    }
    let has_design = object.get("design").is_some_and(|design| is_given(&design["design"]));
    if let Some(Value::Object(input)) = object.get_mut("input").filter(|_| !has_design && !run.inputs.is_empty()) {
        input.insert("files".into(), run.inputs.iter().map(|source| source.name.clone()).collect());
        // A column of that name was not read then.
        input.insert("feedback_correct".into(), "none".into());
        // Nor did a BIDS label name the subject.
        input.insert("whole_file_names".into(), true.into());
    }
    settings
}

fn without_nulls(value: Value) -> Value {
    let Value::Object(object) = value else { return value };
    object.into_iter().filter(|(_, value)| !value.is_null()).map(|(name, value)| (name, without_nulls(value))).collect()
}

fn is_given(setting: &Value) -> bool {
    ![json!(null), json!(false), json!([]), json!({})].contains(setting)
}

/// The name of the first of `settings` that is given.
pub(super) fn first_given(settings: &impl Serialize) -> Option<String> {
    json!(settings).as_object()?.iter().find(|(_, setting)| is_given(setting)).map(|(name, _)| name.clone())
}

/// Refuses any of these `options`, in a run that is not hierarchical.
pub(super) fn needs_hierarchical(options: &impl Serialize) -> Result<()> {
    first_given(options)
        .map_or(Ok(()), |flag| Err(Error::Invalid(format!("--{} needs --hierarchical", flag.replace('_', "-")))))
}

/// Completes the setting of this `name`. Conditions, codes and accepted signs add to the stored ones, and each is there
/// once, so a recorded analysis can be repeated.
fn fill(name: &str, given: &mut Value, stored: &Value) {
    let is_none = |it: &Value| it.as_str().is_some_and(|text| text.eq_ignore_ascii_case("none"));
    match (given, stored) {
        (Value::Object(given), _) => given.iter_mut().for_each(|(name, setting)| fill(name, setting, &stored[name])),
        (Value::Array(given), _) if name == "where" && given.iter().any(is_none) => {}
        (Value::Array(given), Value::Array(stored)) if ["where", "missing", "accept"].contains(&name) => {
            given.retain(|item| !stored.contains(item));
            given.splice(..0, stored.iter().cloned());
        }
        (given, _) if !is_given(given) && !stored.is_null() => given.clone_from(stored),
        _ => {}
    }
}

/// A folder that `arm fit` or `arm sample --hierarchical` wrote.
pub(super) struct Stored {
    pub fits: Vec<StoredFit>,
    /// The file that held them.
    pub table: Source,
    /// The scales of a group's subjects.
    pub common: Option<Common>,
    /// The columns of its effects, those between subjects included.
    pub columns: Vec<String>,
    /// Where each subject's are among them.
    positions: HashMap<String, Vec<usize>>,
    sources: Vec<Source>,
    settings: Value,
    record: PathBuf,
}

impl Stored {
    /// From then on the `folder` has only its name.
    pub fn read(folder: &mut PathBuf) -> Result<Self> {
        let ((run, fits, table), record) = (read_fits_and_source(folder)?, folder.join("run.json"));
        *folder = name_of(folder).into();
        let mut positions = HashMap::<_, Vec<_>>::new();
        fits.iter().zip(0..).for_each(|(fit, index)| positions.entry(fit.subject.clone()).or_default().push(index));
        let mut stored = Self {
            fits,
            table,
            common: None,
            columns: vec![],
            positions,
            settings: read_settings(&run),
            sources: run.inputs,
            record,
        };
        stored.common = stored.group("common")?;
        // The effects between subjects are already in each one's values.
        if let Some(common) = &stored.common {
            let extensions: Extensions = stored.parsed(stored.settings["model"]["extensions"].clone())?;
            stored.columns = extensions.columns();
            stored.settings["model"]["extensions"] = without_nulls(json!(common.extensions(&extensions)));
        }
        Ok(stored)
    }

    /// The settings `given`, and for the rest those that are stored under the name `group`.
    pub fn under<T: Serialize + DeserializeOwned>(&self, group: &str, given: &T) -> Result<T> {
        let mut settings = json!(given);
        fill(group, &mut settings, &self.settings[group]);
        self.parsed(settings)
    }

    /// The settings that are stored under the name `group`.
    pub fn group<T: DeserializeOwned>(&self, group: &str) -> Result<T> {
        self.parsed(self.settings[group].clone())
    }

    fn parsed<T: DeserializeOwned>(&self, settings: Value) -> Result<T> {
        T::deserialize(settings).map_err(|cause| Error::Input {
            file: self.record.display().to_string(),
            line: None,
            cause: cause.to_string(),
        })
    }

    /// The fits of the subject of this name.
    pub fn fits_of(&self, subject: &str) -> impl Iterator<Item = &StoredFit> {
        self.positions.get(subject).into_iter().flatten().map(|&index| &self.fits[index])
    }

    /// The name of each model that was fitted.
    pub fn models(&self) -> Vec<String> {
        distinct(self.fits.iter().map(|fit| fit.model.clone()))
    }

    /// A note on how `sources` differ from the files that were fitted, whatever their names. A design has no sources,
    /// and none of those files' columns.
    pub fn differs_from(&self, sources: &[Source]) -> Option<String> {
        if sources.is_empty() {
            let note = "A design takes a stored --deadline only in seconds, and --reset-by only if it has that column.";
            return ["deadline", "reset_by"]
                .iter()
                .any(|name| self.settings["input"][name].is_string())
                .then(|| note.into());
        }
        let change = changed_files(&self.sources, sources, |file| &file.sha256)?;
        Some(format!("The data differ from those that were fitted: {change}. The stored settings apply all the same."))
    }
}
