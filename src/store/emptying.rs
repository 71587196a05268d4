//! Deletes a workspace's rows, in statements that stay short however many there are. An operator's
//! `statement_timeout` then cannot make a workspace impossible to delete.

use sqlx::AssertSqlSafe;
use uuid::Uuid;

use super::Writer;
use crate::domain::error::Result;

const BATCH: usize = 5000;

/// What a reset empties, the request log and the faults aside. A table comes before any that it refers to.
pub const ALL_DATA: &[&str] = &[
    "notifications",
    "campaigns",
    "locations",
    "location_tags",
    "idempotency_records",
    "devices",
    "deliveries",
    "device_events",
    "test_device_codes",
    "visits",
    "notification_counts",
];

/// What a snapshot holds.
pub const CONTENT: &[&str] = ALL_DATA.split_at(4).0;

/// Also puts the quotas' counters back to zero. The caller holds the workspace exclusively.
pub async fn empty(db: &mut Writer, workspace: Uuid, tables: &[&str]) -> Result<()> {
    let probe = |table| format!("EXISTS (SELECT FROM {table} WHERE workspace_id = $1 OFFSET {BATCH})");
    let probes = tables.iter().map(probe).collect::<Vec<_>>().join(", ");
    let probes = sqlx::query_scalar(AssertSqlSafe(format!("SELECT ARRAY[{probes}]")));
    let is_large: Vec<bool> = probes.bind(workspace).fetch_one(db.sql()).await?;
    let mut deletes = Vec::new();
    for (table, is_large) in tables.iter().zip(is_large) {
        if is_large {
            delete_in_batches(db, workspace, table).await?;
        } else {
            deletes.push(format!(", {table}_ AS (DELETE FROM {table} WHERE workspace_id = $1)"));
        }
    }
    let rest = format!(
        "WITH counters AS (UPDATE usage SET used = 0 WHERE workspace_id = $1){} SELECT",
        deletes.concat()
    );
    sqlx::query(AssertSqlSafe(rest)).bind(workspace).execute(db.sql()).await?;
    Ok(())
}

/// Through a cursor, since each new search would first pass over all the rows deleted so far.
async fn delete_in_batches(db: &mut Writer, workspace: Uuid, table: &str) -> Result<()> {
    let declare = format!("DECLARE doomed CURSOR FOR SELECT ctid::text FROM {table} WHERE workspace_id = $1");
    sqlx::query(AssertSqlSafe(declare)).bind(workspace).execute(db.sql()).await?;
    loop {
        let fetch = sqlx::query_scalar(AssertSqlSafe(format!("FETCH {BATCH} FROM doomed")));
        let rows: Vec<String> = fetch.fetch_all(db.sql()).await?;
        if rows.is_empty() {
            sqlx::raw_sql("CLOSE doomed").execute(db.sql()).await?;
            return Ok(());
        }
        let delete = format!("DELETE FROM {table} WHERE ctid = ANY ($1::tid[])");
        sqlx::query(AssertSqlSafe(delete)).bind(rows).execute(db.sql()).await?;
    }
}
