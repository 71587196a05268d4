use uuid::Uuid;

use crate::clock::unique_stamp;
use crate::domain::audit::{Audit, Evidence, FindingCode, audit};
use crate::domain::error::Result;
use crate::domain::page::Paging;
use crate::domain::request_log::{ENTRIES_KEPT, LogEntry, LogFilter};
use crate::store::{Connection, faults, request_log};

/// `held` are the requests that were still under a `hold` before the log was flushed.
pub async fn run(
    db: &mut Connection,
    workspace: Uuid,
    held: Vec<LogEntry>,
    ignored: &[FindingCode],
) -> Result<Audit> {
    let limit = ENTRIES_KEPT as usize;
    let (floor, is_incomplete) = request_log::extent(db, workspace).await?;
    let mut entries =
        request_log::list(db, workspace, &LogFilter::default(), Paging { after: None, limit }).await?.items;
    entries.extend(held.into_iter().filter(|entry| entry.facts.arrival > floor));
    entries.retain(|entry| entry.path.starts_with("/platform/"));
    entries.sort_by_key(|entry| entry.facts.arrival);
    entries.dedup_by_key(|entry| entry.id);
    let armed = faults::list(db, workspace, Paging { after: None, limit }).await?.items;
    Ok(audit(&Evidence { entries, armed, log_incomplete: is_incomplete, now: unique_stamp() }, ignored))
}
