//! One data set gives the same `fits.csv`, byte for byte, however it is saved.

use std::sync::LazyLock;

use arm_core::Outcome;
use arm_std::{Data, ReadOptions};

use crate::*;

static CLEAN_FITS: LazyLock<String> = LazyLock::new(|| fit(CLEAN, "").0);

/// Returns what was said.
#[track_caller]
fn assert_same(trials: impl AsRef<[u8]>, flags: &str) -> String {
    let (fits, said) = fit(trials, flags);
    assert_eq!(fits, *CLEAN_FITS, "{said}");
    said
}

#[test]
fn the_clean_file_is_described() {
    let (fits, said) = fit(CLEAN, "");
    assert!(fits.contains("\n007,ICM2,78,") && fits.contains("\n7,ICM2,79,"), "{fits}");
    let read = "Read 2 subjects and 160 trials; 157 scored; 2 without feedback.";
    assert_says(&said, &[read, "3 trials with no usable response", "seconds", "Categories: 1, 2.", "Anchors are on"]);
    assert_says(&fit(Sheet::clean().only(|row| row[SUBJECT] == "7").csv(), "").1, &["1 subject and", "1 trial with"]);
}

#[test]
fn separators() {
    let sheet = Sheet::clean();
    for separator in ["\t", ";", " ", ", ", " \t "] {
        assert_same(sheet.text(separator), "");
    }
    assert_same(sheet.clone().filled("NA").text("   ").replace('\n', "\n  "), "");
    assert_same(format!("# {}", sheet.clone().filled("nan").text(" ")), "");
    assert_same(format!("\"{}\"", sheet.text("\", \"").trim().replace('\n', "\"\n\"")), "");
    assert_same(CLEAN.replace('\n', ",\n"), "");
}

#[test]
fn numbers() {
    let sheet = Sheet::clean();
    assert_same(sheet.text(";").replace('.', ","), "");
    assert_same(sheet.text("\t").replace('.', ","), "");
    assert_same(sheet.clone().map(&[STIMULUS, RT], |cell| format!("\"{}\"", cell.replace('.', ","))).csv(), "");
    assert_same(sheet.clone().map(&[STIMULUS, RT], |cell| format!("{:E}", cell.parse::<f64>().unwrap())).csv(), "");
    assert_same(sheet.map(&[RESPONSE, TRIAL], |cell| format!("{cell}.0")).csv(), "");
}

#[test]
fn encodings_and_line_ends() {
    let marked = format!("\u{feff}{CLEAN}");
    assert_same(&marked, "");
    assert_same(Vec::from_iter(marked.encode_utf16().flat_map(u16::to_le_bytes)), "");
    assert_same(Vec::from_iter(marked.encode_utf16().flat_map(u16::to_be_bytes)), "");
    for end in ["\r\n", "\r", "\r\r\n", "\n\n", "\n,,,,,\n", "\n \n"] {
        assert_same(CLEAN.replace('\n', end), "");
    }
    assert_same(CLEAN.trim(), "");
    // Latin-1 does no harm in a column that is not read.
    let latin = Sheet::clean().with("note", |_| "é".into()).csv();
    let (fits, _) = fit(Vec::from_iter(latin.chars().map(|letter| letter as u8)), "");
    assert!(fits.lines().map(|line| line.rsplit_once(',').unwrap().0).eq(CLEAN_FITS.lines()), "{fits}");
}

#[test]
fn workbooks() {
    assert_says(&assert_same(fs::read(fixture("files/clean.xlsx")).unwrap(), ""), &["the sheet `Trials`"]);
    let twice = fs::read(fixture("files/two-sheets.xlsx")).unwrap();
    assert_refused(&twice, "", &["several sheets", "`Pilot`", "--sheet"]);
    assert_same(&twice, "--sheet main");
    assert_refused(&twice, "--sheet pilot", &["line 3", "`stimulus` needs a number", "date"]);
    assert_refused(&twice[..2000], "", &["cannot be read as an .xlsx workbook"]);
}

#[test]
fn rows_that_are_not_trials() {
    let titled = format!("Category learning: subject responses to each stimulus\nsep=,\nSession,1\n\n{CLEAN}");
    assert_says(&assert_same(titled, ""), &["skipped 3 rows above"]);
    let breaks = "\n7,,,,space,12.5\nBREAK\n7,,\"<p>Rest,\nthen go on</p>\",,space,3\n7,1,";
    assert_says(&assert_same(CLEAN.replace("\n7,1,", breaks), ""), &["skipped 3 rows with no stimulus"]);
    let joined = format!("\n\u{feff}{}\n7,1,", CLEAN.lines().next().unwrap());
    assert_same(CLEAN.replace("\n7,1,", &joined), "");
}

#[test]
fn column_names() {
    let sheet = Sheet::clean;
    assert_same(sheet().named(" Participant ,TRIAL,Stim, CAT,Resp ,RT").csv(), "");
    assert_same(sheet().named("subj,Trial Number,Stimulus 1,Category,Choice,Reaction time (s)").csv(), "");
    let flags = "--subject who --stimulus X --category truth --response key_resp.keys --rt key_resp.rt";
    assert_same(sheet().named("who,n,x,truth,key_resp.keys,key_resp.rt").csv(), flags);
    let headless = CLEAN.split_once('\n').unwrap().1;
    assert_same(headless, "--subject 1 --stimulus 3 --category 4 --response 5 --rt 6");
    assert_says(&assert_same(sheet().with_accuracy("feedback").csv(), ""), &["`feedback` may hold accuracy"]);
}

#[test]
fn labels() {
    let sheet = || Sheet::clean().coded(&[CATEGORY], "Cat", " dog ");
    assert_says(&assert_same(sheet().coded(&[RESPONSE], "cAT ", "DOG").csv(), ""), &["Categories: Cat, dog."]);
    assert_same(sheet().coded(&[RESPONSE], "z", ".").csv(), "--response-map Z=cat,.=dog");
    assert_same(Sheet::clean().coded(&[RESPONSE], "0", "1").csv(), "--response-map 0=1,1=2");
    assert_same(Sheet::clean().coded(&[CATEGORY, RESPONSE], "-1", "+1").csv(), "");
    assert_same(Sheet::clean().coded(&[CATEGORY, RESPONSE], "ma", "na").csv(), "--categories ma,na");
    for missing in ["NA", "NaN", "nan", "n/a"] {
        assert_same(Sheet::clean().filled(missing).csv(), "");
    }
    assert_same(Sheet::clean().filled("None").csv(), "--categories 1,2");
}

#[test]
fn responses_that_are_none() {
    let unanswered = |response: &str, rt: &str| CLEAN.replace(",,\n", &format!(",{response},{rt}\n"));
    assert_same(unanswered("1", "0"), "");
    assert_same(unanswered("-1", "-1"), "");
    assert_says(&assert_same(unanswered("space", "0.4"), ""), &["3 stray keys (`space`)"]);
    assert_says(&assert_same(unanswered("1", ""), ""), &["no time for 3 responses"]);

    let options = ReadOptions { deadline: Some("4".parse().unwrap()), ..ReadOptions::default() };
    let timed_out = |text: String| {
        let subjects = Data::parse("trials.csv", text.as_bytes(), &options).unwrap().subjects;
        let records = subjects.iter().flat_map(|subject| subject.records());
        records.filter(|record| record.outcome == Outcome::TimedOut { deadline: 4.0 }).count()
    };
    let cases = [("", "", 3), ("1", "0", 3), ("late", "4", 3), ("space", "0.4", 0), ("1", "", 0)];
    cases.into_iter().for_each(|(response, rt, count)| assert_eq!(timed_out(unanswered(response, rt)), count));
}

#[test]
fn milliseconds() {
    let sheet = Sheet::clean().in_ms();
    assert_says(&assert_same(sheet.csv(), ""), &["milliseconds"]);
    assert_same(sheet.csv(), "--rt-unit ms");
    let limited =
        |sheet: &Sheet, limit: &str| fit(sheet.clone().with("limit", |_| limit.into()).csv(), "--deadline limit").0;
    let expected = fit(CLEAN, "--deadline 4").0;
    assert_ne!(expected, *CLEAN_FITS);
    assert_eq!([limited(&sheet, "4000"), limited(&sheet, "4")], [&*expected; 2]);
}

#[test]
fn feedback_flags() {
    let flagged = Sheet::clean().with("feedback_shown", |row| (!row[CATEGORY].is_empty()).to_string());
    let hidden = flagged.rows.iter().position(|row| row[CATEGORY].is_empty()).unwrap();
    assert_same(flagged.set(hidden, CATEGORY, "1").csv(), "");
}

#[test]
fn accuracy_in_place_of_a_label() {
    let sheet = Sheet::clean().only(|row| !row[CATEGORY].is_empty() && !row[RESPONSE].is_empty());
    let expected = fit(sheet.csv(), "").0;
    for column in [CATEGORY, RESPONSE] {
        assert_eq!(fit(sheet.clone().with_accuracy("acc").without(column).csv(), "--correct acc").0, expected);
    }
}

#[test]
fn order() {
    let sheet = Sheet::clean;
    let mut interleaved = sheet();
    interleaved.rows.sort_by_key(|row| row[TRIAL].parse::<usize>().unwrap());
    assert_same(interleaved.csv(), "");
    assert_same(sheet().without(TRIAL).csv(), "");
    assert_same(sheet().in_blocks().csv(), "");
    assert_says(&assert_same(sheet().in_blocks().without(6).csv(), ""), &["restart for 2 subjects"]);
    assert_same(
        sheet()
            .in_blocks()
            .map(&[6], |block| ["warm-up", "easy", "hard", "final"][block.parse::<usize>().unwrap() - 1].into())
            .csv(),
        "",
    );
    for column in [STIMULUS, CATEGORY, RT] {
        assert_says(&assert_same(sheet().sorted(column).csv(), ""), &["2 subjects back in the order"]);
        assert_same(sheet().in_blocks().sorted(column).csv(), "");
    }
    assert_same(sheet().in_blocks().sorted(TRIAL).csv(), "");
    assert_same(sheet().named("subject,n,stimulus,category,response,rt").sorted(RT).csv(), "--trial n");
}

#[test]
fn a_file_a_subject() {
    let lab = Lab::new("");
    for name in ["007", "7"] {
        let own = Sheet::clean().only(|row| row[SUBJECT] == name).in_ms().without(SUBJECT);
        fs::write(lab.path(&format!("{name}.csv")), own.csv()).unwrap();
    }
    let said = lab.run("fit 007.csv 7.csv --variants ICM2", 0);
    assert_says(&said, &["007.csv and 1 other file: read column `rt` as milliseconds"]);
    assert_eq!(lab.read("arm-results/fits.csv"), *CLEAN_FITS);
    assert_says(&lab.run("fit 7.csv 7.csv", 2), &["7.csv is given twice"]);
}

#[test]
fn kept_columns_are_tidied_and_follow_their_rows() {
    let text = "Trial;Stimulus;Category;Criterion;Cue\n2;5;a;1,50;SPEED\n3;6;b;NA;care\n1;4;a;2;speed\n";
    let keep = ["criterion", "cue", "absent"].map(String::from).into();
    let data = Data::parse("s.csv", text.as_bytes(), &ReadOptions { keep, ..ReadOptions::default() }).unwrap();
    let subject = &data.subjects[0];
    assert_eq!(subject.column("criterion").unwrap(), ["2", "1.5", ""]);
    assert_eq!(subject.column("cue").unwrap(), ["SPEED", "SPEED", "care"]);
    assert_eq!((subject.column("absent"), subject.scored()), (None, 0));
}

#[test]
fn written_trials_read_back_and_hold_no_formula() {
    let text = Sheet::clean().coded(&[CATEGORY, RESPONSE], "+", "=A1").map(&[SUBJECT], |name| format!("@{name}")).csv();
    let read = |bytes: &[u8]| Data::parse("trials.csv", bytes, &ReadOptions::default()).unwrap().subjects;
    let (subjects, mut written) = (read(text.as_bytes()), vec![]);
    arm_std::data::write_trials(&subjects, &mut written).unwrap();
    assert_eq!(read(&written), subjects);
    for table in [String::from_utf8(written).unwrap(), fit(text, "").0] {
        assert!(table.split([',', '\n']).all(|cell| !cell.starts_with(['=', '+', '@'])), "{table}");
    }
}
