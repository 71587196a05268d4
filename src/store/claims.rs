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

/// Prepared once on each connection.
pub(super) const STATEMENTS: &str = "
    PREPARE try_locks (bigint, bigint) AS
    SELECT CASE WHEN NOT pg_try_advisory_xact_lock($1) THEN 'running'
                WHEN NOT pg_try_advisory_xact_lock_shared($2) THEN 'gated'
                ELSE 'free' END;

    -- A statement of its own, so that its snapshot sees all that committed before the locks were granted.
    PREPARE look_up (uuid, uuid, bytea, bytea) AS
    SELECT (SELECT clock_offset FROM workspaces WHERE id = $1),
           EXISTS (SELECT FROM idempotency_records WHERE workspace_id = $1 AND device_id = $2
                   AND key = convert_from($3, 'UTF8') AND path = convert_from($4, 'UTF8'));

    -- The caller holds the key's lock and found no live record, so a conflict is with an expired one.
    PREPARE keep_record (uuid, uuid, bytea, bytea, timestamptz, uuid, smallint, bytea, bytea, bytea) AS
    INSERT INTO idempotency_records
        (workspace_id, device_id, key, path, expires_at, fingerprint, status, method, location, body)
    VALUES ($1, $2, convert_from($3, 'UTF8'), convert_from($4, 'UTF8'), $5, $6, $7,
            convert_from($8, 'UTF8'), nullif(convert_from($9, 'UTF8'), ''), $10)
    ON CONFLICT (workspace_id, device_id, key, path) DO UPDATE
    SET expires_at = excluded.expires_at, fingerprint = excluded.fingerprint, status = excluded.status,
        method = excluded.method, location = excluded.location, body = excluded.body;

    -- Only growth is checked, so a workspace over a lowered quota can still shrink.
    PREPARE charge (uuid, text, bigint, bigint) AS
    UPDATE usage SET used = CASE WHEN $3 <= 0 OR used + $3 <= $4 THEN used + $3 ELSE refuse_quota($2) END
    WHERE workspace_id = $1 AND quota = $2";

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
    let mut sql = String::with_capacity(512);
    sql.push_str("BEGIN;");
    if gate == Gate::Exclusive {
        append(&mut sql, format_args!("SELECT pg_advisory_xact_lock('{gate_lock}'::bigint);"));
    }
    match key {
        Some(key) => {
            let (device, text, path) = (key.device_id, Hex(key.text.as_bytes()), Hex(key.path.as_bytes()));
            append(&mut sql, format_args!("EXECUTE try_locks('{}', '{gate_lock}');", locks::of_key(key)));
            append(&mut sql, format_args!("EXECUTE look_up('{workspace}', '{device}', {text}, {path})"));
        }
        None => {
            append(&mut sql, format_args!("EXECUTE try_locks(NULL, '{gate_lock}');"));
            append(&mut sql, format_args!("EXECUTE look_up('{workspace}', NULL, NULL, NULL)"));
        }
    }
    let rows = sqlx::raw_sql(AssertSqlSafe(sql)).fetch_all(&mut *db).await?;
    let [.., tried, found] = &rows[..] else { return Err(Error::bug("a claim returned too few rows")) };
    let Some(clock) = found.try_get::<Option<Clock>, _>(0)? else { return Ok(Claim::Gone) };
    if let Some(key) = key
        && found.try_get(1)?
        && let Some(record) = records::find(db, key, clock.at(real_now)).await?
    {
        return Ok(Claim::Recorded(record));
    }
    Ok(match tried.try_get(0)? {
        "free" => Claim::Free(clock),
        "running" => Claim::Running,
        _ => Claim::Gated,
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
        let (device, expiry, status) = (key.device_id, expiry.to_rfc3339(), response.status);
        append(&mut sql, format_args!("EXECUTE keep_record('{workspace}', '{device}', {text}, {path}, "));
        append(&mut sql, format_args!("'{expiry}', '{fingerprint}', '{status}', {method}, {location}, "));
        append(&mut sql, format_args!("{});", Hex(&response.body)));
    }
    for &(quota, amount) in charges {
        let (name, most) = (quota.as_str(), limits.most(quota));
        append(&mut sql, format_args!("EXECUTE charge('{workspace}', '{name}', '{amount}', '{most}');"));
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
        f.write_str("'\\x")?;
        self.0.chunks(1 << 16).try_for_each(|chunk| f.write_str(&const_hex::encode(chunk)))?;
        f.write_char('\'')
    }
}
