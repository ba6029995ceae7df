//! The page of `arm sample`.

use arm_fit::analysis::Log;
use arm_fit::posterior::{Marginal, Posterior};

use crate::document::LISTED_SUBJECTS;
use crate::{Axis, Document, Figure, Grid, Plot, Style, counted, significant};

/// Only this many subjects have densities and traces, which would otherwise swamp the document.
const DRAWN_SUBJECTS: usize = 12;
const BINS: usize = 36;
/// A trace shows this many chains, and up to this many draws of each.
const TRACED_CHAINS: usize = 4;
const TRACED_DRAWS: usize = 120;
/// That of each [`marginal_row`] and its prior.
pub const HEADER: [&str; 10] =
    ["parameter", "mean", "sd", "2.5%", "median", "97.5%", "R-hat", "bulk ESS", "tail ESS", "prior"];

pub fn document(posteriors: &[Posterior], log: &Log) -> Document {
    let title = format!("The posterior of {}", posteriors[0].fit.model);
    let mut document = Document::new(&title, &conclusion(posteriors, log.skipped.len()));
    document.introduce("What was read", log);
    if posteriors.len() > 1 {
        let caption = "Each subject's posterior median, with its 50% (thick) and 95% (thin) interval.";
        let names = Posterior::parameter_names(posteriors);
        document.heading("Intervals").figure(Figure::new(
            "intervals",
            caption,
            names.iter().map(|name| intervals(posteriors, name)),
        ));
    }
    document.heading("Subjects");
    if posteriors.len() > DRAWN_SUBJECTS {
        document.paragraph(format!(
            "The first {DRAWN_SUBJECTS} have densities and traces; draws.csv has every subject's draws."
        ));
    }
    for (index, posterior) in posteriors.iter().enumerate() {
        subject(&mut document, posterior, index, posteriors.len());
    }

    document.heading("Prediction").paragraph(
        "The expected log predictive density of each subject's responses, by leave-one-out cross-validation (PSIS-LOO) \
         and by WAIC, and their log marginal likelihood, which depends on the priors and ranges. Higher is better, between \
         variants sampled on the same trials.",
    );
    let header = [
        "Subject",
        "Trials",
        "LOO",
        "Its standard error",
        "Effective parameters",
        "WAIC",
        "Doubtful trials",
        "Log marginal likelihood",
    ];
    document.table(Grid::new(header, posteriors.iter().map(prediction_row)));
    doubt_about_loo(posteriors).into_iter().for_each(|doubt| _ = document.say(doubt));
    document
}

fn subject(document: &mut Document, posterior: &Posterior, index: usize, subjects: usize) {
    let Posterior { fit, marginals, priors, steps, .. } = posterior;
    let fill = |document: &mut Document| {
        let rows = marginals.iter().zip(priors).map(|(marginal, prior)| {
            let (low, high) = marginal.limits;
            marginal_row(marginal).into_iter().chain([format!(
                "{prior}, {} to {}",
                significant(low, 3),
                significant(high, 3)
            )])
        });
        let (loo, waic) = (posterior.prediction.loo(), posterior.prediction.waic().elpd);
        document.say(format!(
            "Subject {}: elpd {:.1} by LOO (standard error {:.1}), {waic:.1} by WAIC",
            fit.subject, loo.elpd, loo.standard_error
        ));
        document.show(Grid::new(HEADER, rows));
        if index < DRAWN_SUBJECTS {
            let caption = format!(
                "Marginal posterior densities of subject {}, from all but the outermost 0.2% of draws.",
                fit.subject
            );
            let densities = marginals.iter().map(|marginal| density(marginal, fit.values().get(&marginal.name)));
            document.figure(Figure::new(format!("densities-{}", index + 1), caption, densities));
            let caption = format!(
                "Traces of {TRACED_CHAINS} of the {} chains after warm-up, thinned. They should overlap and not drift.",
                posterior.chains()
            );
            document.figure(Figure::new(format!("traces-{}", index + 1), caption, marginals.iter().map(trace)));
        }
    };
    let title =
        format!("Subject {}: {} draws from {steps} steps a chain", fit.subject, posterior.chains() * posterior.draws());
    if subjects == 1 {
        fill(document.paragraph(title));
    } else {
        document.folded(title, subjects <= LISTED_SUBJECTS, |document| {
            fill(document);
            document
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

pub fn intervals(posteriors: &[Posterior], name: &str) -> Plot {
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

pub fn trace(marginal: &Marginal) -> Plot {
    let plot = Plot::new(Axis::new("Draw"), value_axis(&marginal.name, is_wide(marginal))).height(200);
    marginal.chains.iter().take(TRACED_CHAINS).enumerate().fold(plot, |plot, (index, chain)| {
        let draws = (1..).map(f64::from).zip(chain.iter().copied()).step_by(chain.len().div_ceil(TRACED_DRAWS));
        plot.line(draws, Style::series(index).weight(0.5).opacity(0.8).label(format!("chain {}", index + 1)))
    })
}

fn prediction_row(Posterior { fit, prediction, evidence, .. }: &Posterior) -> Vec<String> {
    let (loo, mut row) = (prediction.loo(), vec![fit.subject.clone(), fit.trials.to_string()]);
    row.extend(
        [loo.elpd, loo.standard_error, loo.parameters, prediction.waic().elpd].map(|value| format!("{value:.1}")),
    );
    row.push(prediction.doubtful().to_string());
    row.push(evidence.map(|it| format!("{:.2} ± {:.2}", it.log, it.error)).unwrap_or_default());
    row
}

pub fn marginal_row(marginal: &Marginal) -> Vec<String> {
    let (mut row, found, sd) = (vec![marginal.name.clone()], marginal.diagnostics, marginal.sd());
    // To the second digit of the spread, which even a retention just below 1 then shows.
    let digits = |value: f64| (value.abs().log10().floor() - sd.log10().floor()).clamp(0.0, 6.0) as usize + 2;
    let [low, median, high] = marginal.quantiles([0.025, 0.5, 0.975]);
    row.extend([marginal.mean(), sd, low, median, high].map(|value| significant(value, digits(value))));
    row.extend([format!("{:.4}", found.r_hat), format!("{:.0}", found.ess_bulk), format!("{:.0}", found.ess_tail)]);
    row
}

/// `skipped` counts the subjects with no posterior.
fn conclusion(posteriors: &[Posterior], skipped: usize) -> String {
    let all = || posteriors.iter().flat_map(|posterior| &posterior.marginals).map(|marginal| marginal.diagnostics);
    format!(
        "{} has a converged posterior for {} of {}: R-hat is at most {:.4}, and the effective sample size at least {:.0}.",
        posteriors[0].fit.model,
        posteriors.len(),
        counted(posteriors.len() + skipped, "subject"),
        all().map(|found| found.r_hat).fold(0.0, f64::max),
        all().map(|found| found.ess()).fold(f64::INFINITY, f64::min).floor(),
    )
}

pub fn doubt_about_loo(posteriors: &[Posterior]) -> Option<String> {
    let doubtful = || posteriors.iter().map(|posterior| posterior.prediction.doubtful()).filter(|&trials| trials > 0);
    doubtful().next().map(|_| {
        format!(
            "LOO and WAIC are doubtful for {}: the Pareto k is too high on {} (see loo.csv). arm fit --held-out refits instead.",
            counted(doubtful().count(), "subject"),
            counted(doubtful().sum(), "trial"),
        )
    })
}
