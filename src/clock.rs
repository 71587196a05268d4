//! The only place that reads the system time; `clippy.toml` keeps it so.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicI64, Ordering::Relaxed};

use chrono::{DateTime, SubsecRound, Utc};

use crate::domain::workspace::Clock;

/// Real time, cut to the microseconds that Postgres keeps.
#[expect(clippy::disallowed_methods)]
pub fn real_now() -> DateTime<Utc> {
    Utc::now().trunc_subsecs(6)
}

/// Real time in Unix nanoseconds, rising with every call. The last three digits tell processes apart.
pub fn unique_stamp() -> i64 {
    static LAST_MICROS: AtomicI64 = AtomicI64::new(0);
    static PROCESS: LazyLock<i64> = LazyLock::new(|| rand::random_range(0..1000));
    LAST_MICROS.fetch_max(real_now().timestamp_micros(), Relaxed);
    LAST_MICROS.fetch_add(1, Relaxed) * 1000 + *PROCESS
}

impl Clock {
    pub fn now(self) -> DateTime<Utc> {
        self.at(real_now())
    }
}
