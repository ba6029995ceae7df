use arm_core::Variant;
use response_box_host::{Link, cell, in_memory, simulated_trials};

use crate::{assert_refused, set_up};

fn snapshot() -> Vec<String> {
    in_memory(|link| {
        set_up(link, &[Variant::SGP, Variant::ICM1]);
        simulated_trials(6).take(7).for_each(|trial| drop(link.run(&trial)));
        link.save()
    })
}

/// Sends every line, and returns the last answer.
fn send(link: &mut dyn Link, lines: &[String]) -> String {
    lines.iter().fold(String::new(), |_, line| link.ask(line))
}

#[test]
fn a_restored_session_goes_on_bit_for_bit() {
    let variants: Vec<_> = Variant::all().collect();
    // Before any trial, between two rehearsals, and once the trace stores have wrapped round.
    for (variants, done) in variants.chunks(4).flat_map(|variants| [0, 13, 152].map(|done| (variants, done))) {
        let rest = |link: &mut dyn Link| {
            let rows: Vec<_> = simulated_trials(7).skip(done).take(20).map(|trial| link.run(&trial)).collect();
            (rows, link.save())
        };
        let (saved, unbroken) = in_memory(|link| {
            set_up(link, variants);
            simulated_trials(7).take(done).for_each(|trial| drop(link.run(&trial)));
            (link.save(), rest(link))
        });
        let restored = in_memory(|link| {
            saved.iter().for_each(|line| drop(link.tell(line)));
            rest(link)
        });
        assert_eq!(restored, unbroken);
    }
}

#[test]
fn a_damaged_snapshot_leaves_the_box_empty() {
    let whole = snapshot();
    in_memory(|link| {
        let empty = link.save();
        for index in 1..whole.len() - 1 {
            let (mut short, mut altered, mut swapped) = (whole.clone(), whole.clone(), whole.clone());
            short.remove(index);
            let last = altered[index].pop();
            altered[index].push(if last == Some('1') { '2' } else { '1' });
            swapped.swap(index, index % (whole.len() - 2) + 1);
            for damaged in [short, altered, swapped] {
                assert_refused(&send(link, &damaged), "snapshot");
                assert_eq!(link.save(), empty);
            }
        }
        assert_eq!(cell(&send(link, &whole), "event"), "ok");
    });
}

#[test]
fn another_version_is_refused() {
    let mut lines = snapshot();
    lines[0] = lines[0].replace("restore 1", "restore 2");
    in_memory(|link| {
        let empty = link.save();
        assert_refused(&link.ask(&lines[0]), "this version");
        assert_refused(&send(link, &lines[1..]), "snapshot");
        assert_eq!(link.save(), empty);
    });
}

#[test]
fn no_trial_runs_on_half_a_snapshot() {
    let lines = snapshot();
    in_memory(|link| {
        send(link, &lines[..10]);
        for (line, cause) in
            [("stimulus 4 1", "after restore"), ("weights 1 0 -1", "at least 0"), ("weights 1 100 1", "point")]
        {
            assert_refused(&link.ask(line), cause);
        }
        link.tell("clear");
        assert_eq!(cell(&send(link, &lines), "event"), "ok");
    });
}
