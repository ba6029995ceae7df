//! Designs give the trials that they describe, and a faulty file is refused at its line.

use arm_std::{Design, Feedback, Record, Subject, rng};

const MEAN_SHIFT: &str = include_str!("../../docs/designs/mean-shift.toml");
const PLANE: &str = include_str!("../../docs/designs/plane.toml");

fn parse(text: &str) -> arm_std::Result<Design> {
    Design::parse("d.toml", text.as_bytes())
}

fn is_shown(record: &Record) -> bool {
    record.category.map(Feedback::Shown) == Some(record.feedback)
}

fn mean(values: impl Iterator<Item = f64>) -> f64 {
    let values = Vec::from_iter(values);
    values.iter().sum::<f64>() / values.len() as f64
}

/// The stimuli of one category within a run of trials.
fn stimuli(subjects: &[Subject], trials: std::ops::Range<usize>, category: usize) -> Vec<&[f64]> {
    let all = subjects.iter().flat_map(|it| it.stimuli().zip(it.records()).take(trials.end).skip(trials.start));
    all.filter(|(_, record)| record.category == Some(category)).map(|(stimulus, _)| stimulus).collect()
}

fn subjects(design: &Design, count: u64) -> Vec<Subject> {
    (0..count).map(|seed| design.subject("s", &mut rng(seed)).unwrap()).collect()
}

#[test]
fn the_papers_designs_have_their_moments() {
    // Name, trials, and the first category's share, mean and SD there. Rounding adds 1/12 to a variance.
    let cases = [
        ("frequency-shift", 100..200, 0.8, 40.0, 6.67),
        ("frequency-shift-exponential", 300..400, 0.2, 40.0, 6.67),
        ("frequency-shift-uniform", 0..100, 0.5, 40.0, 13.33),
        ("mean-shift", 100..200, 0.5, 50.0, 6.67),
        ("mean-shift-swapped", 100..200, 0.5, 30.0, 6.67),
        ("variance-shift", 10..60, 0.5, 60.0, 5.0),
        ("variance-shift-swapped", 10..60, 0.5, 50.0, 10.0),
    ];
    for (name, trials, share, centre, sd) in cases {
        let subjects = subjects(&Design::load(name).unwrap(), 300);
        let drawn = stimuli(&subjects, trials.clone(), 0);
        let error = sd / (drawn.len() as f64).sqrt();
        assert!((drawn.len() as f64 / (300 * trials.len()) as f64 - share).abs() < 0.02, "{name}");
        assert!((mean(drawn.iter().map(|it| it[0])) - centre).abs() < 4.0 * error, "{name}");
        assert!((mean(drawn.iter().map(|it| (it[0] - centre).powi(2))).sqrt() - sd).abs() < 6.0 * error, "{name}");
        assert!(drawn.iter().all(|it| it[0].fract() == 0.0));
    }
}

#[test]
fn a_file_can_say_what_a_name_says_in_any_encoding() {
    let utf16: Vec<u8> = format!("\u{feff}{MEAN_SHIFT}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let windows = format!("\u{feff}{}", MEAN_SHIFT.replace('\n', "\r\n"));
    for bytes in [MEAN_SHIFT.as_bytes(), &utf16, windows.as_bytes()] {
        assert_eq!(Design::parse("d.toml", bytes).unwrap(), Design::named("mean-shift").unwrap());
    }
}

#[test]
fn a_file_gives_its_distributions_base_rates_feedback_and_conditions() {
    let subjects = subjects(&parse(PLANE).unwrap(), 100);
    let left = stimuli(&subjects, 0..500, 0);
    let moment = |a: usize, b: usize| mean(left.iter().map(|it| (it[a] - [35.0, 40.0][a]) * (it[b] - [35.0, 40.0][b])));
    for (found, expected) in [(moment(0, 0), 64.0), (moment(0, 1), 32.0), (moment(1, 1), 49.0)] {
        assert!((found - expected).abs() < 2.5, "{found} for {expected}");
    }
    assert!(stimuli(&subjects, 0..500, 1).iter().all(|it| (55.0..=80.0).contains(&it[0]) && it[1] <= 50.0));
    let listed = mean(stimuli(&subjects, 0..500, 2).iter().map(|it| f64::from(*it == [66.0, 76.0])));
    assert!((listed - 0.25).abs() < 0.015);
    assert!((stimuli(&subjects, 300..500, 1).len() as f64 / 20_000.0 - 0.3).abs() < 0.013);
    let shown = mean(subjects.iter().flat_map(|it| &it.records()[300..]).map(|it| f64::from(is_shown(it))));
    assert!((shown - 0.25).abs() < 0.013);

    let (records, conditions) = (subjects[0].records(), subjects[0].column("condition").unwrap());
    assert!(records[..300].iter().all(|it| is_shown(it) && it.deadline == Some(5.0)));
    assert_eq!((records[300].deadline, &*conditions[299], &*conditions[300]), (Some(1.5), "accuracy", "speed"));
}

#[test]
fn training_shows_each_mean_unanswered() {
    let design = parse(&PLANE.replace("decimals = 1", "training = true")).unwrap();
    let subject = design.subject("s", &mut rng(1)).unwrap();
    assert_eq!(Vec::from_iter(subject.stimuli().take(3)), [[35.0, 40.0], [67.5, 37.5], [51.5, 74.0]]);
    assert_eq!((subject.records().iter().filter(|it| it.study_only).count(), design.trials()), (3, subject.len()));
}

#[test]
fn a_fault_is_named_with_its_line() {
    let cases = [
        ("version = 1", "", 1, "version = 1"),
        ("version = 1", "version = 2\nnovel = 1", 2, "version 1"),
        ("\"top\"", "\"Left\"", 3, "twice"),
        ("\"top\"", "\"NA\"", 3, "not NA"),
        ("\"top\"", "\"none\"", 3, "read back"),
        ("\"top\"", "\"n/a\"", 3, "read back"),
        ("\"top\"", "\"1\", \"1.0\"", 3, "read back"),
        (", \"top\"", "", 8, "needs 2 distributions"),
        ("decimals = 1", "decimals = 99", 4, "0 to 12"),
        ("decimals = 1", "decimal = 1", 4, "unknown field `decimal`"),
        ("deadline = 5.0", "deadline = nan", 5, "positive"),
        ("[32, 49]", "[31, 49]", 9, "symmetric"),
        ("[32, 49]", "[32, 1]", 9, "positive definite"),
        ("[35, 40]", "[35, inf]", 9, "1e12"),
        ("[35, 40]", "[]", 9, "1 to 32"),
        ("uniform", "unifrom", 10, "unknown variant `unifrom`"),
        ("[55, 25]", "[55, 25, 1]", 10, "length 3"),
        ("[55, 25]", "[55, 75]", 10, "at least `low`"),
        ("sd = 5", "sd = -5", 11, "at least 0"),
        ("sd = 5", "sd = \"5\"", 11, "a number"),
        ("sd = 5", "sigma = 5", 11, "sigma"),
        ("[[60, 70], [66, 76]]", "[]", 11, "at least one"),
        ("trials = 300", "trials = 0", 15, "at least 1"),
        ("trials = 300", "trials = 99999", 20, "over all blocks"),
        ("300\nstimuli = \"plane\"", "300\nstimuli = \"plain\"", 16, "no `plain`"),
        ("condition = \"speed\"", "", 19, "every block"),
        ("0.3, 0.2]", "0.3, 0.3]", 22, "sum to 1"),
        ("feedback = 0.25", "feedback = 25", 23, "probability"),
        ("feedback = 0.25", "feedback 0.25", 23, "="),
    ];
    for (from, to, line, cause) in cases {
        let message = parse(&PLANE.replace(from, to)).expect_err(to).to_string();
        assert!(message.starts_with(&format!("d.toml, line {line}: ")) && message.contains(cause), "{to}: {message}");
    }
    assert!(Design::load("mean-shfit").unwrap_err().to_string().contains("mean-shift"));
}

#[test]
fn unusual_labels_that_read_back_are_kept() {
    for label in ["-1", "0.5", "=a", "a, b", "größer"] {
        let design = parse(&PLANE.replace("\"top\"", &format!("\"{label}\""))).expect(label);
        assert_eq!(design.subject("s", &mut rng(1)).unwrap().labels()[2], label);
    }
}

#[test]
fn a_shuffled_block_deals_every_item_once_a_pass() {
    let text = "version = 1
        categories = ['a', 'b']
        stimuli.all = [{ listed = [1, 2, 2] }, { listed = [5] }]
        block = [{ trials = 40, stimuli = 'all', shuffled = true, probes = [3] }]";
    let subject = parse(text).unwrap().subject("s", &mut rng(1)).unwrap();
    let dealt = Vec::from_iter(
        subject.stimuli().zip(subject.records()).map(|(at, it)| (at[0] as u8, it.category, is_shown(it))),
    );
    assert!(dealt.chunks(5).any(|pass| pass != &dealt[..5]));
    for mut pass in dealt.chunks(5).map(Vec::from) {
        pass.sort();
        assert_eq!(
            pass,
            [(1, Some(0), true), (2, Some(0), true), (2, Some(0), true), (3, None, false), (5, Some(1), true)]
        );
    }
    for (old, new, cause) in [
        ("40", "42", "whole number of passes"),
        ("shuffled = true", "reset = true", "need `shuffled"),
        ("listed = [5]", "uniform = { low = 1, high = 2 }", "needs `listed`"),
        ("[3]", "[[3, 4]]", "has length 2"),
    ] {
        assert!(parse(&text.replace(old, new)).unwrap_err().to_string().contains(cause), "{cause}");
    }
}

#[test]
fn the_paper_s_designs_name_their_blocks_and_contexts() {
    let subject = Design::named("variance-shift-swapped").unwrap().subject("s", &mut rng(1)).unwrap();
    let cells = |trial: usize| ["block", "context", "condition"].map(|name| &*subject.column(name).unwrap()[trial]);
    assert_eq!(
        [9, 10, 609].map(cells),
        [["0", "in", "out-to-in"], ["1", "out", "out-to-in"], ["12", "in", "out-to-in"]]
    );
}
