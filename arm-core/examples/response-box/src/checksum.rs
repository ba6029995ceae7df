//! The CRC-32 of a snapshot's lines, each with a line feed.

use core::fmt::{self, Display};

use crc::{CRC_32_ISO_HDLC, Crc, Digest, NoTable};

static CRC: Crc<u32, NoTable> = Crc::<u32, NoTable>::new(&CRC_32_ISO_HDLC);

pub struct Checksum(Digest<'static, u32, NoTable>);

impl fmt::Write for Checksum {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0.update(text.as_bytes());
        Ok(())
    }
}

impl Checksum {
    pub fn new() -> Self {
        Self(CRC.digest())
    }

    pub fn add(&mut self, line: &dyn Display) {
        // Neither side can fail.
        let _ = fmt::write(self, format_args!("{line}\n"));
    }

    pub fn finish(self) -> u32 {
        self.0.finalize()
    }
}
