//! The page of `arm sample`.

use arm_fit::Settings;
use arm_fit::posterior::{Marginal, Posterior, R_HAT_LIMIT, Sampling, parameter_names};

use super::{Axis, Figure, Page, Plot, Style, Table, counted, significant};
use crate::summary::{MARGINAL_HEADER, doubt_about_loo, marginal_row, posterior_conclusion};

/// Only this many subjects have densities and traces, which would otherwise swamp the page.
const DRAWN_SUBJECTS: usize = 12;
const BINS: usize = 36;
/// A trace shows this many chains, and up to this many draws of each.
const TRACED_CHAINS: usize = 4;
const TRACED_DRAWS: usize = 120;

/// `skipped` has the subjects with no posterior, and why; `read` says what was read, and `likelihood` how it was scored.
pub fn posterior_page(
    posteriors: &[Posterior],
    skipped: &[(&str, String)],
    read: &[String],
    likelihood: &str,
    sampling: &Sampling,
    settings: &Settings,
) -> Page {
    let mut page = Page::new(&format!("The posterior of {}", posteriors[0].fit.model));
    page.conclusion(posterior_conclusion(posteriors, skipped.len()));
    let missing = skipped.iter().map(|(subject, cause)| format!("Subject {subject} has no posterior: {cause}."));
    page.list(missing.chain(read.iter().cloned()));

    if posteriors.len() > 1 {
        let caption = "Each subject's posterior median, with its 50% (thick) and 95% (thin) interval.";
        let names = parameter_names(posteriors);
        page.heading("Intervals").figure(Figure::new(
            "intervals",
            caption,
            names.iter().map(|name| intervals(posteriors, name)),
        ));
    }
    page.heading("Subjects");
    if posteriors.len() > DRAWN_SUBJECTS {
        page.paragraph(format!(
            "The first {DRAWN_SUBJECTS} have densities and traces; draws.csv has every subject's draws."
        ));
    }
    for (index, posterior) in posteriors.iter().enumerate() {
        subject(&mut page, posterior, index, posteriors.len() == 1);
    }

    page.heading("Prediction").paragraph(
        "The expected log predictive density of each subject's responses, by leave-one-out cross-validation (PSIS-LOO) \
         and by WAIC. Higher is better, between variants sampled on the same trials.",
    );
    let header = ["Subject", "Trials", "LOO", "Its standard error", "Effective parameters", "WAIC", "Doubtful trials"];
    page.table(Table::new(header, posteriors.iter().map(prediction_row)));
    doubt_about_loo(posteriors).into_iter().for_each(|doubt| _ = page.paragraph(doubt));
    page.heading("Methods").paragraph(methods(posteriors, likelihood, sampling, settings));
    page
}

fn subject(page: &mut Page, posterior: &Posterior, index: usize, open: bool) {
    let Posterior { fit, marginals, priors, steps, .. } = posterior;
    let fill = |page: &mut Page| {
        let rows = marginals.iter().zip(priors).map(|(marginal, prior)| {
            let (low, high) = marginal.limits;
            marginal_row(marginal).into_iter().chain([format!(
                "{prior}, {} to {}",
                significant(low, 3),
                significant(high, 3)
            )])
        });
        page.table(Table::new(MARGINAL_HEADER.into_iter().chain(["prior"]), rows));
        if index < DRAWN_SUBJECTS {
            let caption = format!(
                "Marginal posterior densities of subject {}, from all but the outermost 0.2% of draws.",
                fit.subject
            );
            let densities = marginals.iter().map(|marginal| density(marginal, fit.values().get(&marginal.name)));
            page.figure(Figure::new(format!("densities-{}", index + 1), caption, densities));
            let caption = format!(
                "Traces of {TRACED_CHAINS} of the {} chains after warm-up, thinned. They should overlap and not drift.",
                posterior.chains()
            );
            page.figure(Figure::new(format!("traces-{}", index + 1), caption, marginals.iter().map(trace)));
        }
    };
    let title =
        format!("Subject {}: {} draws from {steps} steps a chain", fit.subject, posterior.chains() * posterior.draws());
    if open {
        fill(page.paragraph(title));
    } else {
        page.folded(title, |page| {
            fill(page);
            page
        });
    }
}

/// Whether a parameter that cannot be 0 spans orders of magnitude, so that it is best seen on a logarithmic axis.
fn is_wide(marginal: &Marginal) -> bool {
    let [low, high] = marginal.quantiles([0.001, 0.999]);
    marginal.limits.0 > 0.0 && high > 100.0 * low
}

fn value_axis(name: &str, is_wide: bool) -> Axis {
    if is_wide { Axis::new(name).logarithmic() } else { Axis::new(name) }
}

fn intervals(posteriors: &[Posterior], name: &str) -> Plot {
    let marginals =
        || posteriors.iter().zip(0..).filter_map(|(posterior, row)| Some((f64::from(row), posterior.marginal(name)?)));
    let rows: Vec<_> =
        marginals().map(|(row, marginal)| (row, marginal.quantiles([0.025, 0.25, 0.5, 0.75, 0.975]))).collect();
    let x = value_axis(name, marginals().any(|(_, marginal)| is_wide(marginal)));
    // A point that is not finite breaks the line between one subject and the next.
    let spans = |from: usize, to: usize| {
        rows.iter().flat_map(move |&(row, at)| [(at[from], row), (at[to], row), (f64::INFINITY, row)])
    };
    let size = (20.0 / posteriors.len() as f64).clamp(0.3, 1.0);
    Plot::new(x, Axis::named("Subject", posteriors.iter().map(|posterior| &posterior.fit.subject)))
        .line(spans(0, 4), Style::series(0).weight(0.7 * size))
        .line(spans(1, 3), Style::series(0).weight(2.2 * size))
        .points(rows.iter().map(|&(row, at)| (at[2], row)), Style::ink().weight(size))
}

/// A histogram, which unlike a kernel estimate stays true at a limit.
fn density(marginal: &Marginal, maximum: Option<f64>) -> Plot {
    let [low, high, from, to] = marginal.quantiles([0.001, 0.999, 0.025, 0.975]);
    let is_wide = is_wide(marginal);
    let scale = |value: f64| if is_wide { value.ln() } else { value };
    let width = (scale(high) - scale(low)) / BINS as f64;
    let edge = |bin: usize| if is_wide { low * (width * bin as f64).exp() } else { low + width * bin as f64 };
    let (draws, mut heights) = (marginal.chains.concat(), [0.0; BINS]);
    for &draw in draws.iter().filter(|draw| (low..=high).contains(draw)) {
        heights[(((scale(draw) - scale(low)) / width) as usize).min(BINS - 1)] += 1.0 / (width * draws.len() as f64);
    }
    let y = Axis::new(if is_wide { "Density of its logarithm" } else { "Density" });
    let plot = Plot::new(value_axis(&marginal.name, is_wide), y)
        .height(200)
        .columns((0..BINS).map(|bin| (edge(bin), edge(bin + 1), heights[bin])), Style::series(5).label("posterior"))
        .vertical(from, Style::guide().label("95% interval"))
        .vertical(to, Style::guide());
    maximum.into_iter().fold(plot, |plot, value| plot.vertical(value, Style::series(1).label("maximum likelihood")))
}

fn trace(marginal: &Marginal) -> Plot {
    let plot = Plot::new(Axis::new("Draw"), value_axis(&marginal.name, is_wide(marginal))).height(200);
    marginal.chains.iter().take(TRACED_CHAINS).enumerate().fold(plot, |plot, (index, chain)| {
        let draws = (1..).map(f64::from).zip(chain.iter().copied()).step_by(chain.len().div_ceil(TRACED_DRAWS));
        plot.line(draws, Style::series(index).weight(0.5).opacity(0.8).label(format!("chain {}", index + 1)))
    })
}

fn prediction_row(Posterior { fit, prediction, .. }: &Posterior) -> Vec<String> {
    let (loo, mut row) = (prediction.loo(), vec![fit.subject.clone(), fit.trials.to_string()]);
    row.extend(
        [loo.elpd, loo.standard_error, loo.parameters, prediction.waic().elpd].map(|value| format!("{value:.1}")),
    );
    row.push(prediction.doubtful().to_string());
    row
}

fn methods(posteriors: &[Posterior], likelihood: &str, sampling: &Sampling, settings: &Settings) -> String {
    let fit = &posteriors[0].fit;
    let fixed = fit.estimates.iter().filter(|estimate| !estimate.free);
    let fixed: String = fixed.map(|estimate| format!(" {} was fixed at {}.", estimate.name, estimate.value)).collect();
    format!(
        "The posterior of {} was sampled for each subject by arm {} (seed {}), with the priors in the tables. \
         {likelihood}{fixed} {} of differential evolution MCMC (ter Braak & Vrugt, 2008), mixed with independence \
         proposals fitted to past draws, began near the maximum of the likelihood. The first quarter of each was \
         dropped as warm-up. They ran until every parameter had a rank-normalised split R-hat below {R_HAT_LIMIT} and \
         bulk and tail effective sample sizes of at least {} (Vehtari et al., 2021). Intervals are equal-tailed. WAIC and \
         PSIS-LOO follow Vehtari, Gelman and Gabry (2017). run.json records every setting.",
        fit.model,
        env!("CARGO_PKG_VERSION"),
        settings.seed,
        counted(sampling.chains, "chain"),
        sampling.ess,
    )
}
