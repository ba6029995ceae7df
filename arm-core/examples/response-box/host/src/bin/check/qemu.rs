//! The firmware under QEMU.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{Receiver, channel};
use std::time::Duration;

use response_box_host::Link;

/// Each instruction takes 2 to this power nanoseconds of the board's time.
const SHIFT: u32 = 7;

/// The instructions that run in `micros` of the board's time.
pub fn instructions(micros: f64) -> f64 {
    micros * 1e3 / f64::from(1 << SHIFT)
}

/// A board, reached through its UART.
pub struct Qemu {
    process: Child,
    input: ChildStdin,
    lines: Receiver<String>,
}

impl Qemu {
    pub fn boot(machine: &str, image: &Path) -> Self {
        let mut process = Command::new("qemu-system-arm")
            .args(["-M", machine, "-display", "none", "-monitor", "none", "-serial", "stdio"])
            .args(["-icount", &format!("shift={SHIFT}"), "-kernel"])
            .arg(image)
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .expect("qemu-system-arm must be installed");
        let (input, output) = process.stdin.take().zip(process.stdout.take()).expect("both are piped");
        let (sender, lines) = channel();
        let mut output = BufReader::new(output).lines().map_while(Result::ok);
        std::thread::spawn(move || output.try_for_each(|line| sender.send(line)));
        Self { process, input, lines }
    }
}

impl Link for Qemu {
    fn send(&mut self, bytes: &[u8]) {
        self.input.write_all(bytes).expect("QEMU has stopped");
    }

    fn receive(&mut self) -> String {
        self.lines.recv_timeout(Duration::from_secs(120)).expect("the firmware sent nothing")
    }
}

impl Drop for Qemu {
    fn drop(&mut self) {
        // It may have stopped already.
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
