//! Reading and sweeping idempotency records. `claims` writes them, with their change.

use chrono::{DateTime, Utc};
use sqlx::Row;
use sqlx::postgres::PgRow;

use super::Connection;
use crate::domain::error::Result;
use crate::domain::record::{Key, Record, Response};

pub async fn find(db: &mut Connection, key: &Key, now: DateTime<Utc>) -> Result<Option<Record>> {
    let row = sqlx::query(
        "SELECT method, fingerprint, status, location, body FROM idempotency_records
         WHERE workspace_id = $1 AND device_id = $2 AND key = $3 AND path = $4 AND expires_at > $5",
    )
    .bind(key.workspace_id)
    .bind(key.device_id)
    .bind(&key.text)
    .bind(&key.path)
    .bind(now)
    .fetch_optional(db)
    .await?;
    row.as_ref().map(from_row).transpose()
}

/// Deletes up to `most` records that have expired on their workspace's clock. The row lock skips a
/// record that is being renewed, and checks the expiry again on one that just was.
pub async fn sweep(db: &mut Connection, real_now: DateTime<Utc>, most: i64) -> Result<u64> {
    let deleted = sqlx::query(
        "DELETE FROM idempotency_records WHERE ctid = ANY (ARRAY(
             SELECT expired.ctid FROM workspaces w, LATERAL (
                 SELECT ctid FROM idempotency_records
                 WHERE uuid_send(workspace_id) = uuid_send(w.id)
                   AND expires_at <= $1 + w.clock_offset * interval '1 microsecond'
                 LIMIT $2 FOR UPDATE SKIP LOCKED
             ) expired LIMIT $2))",
    );
    Ok(deleted.bind(real_now).bind(most).execute(db).await?.rows_affected())
}

fn from_row(row: &PgRow) -> Result<Record> {
    let response = Response {
        status: row.try_get::<i16, _>("status")? as u16,
        location: row.try_get("location")?,
        body: row.try_get::<Vec<u8>, _>("body")?.into(),
    };
    Ok(Record { method: row.try_get("method")?, fingerprint: row.try_get("fingerprint")?, response })
}
