use std::cell::Cell;

use embedded_hal::digital::{ErrorKind, ErrorType, InputPin};
use response_box::{ResponseBox, Session};
use response_box_host::{Cable, cell};

/// Whether a contact is closed so many microseconds after `go`, or `None` if it cannot be read.
type Contact<'a> = &'a dyn Fn(u32) -> Option<bool>;

struct Pin<'a>(&'a Cell<u32>, Contact<'a>);

impl ErrorType for Pin<'_> {
    type Error = ErrorKind;
}

impl InputPin for Pin<'_> {
    fn is_low(&mut self) -> Result<bool, ErrorKind> {
        let closed = (self.1)(self.0.get());
        self.0.set(self.0.get() + 5);
        closed.ok_or(ErrorKind::Other)
    }

    fn is_high(&mut self) -> Result<bool, ErrorKind> {
        self.is_low().map(|low| !low)
    }
}

/// The row of a trial with a 1 s deadline and 5 ms of debouncing. The buttons are read every 10 microseconds.
fn row(contacts: [Contact<'_>; 2]) -> String {
    let (cable, time, mut session) = (Cable::default(), Cell::new(0_u32), Session::new());
    let clock = || time.get().wrapping_sub(200_000);
    let mut response_box = ResponseBox::new(&cable, contacts.map(|contact| Pin(&time, contact)), clock, &mut session);
    cable.send(b"timing deadline=1\nstimulus 3 1\ngo\n", || response_box.poll());
    std::iter::from_fn(|| cable.receive()).last().unwrap()
}

/// The response, the response time and the deadline, for contacts that are closed during these milliseconds.
fn outcome(first: &[(u32, u32)], second: &[(u32, u32)]) -> [String; 3] {
    let closed =
        |spans: &[(u32, u32)], micros| Some(spans.iter().any(|&(start, end)| (start..end).contains(&(micros / 1000))));
    let row = row([&|micros| closed(first, micros), &|micros| closed(second, micros)]);
    ["response", "rt", "deadline"].map(|column| cell(&row, column).into())
}

const TIMED_OUT: [&str; 3] = ["", "", "1.0"];

#[test]
fn a_bouncing_press_is_timed_from_its_first_touch() {
    assert_eq!(outcome(&[], &[(400, 401), (403, 404), (406, 500)]), ["2", "0.4", ""]);
}

#[test]
fn a_glitch_is_no_press() {
    assert_eq!(outcome(&[(100, 102), (600, 700)], &[]), ["1", "0.6", ""]);
    assert_eq!(outcome(&[(100, 104)], &[(102, 200)]), ["2", "0.102", ""]);
    assert_eq!(outcome(&[(998, 1001)], &[]), TIMED_OUT);
}

#[test]
fn the_earlier_touch_wins_although_it_settles_later() {
    assert_eq!(outcome(&[(301, 400)], &[(300, 302), (304, 400)]), ["2", "0.3", ""]);
}

#[test]
fn a_held_button_must_be_let_go_first() {
    assert_eq!(outcome(&[(0, 2000)], &[]), TIMED_OUT);
    assert_eq!(outcome(&[(0, 2000)], &[(500, 600)]), ["2", "0.5", ""]);
    assert_eq!(outcome(&[(0, 100), (101, 102), (700, 800)], &[]), ["1", "0.7", ""]);
}

#[test]
fn the_deadline_applies_to_the_touch() {
    assert_eq!(outcome(&[(999, 1100)], &[]), ["1", "0.999", ""]);
    assert_eq!(outcome(&[(1001, 1100)], &[]), TIMED_OUT);
}

#[test]
fn a_faulty_button_gives_a_trial_that_is_neither_answered_nor_timed_out() {
    let faults: [(Contact<'_>, &str); 2] =
        [(&|_| None, "readable"), (&|micros| Some(micros / 1000 % 2 == 1), "still within a second")];
    for (contact, cause) in faults {
        let row = row([contact, &|_| Some(false)]);
        let cells = ["event", "stimulus", "response", "deadline"].map(|column| cell(&row, column));
        assert_eq!(cells, ["trial", "3.0", "", ""]);
        assert!(cell(&row, "message").contains(cause), "{row}");
    }
}
