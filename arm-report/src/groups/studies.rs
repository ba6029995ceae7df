//! The page of `arm recover --hierarchical`.

use arm_fit::analysis::Log;
use arm_fit::group::{Power, Recovered};

use crate::text::percent;
use crate::{Axis, Document, Figure, Grid, Plot, Style, counted, significant};

pub fn of_studies(studies: &[(usize, Vec<Recovered>)], log: &Log) -> Document {
    let (all, count) = (Power::of(studies), studies.len() as f64);
    let mut sentences = vec![format!(
        "The chains converged for {count} of {}.",
        counted(studies.len() + log.skipped.len(), "simulated group")
    )];
    sentences.extend(all.iter().filter_map(|it| {
        // Wilson's interval, which is sound even at 0 and 1.
        let (share, pull) = (it.detected?, 1.96 * 1.96 / count);
        let ends = [-1.0, 1.0].map(|side| {
            (share + pull / 2.0 + side * (pull * share * (1.0 - share) + pull * pull / 4.0).sqrt()) / (1.0 + pull)
        });
        let [share, low, high] = [share, ends[0], ends[1]].map(percent);
        Some(format!(
            "The 95% interval of {} excluded 0 in {share} of them; in the long run that is {low} to {high}.",
            it.quantity.name()
        ))
    }));
    let rows = all.iter().map(|it| {
        vec![
            ("quantity", it.quantity.name()),
            ("mean truth", significant(it.means.0, 3)),
            ("mean estimate", significant(it.means.1, 3)),
            ("90% interval covers", percent(it.coverage)),
            ("95% interval excludes 0", percent(it.detected)),
        ]
    });
    let mut document = Document::new("What this design can find", &sentences.join(" "));
    document.introduce("What was simulated", log).heading("On the link scales").show(Grid::of_named_cells(rows));
    let caption = "Each simulated group's posterior median and 95% interval, on the link scale, beside the truth.";
    document.figure(Figure::new("recovery", caption, all.iter().map(|it| intervals(studies, &it.quantity.name()))));
    document
}

fn intervals(studies: &[(usize, Vec<Recovered>)], name: &str) -> Plot {
    let own = studies
        .iter()
        .filter_map(|(study, all)| Some((*study as f64, all.iter().find(|it| it.quantity.name() == name)?)));
    // A point that is not finite breaks the line between one group and the next.
    let spans =
        own.clone().flat_map(|(study, it)| [it.quantiles[0], it.quantiles[4], f64::INFINITY].map(|end| (study, end)));
    Plot::new(Axis::new("Group"), Axis::new("Value"))
        .title(name)
        .line(spans, Style::series(0).weight(0.7).label("interval"))
        .points(own.clone().map(|(study, it)| (study, it.quantiles[2])), Style::series(0).label("median"))
        .points(own.map(|(study, it)| (study, it.truth)), Style::ink().label("truth"))
}
