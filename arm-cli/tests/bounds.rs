//! `arm bounds` and `arm trajectories`, as a user runs them.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::{Command, Output};

use arm_std::trajectory::{Criterion, Jumper, Mover, Structure, Task};

fn arm(folder: &Path, arguments: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_arm")).current_dir(folder).args(arguments.split(' ')).output().unwrap()
}

/// A result file of a run that must succeed, as rows of cells.
fn result(folder: &Path, arguments: &str, file: &str) -> Vec<Vec<String>> {
    let output = arm(folder, &format!("{arguments} --out out --overwrite"));
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    assert!(fs::read_to_string(folder.join("out/report.html")).unwrap().contains("<svg"));
    let text = fs::read_to_string(folder.join("out").join(file)).unwrap();
    assert!(!text.contains("NaN") && !text.contains("inf"));
    text.lines().map(|line| line.split(',').map(String::from).collect()).collect()
}

fn column<'a>(rows: &'a [Vec<String>], name: &str) -> Vec<&'a str> {
    let index = rows[0].iter().position(|cell| cell == name).unwrap();
    rows[1..].iter().map(|row| row[index].as_str()).collect()
}

/// A folder with `all.csv`, of a simulated adaptive learner and a jumper, and `one.csv`, of the jumper's 200 trials.
fn simulated() -> tempfile::TempDir {
    let (task, mut rng) = (Task::paper(Structure::CS3, 180.0, 1).unwrap(), arm_std::rng(1));
    let mut rows = |name: &str, mover: &mut dyn Mover, stop| {
        let (trials, mut rows) = (task.order(&mut rng), String::new());
        let path = task.run_in_order(&trials, mover, stop, &mut rng).unwrap();
        for (index, ((item, place), &correct)) in trials.iter().zip(path.places()).zip(path.correct()).enumerate() {
            let [category, response] = [item.category, item.category ^ usize::from(!correct)].map(|k| ["A", "B"][k]);
            let ([x, y], block) = (item.point, index / 100 + 1);
            writeln!(rows, "{name},{block},{x},{y},{category},{response},{},{}", place.slope, place.intercept).unwrap();
        }
        rows
    };
    let adaptive = rows("steady", &mut task.adaptive().unwrap(), Some(Criterion::PAPER));
    let jumper = rows("jumpy", &mut Jumper::new(&task), None);
    let (folder, header) =
        (tempfile::tempdir().unwrap(), "subject,block,stimulus_1,stimulus_2,category,response,slope,intercept");
    fs::write(folder.path().join("all.csv"), format!("{header}\n{adaptive}{jumper}")).unwrap();
    fs::write(folder.path().join("one.csv"), format!("{header}\n{jumper}")).unwrap();
    folder
}

#[test]
fn bounds_are_fitted_by_subject_and_block() {
    let folder = simulated();
    let rows = result(folder.path(), "bounds one.csv", "bounds.csv");
    assert_eq!(rows[0][..9].join(","), "subject,block,model,trials,parameters,log_likelihood,aic,bic,accounted");
    let models = "guessing biased_guessing optimal unidimensional_1 unidimensional_2 linear conjunctive quadratic";
    assert_eq!(column(&rows, "model")[..8].join(" "), models);
    assert_eq!(column(&rows, "block"), [["1"; 8], ["2"; 8]].concat());
    assert_eq!(column(&result(folder.path(), "bounds all.csv --last 40", "bounds.csv"), "trials"), ["40"; 16]);
    assert_eq!(column(&result(folder.path(), "bounds one.csv --block-size 66", "bounds.csv"), "trials"), ["66"; 24]);
}

#[test]
fn a_subject_s_verdicts_depend_on_neither_threads_nor_other_subjects() {
    let (folder, flags) = (simulated(), "--learners adaptive,optimal --runs 40");
    let all = result(folder.path(), &format!("trajectories all.csv {flags} --threads 2"), "trajectories.csv");
    let one = result(folder.path(), &format!("trajectories one.csv {flags} --threads 1"), "trajectories.csv");
    assert_eq!(all[3..], one[1..]);
    assert_eq!(column(&all, "verdict"), ["consistent", "violates", "violates", "violates"]);
}

#[test]
fn without_data_the_paper_is_simulated() {
    // A low criterion ends the runs soon.
    let arguments = "trajectories --learners adaptive --runs 20 --stop-at 0.5";
    let rows = result(tempfile::tempdir().unwrap().path(), arguments, "cooling.csv");
    assert_eq!(
        column(&rows, "group").join(" "),
        "adaptive IBM1 IBM2 ICM1 ICM2 SE SG SEP SGP SEL SGL annealing rules jumper"
    );
    assert_eq!(column(&rows, "subjects"), ["48"; 14]);
}

#[test]
fn a_file_s_blocks_are_compared_as_structures() {
    let arguments =
        "trajectories all.csv --block block --learners annealing,rules,ALCOVE-contour-1 --runs 20 --stop-at 0.1";
    let rows = result(simulated().path(), arguments, "structures.csv");
    assert_eq!([column(&rows, "structure"), column(&rows, "median_trials")], [["1", "2"], ["40", "40"]]);
}

#[test]
fn wrong_calls_name_their_cause() {
    let folder = simulated();
    fs::write(folder.path().join("three.csv"), "stimulus,category,response\n1,A,A\n2,B,B\n3,C,C\n4,C,B\n").unwrap();
    fs::write(folder.path().join("two.csv"), "stimulus,category,response\n1,A,A\n2,B,B\n3,A,A\n4,B,B\n").unwrap();
    for (arguments, cause) in [
        ("bounds three.csv", "two categories"),
        ("bounds all.csv --last 2", "at least 4 responses"),
        ("bounds all.csv --block phase", "`phase`"),
        ("trajectories two.csv", "`criterion`"),
        ("trajectories all.csv --screen 100x100", "--screen"),
        ("trajectories all.csv --set retention=1", "--learners"),
        ("trajectories --learners best", "optimal, adaptive"),
        ("trajectories --set speed=1", "speed"),
        ("trajectories --stop-at 80", "at most 1"),
    ] {
        let output = arm(folder.path(), arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(output.status.code() == Some(2) && message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn a_time_matters_only_if_it_says_that_there_was_no_response() {
    let folder = simulated();
    let plain = fs::read_to_string(folder.path().join("one.csv")).unwrap();
    let time = |times: [&str; 4]| {
        let cells = ["rt"].into_iter().chain(times.into_iter().cycle());
        let rows = plain.lines().zip(cells).map(|(row, rt)| format!("{row},{rt}\n"));
        fs::write(folder.path().join("timed.csv"), rows.collect::<String>()).unwrap();
    };
    let expected = result(folder.path(), "bounds one.csv", "bounds.csv");
    for times in [["30"; 4], ["", "0.5", "0.6", "0.7"]] {
        time(times);
        assert_eq!(result(folder.path(), "bounds timed.csv", "bounds.csv"), expected);
        result(folder.path(), "trajectories timed.csv --learners adaptive --runs 20", "trajectories.csv");
    }
    for times in [["0", "30", "-1", "30"], ["0", "", "-1", "30"]] {
        time(times);
        assert_eq!(column(&result(folder.path(), "bounds timed.csv", "bounds.csv"), "trials")[0], "50");
        let notes = String::from_utf8(arm(folder.path(), "bounds timed.csv --out out --overwrite").stderr).unwrap();
        assert!(!["learn", "--deadline", "response time"].iter().any(|word| notes.contains(word)), "{notes}");
    }
}

#[test]
fn learners_count_trials_to_the_given_criterion_though_their_runs_do_not_stop() {
    let arguments = "trajectories one.csv --learners optimal --runs 20 --stop-at 0.1";
    let rows = result(simulated().path(), arguments, "learners.csv");
    assert_eq!([column(&rows, "stopped"), column(&rows, "trials_to_criterion")], [["FALSE"], ["40"]]);
}

#[test]
fn a_path_with_no_moves_is_left_out_of_the_share_that_violates() {
    let folder = simulated();
    let jumper = fs::read_to_string(folder.path().join("one.csv")).unwrap();
    let fixed = |row: &str| format!("{},250,1600\n", row.rsplitn(3, ',').last().unwrap().replace("jumpy", "still"));
    let still: String = jumper.lines().skip(1).map(fixed).collect();
    fs::write(folder.path().join("both.csv"), jumper + &still).unwrap();
    let printed = arm(folder.path(), "trajectories both.csv --learners adaptive --runs 20").stdout;
    let printed = String::from_utf8(printed).unwrap();
    let row = printed.lines().find(|line| line.starts_with("adaptive")).unwrap();
    assert_eq!(row.split_whitespace().nth(1), Some("100%"));
    assert!(printed.contains("1 of 1.") && printed.contains("1 path with no moves"), "{printed}");
}
