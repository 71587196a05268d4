use std::collections::HashSet;

use uuid::Uuid;

use crate::clock::unique_stamp;
use crate::domain::audit::Evidence;
use crate::domain::error::Result;
use crate::domain::page::Paging;
use crate::domain::request_log::{ENTRIES_KEPT, LogEntry};
use crate::store::{Connection, faults, request_log};

/// `running` are the requests that were in flight before the log was flushed. Some may have ended since.
pub async fn evidence(db: &mut Connection, workspace: Uuid, mut running: Vec<LogEntry>) -> Result<Evidence> {
    let mut entries = request_log::for_audit(db, workspace).await?;
    // Read second, so that it knows of any entry that was pushed out before the first read.
    let extent = request_log::extent(db, workspace).await?;
    let logged: HashSet<Uuid> = entries.iter().map(|entry| entry.id).collect();
    running.retain(|entry| {
        entry.path.starts_with("/platform/")
            && entry.facts.arrival > extent.floor
            && !logged.contains(&entry.id)
    });
    entries.extend(running);
    entries.sort_by_key(|entry| entry.facts.arrival);
    let armed = faults::list(db, workspace, Paging { after: None, limit: ENTRIES_KEPT }).await?.items;
    Ok(Evidence { entries, armed, extent, now: unique_stamp() })
}
