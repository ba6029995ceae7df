//! The page of `arm recover`.

use arm_fit::analysis::Log;
use arm_fit::parameter_names;
use arm_fit::recovery::{Cohort, Recovered, Recovery, Simulated};
use arm_std::statistics::quantile;

use crate::text::rounded;
use crate::{Axis, Document, Figure, Grid, Plot, Shading, counted, joined};

/// A variant counts as confused with one that wins this share of its subjects.
const CONFUSED: f64 = 0.25;
/// A parameter counts as poorly recovered below this rank correlation, if there are enough subjects to tell.
const POOR: f64 = 0.5;
const ENOUGH_SUBJECTS: usize = 10;

fn conclusion(recovery: &Recovery) -> String {
    let fitted: Vec<_> = recovery.cohorts.iter().filter(|cohort| cohort.identified().is_some()).collect();
    let subjects = counted(fitted.iter().map(|cohort| cohort.subjects.len()).sum(), "simulated subject");
    let mut sentences = vec![match (&fitted[..], &recovery.models()[..]) {
        ([], _) => "No variant that generated subjects was among those fitted.".into(),
        (_, [only]) => format!("Only {only} was fitted, to {subjects} of its own."),
        _ => format!(
            "The generating variant had the lowest BIC for {} of {subjects}, and the lowest summed BIC in {} of {}. The data ruled it out in {}.",
            fitted.iter().filter_map(|cohort| cohort.identified()).sum::<usize>(),
            fitted.iter().filter(|cohort| cohort.comparison.ranking()[0].model == cohort.generator).count(),
            counted(fitted.len(), "group"),
            fitted
                .iter()
                .filter(|it| it.comparison.groups.iter().any(|group| group.model == it.generator && !group.supported))
                .count()
        ),
    }];
    let confusions = fitted.iter().flat_map(|cohort| {
        let (others, subjects) = (cohort.comparison.groups.iter(), cohort.subjects.len());
        let others =
            others.filter(move |it| it.model != cohort.generator && it.wins as f64 >= CONFUSED * subjects as f64);
        others.map(move |other| format!("{} for {} ({} of {subjects})", cohort.generator, other.model, other.wins))
    });
    let poor = fitted.iter().filter(|cohort| cohort.subjects.len() >= ENOUGH_SUBJECTS).flat_map(|cohort| {
        let poor = cohort.parameters().into_iter().filter(|it| it.correlation().is_some_and(|found| found < POOR));
        poor.map(|parameter| format!("{}'s {}", cohort.generator, parameter.name))
    });
    let findings = [
        ("Often mistaken:".to_owned(), joined(confusions)),
        (format!("Poorly recovered, with a rank correlation under {POOR}:"), joined(poor)),
    ];
    sentences.extend(findings.iter().filter(|it| !it.1.is_empty()).map(|(opening, list)| format!("{opening} {list}.")));
    sentences.join(" ")
}

pub fn document(recovery: &Recovery, log: &Log) -> Document {
    let mut document = Document::new("Category learning: recovery from simulated subjects", &conclusion(recovery));
    document.introduce("What was simulated", log).table(Grid::of_named_cells(recovery.cohorts.iter().map(overview)));
    if recovery.models().len() > 1 {
        document.heading("Can the variants be told apart?").figure(confusion(recovery));
        add_wins(&mut document, recovery);
    }
    add_correlations(&mut document, recovery);

    for cohort in recovery.cohorts.iter().filter(|cohort| cohort.identified().is_some()) {
        let (name, parameters) = (&cohort.generator, cohort.parameters());
        let caption = format!("{name} fitted to its own subjects. On the dashed line, an estimate equals the truth.");
        // A user's own model may have any name.
        let file = format!("recovery-{}", name.replace(|letter: char| !letter.is_alphanumeric(), "-"));
        document
            .heading(format!("The parameters of {name}"))
            .table(Grid::of_named_cells(parameters.iter().map(summary)))
            .figure(Figure::new(file, caption, parameters.iter().map(scatter)));
    }
    document
}

fn overview(cohort: &Cohort) -> Vec<(&'static str, String)> {
    let spread = |value: fn(&Simulated) -> Option<f64>| {
        let at = |share| quantile(cohort.subjects.iter().filter_map(value), share);
        Some(format!("{:.2} ({:.2} to {:.2})", at(0.5)?, at(0.0)?, at(1.0)?))
    };
    vec![
        ("Generating variant", cohort.generator.clone()),
        ("Subjects", cohort.subjects.len().to_string()),
        ("Share correct: median (range)", spread(|subject| subject.accuracy).unwrap_or_default()),
        ("Median time in s: median (range)", spread(|subject| subject.median_time).unwrap_or_default()),
    ]
}

fn add_wins(document: &mut Document, recovery: &Recovery) {
    let rows = recovery.cohorts.iter().zip(recovery.confusion()).map(|(cohort, wins)| {
        let (generator, overall) = (cohort.generator.clone(), cohort.comparison.ranking()[0].model.clone());
        [generator].into_iter().chain(wins.iter().map(usize::to_string)).chain([overall]).collect::<Vec<_>>()
    });
    let header = [&["Generating"], &recovery.models()[..], &["Lowest summed BIC"]].concat();
    document.say("The subjects that each variant won:").show(Grid::new(header, rows));
}

fn add_correlations(document: &mut Document, recovery: &Recovery) {
    let fitted = recovery.cohorts.iter().filter(|cohort| cohort.identified().is_some());
    let (generators, parameters): (Vec<_>, Vec<_>) = fitted.map(|it| (it.generator.as_str(), it.parameters())).unzip();
    let names = parameter_names(parameters.iter().flatten().flat_map(|parameter| &parameter.pairs).map(|pair| pair.1));
    if names.is_empty() {
        return;
    }
    let row = |name: &str| {
        let found = parameters.iter().map(|own| own.iter().find(|parameter| parameter.name == name)?.correlation());
        [name.into()]
            .into_iter()
            .chain(found.map(|it| it.map(|it| format!("{it:.2}")).unwrap_or_default()))
            .collect::<Vec<_>>()
    };
    document.heading("Can the parameters be recovered?");
    document.say("Rank correlations of true and recovered values, where both vary:");
    document.show(Grid::new([&["Parameter"], &generators[..]].concat(), names.into_iter().map(row)));
}

fn confusion(recovery: &Recovery) -> Figure {
    let generators = Axis::named("Generating variant", recovery.cohorts.iter().map(|cohort| &cohort.generator));
    let shares = recovery.cohorts.iter().map(|cohort| {
        cohort.comparison.groups.iter().map(|group| 100.0 * group.wins as f64 / cohort.subjects.len() as f64)
    });
    let plot = Plot::new(Axis::named("Variant with the lowest BIC", recovery.models()), generators)
        .matrix(shares, Shading::new("Percent of subjects", 0.0, 100.0));
    Figure::new("confusion", "Who wins each generating variant's subjects. Each row sums to 100.", [plot])
}

fn summary(parameter: &Recovered<'_>) -> Vec<(&'static str, String)> {
    let (covered, with_errors) = parameter.coverage();
    vec![
        ("Parameter", parameter.name.into()),
        ("Median bias", rounded(parameter.bias(), 2)),
        ("Median absolute error", rounded(parameter.error(), 2)),
        ("Within 1.96 standard errors", format!("{covered} of {with_errors}")),
        ("On a limit", parameter.pairs.iter().filter(|(_, estimate)| estimate.limit.is_some()).count().to_string()),
    ]
}

fn scatter(parameter: &Recovered<'_>) -> Plot {
    let pairs: Vec<_> = parameter.values().collect();
    let values = || pairs.iter().flat_map(|pair| [pair.0, pair.1]);
    let (least, greatest) = (values().fold(f64::INFINITY, f64::min), values().fold(0.0, f64::max));
    let wide = least > 0.0 && greatest > 20.0 * least;
    let axis =
        |label: &str| if wide { Axis::new(format!("{label} (log scale)")).logarithmic() } else { Axis::new(label) };
    Plot::agreement(["True value", "Recovered value"].map(axis), pairs).title(parameter.name)
}
