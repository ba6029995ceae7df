//! The pages of `arm trajectories`.

mod plots;

use arm_fit::alcove::PARAMETER_SETS;
use arm_fit::trajectories::{
    Known, PAPER_STEP_SIZES, PathGroup, PathTests, Replication, TTest, Test, Trajectory, case_name, family,
};
use arm_std::statistics::mean;
use arm_std::text::distinct;
use arm_std::trajectory::Structure::{CS1, CS2, CS3, CS4};
use plots::{backward_plot, cooling_plot, curve_plots, path_plot};

use crate::text::{percent, rounded};
use crate::{Document, Figure, Grid, Plot, counted, significant};

/// Beyond this many paths, only the first are drawn.
const PATHS: usize = 80;

const COOLING_CAPTION: &str = "The mean size of the cooling statistic C in five blocks of trials, aligned on each path's \
                               end. Steps in proportion to the gradient would keep it level.";

fn p_value(p: Option<f64>) -> String {
    p.map(|p| if p < 0.001 { "<.001".into() } else { format!("{p:.3}") }).unwrap_or_default()
}

/// The share of a group that violates the learners that are meant, as a range if it differs between them.
fn violations(group: &PathGroup, is_meant: impl Fn(&str) -> bool) -> String {
    let shares = group.violations.iter().filter(|pair| is_meant(&pair.0)).map(|pair| pair.1);
    let [least, greatest] = [f64::min, f64::max].map(|end| percent(shares.clone().reduce(end)));
    if least == greatest { least } else { format!("{least} to {greatest}") }
}

/// The name by which `learner` is summarised: its family's, if the family has others here.
fn summary_name(analysis: &PathTests, learner: &str) -> String {
    let has_kin = analysis.learners().iter().any(|other| *other != learner && family(other) == family(learner));
    if has_kin { format!("{}, by set", family(learner)) } else { learner.into() }
}

/// Says how many paths the shares of violations leave out.
fn say_unmoved(document: &mut Document, groups: &[PathGroup]) {
    let unmoved = groups.iter().map(|group| group.unmoved).sum();
    if unmoved > 0 {
        document
            .say(format!("The shares that violate a learner leave out {} with no moves.", counted(unmoved, "path")));
    }
}

/// The mean of a figure over one learner's tests.
fn over_tests(analysis: &PathTests, learner: &str, figure: fn(&Test) -> Option<f64>) -> Option<f64> {
    mean(analysis.tests(learner).filter_map(figure))
}

/// The learners' own figures, each after any cell that `first` gives.
fn learner_table(document: &mut Document, analysis: &PathTests, first: (&str, &dyn Fn(&str) -> String)) {
    let header = ["learner", first.0, "false alarms", "at 5% rule", "at 20% rule", "correct", "step size", "mean path"];
    let row = |learner: &str| {
        let figures: [fn(&Test) -> Option<f64>; 4] = [
            |test| Some(test.false_alarms),
            |test| Some(test.paper_false_alarms[0]),
            |test| Some(test.paper_false_alarms[1]),
            |test| Some(test.accuracy),
        ];
        let shares = figures.map(|figure| percent(over_tests(analysis, learner, figure)));
        let steps: [fn(&Test) -> Option<f64>; 2] = [|test| test.step_size, |test| test.region.mean_path_step()];
        let steps = steps.map(|figure| rounded(over_tests(analysis, learner, figure), 3));
        [learner.into(), first.1(learner)].into_iter().chain(shares).chain(steps)
    };
    document.show(Grid::new(header, analysis.learners().into_iter().map(row)));
    document.say("Steps that go back and forth cancel in the runs' mean path, whose step shrinks as --runs grows.");
    if analysis.learners().iter().any(|learner| family(learner) == family(&Known::Contour(1).to_string())) {
        document.say(
            "ALCOVE-contour is ALCOVE with the paper's bound, which follows its attention alone. Every such bound \
             passes midway between the categories, so its region is a curve that almost any other path leaves.",
        );
    }
}

/// Tables 2 and 4, if there are structures to compare.
fn difficulty_table(document: &mut Document, groups: &[PathGroup]) {
    if groups.iter().all(|group| group.difficulty.structures.len() < 2) {
        return;
    }
    let row = |PathGroup { name, size, difficulty, .. }: &PathGroup| {
        let (structures, test) = (difficulty.structures.iter(), difficulty.test);
        let medians =
            Vec::from_iter(structures.clone().map(|one| one.median.map_or("none".into(), |it| it.to_string())));
        [
            name.clone(),
            format!("{} of {size}", structures.map(|one| one.learned).sum::<usize>()),
            medians.join(", "),
            rounded(test.map(|test| test.chi_squared), 3),
            test.map(|test| test.df.to_string()).unwrap_or_default(),
            p_value(test.map(|test| test.p)),
        ]
    };
    let names = Vec::from_iter(groups[0].difficulty.structures.iter().map(|one| one.structure.as_str()));
    document.heading("Trials to criterion");
    document.say(format!(
        "The medians are for {}, over the paths that met the criterion. The Kruskal-Wallis test of a difference takes \
         the paths as independent, and needs about five for each structure.",
        names.join(", ")
    ));
    document.show(Grid::new(["group", "met it", "median trials", "χ²", "df", "p"], groups.iter().map(row)));
}

fn cooling_table(document: &mut Document, groups: &[PathGroup]) {
    let header = [
        "group",
        "correct",
        "step size",
        "downhill",
        "mean C",
        "p",
        "trend of |C|",
        "p",
        "fall in 100 trials",
        "p",
        "cools",
    ];
    let row = |PathGroup { name, accuracy, step_size, cooling, .. }: &PathGroup| {
        let tested = |test: Option<TTest>| [rounded(test.map(|test| test.mean), 3), p_value(test.map(|test| test.p))];
        let verdict = cooling.cools().map_or("too few paths", |cools| if cools { "yes" } else { "no" });
        let last = [percent(cooling.rate()), p_value(cooling.slope.map(|test| test.p)), verdict.into()];
        [
            &[name.clone(), percent(*accuracy), rounded(*step_size, 3), percent(cooling.downhill)][..],
            &tested(cooling.statistic),
            &tested(cooling.trend),
            &last,
        ]
        .concat()
    };
    document.heading("Cooling");
    document.say(
        "Steps cool if, against the gradient, they fall by over 10% in 100 trials, with p < .05. The paper's C divides \
         by the gradient, so it leaves out moves on nearly level ground, where G is under .001 in size.",
    );
    document.show(Grid::new(header, groups.iter().map(row)));
    let plots = groups.iter().filter_map(|group| cooling_plot(&group.name, &group.cooling));
    document.figure(Figure::new("cooling", COOLING_CAPTION, plots));
}

/// A path over the first learner's region, over that of the learner it strays least beyond, and its backward curve.
fn path_row(
    analysis: &PathTests,
    Trajectory { name, group, case, path, .. }: &Trajectory,
    by_group: bool,
) -> [Plot; 3] {
    let (case, name) = (&analysis.cases[*case], if by_group { group } else { name });
    let excess = |test: &Test| test.region.share_outside(path).unwrap_or(0.0) - test.limit;
    let nearest = case.tests.iter().skip(1).min_by(|a, b| excess(a).total_cmp(&excess(b)));
    let [first, second] = [case.tests.first(), nearest].map(|test| {
        let verdict = |test: &Test| match path.moves().next() {
            None => ": no moves".into(),
            Some(_) => format!(": {} {}", if test.violated_by(path) { "violates" } else { "within" }, test.learner),
        };
        path_plot(&case.task, path, test.map(|test| &test.region))
            .title(format!("{name}{}", test.map(verdict).unwrap_or_default()))
    });
    [first, second, backward_plot(path, analysis.criterion).title(name)]
}

const PATH_CAPTION: &str = "Each path over the first learner's region, then over the region of the other learner that \
                            it violates least, and its backward learning curve.";

/// The page for a user's own subjects.
pub fn of_subjects(analysis: &PathTests, group: &PathGroup) -> Document {
    let is_unexplained =
        |one: &&Trajectory| analysis.cases[one.case].tests.iter().all(|test| test.violated_by(&one.path));
    let unexplained = analysis.trajectories.iter().filter(is_unexplained).count();
    let cooling = match group.cooling.cools() {
        Some(true) => "Their steps cool.",
        Some(false) => "No cooling is found.",
        None => "There are too few to test for cooling.",
    };
    let conclusion =
        format!("Paths that violate every learner tested: {unexplained} of {}. {cooling}", group.size - group.unmoved);
    let mut document = Document::new("Learning trajectories", &conclusion);
    document.heading("Do the paths stay where the learners go?");
    document.say("A path violates a learner if more of its moves end outside the learner's region than in 95% of the learner's own runs.");
    learner_table(&mut document, analysis, ("violated by", &|learner| violations(group, |it| it == learner)));
    say_unmoved(&mut document, std::slice::from_ref(group));
    cooling_table(&mut document, std::slice::from_ref(group));
    difficulty_table(&mut document, std::slice::from_ref(group));
    let rows = analysis.trajectories.iter().take(PATHS).flat_map(|one| path_row(analysis, one, false));
    let heading = if group.size > PATHS { format!("The first {PATHS} paths") } else { "Each path".into() };
    document.heading(heading).figure(Figure::new("paths", PATH_CAPTION, rows));
    document
}

/// The page for the paper's simulations.
pub fn of_replication(study: &Replication, groups: &[PathGroup]) -> Document {
    let analysis = &study.analysis;
    let conclusion = "These are the simulations of Ell & Ashby (2004), with simulated subjects tested as people were.";
    let mut document = Document::new("Simulated learning trajectories", conclusion);

    document.heading("Learning curves (Figure 1)");
    let rises = study
        .curves
        .iter()
        .map(|curves| vec![format!("{}, {}", curves.learner, curves.stimuli), rounded(curves.rise(), 3)]);
    document.show(Grid::new(["learner and stimuli", "rise from block -1 to 1"], rises));
    let caption = "Backward curves, aligned on the first block with 10 correct in a row, and forward curves.";
    document.figure(Figure::new("learning-curves", caption, curve_plots(&study.curves)));

    document.heading("Confidence regions (Figures 7 to 9)");
    let (optimal, adaptive) = (&Known::Optimal, &Known::Adaptive);
    let (alcove, contour) = (&Known::Alcove(1), &Known::Contour(1));
    let shown = [
        (optimal, CS1, 4),
        (optimal, CS3, 1),
        (adaptive, CS3, 3),
        (adaptive, CS3, 4),
        (contour, CS2, 3),
        (contour, CS4, 3),
        (alcove, CS2, 3),
        (alcove, CS4, 3),
    ];
    let regions = shown.into_iter().filter_map(|(learner, structure, start)| {
        let case = analysis.cases.iter().find(|case| case.name == case_name(structure, start))?;
        let test = case.test(&learner.to_string())?;
        Some(path_plot(&case.task, &test.example, Some(&test.region)).title(format!("{learner}, {}", case.name)))
    });
    document.figure(Figure::new("regions", "Each learner's region, with a run that did not go into it.", regions));
    learner_table(&mut document, analysis, ("tasks", &|learner| analysis.tests(learner).count().to_string()));

    document.heading("Step sizes, and ALCOVE's attention");
    let steps = PAPER_STEP_SIZES.map(|(name, size)| {
        [name.into(), rounded(study.step_size(name), 3), rounded(study.mean_path_step(name), 3), size.to_string()]
    });
    document.show(Grid::new(["mean move after an error", "of a run", "of the mean path", "in the paper"], steps));
    document.say(
        "The paper leaves out things on which these depend, such as the initial bounds and the optimal learner's rule \
         for ties, so a close figure is weak evidence of the same simulation.",
    );
    let sets = (1..).zip(PARAMETER_SETS).zip(&study.attention).map(|((set, values), &attention)| {
        [Known::Alcove(set).to_string()]
            .into_iter()
            .chain(values.map(|value| value.to_string()))
            .chain(attention.map(|value| significant(value, 3)))
    });
    document.show(Grid::new(["learner", "c", "φ", "λ_w", "λ_a", "median attention", "greatest"], sets));

    document.heading("Do they move like gradient descent?");
    document
        .say(format!("The share of {} simulated subjects of each kind that violates each learner:", groups[0].size));
    let learners = distinct(analysis.learners().into_iter().map(|learner| summary_name(analysis, learner)));
    let row = |group: &PathGroup| {
        [group.name.clone()]
            .into_iter()
            .chain(learners.iter().map(|name| violations(group, |learner| summary_name(analysis, learner) == *name)))
            .collect::<Vec<_>>()
    };
    document.show(Grid::new([&["subjects".into()][..], &learners].concat(), groups.iter().map(row)));
    say_unmoved(&mut document, groups);
    let [annealing, rules] = Known::PROPOSED.map(|learner| learner.to_string());
    let (sgp, jumper) = (arm_core::Variant::SGP.to_string(), Known::Jumper.to_string());
    let kinds = [optimal.to_string(), alcove.to_string(), sgp, annealing, rules, jumper];
    let examples = kinds.iter().filter_map(|kind| analysis.trajectories.iter().find(|one| one.group == *kind));
    document.figure(Figure::new("paths", PATH_CAPTION, examples.flat_map(|one| path_row(analysis, one, true))));
    cooling_table(&mut document, groups);
    difficulty_table(&mut document, groups);
    document
}
