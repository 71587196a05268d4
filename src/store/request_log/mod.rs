//! A workspace's row in `request_logs` is the lock on its entries, and its `floor` keeps entries that
//! were still queued in some process from reappearing after a clear. Those of an erased device are kept
//! out by looking for the device under that lock, which an erasure holds until it commits.

mod append;
mod read;

use uuid::Uuid;

pub use self::append::{Batch, Gaps, append};
pub use self::read::{extent, for_audit, list};
use super::Writer;
use crate::domain::error::Result;

/// Removes the entries of a device that this transaction has deleted.
pub async fn forget_device(db: &mut Writer, workspace: Uuid, device: Uuid) -> Result<()> {
    // A statement of its own, so that the next one sees the batch that it may have waited for.
    let lock = sqlx::query("SELECT FROM request_logs WHERE workspace_id = $1 FOR UPDATE");
    lock.bind(workspace).execute(db.sql()).await?;
    let query = sqlx::query(
        "WITH gone AS (DELETE FROM request_log_entries WHERE workspace_id = $1 AND device_id = $2 RETURNING refusal, bulk)
         UPDATE request_logs SET entries = entries - (SELECT count(*) FROM gone WHERE NOT refusal),
             bulk = bulk - (SELECT coalesce(sum(bulk), 0) FROM gone WHERE NOT refusal),
             refusals = refusals - (SELECT count(*) FROM gone WHERE refusal)
         WHERE workspace_id = $1",
    );
    query.bind(workspace).bind(device).execute(db.sql()).await?;
    Ok(())
}

/// Removes every entry, and bars those that arrived up to `floor`.
pub async fn clear(db: &mut Writer, workspace: Uuid, floor: i64) -> Result<()> {
    let lock = sqlx::query(
        "UPDATE request_logs
         SET entries = 0, bulk = 0, refusals = 0, refusals_not_kept = 0, incomplete = false, floor = greatest(floor, $2)
         WHERE workspace_id = $1",
    );
    lock.bind(workspace).bind(floor).execute(db.sql()).await?;
    let delete = sqlx::query("DELETE FROM request_log_entries WHERE workspace_id = $1");
    delete.bind(workspace).execute(db.sql()).await?;
    Ok(())
}
