//! Rate limits shared between processes. A bucket is the time at which it will be full again, on the
//! clock of Postgres, so that the processes' own clocks need not agree.

use std::time::Duration;

use super::Writer;
use crate::domain::error::Result;

/// Takes one request's share, `cost`, from a bucket that holds `capacity`. Returns whether there was
/// room, and how long the bucket now needs to fill.
pub async fn take(
    db: &mut Writer,
    name: &str,
    cost: Duration,
    capacity: Duration,
) -> Result<(bool, Duration)> {
    let (taken, nanos): (bool, i64) = sqlx::query_as("SELECT * FROM take_from_bucket($1, $2, $3)")
        .bind(name)
        .bind(cost.as_nanos() as i64)
        .bind(capacity.as_nanos() as i64)
        .fetch_one(db.sql())
        .await?;
    Ok((taken, Duration::from_nanos(nanos.max(0) as u64)))
}

/// A full bucket is the same as none.
pub async fn sweep(db: &mut Writer) -> Result<()> {
    sqlx::query(
        "DELETE FROM rate_buckets WHERE ctid = ANY (ARRAY(
             SELECT ctid FROM rate_buckets WHERE full_at < extract(epoch FROM clock_timestamp()) * 1e9
             FOR UPDATE SKIP LOCKED))",
    )
    .execute(db.sql())
    .await?;
    Ok(())
}
