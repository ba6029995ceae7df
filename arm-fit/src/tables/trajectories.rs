//! The tables of `arm trajectories`.

use arm_std::learners::alcove::PARAMETER_SETS;
use arm_std::results::Table;
use arm_std::statistics::mean;
use arm_std::trajectory::curves::Curves;

use crate::trajectories::{Cooling, Known, PAPER_LIMITS, PathGroup, PathTests, Steps, TTest};

/// `trajectories`: a row for each subject and learner.
pub fn trajectories(tests: &PathTests) -> Table<'_> {
    let rows = tests.trajectories.iter().flat_map(|one| {
        let case = &tests.cases[one.case];
        let steps = Steps::new(&case.task, &one.path);
        let own = [steps.slope.map(Steps::cooling), mean(steps.statistics.iter().map(|pair| pair.1))];
        case.tests.iter().map(move |test| (one, case, test, test.region.share_outside(&one.path), own))
    });
    let mut table = Table::of("trajectories", rows);
    table
        .column("subject", |(one, ..)| &one.name)
        .column("learner", |(_, _, test, ..)| &test.learner)
        .column("task", |(_, case, ..)| &case.name)
        .column("trials", |(one, ..)| one.path.len())
        .column("moves", |(one, ..)| one.path.moves().count())
        .column("share_outside", |&(.., outside, _)| outside)
        .column("limit", |(_, _, test, ..)| test.limit)
        .column("verdict", |(one, _, test, outside, _)| {
            outside.map_or("no moves", |_| if test.violated_by(&one.path) { "violates" } else { "consistent" })
        })
        .column("over_5_percent", |&(.., outside, _)| Some(outside? > PAPER_LIMITS[0]))
        .column("over_20_percent", |&(.., outside, _)| Some(outside? > PAPER_LIMITS[1]))
        .column("false_alarms", |(_, _, test, ..)| test.false_alarms)
        .column("step_size", |(one, case, ..)| one.path.step_size(case.task.space()))
        .column("learner_step_size", |(_, _, test, ..)| test.step_size)
        .column("cooling", |&(.., [cooling, _])| cooling)
        .column("learner_cooling", |(_, _, test, ..)| test.cooling)
        .column("mean_c", |&(.., [_, mean_c])| mean_c)
        .column("accuracy", |(one, ..)| one.path.accuracy())
        .column("trials_to_criterion", |(one, ..)| one.path.trials_to(tests.criterion));
    table.into()
}

/// `learners`: a row for each task and learner.
pub fn learners(tests: &PathTests) -> Table<'_> {
    let mut table =
        Table::of("learners", tests.cases.iter().flat_map(|case| case.tests.iter().map(move |test| (case, test))));
    table
        .column("task", |(case, _)| &case.name)
        .column("learner", |(_, test)| &test.learner)
        .column("runs", |(_, test)| test.runs)
        .column("stopped", |(case, _)| case.stop.is_some())
        .column("limit", |(_, test)| test.limit)
        .column("false_alarms", |(_, test)| test.false_alarms)
        .column("false_alarms_5_percent", |(_, test)| test.paper_false_alarms[0])
        .column("false_alarms_20_percent", |(_, test)| test.paper_false_alarms[1])
        .column("accuracy", |(_, test)| test.accuracy)
        .column("step_size", |(_, test)| test.step_size)
        .column("cooling", |(_, test)| test.cooling)
        .column("trials_to_criterion", |(_, test)| test.trials_to_criterion)
        .column("mean_path_step", |(_, test)| test.region.mean_path_step());
    table.into()
}

/// `structures`: a row for each group and category structure.
pub fn structures(groups: &[PathGroup]) -> Table<'_> {
    let rows = groups.iter().flat_map(|group| group.difficulty.structures.iter().map(move |one| (group, one)));
    let mut table = Table::of("structures", rows);
    table
        .column("group", |(group, _)| &group.name)
        .column("structure", |(_, one)| &one.structure)
        .column("paths", |(_, one)| one.paths)
        .column("learned", |(_, one)| one.learned)
        .column("median_trials", |(_, one)| one.median)
        .column("interquartile_range", |(_, one)| one.interquartile_range)
        .column("chi_squared", |(group, _)| Some(group.difficulty.test?.chi_squared))
        .column("df", |(group, _)| Some(group.difficulty.test?.df))
        .column("p", |(group, _)| Some(group.difficulty.test?.p));
    table.into()
}

/// `regions`: a row for each span of each task's and learner's region.
pub fn regions(tests: &PathTests) -> Table<'_> {
    let each = tests.cases.iter().flat_map(|case| case.tests.iter().map(move |test| (case, test)));
    let mut table =
        Table::of("regions", each.flat_map(|(case, test)| test.region.spans().map(move |span| (case, test, span))));
    table
        .column("task", |(case, ..)| &case.name)
        .column("learner", |(_, test, _)| &test.learner)
        .column("from", |(.., span)| span.across.0)
        .column("to", |(.., span)| span.across.1)
        .column("low", |(.., span)| span.up.0)
        .column("high", |(.., span)| span.up.1);
    table.into()
}

/// `cooling`: a row for each group.
pub fn cooling(groups: &[PathGroup]) -> Table<'_> {
    let mut table = Table::of("cooling", groups);
    table
        .column("group", |group| &group.name)
        .column("subjects", |group| group.size)
        .column("step_size", |group| group.step_size)
        .column("cooling", |group| group.cooling.rate())
        .column("cools", |group| group.cooling.cools())
        .column("downhill", |group| group.cooling.downhill);
    let tests: [fn(&Cooling) -> Option<TTest>; 3] = [|it| it.slope, |it| it.statistic, |it| it.trend];
    for (name, test) in ["slope", "mean_c", "trend"].into_iter().zip(tests) {
        table
            .column(name, move |group| Some(test(&group.cooling)?.mean))
            .column(format!("{name}_t"), move |group| Some(test(&group.cooling)?.t))
            .column(format!("{name}_df"), move |group| Some(test(&group.cooling)?.df))
            .column(format!("{name}_p"), move |group| Some(test(&group.cooling)?.p));
    }
    for block in 0..5 {
        table.column(format!("block_{}", block + 1), move |group| Some(group.cooling.blocks?[block]));
    }
    table.into()
}

/// `attention`: a row for each of ALCOVE's parameter sets.
pub fn attention(attention: &[[f64; 2]]) -> Table<'_> {
    let mut table = Table::of("attention", (1..).map(Known::Alcove).zip(PARAMETER_SETS).zip(attention));
    table.column("learner", |((learner, _), _)| learner.to_string());
    for (index, name) in ["sensitivity", "sharpness", "weight_rate", "attention_rate"].into_iter().enumerate() {
        table.column(name, move |((_, values), _)| values[index]);
    }
    table.column("median", |(_, attention)| attention[0]).column("greatest", |(_, attention)| attention[1]);
    table.into()
}

/// `curves`: a row for each block of each learning curve.
pub fn curves(curves: &[Curves]) -> Table<'_> {
    let each = curves.iter().flat_map(|it| [(it, "forward", &it.forward), (it, "backward", &it.backward)]);
    let mut table =
        Table::of("curves", each.flat_map(|(it, curve, blocks)| blocks.iter().map(move |block| (it, curve, block))));
    table
        .column("stimuli", |(curves, ..)| curves.stimuli)
        .column("learner", |(curves, ..)| curves.learner)
        .column("curve", |(_, curve, _)| *curve)
        .column("block", |(.., block)| block.number)
        .column("accuracy", |(.., block)| block.accuracy)
        .column("runs", |(.., block)| block.runs);
    table.into()
}
