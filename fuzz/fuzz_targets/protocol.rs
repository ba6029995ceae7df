//! Whatever the response box is sent, its log stays one table with no NaN, and it still answers afterwards.
#![no_main]

use response_box::scripted::Subject;
use response_box::{HEADER, Session};
use response_box_host::Cable;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (cable, mut session) = (Cable::default(), Session::new());
    // A millisecond passes at each look, so that a wait for a press that never comes is short.
    let mut now = 0_u32;
    let subject = Subject::new(&cable, move || {
        now = now.wrapping_add(1000);
        now
    });
    let mut response_box = subject.response_box(&mut session);
    cable.send(bytes, || response_box.poll());
    cable.send(b"\nclear\n", || response_box.poll());

    let columns = HEADER.to_string().split(',').count();
    let rows: Vec<_> = std::iter::from_fn(|| cable.receive()).collect();
    for row in &rows {
        assert!(row.split(',').count() == columns && !row.contains('"') && !row.contains(",NaN,"), "{row}");
    }
    assert!(rows.last().is_some_and(|row| row.starts_with("ok,")), "{rows:?}");
});
