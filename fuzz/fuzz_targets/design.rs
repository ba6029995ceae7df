//! Any bytes are a design or are refused, and a design gives the trials that it promises.
#![no_main]

use arm_std::Design;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(design) = Design::parse("fuzz.toml", bytes) else { return };
    if design.trials() <= 1000 {
        assert_eq!(design.subject("s", &mut arm_std::rng(1)).unwrap().len(), design.trials());
    }
});
