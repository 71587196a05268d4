//! Keeps long computations, such as those on polygons, from holding up other requests.

use crate::domain::error::{Error, Result};

/// Runs `work` on another thread if it `is_heavy`. Light work is done sooner than it is handed over.
pub async fn offload_if<T: Send + 'static>(
    is_heavy: bool,
    work: impl FnOnce() -> T + Send + 'static,
) -> Result<T> {
    if is_heavy { tokio::task::spawn_blocking(work).await.map_err(Error::bug) } else { Ok(work()) }
}
