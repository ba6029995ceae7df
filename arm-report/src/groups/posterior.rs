//! The page of `arm sample --hierarchical`.

use arm_fit::analysis::{Fitted, Log};
use arm_fit::group::{GroupCheck, GroupPosterior};
use arm_fit::posterior::Posterior;
use arm_std::text::distinct;

use super::conclusion::{effects, interval, sentences};
use crate::posterior::{HEADER, doubt_about_loo, intervals, marginal_row, trace};
use crate::{Axis, Document, Figure, Grid, Plot, Style, counted, predictions};

pub fn document(fitted: &Fitted, all: &[GroupPosterior], log: &Log) -> Document {
    let best = &all[0];
    let title = format!("Category learning: a hierarchical model of {}", counted(best.subjects.len(), "subject"));
    let mut document = Document::new(&title, &sentences(all));
    effects(best).into_iter().for_each(|sentence| _ = document.say(sentence));
    document.introduce("What was read", log).heading("Evidence").paragraph(
        "The marginal likelihood is the probability of all the data under a variant and its priors. LOO says how well it \
         predicts a new trial of these same subjects. Higher is better for both.",
    );
    document.show(Grid::of_named_cells(all.iter().map(|it| evidence_row(it, best))));
    doubt_about_loo(&best.subjects).into_iter().for_each(|doubt| _ = document.say(doubt));

    population(document.heading(format!("The population under {}", best.model)), best);
    let caption = "Each subject's posterior median, with its 50% (thick) and 95% (thin) interval. The lines are the \
                   median subject of each cell.";
    let panels = Posterior::parameter_names(&best.subjects).into_iter().map(|name| {
        let cells = best.cells.iter().filter(|(cell, _)| cell.parameter == name).zip(1..);
        cells.fold(intervals(&best.subjects, name), |plot, ((cell, marginal), place)| {
            let style = match cell.levels.is_empty() {
                true => Style::guide().label("all subjects"),
                false => Style::series(place).label(&cell.levels),
            };
            plot.vertical(marginal.quantiles([0.5])[0], style)
        })
    });
    document.heading("Subjects").figure(Figure::new("intervals", caption, panels));

    let caption =
        "The mean over subjects in each cell, and the 95% interval of that mean in data replicated from the posterior.";
    let statistics = distinct(best.checks.iter().map(|check| &check.statistic));
    let panels = statistics
        .into_iter()
        .map(|it| checked(Vec::from_iter(best.checks.iter().filter(|check| check.statistic == *it))));
    document.heading("Posterior predictive checks").figure(Figure::new("checks", caption, panels));
    predictions::add(&mut document, fitted, 0, &Vec::from_iter(best.subjects.iter().map(|it| &it.fit)));
    for other in &all[1..] {
        document.folded(format!("The population under {}", other.model), false, |document| {
            effects(other).into_iter().for_each(|sentence| _ = document.paragraph(sentence));
            population(document, other)
        });
    }
    let traces = best.quantities.iter().filter(|it| !it.0.is_correlation()).map(|it| trace(&it.1));
    let figure = Figure::new(
        "traces",
        "Traces of the chains after warm-up, thinned. They should overlap and not drift.",
        traces,
    );
    document.folded(format!("Traces of {}", best.model), false, |document| document.figure(figure));
    document
}

fn evidence_row(posterior: &GroupPosterior, best: &GroupPosterior) -> Vec<(&'static str, String)> {
    let (loo, evidence) = (posterior.loo(), posterior.evidence);
    vec![
        ("variant", posterior.model.clone()),
        ("log marginal likelihood", evidence.map(|it| format!("{:.1}", it.log)).unwrap_or_default()),
        ("its error", evidence.map(|it| format!("{:.1}", it.error)).unwrap_or_default()),
        ("supported", if posterior.is_ruled_out_by(best) { "no" } else { "yes" }.into()),
        ("LOO", format!("{:.1}", loo.elpd)),
        ("failed checks", posterior.checks.iter().filter(|check| check.fails()).count().to_string()),
    ]
}

fn population<'a>(document: &'a mut Document, posterior: &GroupPosterior) -> &'a mut Document {
    let cells = posterior
        .cells
        .iter()
        .map(|(cell, marginal)| [cell.parameter.clone(), cell.levels.clone(), interval(marginal, |it| it)]);
    let rows = posterior.quantities.iter().filter_map(|(quantity, marginal)| {
        Some(marginal_row(marginal).into_iter().chain([quantity.prior?.to_string()]))
    });
    document
        .show(Grid::new(["parameter", "cell", "the median subject, in natural units"], cells))
        .say("The means, coefficients and SDs, on the link scales:")
        .show(Grid::new(HEADER, rows))
}

/// One statistic's checks.
fn checked(checks: Vec<&GroupCheck>) -> Plot {
    let rows = || (0..).map(f64::from).zip(&checks);
    // A point that is not finite breaks the line between one cell and the next.
    let spans =
        rows().flat_map(|(row, it)| [-1.96, 1.96, f64::INFINITY].map(|z| (it.predicted.0 + z * it.predicted.1, row)));
    let cells = checks.iter().map(|it| if it.cell.is_empty() { "all" } else { &it.cell });
    Plot::new(Axis::new(&checks[0].statistic), Axis::named("Cell", cells))
        .line(spans, Style::series(0).weight(2.0).label("predicted"))
        .points(rows().map(|(row, it)| (it.observed, row)), Style::ink().label("observed"))
}
