//! Speaking the box's protocol.

use response_box::HEADER;

use crate::Planned;

/// A connection to a box.
pub trait Link {
    /// Sends bytes.
    fn send(&mut self, bytes: &[u8]);

    /// Waits for the box's next line. Panics if none comes.
    fn receive(&mut self) -> String;

    /// Sends a line and returns the answer.
    fn ask(&mut self, line: &str) -> String {
        self.send(format!("{line}\n").as_bytes());
        self.receive()
    }

    /// Sends a line, and panics unless the answer is `ok`. Returns its message.
    fn tell(&mut self, line: &str) -> String {
        let row = self.ask(line);
        assert_eq!(cell(&row, "event"), "ok", "{line} was answered with {row}");
        cell(&row, "message").into()
    }

    /// Runs a trial on a scripted subject, and returns its row.
    fn run(&mut self, trial: &Planned) -> String {
        let hidden = if trial.shown { "" } else { " hidden" };
        self.tell(&format!("stimulus {} {}{hidden}", trial.stimulus, trial.category + 1));
        match trial.press {
            Some((choice, micros)) => self.ask(&format!("go # {} {micros}", choice + 1)),
            None => self.ask("go"),
        }
    }

    /// The lines that restore the present session.
    fn save(&mut self) -> Vec<String> {
        self.send(b"save\n");
        let rows = std::iter::repeat_with(|| self.receive()).take_while(|row| cell(row, "event") == "state");
        rows.map(|row| cell(&row, "message").into()).collect()
    }
}

/// A row's cell in the named column, or "" if it has none.
pub fn cell<'a>(row: &'a str, column: &str) -> &'a str {
    let header = HEADER.to_string();
    header.split(',').zip(row.split(',')).find(|&(name, _)| name == column).map_or("", |(_, cell)| cell)
}
