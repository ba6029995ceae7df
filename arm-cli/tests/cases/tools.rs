//! Conditions, missing codes, tables of stimuli, and columns given by number.

use crate::*;

#[test]
fn a_phase_code_says_where_there_was_feedback() {
    cases().assert_same("phase-code.csv --feedback-shown phase=1", "phase-code.clean.csv");
}

#[test]
fn a_mistyped_value_in_a_feedback_flag_is_refused() {
    for flag in ["--feedback-shown phase=7", "--feedback-shown phase!=7", "--feedback-correct phase=7"] {
        cases().assert_refused(&format!("phase-code.csv {flag}"), &["no trial has the value", &flag[..16]]);
    }
}

#[test]
fn conditions_combine() {
    let lab = cases();
    assert_says(&lab.fit("phase-code.csv --where phase=1|2 --where rt>0").1, &["40 trials", "every row meets --where"]);
    assert_says(&lab.fit("rt-999.csv --where rt>0 --missing 999").1, &["left out 9 rows", "39 trials"]);
    lab.assert_refused("phase-code.csv --where phase<2 --where phase>1", &["no row that meets --where"]);
    lab.assert_refused("phase-code.csv --where phase", &["COLUMN=A|B"]);
    lab.assert_refused("phase-code.csv --where stage=1", &["no column `stage`"]);
    lab.assert_refused("phase-code.csv --where subject>1", &["line 2", "needs a number"]);
}

#[test]
fn a_code_for_every_time_leaves_the_choices() {
    let lab = cases();
    lab.rewrite(PLAIN, "coded.csv", HEADER, |_, row| row[..4].join(",") + ",-1");
    lab.assert_same("coded.csv --missing -1", &format!("{PLAIN} --rt none"));
}

#[test]
fn items_have_coordinates_in_a_table() {
    let lab = cases();
    lab.assert_refused("item-names.csv", &["`elm`", "--stimuli"]);
    lab.assert_same("item-names.csv --stimuli item-names.coordinates.csv", "item-names.clean.csv");
    let table = lab.read("item-names.coordinates.csv");
    let faults =
        [("ulm,0", "`elm` in column `stimulus` is not an item"), ("OAK,0", "table.csv, line 3"), ("elm,x", "`d1`")];
    for (row, phrase) in faults {
        lab.write("table.csv", table.replace("elm,0", row));
        lab.assert_refused("item-names.csv --stimuli table.csv", &[phrase]);
    }
}

#[test]
fn a_table_is_recorded_without_its_folder_and_found_again() {
    let lab = cases();
    fs::create_dir(lab.path("private")).unwrap();
    lab.write("private/trials.csv", lab.read("item-names.csv"));
    lab.write("private/table.csv", lab.read("item-names.coordinates.csv"));
    lab.fit("private/trials.csv --stimuli private/table.csv");
    let run: serde_json::Value = serde_json::from_str(&lab.read("out/run.json")).unwrap();
    assert_eq!(run["inputs"][0]["name"], "table.csv");
    assert!(!lab.read("out/run.json").contains("private") && !lab.read("out/report.html").contains("private"));

    assert!(!lab.run("score private/trials.csv --fits out", 0).contains("differ"));
    assert_says(&lab.run("score item-names.csv --fits out", 2), &["table.csv", "--stimuli"]);
    lab.write("table.csv", lab.read("private/table.csv").replace("oak,0", "oak,2"));
    assert_says(&lab.run("score item-names.csv --fits out", 0), &["differ", "table.csv"]);
}

#[test]
fn features_are_the_digits_of_a_file_name() {
    let lab = cases();
    lab.rewrite("bit-string.csv", "named.csv", "subject,image,category,response,rt", |_, row| {
        format!("p1,set2/bug_{}.mp4,{}", row[1], row[2..].join(","))
    });
    lab.assert_same("named.csv --features image", "bit-string.clean.csv");
    lab.assert_refused("named.csv --features image --stimulus rt", &["leave out --stimulus"]);
}

#[test]
fn one_column_is_stimulus_and_category() {
    let (lab, clean) = (cases(), "identification.clean.csv");
    lab.assert_same("identification.txt --subject 1 --stimulus 2 --category 2 --response 3 --rt 4", clean);
    lab.assert_same(&format!("{clean} --category stimulus"), clean);
}

#[test]
fn title_lines_are_named() {
    let input = "preamble-ragged.dat --subject 1 --stimulus 3 --category 4 --rt 5";
    cases()
        .assert_refused(input, &["line 16", "6 cells and the first row has 5", "lines 1 to 3 were taken for a title"]);
}

#[test]
fn values_held_for_a_block_are_not_sorted() {
    let lab = cases();
    lab.rewrite("zero-for-no-feedback.csv", "blocks.txt", "", |index, row| {
        format!("1 {} {} {} {}", row[2], row[4], row[5], [77, 49, 91, 35, 7, 63][index / 84])
    });
    lab.fit("blocks.txt --subject 1 --stimulus 2,5 --category none --response 3 --rt 4");
}

#[test]
fn a_code_of_0_leaves_errors_as_they_are() {
    let lab = cases();
    for (file, code) in [("coded.csv", "0"), ("clean.csv", "")] {
        lab.rewrite(PLAIN, file, "subject,stimulus,category,acc,rt", |index, row| {
            let category = if index > 43 { code } else { row[2] };
            format!("p1,{},{category},{},{}", row[1], u8::from(row[2] == row[3]), row[4])
        });
    }
    for flags in ["--correct acc", "--correct acc --feedback-correct acc"] {
        let said = lab.assert_same(&format!("coded.csv --missing 0 {flags}"), &format!("clean.csv {flags}"));
        assert_says(&said, &["took 4 cells of `0` in column `category` for missing"]);
        assert!(!said.contains("`acc` for missing"), "{said}");
    }
}

#[test]
fn each_value_in_a_condition_must_occur() {
    let lab = cases();
    for flag in ["--where phase=1|7", "--where phase!=2|7", "--feedback-shown phase=1|7"] {
        lab.assert_refused(&format!("phase-code.csv {flag}"), &["no trial has the value `7`", "absent-values"]);
    }
    lab.assert_same("phase-code.csv --feedback-shown phase=1|7 --accept absent-values", "phase-code.clean.csv");
    assert_says(&lab.fit("phase-code.csv --where phase!=7").1, &["no trial has the value `7`"]);
    lab.write("two.csv", lab.read("phase-code.csv") + "p2,3,50,1,1,0.5\n");
    assert_says(&lab.fit("two.csv --where phase<3").1, &["leaves out every trial of subject `p2`"]);
}

#[test]
fn a_table_of_items_is_checked_as_trials_are() {
    let (lab, input) = (cases(), "item-names.csv --stimuli table.csv");
    let table = lab.read("item-names.coordinates.csv");
    lab.write("table.csv", table.replace("item,d1,d2,d3", ",0,1,2"));
    lab.assert_same(input, "item-names.clean.csv");
    lab.rewrite("item-names.coordinates.csv", "table.csv", "item,category,x,y,z", |_, row| {
        format!("{},{},{}", row[0], row[3], row[1..].join(","))
    });
    lab.assert_same(input, "item-names.clean.csv");
    lab.write("table.csv", table.replace("elm,0", "elm,-999"));
    lab.assert_refused(input, &["table.csv, line 3", "`-999` in column `d1`", "--missing -999"]);
    lab.assert_refused(&format!("{input} --missing -999"), &["`elm`", "lacks a coordinate"]);
}

#[test]
fn other_digits_in_a_name_are_not_features() {
    let lab = cases();
    let save = |prefix: &str| {
        lab.rewrite("bit-string.csv", "named.csv", HEADER, |_, row| {
            format!("p1,{prefix}_{}.png,{}", row[1], row[2..].join(","))
        });
    };
    save("set2");
    assert_says(&lab.assert_same("named.csv --features stimulus", "bit-string.clean.csv"), &["have 3 dimensions"]);
    save("set12");
    lab.assert_refused("named.csv --features stimulus", &["several strings of digits"]);
}

#[test]
fn a_list_of_one_key_or_time_is_that_value() {
    let lab = cases();
    lab.rewrite(PLAIN, "lists.csv", HEADER, |_, row| format!("{},['{}'],[{}]", row[..3].join(","), row[3], row[4]));
    lab.assert_same("lists.csv", PLAIN);
    lab.write("lists.csv", lab.read("lists.csv").replace("[1.01]", "\"[1,2]\""));
    lab.assert_refused("lists.csv", &["line 2", "needs a number"]);
}
