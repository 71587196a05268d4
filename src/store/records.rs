//! Idempotency records.

use chrono::{DateTime, Utc};
use sqlx::Row;
use sqlx::postgres::PgRow;

use super::{Connection, Writer};
use crate::domain::error::Result;
use crate::domain::record::{Key, Record, Response};

pub async fn find(db: &mut Connection, key: &Key, now: DateTime<Utc>) -> Result<Option<Record>> {
    let row = sqlx::query(
        "SELECT method, fingerprint, status, location, body FROM idempotency_records
         WHERE workspace_id = $1 AND device_id = $2 AND digest = $3 AND expires_at > $4",
    )
    .bind(key.workspace_id)
    .bind(key.device_id)
    .bind(key.digest())
    .bind(now)
    .fetch_optional(db.sql())
    .await?;
    row.as_ref().map(from_row).transpose()
}

/// The caller holds the key's lock and found no live record, so a conflict is with an expired one.
pub async fn keep(db: &mut Writer, key: &Key, record: &Record, expires_at: DateTime<Utc>) -> Result<()> {
    sqlx::query(
        "INSERT INTO idempotency_records
             (workspace_id, device_id, digest, key, path, expires_at, fingerprint, method, status, location, body)
         VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11)
         ON CONFLICT (workspace_id, device_id, digest) DO UPDATE
         SET expires_at = $6, fingerprint = $7, method = $8, status = $9, location = $10, body = $11",
    )
    .bind(key.workspace_id)
    .bind(key.device_id)
    .bind(key.digest())
    .bind(&key.text)
    .bind(&key.path)
    .bind(expires_at)
    .bind(record.fingerprint)
    .bind(&record.method)
    .bind(record.response.status as i16)
    .bind(&record.response.location)
    .bind(&record.response.body[..])
    .execute(db.sql())
    .await?;
    Ok(())
}

/// Deletes up to `most` records that have expired on their workspace's clock. The row lock skips a
/// record that is being renewed, and checks the expiry again on one that just was.
pub async fn sweep(db: &mut Writer, real_now: DateTime<Utc>, most: i64) -> Result<u64> {
    let deleted = sqlx::query(
        "DELETE FROM idempotency_records WHERE ctid = ANY (ARRAY(
             SELECT expired.ctid FROM workspaces w, LATERAL (
                 SELECT ctid FROM idempotency_records
                 WHERE uuid_send(workspace_id) = uuid_send(w.id)
                   AND expires_at <= $1 + w.clock_offset * interval '1 microsecond'
                 LIMIT $2 FOR UPDATE SKIP LOCKED
             ) expired LIMIT $2))",
    );
    Ok(deleted.bind(real_now).bind(most).execute(db.sql()).await?.rows_affected())
}

pub(super) fn from_row(row: &PgRow) -> Result<Record> {
    let response = Response {
        status: row.try_get::<i16, _>("status")? as u16,
        location: row.try_get("location")?,
        body: row.try_get::<Vec<u8>, _>("body")?.into(),
    };
    Ok(Record { method: row.try_get("method")?, fingerprint: row.try_get("fingerprint")?, response })
}
