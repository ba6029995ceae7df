//! `arm sample`.

use std::io;

use arm_fit::posterior::{Priors, SampleError, Sampling, sample};
use arm_fit::tables::{write_criteria, write_draws, write_loo, write_marginals, write_pointwise};
use arm_std::Subject;
use arm_std::results::Run;
use rayon::prelude::*;
use serde_json::json;

use crate::Failure;
use crate::options::{InputArgs, ModelArgs, ModelName, OutputArgs, SearchArgs, describe};
use crate::progress::{bar, note};
use crate::report::{describe_likelihood, posterior_page};
use crate::summary::write_posteriors;

#[derive(clap::Args)]
pub struct Args {
    /// The variant, or ALCOVE
    #[arg(long, value_name = "V")]
    variant: ModelName,
    /// flat, log-flat, log1p-flat, normal:MEAN:SD, lognormal:MEANLOG:SDLOG, gamma:SHAPE:RATE or beta:A:B, each cut off at the
    /// parameter's --range [default: flat, but log-flat for specificity; log-flat or log1p-flat for the
    /// ranges that choices without times and --normalised widen]
    #[arg(long, value_name = "NAME=PRIOR,...")]
    prior: Vec<String>,
    /// The bulk and tail effective sample size that every parameter must reach
    #[arg(long, value_name = "N", default_value_t = Sampling::default().ess)]
    ess: usize,
    /// How many chains
    #[arg(long, value_name = "N", default_value_t = Sampling::default().chains)]
    chains: usize,
    /// The steps that a chain may take; a subject whose chains have not converged by then gets no posterior
    #[arg(long, value_name = "N", default_value_t = Sampling::default().max_steps)]
    max_steps: usize,
    /// Also write pointwise.csv, each draw's log-likelihood for each trial (about 60 MB for 500 trials)
    #[arg(long)]
    pointwise: bool,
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
    let priors: Priors = args.prior.join(",").parse()?;
    let sampling = Sampling { priors, chains: args.chains, ess: args.ess, max_steps: args.max_steps };
    let data = args.model.read(&args.input)?;
    let read = describe(&data, Some(args.model.anchors()));
    read.iter().for_each(note);
    let (model, settings) = (&*args.variant.model(&args.model), args.search.apply(args.model.settings()));
    sampling.check(&data.subjects, model, &settings)?;
    let folder = args.output.folder()?;

    let progress = bar("Sampling", data.subjects.iter().map(Subject::len).sum());
    let one = |subject: &Subject| {
        let result = sample(subject, model, &settings, &sampling);
        progress.inc(subject.len() as u64);
        result
    };
    let results: Vec<_> = data.subjects.par_iter().with_max_len(1).map(one).collect();
    drop(progress);
    let unconverged = results.iter().any(|result| matches!(result, Err(SampleError::Unconverged(_))));
    let (mut subjects, mut posteriors, mut skipped) = (vec![], vec![], vec![]);
    for (subject, result) in data.subjects.iter().zip(results) {
        match result {
            Ok(posterior) => {
                subjects.push(subject);
                posteriors.push(posterior);
            }
            Err(cause) => {
                note(format!("Skipped subject {}: {cause}.", subject.name()));
                skipped.push((subject.name(), cause.to_string()));
            }
        }
    }
    if unconverged {
        note(
            "For chains that do not converge, raise --max-steps, or narrow the posterior with --prior, --range or --fix.",
        );
    }
    if posteriors.is_empty() {
        return Err(if unconverged { Failure::Unconverged } else { Failure::invalid("no subject could be sampled") });
    }

    folder.write("draws.csv", |out| write_draws(&posteriors, out))?;
    folder.write("posterior.csv", |out| write_marginals(&posteriors, out))?;
    folder.write("criteria.csv", |out| write_criteria(&posteriors, out))?;
    folder.write("loo.csv", |out| write_loo(&posteriors, out))?;
    if args.pointwise {
        folder.write("pointwise.csv", |out| write_pointwise(&posteriors, &subjects, model, &settings, out))?;
    }
    let likelihood = describe_likelihood(subjects, &args.model);
    posterior_page(&posteriors, &skipped, &read, &likelihood, &sampling, &settings).write(&folder)?;
    let recorded = json!({
        "variant": model.name(),
        "sampling": sampling,
        "pointwise": args.pointwise,
        "input": args.input,
        "model": args.model.settled(),
        "search": args.search,
        "skipped": serde_json::Value::from_iter(skipped.iter().cloned()),
    });
    let path = folder.finish(&Run::new("sample", settings.seed, recorded, &data.sources))?;
    write_posteriors(&posteriors, skipped.len(), io::stdout().lock())?;
    note(format!("Results are in {}.", path.display()));
    Ok(())
}
