//! A workspace's row in `request_logs` is the lock on its entries, and its `floor` keeps entries that
//! were still queued in some process from reappearing after a clear. Those of an erased device are kept
//! out by looking for the device under that lock, which an erasure holds until it commits.

use std::collections::{HashMap, HashSet};

use uuid::Uuid;

use super::copy::copy_in;
use super::{Connection, Writer, devices};
use crate::domain::error::Result;
use crate::domain::page::{Page, Paging};
use crate::domain::request_log::{ENTRIES_KEPT, LogEntry, LogFilter, LogOrder};

macro_rules! select_entries {
    ($order:literal) => {
        concat!(
            "SELECT *, ((answered - arrival) / 1000 / 1000.0)::float8 AS duration_ms
             FROM request_log_entries
             WHERE workspace_id = $1 AND arrival > $2 AND arrival < $3
               AND ($4 IS NULL OR id = $4) AND ($5 IS NULL OR method = upper($5)) AND ($6 IS NULL OR path = $6)
               AND ($7 IS NULL OR status = $7) AND ($8 IS NULL OR idempotency_key = $8)
             ORDER BY arrival ",
            $order,
            " LIMIT $9"
        )
    };
}

/// Writes `entries` and trims each log, in a transaction of its own that does not wait for the disk.
/// `lost` has, for each workspace, the latest arrival that could not be kept.
///
/// It empties `entries` as it commits, so any that a failure leaves there were surely not written.
pub async fn append(db: &mut Writer, entries: &mut Vec<LogEntry>, lost: &HashMap<Uuid, i64>) -> Result<()> {
    let mut added: HashMap<Uuid, i64> = entries
        .iter()
        .map(|entry| entry.facts.workspace_id)
        .chain(lost.keys().copied())
        .map(|id| (id, 0))
        .collect();
    let mut workspaces: Vec<Uuid> = added.keys().copied().collect();
    workspaces.sort_unstable();

    sqlx::raw_sql("BEGIN; SET LOCAL synchronous_commit = off").execute(db.sql()).await?;
    let floors = sqlx::query_as(
        "SELECT log.* FROM unnest($1) id,
         LATERAL (SELECT workspace_id, floor FROM request_logs WHERE workspace_id = id FOR UPDATE) log",
    );
    let floors: HashMap<Uuid, i64> =
        floors.bind(&workspaces).fetch_all(db.sql()).await?.into_iter().collect();
    let is_kept =
        |workspace: &Uuid, arrival: i64| floors.get(workspace).is_some_and(|floor| arrival > *floor);
    entries.retain(|entry| is_kept(&entry.facts.workspace_id, entry.facts.arrival));
    drop_erased(db, entries).await?;
    entries.iter().for_each(|entry| *added.entry(entry.facts.workspace_id).or_default() += 1);
    insert(db, entries).await?;

    let counts: Vec<i64> = workspaces.iter().map(|id| added[id]).collect();
    let losses: Vec<bool> =
        workspaces.iter().map(|id| lost.get(id).is_some_and(|at| is_kept(id, *at))).collect();
    sqlx::query(
        "SELECT trim_request_log(id, added, lost, $4) FROM unnest($1, $2, $3) AS log (id, added, lost)",
    )
    .bind(workspaces)
    .bind(counts)
    .bind(losses)
    .bind(ENTRIES_KEPT)
    .execute(db.sql())
    .await?;
    entries.clear();
    sqlx::raw_sql("COMMIT").execute(db.sql()).await?;
    Ok(())
}

async fn drop_erased(db: &mut Connection, entries: &mut Vec<LogEntry>) -> Result<()> {
    let named: HashSet<_> =
        entries.iter().filter_map(|entry| Some((entry.facts.workspace_id, entry.device_id?))).collect();
    if !named.is_empty() {
        let (workspaces, ids): (Vec<Uuid>, Vec<Uuid>) = named.into_iter().unzip();
        let existing = HashSet::<Uuid>::from_iter(devices::existing(db, &workspaces, &ids).await?);
        entries.retain(|entry| entry.device_id.is_none_or(|id| existing.contains(&id)));
    }
    Ok(())
}

async fn insert(db: &mut Writer, entries: &[LogEntry]) -> Result<()> {
    let statement = "COPY request_log_entries (
        workspace_id, arrival, answered, fingerprint, retry_after, safe_to_repeat, id, at, method, path, query,
        status, code, user_agent, idempotency_key, idempotency, request_mismatch, committed, fault,
        request_body, response_body, device_id, decisions, client_hung_up, created) FROM STDIN (FORMAT binary)";
    copy_in(db, statement, entries, |rows, entry| {
        let facts = &entry.facts;
        rows.add(&[
            &facts.workspace_id,
            &facts.arrival,
            &facts.answered,
            &facts.fingerprint,
            &facts.retry_after,
            &facts.safe_to_repeat,
            &entry.id,
            &entry.at,
            &entry.method,
            &entry.path,
            &entry.query,
            &entry.status,
            &entry.code,
            &entry.user_agent,
            &entry.idempotency_key,
            &entry.idempotency.map(|outcome| outcome.as_str()),
            &entry.request_mismatch,
            &entry.committed,
            &entry.fault.map(|kind| kind.as_str()),
            &entry.request_body,
            &entry.response_body,
            &entry.device_id,
            &entry.decisions.as_ref().and_then(|decisions| serde_json::to_string(decisions).ok()),
            &entry.client_hung_up,
            &facts.created,
        ]);
    })
    .await
}

pub async fn list(
    db: &mut Connection,
    workspace: Uuid,
    filter: &LogFilter,
    paging: Paging<i64>,
) -> Result<Page<LogEntry>> {
    let (sql, after, before) = if filter.order == Some(LogOrder::Descending) {
        (select_entries!("DESC"), None, paging.after)
    } else {
        (select_entries!("ASC"), paging.after, None)
    };
    let rows = sqlx::query_as(sql)
        .bind(workspace)
        .bind(after.unwrap_or(0))
        .bind(before.unwrap_or(i64::MAX))
        .bind(filter.id)
        .bind(&filter.method)
        .bind(&filter.path)
        .bind(filter.status)
        .bind(&filter.idempotency_key)
        .bind(paging.rows_to_fetch())
        .fetch_all(db.sql())
        .await?;
    Ok(paging.page(rows, |entry: &LogEntry| entry.facts.arrival))
}

/// The log's floor, and whether entries have been lost or pushed out since it was last cleared.
pub async fn extent(db: &mut Connection, workspace: Uuid) -> Result<(i64, bool)> {
    let query = sqlx::query_as("SELECT floor, incomplete FROM request_logs WHERE workspace_id = $1");
    Ok(query.bind(workspace).fetch_optional(db.sql()).await?.unwrap_or_default())
}

/// Removes the entries of a device that this transaction has deleted.
pub async fn forget_device(db: &mut Writer, workspace: Uuid, device: Uuid) -> Result<()> {
    // A statement of its own, so that the next one sees the batch that it may have waited for.
    sqlx::query("SELECT FROM request_logs WHERE workspace_id = $1 FOR UPDATE")
        .bind(workspace)
        .execute(db.sql())
        .await?;
    let query = sqlx::query(
        "WITH gone AS (DELETE FROM request_log_entries WHERE workspace_id = $1 AND device_id = $2 RETURNING 1)
         UPDATE request_logs SET entries = entries - (SELECT count(*) FROM gone) WHERE workspace_id = $1",
    );
    query.bind(workspace).bind(device).execute(db.sql()).await?;
    Ok(())
}

/// Removes every entry, and bars those that arrived up to `floor`.
pub async fn clear(db: &mut Writer, workspace: Uuid, floor: i64) -> Result<()> {
    let lock = "UPDATE request_logs SET entries = 0, incomplete = false, floor = greatest(floor, $2) WHERE workspace_id = $1";
    sqlx::query(lock).bind(workspace).bind(floor).execute(db.sql()).await?;
    sqlx::query("DELETE FROM request_log_entries WHERE workspace_id = $1")
        .bind(workspace)
        .execute(db.sql())
        .await?;
    Ok(())
}
