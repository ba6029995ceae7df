//! Whether some category structures take longer to learn than others (Tables 2 and 4).

use arm_std::statistics::quantiles;
use arm_std::text::distinct;

use crate::compare::RankTest;

/// The trials to criterion on one structure.
#[derive(Clone, Debug, PartialEq)]
pub struct Learning {
    /// The structure's name.
    pub structure: String,
    /// The number of paths.
    pub paths: usize,
    /// How many of them met the criterion.
    pub learned: usize,
    /// The median of those.
    pub median: Option<f64>,
    /// Their interquartile range.
    pub interquartile_range: Option<f64>,
}

/// The trials to criterion on each structure, compared. As in the paper, paths that never meet it are left out.
#[derive(Clone, Debug, PartialEq)]
pub struct Difficulty {
    /// Each structure, in the order in which they first appear.
    pub structures: Vec<Learning>,
    /// The test of a difference between them.
    pub test: Option<RankTest>,
}

impl Difficulty {
    /// From each path's structure, and its trials to criterion if it met it.
    pub fn new(paths: &[(&str, Option<usize>)]) -> Self {
        let learning = |structure: &str| {
            let own = paths.iter().filter(|path| path.0 == structure);
            let trials: Vec<_> = own.clone().filter_map(|path| Some(path.1? as f64)).collect();
            let quartiles = quantiles(trials.iter().copied(), [0.25, 0.5, 0.75]);
            let summary = Learning {
                structure: structure.into(),
                paths: own.count(),
                learned: trials.len(),
                median: quartiles.map(|[_, median, _]| median),
                interquartile_range: quartiles.map(|[low, _, high]| high - low),
            };
            (summary, trials)
        };
        let (structures, trials): (_, Vec<_>) =
            distinct(paths.iter().map(|path| path.0)).into_iter().map(learning).unzip();
        Self { structures, test: RankTest::new(&trials) }
    }
}
