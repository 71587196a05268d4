//! The two ends of a change's transaction, each in one round trip.
//!
//! Only Postgres's simple protocol takes several statements at once, and it has no parameters. So
//! every value here is a number, a UUID, a time or a name of our own, or else is written in hex.

use std::fmt::{self, Display, Write};
use std::time::Duration;

use chrono::{DateTime, Utc};
use sqlx::{AssertSqlSafe, Row};
use uuid::Uuid;

use super::{Connection, locks, records};
use crate::domain::error::{Error, Result};
use crate::domain::limits::{Limits, Quota};
use crate::domain::record::{Key, Record};
use crate::domain::workspace::Clock;

/// How a change stands to the others in its workspace.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub enum Gate {
    /// It runs beside them.
    #[default]
    Shared,
    /// It waits for those that are running, and new ones wait for it.
    Exclusive,
    /// It creates the workspace, so there are none.
    Unborn,
}

pub enum Claim {
    /// The caller holds the key and the gate.
    Free(Clock),
    Recorded(Record),
    /// Another transaction holds the key.
    Running,
    /// A reset or delete holds the gate.
    Gated,
    /// The workspace no longer exists.
    Gone,
}

/// Begins a transaction, which stays open whatever the claim.
pub async fn begin(
    db: &mut Connection,
    workspace: Uuid,
    gate: Gate,
    key: Option<&Key>,
    real_now: DateTime<Utc>,
) -> Result<Claim> {
    let gate_lock = locks::of_gate(workspace);
    let mut sql = String::from("BEGIN;");
    if gate == Gate::Exclusive {
        append(&mut sql, format_args!("SELECT pg_advisory_xact_lock('{gate_lock}'::bigint);"));
    }
    append(&mut sql, format_args!("CALL claim('{workspace}', '{gate_lock}', '{}', ", real_now.to_rfc3339()));
    match key {
        Some(key) => {
            let (text, path) = (Hex(key.text.as_bytes()), Hex(key.path.as_bytes()));
            append(&mut sql, format_args!("'{}', '{}', {text}, {path})", locks::of_key(key), key.device_id));
        }
        None => sql.push_str("NULL, NULL, NULL, NULL)"),
    }
    let rows = sqlx::raw_sql(AssertSqlSafe(sql)).fetch_all(db).await?;
    let row = rows.last().ok_or_else(|| Error::bug("claim returned no row"))?;
    Ok(match row.try_get("state")? {
        "free" => Claim::Free(row.try_get("clock_offset")?),
        "recorded" => Claim::Recorded(records::from_row(row)?),
        "running" => Claim::Running,
        "gated" => Claim::Gated,
        _ => Claim::Gone,
    })
}

/// Keeps the record, charges the quotas and commits. Counters come last, because a workspace's
/// changes queue on them until the commit is on disk.
pub async fn commit(
    db: &mut Connection,
    workspace: Uuid,
    record: Option<(&Key, &Record, DateTime<Utc>)>,
    charges: &[(Quota, i64)],
    limits: &Limits,
) -> Result<()> {
    let mut sql = String::new();
    if let Some((key, Record { method, fingerprint, response }, expiry)) = record {
        sql.reserve(2 * response.body.len() + 1024);
        let location = response.location.as_deref().unwrap_or_default();
        let [text, path, method, location] =
            [&key.text, &key.path, method, location].map(|text| Hex(text.as_bytes()));
        let (device, expiry, status, body) =
            (key.device_id, expiry.to_rfc3339(), response.status, Hex(&response.body));
        append(
            &mut sql,
            format_args!("CALL keep_record('{workspace}', '{device}', '{expiry}', '{fingerprint}', "),
        );
        append(&mut sql, format_args!("{status}, {text}, {path}, {method}, {location}, {body});"));
    }
    for &(quota, amount) in charges {
        let (name, most) = (quota.as_str(), limits.most(quota));
        append(&mut sql, format_args!("CALL charge_quota('{workspace}', '{name}', '{amount}', '{most}');"));
    }
    sql.push_str("COMMIT");
    let Err(error) = sqlx::raw_sql(AssertSqlSafe(sql)).execute(db).await else { return Ok(()) };
    let passed = error.as_database_error().and_then(|refusal| refusal.constraint()?.parse().ok());
    Err(passed.map_or_else(|| error.into(), |quota| limits.exceeded(quota)))
}

pub async fn roll_back(db: &mut Connection) -> Result<()> {
    sqlx::raw_sql("ROLLBACK").execute(db).await?;
    Ok(())
}

/// Makes the session keep a claimed key beyond this transaction. If the process freezes, Postgres
/// closes the session once `hold` is well past.
pub async fn keep_key(db: &mut Connection, key: &Key, hold: Duration) -> Result<()> {
    let (lock, seconds) = (locks::of_key(key), hold.as_secs() + 30);
    let sql = format!(
        "SELECT pg_advisory_lock('{lock}'::bigint); ROLLBACK; SET idle_session_timeout = '{seconds}s'"
    );
    sqlx::raw_sql(AssertSqlSafe(sql)).execute(db).await?;
    Ok(())
}

fn append(sql: &mut String, text: fmt::Arguments) {
    sql.write_fmt(text).expect("a String takes any text");
}

/// A `bytea` literal.
struct Hex<'a>(&'a [u8]);

impl Display for Hex<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "'\\x{}'", const_hex::encode(self.0))
    }
}
