//! What one run of the program costs, and so how many can share the machine.

use std::thread::available_parallelism;
use std::time::Duration;

use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;

/// Runs mostly sleep. Many more would need more open files than macOS allows by default.
const MOST_JOBS: usize = 48;
const MEMORY_FOR_ALL: usize = 2 << 30;

/// About what `check` needs to compare one location.
const BYTES_A_THING: usize = 4096;

#[derive(Default)]
pub struct Appetite {
    processor: Duration,
    bytes: usize,
}

impl Appetite {
    /// Measures the children that end during `work`.
    pub fn of<T>(work: impl FnOnce() -> T) -> (T, Self) {
        let before = Self::so_far();
        let result = work();
        let after = Self::so_far();
        (result, Self { processor: after.processor.saturating_sub(before.processor), bytes: after.bytes })
    }

    /// `things` is how many locations, campaigns and so on a run leaves.
    pub fn jobs(&self, things: usize) -> usize {
        (MEMORY_FOR_ALL / (1 + self.bytes + things * BYTES_A_THING)).clamp(2, MOST_JOBS)
    }

    /// Started faster than this, runs would only starve one another, and set off their own timeouts.
    pub fn pause_between_starts(&self) -> Duration {
        self.processor / available_parallelism().map_or(1, |cores| cores.get() as u32)
    }

    fn so_far() -> Self {
        let unit = if cfg!(target_os = "macos") { 1 } else { 1024 };
        getrusage(UsageWho::RUSAGE_CHILDREN).map_or_else(
            |_| Self::default(),
            |usage| Self {
                processor: Duration::from_micros(
                    (usage.user_time() + usage.system_time()).num_microseconds() as u64,
                ),
                bytes: usage.max_rss() as usize * unit,
            },
        )
    }
}
