use std::collections::{BTreeMap, HashMap, HashSet};

use serde::Serialize;
use sqlx::types::Json;
use uuid::Uuid;

use crate::domain::error::Result;
use crate::domain::request_log::{BULK_KEPT, ENTRIES_KEPT, LogEntry, REFUSALS_KEPT};
use crate::store::copy::copy_in;
use crate::store::{Connection, Writer, devices};

#[derive(Default)]
pub struct Batch {
    pub entries: Vec<LogEntry>,
    /// Has every workspace that the batch is about.
    pub gaps: BTreeMap<Uuid, Gaps>,
}

/// What a workspace's entries leave unsaid. Times are arrivals.
#[derive(Default, PartialEq)]
pub struct Gaps {
    /// The latest entry that could not be kept.
    pub last_lost: i64,
    pub refusals_not_kept: i64,
    pub last_refusal_not_kept: i64,
    /// Clients that hung up after their entries were queued.
    pub hang_ups: Vec<i64>,
}

impl Gaps {
    pub fn lose(&mut self, arrival: i64) {
        self.last_lost = self.last_lost.max(arrival);
    }

    pub fn add(&mut self, other: Self) {
        self.lose(other.last_lost);
        self.refusals_not_kept += other.refusals_not_kept;
        self.last_refusal_not_kept = self.last_refusal_not_kept.max(other.last_refusal_not_kept);
        self.hang_ups.extend(other.hang_ups);
    }
}

/// What a batch adds to one log.
#[derive(Default, Serialize)]
struct Growth {
    id: Uuid,
    entries: usize,
    bulk: usize,
    earliest: Option<i64>,
    refusals: usize,
    refusals_not_kept: i64,
    lost: bool,
}

/// Writes the batch and trims each log, in a transaction of its own that does not wait for the disk.
///
/// It empties the entries as it commits, so any that a failure leaves there were surely not written.
pub async fn append(db: &mut Writer, batch: &mut Batch) -> Result<()> {
    sqlx::raw_sql("BEGIN; SET LOCAL synchronous_commit = off").execute(db.sql()).await?;
    let floors = sqlx::query_as(
        "SELECT log.* FROM unnest($1) id,
         LATERAL (SELECT workspace_id, floor FROM request_logs WHERE workspace_id = id FOR UPDATE) log",
    );
    let floors = floors.bind(Vec::from_iter(batch.gaps.keys().copied())).fetch_all(db.sql()).await?;
    let floors: HashMap<Uuid, i64> = floors.into_iter().collect();
    let is_kept = |entry: &LogEntry| {
        floors.get(&entry.facts.workspace_id).is_some_and(|floor| entry.facts.arrival > *floor)
    };
    batch.entries.retain(is_kept);
    drop_erased(db, &mut batch.entries).await?;
    insert(db, &batch.entries).await?;
    for (workspace, gaps) in batch.gaps.iter().filter(|(_, gaps)| !gaps.hang_ups.is_empty()) {
        let query = sqlx::query(
            "UPDATE request_log_entries SET client_hung_up = true WHERE workspace_id = $1 AND arrival = ANY ($2)",
        );
        query.bind(workspace).bind(&gaps.hang_ups).execute(db.sql()).await?;
    }
    count_and_trim(db, growth(batch, &floors)).await?;
    batch.entries.clear();
    sqlx::raw_sql("COMMIT").execute(db.sql()).await?;
    Ok(())
}

fn growth(batch: &Batch, floors: &HashMap<Uuid, i64>) -> Vec<Growth> {
    let begin = |(&id, &floor): (&Uuid, &i64)| {
        let gaps = &batch.gaps[&id];
        let refusals_not_kept = if gaps.last_refusal_not_kept > floor { gaps.refusals_not_kept } else { 0 };
        (id, Growth { id, lost: gaps.last_lost > floor, refusals_not_kept, ..Growth::default() })
    };
    let mut logs: HashMap<Uuid, Growth> = floors.iter().map(begin).collect();
    for entry in &batch.entries {
        let log = logs.entry(entry.facts.workspace_id).or_default();
        if entry.is_refusal() {
            log.refusals += 1;
        } else {
            log.entries += 1;
            log.bulk += entry.bulk();
            log.earliest = Some(log.earliest.unwrap_or(i64::MAX).min(entry.facts.arrival));
        }
    }
    logs.into_values().collect()
}

async fn count_and_trim(db: &mut Writer, growth: Vec<Growth>) -> Result<()> {
    let query =
        sqlx::query("SELECT grow_request_log(growth, $2, $3, $4) FROM jsonb_array_elements($1) growth");
    let query = query.bind(Json(growth)).bind(ENTRIES_KEPT as i64).bind(REFUSALS_KEPT as i64);
    query.bind(BULK_KEPT as i64).execute(db.sql()).await?;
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
        workspace_id, arrival, answered, fingerprint, retry_after, safe_to_repeat, only_added, created, refusal, bulk,
        id, at, method, path, query, url_cut, status, code, user_agent, idempotency_key, idempotency,
        request_mismatch, committed, fault, client_hung_up,
        content_type, request_body, request_bytes, request_body_cut, request_body_binary,
        response_content_type, response_body, response_bytes, response_body_cut, device_id, decisions
        ) FROM STDIN (FORMAT binary)";
    copy_in(db, statement, entries, |rows, entry| {
        let facts = &entry.facts;
        rows.add(&[
            &facts.workspace_id,
            &facts.arrival,
            &facts.answered,
            &facts.fingerprint,
            &facts.retry_after,
            &facts.safe_to_repeat,
            &facts.only_added,
            &facts.created,
            &entry.is_refusal(),
            &(entry.bulk() as i32),
            &entry.id,
            &entry.at,
            &entry.method,
            &entry.path,
            &entry.query,
            &entry.url_cut,
            &entry.status,
            &entry.code,
            &entry.user_agent,
            &entry.idempotency_key,
            &entry.idempotency.map(|outcome| outcome.as_str()),
            &entry.request_mismatch,
            &entry.committed,
            &entry.fault.map(|kind| kind.as_str()),
            &entry.client_hung_up,
            &entry.content_type,
            &entry.request_body,
            &entry.request_bytes,
            &entry.request_body_cut,
            &entry.request_body_binary,
            &entry.response_content_type,
            &entry.response_body,
            &entry.response_bytes,
            &entry.response_body_cut,
            &entry.device_id,
            &entry.decisions.as_ref().and_then(|decisions| serde_json::to_string(decisions).ok()),
        ]);
    })
    .await
}
