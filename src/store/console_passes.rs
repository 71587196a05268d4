use chrono::{DateTime, Utc};

use super::{Connection, Writer};
use crate::domain::error::Result;

/// Also removes those that have expired, which are too few to need a sweeper.
pub async fn insert(
    db: &mut Writer,
    digest: &[u8],
    expires_at: DateTime<Utc>,
    now: DateTime<Utc>,
) -> Result<()> {
    let query = sqlx::query(
        "WITH expired AS (DELETE FROM console_passes WHERE expires_at <= $3) INSERT INTO console_passes VALUES ($1, $2)",
    );
    query.bind(digest).bind(expires_at).bind(now).execute(db.sql()).await?;
    Ok(())
}

pub async fn exists(db: &mut Connection, digest: &[u8], now: DateTime<Utc>) -> Result<bool> {
    let query = sqlx::query("SELECT FROM console_passes WHERE digest = $1 AND expires_at > $2");
    Ok(query.bind(digest).bind(now).fetch_optional(db.sql()).await?.is_some())
}

/// Whether there was one that had not expired.
pub async fn delete(db: &mut Writer, digest: &[u8], now: DateTime<Utc>) -> Result<bool> {
    let query = sqlx::query("DELETE FROM console_passes WHERE digest = $1 AND expires_at > $2");
    Ok(query.bind(digest).bind(now).execute(db.sql()).await?.rows_affected() > 0)
}
