//! One subject's representation, as it evolves.

use arm_fit::predict::{Representation, Snapshot};
use arm_fit::{Fit, Model};
use arm_std::Subject;

use crate::{Axis, Document, Figure, Plot, Shading, counted};

/// The probes a dimension, the moments and the most categories that are shown: along a line, and over a plane.
const LINE: (usize, usize, usize) = (24, 40, 6);
const PLANE: (usize, usize, usize) = (14, 3, 4);

/// Shows `model` for the subject whose log-likelihood a trial is the median. There is a fit for each of `subjects`.
pub fn add(document: &mut Document, model: &dyn Model, subjects: &[Subject], fits: &[&Fit]) -> arm_std::Result<()> {
    let mut fits: Vec<_> = fits.iter().zip(subjects).collect();
    let per_trial = |fit: &Fit| fit.log_likelihood / fit.trials as f64;
    fits.sort_by(|a, b| per_trial(a.0).total_cmp(&per_trial(b.0)));
    let (fit, subject) = fits[fits.len() / 2];
    let varying = subject.varying_dimensions().len();
    if varying == 0 {
        return Ok(());
    }

    document.heading(format!("What {} learns", fit.model));
    let (side, moments, most) = if varying == 1 { LINE } else { PLANE };
    let learned = Representation::of(model, subject, &fit.values(), side, moments)?;
    let shown = subject.categories().min(most);
    let evidence = learned.snapshots.iter().flat_map(|snapshot| &snapshot.evidence).flat_map(|all| &all[..shown]);
    let shading = Shading::new(
        "Activation",
        evidence.clone().copied().fold(0.0, f64::min),
        evidence.copied().fold(0.0, f64::max),
    );
    let map = Map { subject, learned: &learned, shading };
    let panels: Vec<_> = match varying {
        1 => (0..shown).map(|category| map.over_trials(category)).collect(),
        _ => (0..shown)
            .flat_map(|it| learned.snapshots.iter().map(move |at| (it, at)))
            .map(|(it, at)| map.plane(it, at))
            .collect(),
    };

    let mut caption =
        format!("The activation that each stimulus would give, less any baseline, for subject {}.", fit.subject);
    if fits.len() > 1 {
        caption += &format!(" Of the {}, this one's fit is the median.", counted(fits.len(), "subject"));
    }
    if varying > 2 {
        caption += " The other dimensions are at their means.";
    }
    if shown < subject.categories() {
        caption += &format!(" The first {shown} of {} categories are shown.", subject.categories());
    }
    document.figure(Figure::new("representation", caption, panels));
    Ok(())
}

struct Map<'a> {
    subject: &'a Subject,
    learned: &'a Representation,
    shading: Shading,
}

impl Map<'_> {
    /// The first or second dimension that is probed.
    fn axis(&self, which: usize) -> Axis {
        let dimension = self.learned.dimensions[which];
        let (least, greatest) = self.subject.ranges()[dimension];
        Axis::new(self.subject.dimension_name("Stimulus", dimension).replace('_', " ")).range(least, greatest)
    }

    /// The edges of a probe's cell on such a dimension.
    fn edges(&self, probe: &[f64], which: usize) -> [f64; 2] {
        [-0.5, 0.5].map(|side| probe[self.learned.dimensions[which]] + side * self.learned.spacing[which])
    }

    fn over_trials(&self, category: usize) -> Plot {
        let (mut cells, mut start) = (vec![], 0.0);
        for snapshot in &self.learned.snapshots {
            let end = snapshot.trials as f64;
            for (probe, evidence) in self.learned.probes.iter().zip(&snapshot.evidence) {
                let [low, high] = self.edges(probe, 0);
                cells.push(([(start, low), (end, high)], evidence[category]));
            }
            start = end;
        }
        Plot::new(Axis::new("Trial").range(0.0, start), self.axis(0))
            .title(format!("Category {}", self.subject.labels()[category]))
            .heat(cells, self.shading.clone())
    }

    fn plane(&self, category: usize, snapshot: &Snapshot) -> Plot {
        let cells = self.learned.probes.iter().zip(&snapshot.evidence).map(|(probe, evidence)| {
            let ([left, right], [low, high]) = (self.edges(probe, 0), self.edges(probe, 1));
            ([(left, low), (right, high)], evidence[category])
        });
        Plot::new(self.axis(0), self.axis(1))
            .title(format!("Category {}, after trial {}", self.subject.labels()[category], snapshot.trials))
            .heat(cells, self.shading.clone())
    }
}
