//! `arm recover`.

use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;

use arm_core::{Parameter, Variant};
use arm_fit::Model;
use arm_fit::recovery::{Study, Trials};
use arm_fit::tables::{StoredFit, write_confusion, write_recovery};
use arm_std::results::Run;
use arm_std::{Data, Values};
use serde::Deserialize;
use serde_json::json;

use super::score::stored_run;
use crate::Failure;
use crate::options::{DesignArgs, InputArgs, ModelArgs, ModelName, OutputArgs, SearchArgs, describe};
use crate::progress::{bar, note};
use crate::report::recovery::RecoveryReport;

#[derive(clap::Args)]
#[command(group(clap::ArgGroup::new("trials").required(true).args(["design", "files"])))]
#[command(group(clap::ArgGroup::new("start").args(["training", "files"])))]
pub struct Args {
    #[command(flatten)]
    design: DesignArgs,
    /// The variants to fit, which may include ALCOVE [default: the paper's ten, or those in --fits]
    #[arg(long, value_name = "V,...", value_delimiter = ',')]
    variants: Vec<ModelName>,
    /// The variants that generate subjects [default: those that are fitted]
    #[arg(long, value_name = "V,...", value_delimiter = ',')]
    generating: Vec<Variant>,
    /// How many subjects each variant generates
    #[arg(long, value_name = "N", default_value_t = Study::SUBJECTS as u32, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    subjects: u32,
    /// Generate from the estimates in this folder of `arm fit`, with its settings [default: human-like values]
    #[arg(long, value_name = "DIR")]
    fits: Option<PathBuf>,
    /// Generate every subject with these values, which are still estimated
    #[arg(long, value_name = "NAME=VALUE,...", default_value = "", hide_default_value = true)]
    set: Values,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let (stored, model) = match &args.fits {
        Some(folder) => stored_run(folder).map(|(fits, model)| (Some(fits), args.model.or(&model)))?,
        None => (None, args.model.clone()),
    };
    let model = match (&stored, args.design.given()) {
        (Some(fits), Some(_)) => timed_like(fits, model)?,
        _ => model,
    };
    let settings = args.settings(&model)?;
    let (design, data, mut notes) = match args.design.given() {
        Some(name) => {
            let design = args.design.load(args.input.design_deadline()?)?;
            let notes =
                vec![format!("The design {name} has {} trials, drawn afresh for each subject.", design.trials())];
            (Some(design), Data::default(), notes)
        }
        None => {
            let data = model.read(&args.input)?;
            let mut notes = describe(&data, Some(model.anchors()));
            notes.push("Only their stimuli, feedback and deadlines are used; all responses are simulated.".into());
            (None, data, notes)
        }
    };
    notes.iter().for_each(note);
    let sources = design.as_ref().map_or(data.sources.clone(), |design| Vec::from_iter(design.source().cloned()));

    let (fitted, generating) = args.variants(stored.as_deref())?;
    let owned: Vec<_> = fitted.iter().map(|name| name.model(&model)).collect();
    let models: Vec<&dyn Model> = owned.iter().map(Box::as_ref).collect();
    let generators: Vec<_> = generating.iter().map(|&variant| model.arm(variant)).collect();
    let study = Study {
        subjects: args.subjects as usize,
        fits: stored.as_deref(),
        set: args.set.clone(),
        lapse: args.model.lapse.unwrap_or(0.0),
        ..Study::new(design.as_ref().map_or(Trials::Subjects(&data.subjects), Trials::Design), &generators)
    };
    let folder = args.output.folder()?;
    let progress = bar("Recovering", generators.len() * study.subjects);
    let recovery = study.run(&models, &settings, || progress.inc(1))?;
    drop(progress);
    for (subject, cause) in recovery.cohorts.iter().flat_map(|cohort| &cohort.skipped) {
        let line = format!("Skipped subject {subject}: {cause}.");
        note(&line);
        notes.push(line);
    }

    folder.write("recovery.csv", |out| write_recovery(&recovery, out))?;
    folder.write("confusion.csv", |out| write_confusion(&recovery, out))?;
    let (study, recovery, settings, model_args) = (&study, &recovery, &settings, &model);
    let report =
        RecoveryReport { sources: &sources, notes: &notes, study, models: &models, model_args, settings, recovery };
    let findings = report.findings();
    findings.page.write(&folder)?;
    let recorded = json!({
        "design": args.design,
        "variants": recovery.models(),
        "generating": generating.iter().map(|variant| variant.name()).collect::<Vec<_>>(),
        "subjects": args.subjects,
        "fits": args.fits.as_ref().map(|folder| folder.display().to_string()),
        "set": args.set,
        "simulated_lapse": study.lapse,
        "fixed": settings.fixed,
        "ranges": settings.ranges,
        "input": args.input,
        "model": model.settled(),
        "search": args.search,
    });
    let path = folder.finish(&Run::new("recover", settings.seed, recorded, &sources))?;
    findings.print(io::stdout().lock())?;
    note(format!("Results are in {}.", path.display()));
    Ok(())
}

/// A design does not say whether responses are timed, so it follows the stored fits.
fn timed_like(fits: &[StoredFit], model: ModelArgs) -> Result<ModelArgs, Failure> {
    let is_timed =
        |fit: &&StoredFit| fit.values.iter().any(|(name, _)| name.starts_with(Parameter::NonDecision.name()));
    let (timed, untimed): (Vec<_>, Vec<_>) =
        fits.iter().filter(|fit| fit.model.parse::<Variant>().is_ok()).partition(is_timed);
    if untimed.is_empty() || model.extensions().choices_only {
        Ok(model)
    } else if timed.is_empty() {
        note("The stored fits are of choices without times, so the simulated subjects have none.");
        Ok(model.choices_only())
    } else {
        Err(Failure::invalid("only some of the stored fits are of response times; fit again with --choices-only"))
    }
}

impl Args {
    /// The settings of the fits. What the stored run fixed or limited stays so, unless the command line says otherwise.
    fn settings(&self, model: &ModelArgs) -> Result<arm_fit::Settings, Failure> {
        #[derive(Deserialize)]
        struct Stored {
            fix: BTreeMap<String, f64>,
            range: Vec<(String, (f64, f64))>,
        }
        let mut settings = self.search.apply(model.settings());
        if let Some(folder) = &self.fits {
            let stored = Stored::deserialize(&Run::read(folder)?.settings["search"]);
            let stored = stored.map_err(|cause| Failure::invalid(format!("{}: {cause}", folder.display())))?;
            let given = settings.fixed.iter().map(|(name, value)| (name.to_owned(), value));
            let kept = stored.fix.into_iter().filter(|(name, _)| !settings.ranges.contains_key(name));
            settings.fixed = kept.chain(given).collect();
            settings.ranges = stored.range.into_iter().chain(settings.ranges).collect();
        }
        Ok(settings)
    }

    /// The models to fit, and the variants to generate from.
    fn variants(&self, stored: Option<&[StoredFit]>) -> Result<(Vec<ModelName>, Vec<Variant>), Failure> {
        let mut fitted = self.variants.clone();
        for fit in stored.into_iter().flatten().filter(|_| self.variants.is_empty()) {
            fitted.extend(Some(fit.model.parse()?).filter(|name| !fitted.contains(name)));
        }
        if fitted.is_empty() {
            fitted.extend(Variant::TEN.map(ModelName::Arm));
        }
        let arms =
            fitted.iter().filter_map(|name| if let ModelName::Arm(variant) = name { Some(*variant) } else { None });
        let generating: Vec<_> = if self.generating.is_empty() { arms.collect() } else { self.generating.clone() };
        if generating.is_empty() {
            return Err(Failure::invalid("ALCOVE cannot generate subjects; name variants of ARM with --generating"));
        }
        Ok((fitted, generating))
    }
}
