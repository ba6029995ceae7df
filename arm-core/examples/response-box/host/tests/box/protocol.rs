use arm_core::Variant;
use rand_core::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;
use response_box::scripted::Subject;
use response_box::{HEADER, LONGEST_LINE, MODELS, Session};
use response_box_host::{Cable, cell, in_memory, recipe, simulated_trials};

use crate::{assert_refused, set_up};

#[test]
fn a_bad_line_names_its_cause_and_changes_nothing() {
    let model = format!("model {}", recipe(Variant::SG));
    let bad = [
        ("fly", "a command must be"),
        ("stimulus 4\0 1", "printable ASCII"),
        (&format!("{}stimulus 4 1", " ".repeat(LONGEST_LINE)), "at most 256"),
        ("stimulus", "a stimulus must be"),
        ("stimulus inf 1", "a stimulus must be"),
        ("stimulus 4,5 1", "a stimulus must be"),
        ("stimulus 4 0", "a category must be"),
        ("stimulus 4 3", "a category must be"),
        ("stimulus 4 1 shown", "hidden"),
        ("stimulus 4 1 hidden 2", "extra words"),
        ("go", "the line after stimulus"),
        ("timing deadline=2 debounce=1", "debounce must be"),
        ("timing deadline=2 deadline=3", "only once"),
        ("timing dedline=2", "a name that the command has"),
        ("task least=0 greatest=9 anchors=off", "before any model"),
        ("model XYZ", "a variant must be"),
        ("model SG specificity=1", "retention must be given"),
        (&model.replace("retention=0.9", "retention=2"), "retention must be from 0 to 1"),
        (&format!("{model} inhibition=0.1"), "inhibition must be left out"),
        ("suggest", "at least one"),
        ("suggest 4 x", "a stimulus must be"),
        ("restore 1 2 100 128", "after a reset or clear"),
        ("weights 1 0 5", "a command must be"),
        ("clear all", "extra words"),
    ];
    in_memory(|link| {
        set_up(link, &[Variant::SGP, Variant::IBM1]);
        let before = link.save();
        for (line, cause) in bad {
            assert_refused(&link.ask(line), cause);
        }
        assert_eq!(link.save(), before);
    });
}

#[test]
fn commands_out_of_order_are_refused() {
    let model = format!("model {}", recipe(Variant::SG));
    in_memory(|link| {
        assert_refused(&link.ask(&model), "task must be sent before model");
        assert_refused(&link.ask("task least=0 greatest=9"), "anchors must be");
        assert_refused(&link.ask("task least=9 greatest=9 anchors=off"), "least must be");
        assert_refused(&link.ask("task least=0 greatest=9 anchors=off lapse=1"), "lapse must be");
        assert_refused(&link.ask("suggest 1 2"), "at least 2");
        set_up(link, &[Variant::SG; MODELS]);
        assert_refused(&link.ask(&model), "the number of models");
        link.tell("clear");
        set_up(link, &[]);
        link.tell("stimulus 1 1");
        link.ask("stimulus 2 l");
        assert_refused(&link.ask("go"), "the line after stimulus");
        link.tell("stimulus 1 1");
        assert_eq!(cell(&link.ask("go"), "trial"), "1");
        assert_refused(&link.ask(&model), "before the first trial");
    });
}

#[test]
fn a_half_sent_line_is_dropped() {
    in_memory(|link| {
        link.send(b"stimulus 4");
        assert_refused(&link.receive(), "without a pause");
        link.tell("stimulus 42 1");
        assert_eq!(cell(&link.ask("go"), "stimulus"), "42.0");
    });
}

#[test]
fn line_ends_blanks_and_comments_are_free() {
    in_memory(|link| {
        link.send(b"\r\n# block 1\r\n \tstimulus\t-7.5  # no category\r\ngo\r");
        assert_eq!(cell(&link.receive(), "event"), "ok");
        let row = link.receive();
        assert_eq!(["stimulus", "category", "feedback_shown"].map(|column| cell(&row, column)), ["-7.5", "", "0"]);
    });
}

#[test]
fn a_stimulus_off_the_grid_is_flagged() {
    in_memory(|link| {
        set_up(link, &[Variant::SG]);
        link.tell("stimulus 100 1");
        assert!(cell(&link.ask("go"), "message").contains("outside"));
    });
}

#[test]
fn after_noise_the_session_goes_on_and_the_log_is_still_one_table() {
    let (cable, mut session) = (Cable::default(), Session::new());
    let subject = Subject::new(&cable, || 0);
    let mut response_box = subject.response_box(&mut session);
    let mut send = |bytes: &[u8]| cable.send(bytes, || response_box.poll());
    let mut noise = vec![0; 100_000];
    Xoshiro256PlusPlus::seed_from_u64(4).fill_bytes(&mut noise);
    send(&noise);
    send(b"\nmodel ?\nstimulus 4");
    cable.noisy.set(true);
    send(b" 1\nstimulus 42 1\ngo\n");
    let rows: Vec<_> = std::iter::from_fn(|| cable.receive()).collect();
    let columns = HEADER.to_string().split(',').count();
    assert!(rows.iter().all(|row| row.split(',').count() == columns && !row.contains('"')));
    let [errors @ .., serial_error, _, trial] = &rows[..] else { panic!("too few rows") };
    assert!(errors.len() > 500 && errors.iter().all(|row| row.starts_with("error,,,,")));
    assert_refused(serial_error, "serial error");
    assert!(trial.starts_with("trial,1,42.0,1,1,"));
}

#[test]
fn the_prediction_comes_before_the_press() {
    in_memory(|link| {
        set_up(link, &[Variant::SGP]);
        simulated_trials(5).take(20).for_each(|trial| drop(link.run(&trial)));
        let (prediction, trial) = (link.ask("stimulus 38 1"), link.ask("go # 1 500000"));
        assert!(crate::number(&prediction, "activation_1") > crate::number(&prediction, "activation_2"));
        assert_eq!(cell(&prediction, "activation_1"), cell(&trial, "activation_1"));
    });
}
