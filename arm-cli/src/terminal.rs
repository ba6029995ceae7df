//! Printing tables, whose names and labels come from a user's files.

use std::io::{self, IsTerminal, Write};

use arm_std::results::Table;

/// Prints CSV. A file or a pipe gets every cell exactly, but no cell can command a terminal.
pub fn print(table: Table<'_>) -> io::Result<()> {
    let out = io::stdout().lock();
    if out.is_terminal() { table.write_csv(Printable { out, line: vec![] }) } else { table.write_csv(out) }
}

/// Passes on whole lines, without their control characters.
struct Printable<W> {
    out: W,
    line: Vec<u8>,
}

impl<W: Write> Write for Printable<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        for &byte in bytes {
            if byte == b'\n' {
                writeln!(self.out, "{}", arm_report::printable(&String::from_utf8_lossy(&self.line)))?;
                self.line.clear();
            } else {
                self.line.push(byte);
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.out.flush()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escapes_are_dropped_wherever_a_write_ends() {
        let mut printable = Printable { out: vec![], line: vec![] };
        "é,\x1b[2J\n\u{9b}1m,2\n".bytes().for_each(|byte| printable.write_all(&[byte]).unwrap());
        assert_eq!(printable.out, "é, [2J\n 1m,2\n".as_bytes());
    }
}
