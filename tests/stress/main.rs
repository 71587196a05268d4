//! Crashes, memory and endurance. The long runs are `#[ignore]`d; docs/reliability.md has their commands.

#[allow(dead_code, unused_imports, reason = "it is written for the API tests, which use all of it")]
#[path = "../api/harness/mod.rs"]
mod harness;

mod crash;
#[cfg(target_os = "linux")]
mod memory;
#[cfg(target_os = "linux")]
mod soak;
