//! Picks the board by the target, and gives the linker its memory map.

use std::env;

fn main() {
    let board = match env::var("TARGET").unwrap_or_default().as_str() {
        "thumbv7em-none-eabihf" => "mps2",
        "thumbv6m-none-eabi" => "microbit",
        other => panic!("there is no board for {other}: pass --target thumbv7em-none-eabihf or thumbv6m-none-eabi"),
    };
    println!("cargo::rustc-check-cfg=cfg(board, values(\"mps2\", \"microbit\"))");
    println!("cargo::rustc-cfg=board=\"{board}\"");
    println!("cargo::rustc-link-search={}/memory/{board}", env!("CARGO_MANIFEST_DIR"));
    println!("cargo::rustc-link-arg=-Tlink.x");
    println!("cargo::rerun-if-changed=memory");
}
