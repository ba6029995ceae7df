//! The page of `arm recover --hierarchical`.

use arm_fit::analysis::Log;
use arm_fit::group::{Power, Recovered};

use crate::text::percent;
use crate::{Document, Grid, counted, significant};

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
    document
}
