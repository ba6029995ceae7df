//! The columns that subjects keep for results to show, and conditions on them.

use arm_std::data::Selection;
use arm_std::{Data, ReadOptions, Subject};

fn read(files: &[&str], options: &ReadOptions) -> Subject {
    let folder = tempfile::tempdir().unwrap();
    let paths = Vec::from_iter((0..files.len()).map(|index| folder.path().join(format!("{index}.csv"))));
    paths.iter().zip(files).for_each(|(path, text)| std::fs::write(path, text).unwrap());
    Data::read(&paths, options).unwrap().subjects.remove(0)
}

fn columns(subject: &Subject) -> Vec<String> {
    subject.input_columns().map(|(name, cells)| format!("{name}={}", cells.join("|"))).collect()
}

const SESSIONS: [&str; 2] = [
    ",subject,Trial,stim,cat,Group,note,note,room\n1,s,4,1.0,A,old,#REF!,x,1\n2,s,3,2,B,old,,x,1\n",
    "Group,subject,Trial,stim,cat,note,hand,room\nold,s,1,3,A,NA,left,2\nold,s,2,4,B,,left,2\n",
];

#[test]
fn input_columns_follow_their_trials() {
    let subject = read(&SESSIONS, &ReadOptions { keep_all: true, ..ReadOptions::default() });
    let expected = "subject=s|s|s|s Trial=1|2|3|4 stim=3|4|2|1.0 cat=A|B|B|A Group=old|old|old|old note=NA|||#REF! \
                    note=||x|x room=2|2|1|1 hand=left|left||";
    assert_eq!(columns(&subject).join(" "), expected);
    assert_eq!(columns(&subject.with_records(subject.records().to_vec()).unwrap()), columns(&subject));
    assert!(columns(&read(&SESSIONS, &ReadOptions::default())).is_empty());
}

#[test]
fn columns_without_a_header_are_numbered() {
    let mut options = ReadOptions { keep_all: true, ..ReadOptions::default() };
    (options.columns.stimulus, options.columns.category) = (vec!["1".into()], Some("2".into()));
    assert_eq!(columns(&read(&["4,1,7\n5,2,7\n"], &options)), ["column_1=4|5", "column_2=1|2", "column_3=7|7"]);
}

#[test]
fn constants_have_no_role_and_one_value_in_all_sessions() {
    for keep_all in [false, true] {
        let options = ReadOptions { keep_all, keep: vec!["group".into()], ..ReadOptions::default() };
        assert!(read(&SESSIONS, &options).constants().eq([("Group", "old")]));
        assert!(read(&SESSIONS[..1], &options).constants().eq([("Group", "old"), ("note", "x"), ("room", "1")]));
    }
}

#[test]
fn a_selection_marks_the_trials_that_meet_it() {
    let trials = |condition: &str| {
        let selection: Selection = serde_json::from_value(condition.into()).unwrap();
        assert_eq!(selection.to_string(), condition);
        let options = ReadOptions { keep: vec![selection.column().into()], ..ReadOptions::default() };
        selection.trials(&read(&["stim,cat,Phase,dose\n1,A,study,1\n2,B,Test,NA\n3,A,test,3\n"], &options)).ok()
    };
    assert_eq!(trials("phase = TEST"), Some(vec![false, true, true]));
    assert_eq!(trials("dose<5"), Some(vec![true, false, true]));
    assert_eq!(trials("trial>2"), Some(vec![false, false, true]));
    assert_eq!([trials("phase>1"), trials("absent=1")], [None, None]);
    assert!(["phase", "=1", "dose<few"].iter().all(|text| text.parse::<Selection>().is_err()));
}
