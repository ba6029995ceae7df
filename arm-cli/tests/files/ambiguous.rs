//! A file that could be read in two ways, or not at all, is refused with its place, cause and cure.

use crate::*;

#[test]
fn columns() {
    let sheet = Sheet::clean;
    let twice = sheet().with("participant", |_| "x".into()).csv();
    assert_refused(twice, "", &["trials.csv, line 1", "`subject`", "`participant`", "--subject"]);
    assert_refused(sheet().with("RT", |_| "1".into()).csv(), "", &["(column 6)", "(column 7)", "--rt"]);
    assert_refused(sheet().with("stimulus_2", |_| "1".into()).csv(), "", &["`stimulus_2`", "--stimulus"]);
    let named = |header| sheet().named(header).csv();
    assert_refused(named("subject,trial,stimulus,feedback,response,rt"), "", &["`feedback` may hold", "--correct"]);
    assert_refused(named("subject,trial,x,category,response,rt"), "", &["no stimulus column", "`x`", "--stimulus"]);
    assert_refused(named("id,trial,stimulus,category,response,rt"), "", &["`id` may hold", "--subject none"]);
    assert_refused(named("subject,trial,stimulus,category,response,key.rt"), "", &["`key.rt` may hold", "--rt none"]);
    assert_refused(CLEAN.split_once('\n').unwrap().1, "", &["no header", "by number"]);
    assert_refused(CLEAN, "--rt latency", &["no column `latency`"]);
    assert_refused(CLEAN, "--category 4 --response category", &["two roles"]);
    assert_refused(sheet().with_accuracy("acc").csv(), "--correct acc", &["both have a column"]);
}

#[test]
fn cells() {
    let with = |column, cell| Sheet::clean().set(9, column, cell).csv();
    for end in ["\n", "\r\n", "\r"] {
        let text = format!("Title\n\n{}", with(STIMULUS, "about 41")).replace('\n', end);
        assert_refused(text, "", &["trials.csv, line 13", "`stimulus` needs a number, not `about 41`"]);
    }
    assert_refused(with(STIMULUS, ""), "", &["line 11", "an empty cell"]);
    assert_refused(with(RT, "inf"), "", &["line 11", "`rt` needs a number"]);
    assert_refused(with(SUBJECT, ""), "", &["line 11", "`subject` is empty"]);
    assert_refused(with(CATEGORY, "#REF!"), "", &["line 11", "spreadsheet's error"]);
    assert_refused(with(CATEGORY, "None"), "", &["line 11", "--categories"]);
    assert_refused(with(CATEGORY, "3"), "--categories 1,2", &["line 11", "not among --categories"]);
    assert_refused(Sheet::clean().with("feedback_shown", |_| "2".into()).csv(), "", &["line 2", "needs 1 or 0"]);
    assert_refused(Vec::from_iter(with(SUBJECT, "é").chars().map(|letter| letter as u8)), "", &["line 11", "UTF-8"]);
}

#[test]
fn rows() {
    assert_refused(Sheet::clean().set(9, RT, "0,5").csv(), "", &["line 11", "7 cells", "decimal comma"]);
    assert_refused(format!("{CLEAN}7,81,50,1"), "", &["line 162", "4 cells", "cut short"]);
    assert_refused(format!("{CLEAN}7,all,2000,120,118,50"), "", &["line 162", "no number in column `trial`"]);
    let totalled = Sheet::clean().with("note", |_| String::new()).without(TRIAL).csv() + "7,2000,,,50,Total:";
    assert_refused(totalled, "", &["line 162", "a summary (`total`)"]);
    assert_refused(format!("007,0,10,1,1,0.5\n{CLEAN}"), "", &["line 1", "above the header"]);
    assert_refused(format!("{CLEAN}{}", CLEAN.lines().last().unwrap()), "", &["line 162", "repeats the trial"]);
    let open = Sheet::clean().with("note", |_| "ok".into()).set(9, 6, "\"oops").csv();
    assert_refused(open, "", &["line 11", "a quote in column 7"]);
    assert_refused("", "", &["empty"]);
    assert_refused(CLEAN.lines().next().unwrap(), "", &["no trials"]);
    assert_refused(Vec::from_iter(CLEAN.encode_utf16().flat_map(u16::to_le_bytes)), "", &["byte-order mark"]);
}

#[test]
fn thousands() {
    let whole = Sheet::clean().map(&[STIMULUS], |cell| cell.replace('.', "")).in_ms();
    let whole = whole.map(&[RT], |cell| cell.split('.').next().unwrap().into());
    let expected = fit(whole.csv(), "").0;
    for (mark, separator, decimal) in [(",", "\t", "point"), (",", ";", "point"), (".", ";", "comma")] {
        let group = |cell: &str| if cell.len() == 4 { [&cell[..1], mark, &cell[1..]].concat() } else { cell.into() };
        let text = whole.clone().map(&[RT], group).text(separator);
        assert_refused(&text, "", &["`rt` may be a fraction or thousands", "--decimal"]);
        assert_eq!(fit(&text, &format!("--decimal {decimal}")).0, expected);
    }
}

#[test]
fn units() {
    assert_refused(Sheet::clean().map(&[RT], |_| "35".into()).csv(), "", &["`rt` is 35", "--rt-unit"]);
    let misnamed = Sheet::clean().named("subject,trial,stimulus,category,response,RT (ms)");
    assert_refused(misnamed.csv(), "", &["belies the unit", "--rt-unit"]);
    let mut mixed = Sheet::clean();
    mixed.rows[80..].clone_from_slice(&Sheet::clean().in_ms().rows[80..]);
    assert_refused(mixed.csv(), "", &["mix seconds and ms"]);
    assert_refused(Sheet::clean().in_ms().csv(), "--deadline 4000", &["--deadline takes seconds"]);
}

#[test]
fn response_codes() {
    let coded = |one, two| Sheet::clean().coded(&[RESPONSE], one, two);
    assert_refused(coded("z", "m").csv(), "", &["line 2", "`response` (`m`, `z`)", "(`1`, `2`)", "--response-map"]);
    assert_refused(coded("0", "1").csv(), "", &["(`0`, `1`)", "--response-map"]);
    // Nearly every response matches, yet all would be misread.
    assert_refused(coded("1", "1").set(0, RESPONSE, "0").csv(), "", &["--response-map"]);
    assert_refused(coded("0", "1").csv(), "--response-map 0=1", &["--response-map"]);
    assert_refused(coded("z", "m").csv(), "--response-map z=1,Z=2", &["twice"]);
    let swapped = Sheet::clean().with("key", |row| row[CATEGORY].clone()).coded(&[6], "2", "1");
    assert_says(&fit(swapped.csv(), "--response key").1, &["Far below chance"]);
    let three = Sheet::clean().with_accuracy("acc").set(0, CATEGORY, "3").without(RESPONSE);
    assert_refused(three.csv(), "--correct acc", &["needs two categories"]);
}

#[test]
fn order() {
    for (column, name) in [(STIMULUS, "`stimulus`"), (CATEGORY, "`category`"), (RT, "`rt`")] {
        let unnumbered = Sheet::clean().sorted(column).without(TRIAL).csv();
        assert_refused(&unnumbered, "", &["seems to be sorted", name, "--trial none"]);
        fit(unnumbered, "--trial none");
    }
    for column in [STIMULUS, CATEGORY, RT, TRIAL] {
        let restarting = Sheet::clean().in_blocks().sorted(column).without(6);
        assert_refused(restarting.csv(), "", &["subject `007` is out of order", "cannot restore"]);
    }
    let backward = Sheet::clean().in_blocks().map(&[6], |block| format!("-{block}"));
    assert_refused(backward.csv(), "", &["whole blocks", "--trial session,trial", "--trial none"]);
    assert_eq!(fit(backward.csv(), "--trial none").0, fit(CLEAN, "").0);
    let reversed = Sheet::clean().in_blocks().with("key", |row| format!("-{}", row[6])).sorted(7);
    assert_eq!(fit(reversed.csv(), "--trial block,trial").0, fit(CLEAN, "").0);
}

#[test]
fn blocks_in_alphabetical_order() {
    let named = |names: [&str; 4]| {
        Sheet::clean().in_blocks().map(&[6], |block| names[block.parse::<usize>().unwrap() - 1].into())
    };
    let alphabetical = |mut sheet: Sheet| {
        sheet.rows.sort_by_key(|row| (row[SUBJECT].clone(), row[6].clone()));
        sheet
    };
    let (numbered, expected) = (named(["b8", "b9", "b10", "b11"]), fit(CLEAN, "").0);
    assert_eq!(fit(numbered.csv(), "").0, expected);
    let sorted = alphabetical(numbered);
    assert_refused(sorted.csv(), "", &["line 42", "out of order", "--trial"]);
    assert_eq!(fit(sorted.csv(), "--trial block,trial").0, expected);
    assert_refused(sorted.without(TRIAL).csv(), "", &["line 42", "sorted alphabetically by column `block`"]);
    // No order of the names says where the practice belongs.
    let practised = alphabetical(named(["practice", "b9", "b10", "b11"])).csv();
    for flags in ["", "--trial block,trial"] {
        assert_refused(&practised, flags, &["sorted alphabetically"]);
    }
}

#[test]
fn rows_sorted_within_blocks() {
    let blocks = |length: usize| {
        Sheet::clean().with("block", |row| ((row[TRIAL].parse::<usize>().unwrap() - 1) / length).to_string())
    };
    for (column, name) in [(STIMULUS, "`stimulus`"), (CATEGORY, "`category`")] {
        let sorted = blocks(20).sorted(column).sorted(6).without(TRIAL).csv();
        assert_refused(&sorted, "", &[name, "within each `block`", "--trial none"]);
        fit(sorted, "--trial none");
        assert_refused(blocks(20).sorted(column).without(TRIAL).csv(), "", &["seems to be sorted", name]);
    }
    for length in [1, 2, 3, 4, 20] {
        fit(blocks(length).without(TRIAL).csv(), "");
    }
    let one_category_a_block = Sheet::clean().sorted(CATEGORY).with("block", |row| row[CATEGORY].clone());
    fit(one_category_a_block.only(|row| !row[CATEGORY].is_empty()).without(TRIAL).csv(), "");
}

#[test]
fn a_mistyped_category() {
    let mistyped = Sheet::clean().set(9, CATEGORY, "l");
    assert_refused(mistyped.csv(), "", &["line 11", "`l` in column `category`", "never chosen", "--categories"]);
    fit(mistyped.csv(), "--categories 1,2,l");
    fit(mistyped.set(20, RESPONSE, "l").csv(), "");
    let many = Sheet::clean().with("kind", |row| (row[TRIAL].parse::<usize>().unwrap() % 30).to_string());
    fit(many.set(9, 6, "30").csv(), "--category kind");
}

#[test]
fn units_mixed_within_a_subject() {
    let in_ms = |rows: std::ops::Range<usize>| {
        let mut sheet = Sheet::clean();
        sheet.rows[rows.clone()].clone_from_slice(&Sheet::clean().in_ms().rows[rows]);
        sheet.csv()
    };
    assert_refused(in_ms(60..80), "", &["line 62", "mix seconds and ms", "subject `007`"]);
    assert_refused(in_ms(20..160), "", &["line 22", "mix seconds and ms"]);
    fit(in_ms(60..63), "");
}
