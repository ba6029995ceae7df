//! The files of `arm trajectories`.

use std::io::{self, Write};

use arm_std::results::{Table, number, text};
use arm_std::trajectory::curves::Curves;

use super::{Analysis, Group, PAPER_LIMITS, Span, Steps, TTest, Trajectory, mean};

fn flag(value: Option<bool>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

/// Writes `trajectories.csv`: a row for each subject and learner.
pub fn write_trajectories(analysis: &Analysis, out: impl Write) -> io::Result<()> {
    let header = "subject,learner,task,trials,moves,share_outside,limit,verdict,over_5_percent,over_20_percent,\
                  false_alarms,step_size,learner_step_size,cooling,learner_cooling,mean_c,accuracy,trials_to_criterion";
    let mut table = Table::new(out, header.split(','))?;
    for Trajectory { name, case, path, .. } in &analysis.trajectories {
        let case = &analysis.cases[*case];
        let (steps, step_size) = (Steps::new(&case.task, path), path.step_size(case.task.space()));
        let (cooling, mean_c) = (steps.slope.map(Steps::cooling), mean(steps.statistics.iter().map(|pair| pair.1)));
        let trials = path.trials_to(analysis.criterion).map(|trials| trials as f64);
        for test in &case.tests {
            let share = test.region.share_outside(path);
            let verdict = share.map_or("no moves", |_| if test.violated_by(path) { "violates" } else { "consistent" });
            let mut row = vec![text(name), text(&test.learner), text(&case.name)];
            row.extend([path.len(), path.moves().count()].map(|count| count.to_string()));
            row.extend([number(share), number(test.limit), verdict.into()]);
            row.extend(PAPER_LIMITS.map(|limit| flag(share.map(|share| share > limit))));
            row.extend([Some(test.false_alarms), step_size, test.step_size, cooling, test.cooling, mean_c].map(number));
            row.extend([number(path.accuracy()), number(trials)]);
            table.row(row)?;
        }
    }
    table.finish()
}

/// Writes `learners.csv`: a row for each task and learner.
pub fn write_learners(analysis: &Analysis, out: impl Write) -> io::Result<()> {
    let header = "task,learner,runs,stopped,limit,false_alarms,false_alarms_5_percent,false_alarms_20_percent,accuracy,\
                  step_size,cooling,trials_to_criterion";
    let mut table = Table::new(out, header.split(','))?;
    for case in &analysis.cases {
        for test in &case.tests {
            let [strict, lenient] = test.paper_false_alarms;
            let mut row =
                vec![text(&case.name), text(&test.learner), test.runs.to_string(), case.stop.is_some().to_string()];
            row.extend([test.limit, test.false_alarms, strict, lenient, test.accuracy].map(number));
            row.extend([test.step_size, test.cooling, test.trials_to_criterion].map(number));
            table.row(row)?;
        }
    }
    table.finish()
}

/// Writes `regions.csv`: a row for each span of each task's and learner's region.
pub fn write_regions(analysis: &Analysis, out: impl Write) -> io::Result<()> {
    let mut table = Table::new(out, ["task", "learner", "from", "to", "low", "high"])?;
    for case in &analysis.cases {
        for test in &case.tests {
            for Span { across, up } in test.region.spans() {
                let ends = [across.0, across.1, up.0, up.1].map(number);
                table.row([text(&case.name), text(&test.learner)].into_iter().chain(ends))?;
            }
        }
    }
    table.finish()
}

/// Writes `cooling.csv`: a row for each group.
pub fn write_cooling(groups: &[Group], out: impl Write) -> io::Result<()> {
    let mut header = ["group", "subjects", "step_size", "cooling", "cools", "downhill"].map(String::from).to_vec();
    for stem in ["slope", "mean_c", "trend"] {
        header.extend(["", "_t", "_df", "_p"].map(|ending| format!("{stem}{ending}")));
    }
    let mut table = Table::new(out, header.into_iter().chain((1..=5).map(|block| format!("block_{block}"))))?;
    for Group { name, size, step_size, cooling, .. } in groups {
        let mut row =
            vec![text(name), size.to_string(), number(*step_size), number(cooling.rate()), flag(cooling.cools())];
        row.push(number(cooling.downhill));
        for test in [cooling.slope, cooling.statistic, cooling.trend] {
            row.extend(test.map(|TTest { mean, t, df, p }| [mean, t, df as f64, p].map(number)).unwrap_or_default());
        }
        row.extend(cooling.blocks.map(|blocks| blocks.map(number)).unwrap_or_default());
        table.row(row)?;
    }
    table.finish()
}

/// Writes `curves.csv`: a row for each block of each learning curve.
pub fn write_curves(curves: &[Curves], out: impl Write) -> io::Result<()> {
    let mut table = Table::new(out, ["stimuli", "learner", "curve", "block", "accuracy", "runs"])?;
    for Curves { learner, stimuli, forward, backward } in curves {
        for (curve, blocks) in [("forward", forward), ("backward", backward)] {
            for block in blocks {
                let cells = [block.number.to_string(), number(block.accuracy), block.runs.to_string()];
                table.row([*stimuli, *learner, curve].into_iter().chain(cells.iter().map(String::as_str)))?;
            }
        }
    }
    table.finish()
}
