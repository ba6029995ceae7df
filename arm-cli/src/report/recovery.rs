//! The page of `arm recover`.

use arm_fit::recovery::{Cohort, Recovered, Recovery, Simulated, Study};
use arm_fit::statistics::quantile;
use arm_fit::{Model, Settings, in_usual_order};
use arm_std::data::Source;

use super::findings::Findings;
use super::methods::{describe_fitting, describe_sources};
use super::text::listed;
use super::{Axis, Figure, Plot, Shading, Table, counted, significant};
use crate::options::ModelArgs;

/// A variant counts as confused with one that wins this share of its subjects.
const CONFUSED: f64 = 0.25;
/// A parameter counts as poorly recovered below this rank correlation, if there are enough subjects to tell.
const POOR: f64 = 0.5;
const ENOUGH_SUBJECTS: usize = 10;

/// All that a run of `arm recover` knows.
pub struct RecoveryReport<'a> {
    pub sources: &'a [Source],
    /// Where the trials came from and who was skipped, in sentences.
    pub notes: &'a [String],
    pub study: &'a Study<'a>,
    pub models: &'a [&'a dyn Model],
    pub model_args: &'a ModelArgs,
    pub settings: &'a Settings,
    pub recovery: &'a Recovery,
}

fn conclusion(recovery: &Recovery) -> String {
    let fitted: Vec<_> = recovery.cohorts.iter().filter(|cohort| cohort.identified().is_some()).collect();
    let subjects = counted(fitted.iter().map(|cohort| cohort.subjects.len()).sum(), "simulated subject");
    let mut sentences = vec![match (&fitted[..], &recovery.models()[..]) {
        ([], _) => "No variant that generated subjects was among those fitted.".into(),
        (_, [only]) => format!("Only {only} was fitted, to {subjects} of its own."),
        _ => format!(
            "The generating variant had the lowest BIC for {} of {subjects}, and the lowest summed BIC in {} of {}.",
            fitted.iter().filter_map(|cohort| cohort.identified()).sum::<usize>(),
            fitted.iter().filter(|cohort| cohort.comparison.ranking()[0].model == cohort.generator).count(),
            counted(fitted.len(), "group")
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
        ("Often mistaken:".to_owned(), listed(confusions)),
        (format!("Poorly recovered, with a rank correlation under {POOR}:"), listed(poor)),
    ];
    sentences.extend(findings.iter().filter(|it| !it.1.is_empty()).map(|(opening, list)| format!("{opening} {list}.")));
    sentences.join(" ")
}

impl RecoveryReport<'_> {
    pub fn findings(&self) -> Findings {
        let Recovery { cohorts } = self.recovery;
        let mut findings =
            Findings::new("Category learning: recovery from simulated subjects", conclusion(self.recovery));
        let notes = describe_sources(self.sources).chain(self.notes.iter().cloned());
        findings
            .page
            .heading("What was simulated")
            .list(notes)
            .table(Table::of_named_cells(cohorts.iter().map(overview)));
        if self.models.len() > 1 {
            findings.page.heading("Can the variants be told apart?").figure(confusion(self.recovery));
            add_wins(&mut findings, self.recovery);
        }
        add_correlations(&mut findings, self.recovery);
        let page = &mut findings.page;
        for cohort in cohorts.iter().filter(|cohort| cohort.identified().is_some()) {
            let (name, parameters) = (&cohort.generator, cohort.parameters());
            let caption =
                format!("{name} fitted to its own subjects. On the dashed line, an estimate equals the truth.");
            page.heading(format!("The parameters of {name}"))
                .table(Table::of_named_cells(parameters.iter().map(summary)))
                .figure(Figure::new(format!("recovery-{name}"), caption, parameters.iter().map(scatter)));
        }
        page.heading("Methods").paragraph(self.methods());
        findings
    }

    fn methods(&self) -> String {
        let Study { generators, subjects, fits, set, lapse, .. } = self.study;
        let values = if fits.is_some() { "estimates from earlier fits" } else { "human-like values drawn at random" };
        let set = if set.iter().next().is_some() { format!(" (but for {set})") } else { String::new() };
        let first =
            (0..*subjects.min(&100)).filter_map(|it| self.study.simulate(&generators[0], it, self.settings).ok());
        let sample: Vec<_> = first.map(|(subject, _)| subject).collect();
        format!(
            "Each generating variant simulated {} with {values}{set} and a lapse rate of {lapse}. {} The winner for a \
             subject is the variant with the lowest BIC.",
            counted(*subjects, "subject"),
            describe_fitting(&sample, self.models, self.model_args, self.settings)
        )
    }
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

fn add_wins(findings: &mut Findings, recovery: &Recovery) {
    let rows = recovery.cohorts.iter().zip(recovery.confusion()).map(|(cohort, wins)| {
        let (generator, overall) = (cohort.generator.clone(), cohort.comparison.ranking()[0].model.clone());
        [generator].into_iter().chain(wins.iter().map(usize::to_string)).chain([overall]).collect()
    });
    let header = [&["Generating"], &recovery.models()[..], &["Lowest summed BIC"]].concat();
    findings.say("The subjects that each variant won:").table(&header, rows);
}

fn add_correlations(findings: &mut Findings, recovery: &Recovery) {
    let fitted = recovery.cohorts.iter().filter(|cohort| cohort.identified().is_some());
    let (generators, parameters): (Vec<_>, Vec<_>) = fitted.map(|it| (it.generator.as_str(), it.parameters())).unzip();
    let names = in_usual_order(parameters.iter().flatten().map(|parameter| parameter.name));
    if names.is_empty() {
        return;
    }
    let row = |name: &str| {
        let found = parameters.iter().map(|own| own.iter().find(|parameter| parameter.name == name)?.correlation());
        [name.into()].into_iter().chain(found.map(|it| it.map(|it| format!("{it:.2}")).unwrap_or_default())).collect()
    };
    findings.page.heading("Can the parameters be recovered?");
    findings.say("Rank correlations of true and recovered values, where both vary:");
    findings.table(&[&["Parameter"], &generators[..]].concat(), names.into_iter().map(row));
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
    let shown = |value: Option<f64>| value.map(|value| significant(value, 2)).unwrap_or_default();
    let (covered, with_errors) = parameter.coverage();
    vec![
        ("Parameter", parameter.name.into()),
        ("Median bias", shown(parameter.bias())),
        ("Median absolute error", shown(parameter.error())),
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
