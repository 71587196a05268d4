//! Keeps connections from using up the open files that running requests need.

use nix::sys::resource::{Resource, getrlimit, setrlimit};

/// The second is all that macOS grants, though it names no hard limit.
const WANTED: [u64; 2] = [65_536, 10_240];
/// For the runtimes, the listener, the log, and connections to Postgres outside the pool.
const SET_ASIDE: u64 = 96;

/// Raises the limit as far as it may go, and says how many connections then fit. More wait in the backlog.
pub fn make_room_for_connections(pool_size: usize) -> anyhow::Result<usize> {
    let (soft, hard) = getrlimit(Resource::RLIMIT_NOFILE)?;
    let mut higher = WANTED.into_iter().map(|wanted| wanted.min(hard)).filter(|wanted| *wanted > soft);
    let limit =
        higher.find(|wanted| setrlimit(Resource::RLIMIT_NOFILE, *wanted, hard).is_ok()).unwrap_or(soft);
    // Each has its socket, and may have an upload spooled to a file.
    let connections = (limit.saturating_sub(SET_ASIDE + pool_size as u64) / 2).clamp(8, WANTED[0]);
    if connections < 1000 {
        tracing::warn!(
            limit,
            connections,
            "the limit of open files allows few connections: raise `ulimit -Hn`"
        );
    }
    Ok(connections as usize)
}
