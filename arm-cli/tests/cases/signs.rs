//! Signs of a misreading, and the flags that settle them.

use crate::*;

#[test]
fn several_rows_a_trial() {
    let (lab, input) = (cases(), "feedback-rows.csv --stimulus size --category kind --response key");
    lab.assert_refused(input, &["line 4", "learned twice", "--where"]);
    lab.assert_same(&format!("{input} --where screen=choose"), "feedback-rows.clean.csv");
    lab.fit(&format!("{input} --accept repeats"));
    for other in ["before", "copy"] {
        lab.rewrite(PLAIN, "twice.csv", HEADER, |_, row| {
            let first = if other == "copy" { row.join(",") } else { format!("p1,{},,,", row[1]) };
            format!("{first}\n{}", row.join(","))
        });
        lab.assert_refused("twice.csv", &["line 3", "learned twice"]);
    }
    lab.rewrite(PLAIN, "timed.csv", HEADER, |index, row| {
        format!("{}\n{},1.0{index}", row.join(","), row[..4].join(","))
    });
    lab.assert_refused("timed.csv", &["line 3", "learned twice"]);
}

#[test]
fn a_session_saved_twice() {
    let lab = cases();
    lab.assert_refused("doubled-session.csv", &["line 26", "24 rows", "repeat earlier ones exactly"]);
    lab.assert_refused("doubled-session.csv --rt none", &["24 rows"]);
    assert_says(&lab.fit("doubled-session.csv --accept repeats").1, &["48 trials"]);
    lab.fit("doubled-session.clean.csv");
}

#[test]
fn strings_of_digits() {
    let lab = cases();
    lab.assert_refused("bit-string.csv", &["a digit for each feature", "--features stimulus"]);
    lab.assert_same("bit-string.csv --features stimulus", "bit-string.clean.csv");
    lab.fit("bit-string.csv --accept digits");
    let respell = |change: &dyn Fn(&str) -> String| {
        lab.rewrite("bit-string.csv", "other.csv", HEADER, |_, row| {
            format!("p1,{},{}", change(row[1]), row[2..].join(","))
        });
    };
    respell(&|cell| cell.replace('0', "2"));
    lab.assert_refused("other.csv", &["--features"]);
    respell(&|cell| cell.parse::<u32>().unwrap().to_string());
    lab.assert_refused("other.csv", &["--features"]);
    lab.assert_refused("other.csv --features stimulus", &["leading zeros"]);
    lab.rewrite(PLAIN, "padded.csv", HEADER, |_, row| format!("p1,0{}", row[1..].join(",")));
    lab.assert_same("padded.csv", PLAIN);
}

#[test]
fn an_index_for_a_stimulus() {
    let lab = cases();
    let roles = "subject from `subject`; stimulus from `stim`; category from `category`; response from `response`; rt from `rt`";
    assert_says(&lab.fit("stim-is-an-index.csv").1, &[roles, "The stimulus says nothing of the category"]);
    let said = lab.assert_same("stim-is-an-index.csv --stimulus pitch", "stim-is-an-index.clean.csv");
    assert!(!said.contains("says nothing"), "{said}");
}

#[test]
fn a_category_that_nobody_chooses() {
    let lab = cases();
    lab.assert_refused("category-999.csv", &["line 32", "never chosen", "--missing -999"]);
    lab.assert_same("category-999.csv --missing -999", "category-999.clean.csv");
    lab.fit("category-999.csv --categories 1,2,-999");
    lab.assert_refused("zero-for-no-feedback.csv", &["line 5", "--feedback-shown 'category!=0'"]);
    let said = lab
        .assert_same("zero-for-no-feedback.csv --feedback-shown category!=0", "zero-for-no-feedback.csv --missing 0");
    assert_says(&said, &["Categories: 1, 2."]);
}

#[test]
fn a_far_stimulus() {
    let lab = cases();
    lab.assert_refused("stimulus-999.csv", &["line 11", "`-999` in column `stimulus`", "--where 'stimulus!=-999'"]);
    lab.assert_refused("stimulus-999.csv --missing -999", &["line 11", "--where 'stimulus!='"]);
    lab.write(
        "clean.csv",
        Vec::from_iter(lab.read("stimulus-999.csv").lines().filter(|it| !it.contains("-999"))).join("\n"),
    );
    for flags in
        ["--where stimulus!=-999", "--where stimulus!=-999 --missing -999", "--where stimulus!= --missing -999"]
    {
        lab.assert_same(&format!("stimulus-999.csv {flags}"), "clean.csv");
    }
    lab.fit("stimulus-999.csv --accept far-stimuli");
    lab.write("both.csv", lab.read("stimulus-999.csv").replacen("-999", "999", 1));
    lab.assert_refused("both.csv", &["`999`", "(40 to 82)"]);
}

#[test]
fn a_code_for_a_time() {
    let lab = cases();
    lab.assert_refused("rt-999.csv --deadline 0.85", &["line 2", "9 times", "--missing 999"]);
    let said = lab.assert_same("rt-999.csv --deadline 0.85 --missing 999", "rt-999.clean.csv --deadline 0.85");
    assert_says(&said, &["9 timed out"]);
    lab.fit("rt-999.csv --accept far-times");
}

#[test]
fn signed_times() {
    let lab = cases();
    lab.assert_refused("signed-rt.csv", &["line 14", "negative times", "all on errors"]);
    lab.fit("signed-rt.csv --accept negative-times");
    lab.rewrite(PLAIN, "sides.csv", HEADER, |_, row| {
        format!("{},{}{}", row[..4].join(","), if row[3] == "1" { "-" } else { "" }, row[4])
    });
    lab.assert_refused("sides.csv", &["negative times"]);
}

#[test]
fn accuracy_for_a_response() {
    let (lab, clean) = (cases(), "accuracy-as-response.clean.csv");
    lab.assert_refused("accuracy-as-response.csv", &["--correct response --response none"]);
    lab.assert_same("accuracy-as-response.csv --correct response --response none", clean);
    lab.fit("accuracy-as-response.csv --response response");
}

#[test]
fn accuracy_that_contradicts_the_trials() {
    let lab = cases();
    lab.rewrite(PLAIN, "false.csv", &format!("{HEADER},key.corr"), |index, row| {
        format!("{},{}", row.join(","), u8::from((row[2] == row[3]) != (index % 8 == 3)))
    });
    lab.assert_refused("false.csv", &["line 5", "`key.corr` contradicts", "6 trials", "--feedback-correct"]);
    assert_says(&lab.fit("false.csv --feedback-correct key.corr").1, &["6 of those falsely"]);
    lab.assert_same("false.csv --correct none", PLAIN);
}

#[test]
fn false_feedback_in_other_spellings() {
    let lab = cases();
    let save = |name: &str, said: &dyn Fn(usize, bool) -> &'static str| {
        lab.rewrite(PLAIN, "false.csv", &format!("{HEADER},{name}"), |index, row| {
            format!("{},{}", row.join(","), said(index, row[2] == row[3]))
        });
    };
    let mut fits = vec![];
    for (name, words, flag) in [
        ("feedback_text", ["Wrong!", "Correct!"], "feedback_text"),
        ("respAcc", ["-1", "1"], "respAcc=1"),
        ("wasCorrect", ["false", "true"], "wasCorrect"),
    ] {
        save(name, &|index, right| words[usize::from(right != (index % 8 == 3))]);
        lab.assert_refused("false.csv", &["line 5", "contradicts", "6 trials"]);
        fits.push(lab.fit(&format!("false.csv --feedback-correct {flag}")).0);
    }
    assert!(fits.iter().all(|fit| *fit == fits[0]));
    save("acc", &|index, right| if index > 40 { "-1" } else { ["0", "1"][usize::from(right)] });
    lab.assert_same("false.csv", PLAIN);
}

#[test]
fn a_second_row_on_only_some_trials() {
    let lab = cases();
    let save = |row: &dyn Fn(usize, &[&str]) -> String| lab.rewrite(PLAIN, "some.csv", &format!("{HEADER},trial"), row);
    let (own, empty) = (|row: &[&str]| row.join(","), |row: &[&str]| row[..3].join(",") + ",,");
    save(&|i, row| if i % 6 == 0 { format!("{},\n{},", own(row), empty(row)) } else { own(row) + "," });
    lab.assert_refused("some.csv", &["line 3", "learned twice"]);
    save(&|i, row| {
        format!("{},{i}", own(row)) + &format!("\n{},1.0{i},{i}", own(&row[..4])).repeat(usize::from(i < 9))
    });
    lab.assert_refused("some.csv", &["line 3", "learned twice"]);
    // A trial that timed out may be given again.
    save(&|i, row| if i % 6 == 0 { format!("{},\n{},", empty(row), own(row)) } else { own(row) + "," });
    assert_says(&lab.fit("some.csv").1, &["56 trials"]);
}

#[test]
fn a_code_for_both_category_and_response() {
    let lab = cases();
    for (file, code) in [("coded.csv", "9"), ("clean.csv", "")] {
        lab.rewrite(PLAIN, file, HEADER, |index, row| match index % 12 {
            5 => format!("p1,{},{code},{code},{}", row[1], row[4]),
            _ => row.join(","),
        });
    }
    lab.assert_refused("coded.csv", &["line 7", "never confused", "--missing 9"]);
    lab.assert_same("coded.csv --missing 9", "clean.csv");
    assert_says(&lab.fit("coded.csv --categories 1,2,9").1, &["Categories: 1, 2, 9."]);
}

#[test]
fn codes_and_digits_that_are_less_plain() {
    let lab = cases();
    let save = |cells: &[&str], rows: usize| {
        lab.rewrite(PLAIN, "odd.csv", HEADER, |index, row| {
            format!("p1,{},{}", if index < rows { cells[index % cells.len()] } else { row[1] }, row[2..].join(","))
        });
    };
    for codes in [&["-99"][..], &["-999", "-998", "-997"]] {
        save(&["10"], 1);
        lab.write("odd.csv", codes.iter().fold(lab.read("odd.csv"), |text, code| format!("{text}p1,{code},1,1,0.5\n")));
        lab.assert_refused("odd.csv", &["line 50", "far from the other stimuli (10 to 79)"]);
    }
    for strings in [&["001", "010", "100"][..], &["00", "01", "12", "23", "30"]] {
        save(strings, 48);
        lab.assert_refused("odd.csv", &["--features stimulus"]);
    }
    for numbers in [&["1", "10", "100"][..], &["000", "025", "050", "075", "100"]] {
        save(numbers, 48);
        assert_says(&lab.fit("odd.csv").1, &["Stimuli have 1 dimension."]);
    }
}
