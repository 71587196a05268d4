use uuid::Uuid;

use crate::domain::audit::{Audit, audit};
use crate::domain::error::Result;
use crate::domain::page::Paging;
use crate::domain::request_log::{ENTRIES_KEPT, LogFilter};
use crate::store::{Connection, faults, request_log};

pub async fn run(db: &mut Connection, workspace: Uuid) -> Result<Audit> {
    let limit = ENTRIES_KEPT as usize;
    let mut entries =
        request_log::list(db, workspace, &LogFilter::default(), Paging { after: None, limit }).await?.items;
    entries.retain(|entry| entry.path.starts_with("/platform/"));
    let armed = faults::list(db, workspace, Paging { after: None, limit }).await?.items;
    Ok(audit(&entries, &armed, request_log::is_incomplete(db, workspace).await?))
}
