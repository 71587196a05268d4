//! Advisory locks, which end with their transaction.
//!
//! A change takes its locks in this order, so that no two deadlock: its key, the workspace,
//! the workspace's locations, its campaign names, rows, and last the quota counters.

use uuid::Uuid;
use xxhash_rust::xxh3::{Xxh3Default, xxh3_64_with_seed};

use super::Writer;
use crate::domain::error::Result;
use crate::domain::record::Key;

pub(super) fn of_key(key: &Key) -> i64 {
    let mut hasher = Xxh3Default::new();
    for part in [
        &key.workspace_id.as_bytes()[..],
        key.device_id.as_bytes(),
        key.path.as_bytes(),
        b"\0",
        key.text.as_bytes(),
    ] {
        hasher.update(part);
    }
    hasher.digest() as i64
}

/// Shared by every change, and exclusive for reset and delete.
pub(super) fn of_workspace(workspace: Uuid) -> i64 {
    xxh3_64_with_seed(workspace.as_bytes(), 1) as i64
}

fn of_locations(workspace: Uuid) -> i64 {
    xxh3_64_with_seed(workspace.as_bytes(), 2) as i64
}

/// Keeps the stored locations as they are. Others may still add to them.
pub async fn share_locations(db: &mut Writer, workspace: Uuid) -> Result<()> {
    sqlx::query("SELECT pg_advisory_xact_lock_shared($1)")
        .bind(of_locations(workspace))
        .execute(db.sql())
        .await?;
    Ok(())
}

/// For changing or deleting stored locations.
pub async fn own_locations(db: &mut Writer, workspace: Uuid) -> Result<()> {
    own(db, of_locations(workspace)).await
}

/// For renaming. Two campaigns that swap names at once would wait for each other in the unique index.
pub async fn own_campaign_names(db: &mut Writer, workspace: Uuid) -> Result<()> {
    own(db, xxh3_64_with_seed(workspace.as_bytes(), 3) as i64).await
}

async fn own(db: &mut Writer, lock: i64) -> Result<()> {
    sqlx::query("SELECT pg_advisory_xact_lock($1)").bind(lock).execute(db.sql()).await?;
    Ok(())
}

/// Ends the sessions of a process that froze in mid-COPY or mid-result, which no timeout of Postgres
/// reaches. Ending one aborts its change, so this can never let a second copy run beside a first.
pub async fn end_stuck_sessions(db: &mut Writer) -> Result<usize> {
    let ended = sqlx::query(
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity
         WHERE datname = current_database() AND usename = current_user AND application_name = 'bubbl-server'
           AND state = 'active' AND wait_event IN ('ClientRead', 'ClientWrite')
           AND query_start < clock_timestamp() - interval '30 seconds'",
    );
    Ok(ended.fetch_all(db.sql()).await?.len())
}
