//! Each rule finds one kind of mistake.

pub mod key_reused;
pub mod never_retried;
pub mod no_backoff;
pub mod refusal_retried;
pub mod retry_after;
pub mod set_up;
pub mod started_over;
pub mod still_running;
pub mod swallowed_change;
pub mod unsafe_retry;
