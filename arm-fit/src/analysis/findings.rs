//! What each kind of analysis finds, and its tables.

use arm_std::data::trial_table;
use arm_std::results::Table;
use arm_std::{Composition, Subject};

use crate::bounds::{BlockFits, Standing};
use crate::group::{GroupPosterior, Recovered};
use crate::posterior::Posterior;
use crate::predict::{Forecast, Scores};
use crate::recovery::Recovery;
use crate::trajectories::{PathGroup, PathTests, Replication};
use crate::{Comparison, Result, Settings, tables};

/// What was fitted, to whom and how.
#[derive(Debug)]
pub struct Fitted {
    /// The subjects that have results, in the same order.
    pub subjects: Vec<Subject>,
    /// The models.
    pub models: Vec<Composition<'static>>,
    /// The settings.
    pub settings: Settings,
    /// The columns by which figures and checks are split.
    pub by: Vec<String>,
}

/// What an analysis found, in the library's own types.
#[derive(Debug)]
pub enum Findings {
    /// Every subject's fits, compared.
    Fits(Fitted, Comparison),
    /// A model's account of each subject's trials.
    Scores(Vec<(Subject, Scores)>),
    /// What a model expects on each subject's trials.
    Forecasts(Vec<(Subject, Forecast)>),
    /// Simulated subjects.
    Trials(Vec<Subject>),
    /// A recovery study.
    Recovery(Recovery),
    /// Posteriors.
    Posteriors {
        /// The one model, and the subjects whose chains converged.
        fitted: Fitted,
        /// Each one's posterior.
        posteriors: Vec<Posterior>,
        /// Whether there is to be a table of each draw's log-likelihood for each trial.
        pointwise: bool,
    },
    /// Hierarchical posteriors.
    Groups {
        /// The subjects, and the models that converged as each subject has them.
        fitted: Fitted,
        /// Those models' posteriors. Both are in order of marginal likelihood, the best first.
        posteriors: Vec<GroupPosterior>,
        /// Whether there is to be a table of each draw's log-likelihood for each trial.
        pointwise: bool,
    },
    /// Simulated studies of a population: the number of each one that converged, and what it found.
    Studies(Vec<(usize, Vec<Recovered>)>),
    /// Each block's decision bounds, and how each model fared.
    Bounds(Vec<BlockFits>, Vec<Standing>),
    /// Subjects' paths tested against learners, and their summary.
    Paths(PathTests, Vec<PathGroup>),
    /// Ell & Ashby's simulations, and the summary of each kind of simulated subject.
    Replication(Replication, Vec<PathGroup>),
}

impl Findings {
    pub(super) fn tables(&self) -> Result<Vec<Table<'_>>> {
        let of_paths = |tests, groups| {
            vec![
                tables::trajectories(tests),
                tables::learners(tests),
                tables::regions(tests),
                tables::cooling(groups),
                tables::structures(groups),
            ]
        };
        Ok(match self {
            Self::Fits(fitted, comparison) => {
                let mut all = vec![
                    tables::fits(comparison, &fitted.subjects),
                    tables::variants(comparison),
                    tables::checks(&comparison.checks),
                    tables::mechanisms(comparison),
                ];
                all.extend(
                    comparison.fits[0].iter().any(|fit| fit.base.is_some()).then(|| tables::extensions(comparison)),
                );
                all.extend(
                    Some(comparison.exchanges(&fitted.models)).filter(|it| !it.is_empty()).map(tables::contributions),
                );
                all.extend(
                    comparison.held_out.iter().flat_map(|it| [tables::held_out(it), tables::held_out_variants(it)]),
                );
                all
            }
            Self::Scores(scored) => vec![tables::scores(scored)],
            Self::Forecasts(all) => vec![tables::predictions(all)],
            Self::Trials(subjects) => vec![trial_table(subjects)?],
            Self::Recovery(recovery) => vec![tables::recovery(recovery), tables::confusion(recovery)],
            Self::Posteriors { fitted, posteriors, pointwise } => {
                of_posteriors(posteriors.iter().collect(), fitted, pointwise.then_some(posteriors))
            }
            Self::Groups { fitted, posteriors, pointwise } => {
                let of_groups = [
                    tables::group,
                    tables::cells,
                    tables::correlations,
                    tables::group_draws,
                    tables::evidence,
                    tables::group_checks,
                    tables::estimates,
                ];
                let subjects = posteriors.iter().flat_map(|it| &it.subjects).collect();
                let of_subjects = of_posteriors(subjects, fitted, pointwise.then(|| &*posteriors[0].subjects));
                of_groups.into_iter().map(|table| table(posteriors)).chain(of_subjects).collect()
            }
            Self::Studies(studies) => vec![tables::power(studies), tables::group_recovery(studies)],
            Self::Bounds(blocks, standings) => vec![tables::bounds(blocks), tables::bound_models(standings)],
            Self::Paths(tests, groups) => of_paths(tests, groups),
            Self::Replication(replication, groups) => of_paths(&replication.analysis, groups)
                .into_iter()
                .chain([tables::curves(&replication.curves), tables::attention(&replication.attention)])
                .collect(),
        })
    }
}

/// The tables of `all` these posteriors, and that of each trial for any that are to be `pointwise`.
fn of_posteriors<'a>(
    all: Vec<&'a Posterior>,
    fitted: &'a Fitted,
    pointwise: Option<&'a [Posterior]>,
) -> Vec<Table<'a>> {
    let each = [tables::draws, tables::posterior, tables::criteria, tables::loo].map(|table| table(all.clone()));
    let pointwise = pointwise.map(|it| tables::pointwise(it, &fitted.subjects, &fitted.models[0], &fitted.settings));
    each.into_iter().chain(pointwise).collect()
}
