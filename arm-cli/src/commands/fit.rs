//! `arm fit`.

use std::io::{self, Write};

use arm_core::Variant;
use arm_fit::tables::{write_extensions, write_fits, write_mechanisms, write_variants};
use arm_fit::{Comparison, Model, check_settings, fit_subjects};
use arm_std::results::Run;
use arm_std::{Arm, Data, Design, Subject, stream};
use serde_json::json;

use crate::Failure;
use crate::options::{HeldOutArgs, InputArgs, ModelArgs, ModelName, OutputArgs, SearchArgs, describe};
use crate::progress::{bar, note};
use crate::report::fit::FitReport;
use crate::summary::{caveats, write_gains, write_summary};

#[derive(clap::Args)]
pub struct Args {
    /// Fit built-in simulated subjects instead of files
    #[arg(long, conflicts_with = "files")]
    demo: bool,
    /// The variants to fit, which may include ALCOVE [default: the paper's ten]
    #[arg(long, value_name = "V,...", value_delimiter = ',', default_values_t = Variant::TEN.map(ModelName::Arm), hide_default_value = true)]
    variants: Vec<ModelName>,
    #[command(flatten)]
    input: InputArgs,
    #[command(flatten)]
    model: ModelArgs,
    #[command(flatten)]
    search: SearchArgs,
    #[command(flatten)]
    held_out: HeldOutArgs,
    #[command(flatten)]
    output: OutputArgs,
}

pub fn run(args: &Args) -> Result<(), Failure> {
    let data = if args.demo { demo(args.model.seed())? } else { args.model.read(&args.input)? };
    let mut notes = describe(&data, Some(args.model.anchors()));
    notes.iter().for_each(note);
    let owned: Vec<_> = args.variants.iter().map(|name| name.model(&args.model)).collect();
    let models: Vec<&dyn Model> = owned.iter().map(Box::as_ref).collect();
    let settings = args.search.apply(args.model.settings());
    check_settings(&data.subjects, &models, &settings)?;
    let folder = args.output.folder()?;

    let progress = bar("Fitting", data.subjects.iter().map(Subject::len).sum());
    let results = fit_subjects(&data.subjects, &models, &settings, |trials| progress.inc(trials.round() as u64))?;
    drop(progress);
    let (mut fits, mut skipped) = (vec![], serde_json::Map::new());
    for (subject, result) in data.subjects.iter().zip(results) {
        match result {
            Ok(fitted) => fits.push(fitted),
            Err(cause) => {
                notes.push(format!("Skipped subject {}: {cause}.", subject.name()));
                notes.last().into_iter().for_each(note);
                skipped.insert(subject.name().into(), cause.to_string().into());
            }
        }
    }
    if fits.is_empty() {
        return Err(Failure::invalid("no subject could be fitted"));
    }
    let held_out = args.held_out.run(&data.subjects, &models, &settings, &folder)?;
    let comparison = Comparison { held_out, ..Comparison::new(fits)? };

    folder.write("fits.csv", |out| write_fits(&comparison, out))?;
    folder.write("variants.csv", |out| write_variants(&comparison, out))?;
    folder.write("mechanisms.csv", |out| write_mechanisms(&comparison, out))?;
    if args.model.extensions().base().is_some() {
        folder.write("extensions.csv", |out| write_extensions(&comparison, out))?;
    }
    let caveats = caveats(&comparison, &data.subjects, &args.model.options());
    let (data, comparison, settings, model_args) = (&data, &comparison, &settings, &args.model);
    let report = FitReport {
        data,
        notes: &notes,
        caveats: &caveats,
        models: &models,
        model_args,
        settings,
        comparison,
        folds: args.held_out.folds,
    };
    report.page().write(&folder)?;
    let recorded = json!({
        "demo": args.demo,
        "variants": models.iter().map(|model| model.name()).collect::<Vec<_>>(),
        "input": args.input,
        "model": args.model.settled(),
        "search": args.search,
        "prediction": args.held_out,
        "skipped": skipped,
        "caveats": caveats,
    });
    let path = folder.finish(&Run::new("fit", settings.seed, recorded, &data.sources))?;
    write_summary(comparison, io::stdout().lock())?;
    write_gains(comparison, io::stdout().lock())?;
    caveats.iter().try_for_each(|caveat| writeln!(io::stdout(), "\n{caveat}"))?;
    note(format!("Results are in {}.", path.display()));
    Ok(())
}

/// Six simulated subjects of the mean-shift design, each named after the variant that generated it.
fn demo(seed: u64) -> arm_std::Result<Data> {
    let design = Design::named("mean-shift")?;
    let subject = |(index, variant): (usize, Variant)| {
        let (name, model) = (format!("simulated-{variant}-{}", index + 1), Arm::new(variant));
        let mut rng = stream(seed, &name);
        let unanswered = design.subject(&name, &mut rng)?;
        model.simulate(&unanswered, &model.typical_values(&unanswered), 0.0, &mut rng)
    };
    let variants = [Variant::SGP, Variant::SGP, Variant::SGP, Variant::SGP, Variant::SEL, Variant::SEL];
    let subjects = variants.into_iter().enumerate().map(subject).collect::<Result<_, _>>()?;
    Ok(Data { subjects, notes: vec!["The demo's subjects are simulated.".into()], ..Data::default() })
}
