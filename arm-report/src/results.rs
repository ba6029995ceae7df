//! Which document an analysis gets, and its result folder.

use std::path::PathBuf;

use arm_fit::analysis::{Findings, Results};
use arm_std::Result;
use arm_std::results::Folder;

use crate::{Document, bounds, fit, groups, posterior, predictions, recovery, trajectories};

/// The report on some results. Scores, predictions and simulated trials are just a table, and have none.
pub fn report(Results { log, findings, .. }: &Results) -> Option<Document> {
    let mut document = match findings {
        Findings::Scores(_) | Findings::Forecasts(_) | Findings::Trials(_) => return None,
        Findings::Fits(fitted, comparison) => fit::document(fitted, comparison, log),
        Findings::Recovery(study) => recovery::document(study, log),
        Findings::Posteriors { fitted, posteriors, .. } => {
            let mut document = posterior::document(posteriors, log);
            predictions::add(&mut document, fitted, 0, &Vec::from_iter(posteriors.iter().map(|it| &it.fit)));
            document
        }
        Findings::Groups { fitted, posteriors, .. } => groups::document(fitted, posteriors, log),
        Findings::Studies(studies) => groups::of_studies(studies, log),
        Findings::Bounds(blocks, standings) => bounds::document(blocks, standings),
        Findings::Paths(tests, groups) => trajectories::of_subjects(tests, &groups[0]),
        Findings::Replication(replication, groups) => trajectories::of_replication(replication, groups),
    };
    if !log.methods.is_empty() {
        document.heading("Methods");
    }
    log.methods.iter().for_each(|paragraph| _ = document.paragraph(paragraph));
    Some(document)
}

/// Writes every table, any `document` with its figures, and `run.json`. Returns the folder's path.
pub fn save(results: &Results, document: Option<&Document>, folder: Folder) -> Result<PathBuf> {
    for table in results.tables()? {
        folder.write(&format!("{}.csv", table.name), |out| table.write_csv(out))?;
    }
    if let Some(document) = document {
        for (path, content) in document.figures().chain([("report.html", &*document.html())]) {
            folder.write(path, |out| out.write_all(content.as_bytes()))?;
        }
    }
    folder.finish(&results.record())
}
