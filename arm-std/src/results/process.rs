//! Naming a process so that another can tell whether it still runs.

use std::fs;
use std::io::ErrorKind;

use sha2::{Digest, Sha256};

use crate::text::hex;

/// This process, as `PLACE-ID-START`. There is none on a system without `/proc`.
pub fn own_name() -> Option<String> {
    let stat = fs::read_to_string("/proc/self/stat").ok()?;
    Some(format!("{}-{}-{}", place()?, stat.split(' ').next()?, state_and_start(&stat)?.1))
}

/// Whether the process whose name begins `name` still runs; `None` if that cannot be seen from here.
pub fn is_running(name: &str) -> Option<bool> {
    let mut parts = name.split('-');
    let (its_place, id, start) = (parts.next()?, parts.next()?.parse::<u32>().ok()?, parts.next()?);
    if its_place != place()? {
        return None;
    }
    match fs::read_to_string(format!("/proc/{id}/stat")) {
        // An id is used again, and a dead process is listed until its parent has waited for it.
        Ok(stat) => state_and_start(&stat).map(|(state, since)| since == start && !matches!(state, "Z" | "X")),
        Err(error) => (error.kind() == ErrorKind::NotFound).then_some(false),
    }
}

/// The same for processes that are sure to see each other: those of one user in one container, since one boot.
fn place() -> Option<String> {
    let boot = fs::read_to_string("/proc/sys/kernel/random/boot_id").ok()?;
    let status = fs::read_to_string("/proc/self/status").ok()?;
    let user = status.lines().find(|line| line.starts_with("Uid:"))?;
    let container = (fs::read_link("/proc/self/ns/pid").ok()?, fs::read_link("/proc/self/ns/time").ok());
    let digest = Sha256::digest(format!("{boot}{user}{container:?}"));
    Some(hex(&digest[..8]))
}

fn state_and_start(stat: &str) -> Option<(&str, &str)> {
    // The command's name comes before these, in brackets, and may hold anything.
    let mut fields = stat.rsplit_once(')')?.1.split_whitespace();
    Some((fields.next()?, fields.nth(18)?))
}
