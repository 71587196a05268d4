use std::rc::Rc;

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use super::route;
use crate::actions::workspaces as actions;
use crate::api::arguments::Query;
use crate::api::operation::Operation;
use crate::api::reply::{Data, NoContent, Whole};
use crate::api::request::Call;
use crate::api::wait::Wait;
use crate::domain::audit::{self, Audit};
use crate::domain::error::{Error, Result};
use crate::domain::page::{Page, Paging};
use crate::domain::request_log::{LogEntry, LogFilter};
use crate::idempotency::Transaction;
use crate::offload::offload_if;
use crate::queries;
use crate::store::request_log;

pub fn operations() -> Vec<Operation> {
    vec![
        route("GET /workspaces/{workspace_id}/requests")
            .named("listRequests", "List the last 10,000 Platform and device requests")
            .answers(list),
        route("DELETE /workspaces/{workspace_id}/requests")
            .named("clearRequests", "Clear the request log")
            .changes(clear),
        route("GET /workspaces/{workspace_id}/audit")
            .named("getAudit", "Say whether the client retried safely")
            .answers(audit),
    ]
}

#[derive(Serialize, ToSchema)]
struct LogEntryList {
    data: Vec<LogEntry>,
    meta: LogMeta,
}

#[derive(Serialize, ToSchema)]
struct LogMeta {
    /// Null on the last page. A page ends early once it reaches 4 MiB.
    #[schema(required)]
    next_cursor: Option<String>,
    /// How many requests that got a 401 or 429 have been left out since the log was cleared.
    refusals_not_kept: i64,
}

async fn list(
    call: Rc<Call>,
    Query(filter): Query<LogFilter>,
    paging: Paging<i64>,
    wait: Wait,
) -> Result<Whole<LogEntryList>> {
    let page = wait.for_items(async || find(&call, &filter, paging).await).await?;
    let extent = call.read(async |reader| request_log::extent(reader.db, reader.workspace.id).await).await?;
    let meta = LogMeta { next_cursor: page.next_cursor, refusals_not_kept: extent.refusals_not_kept };
    Ok(Whole(LogEntryList { data: page.items, meta }))
}

async fn find(call: &Call, filter: &LogFilter, paging: Paging<i64>) -> Result<Page<LogEntry>> {
    let running = filter
        .only_id()
        .and_then(|id| call.app.log.running_in(call.workspace_id()).into_iter().find(|entry| entry.id == id));
    if let Some(entry) = running {
        return Ok(Page { items: vec![entry], next_cursor: None });
    }
    call.app.log.flush().await?;
    call.read(async |reader| request_log::list(reader.db, reader.workspace.id, filter, paging).await).await
}

async fn clear(tx: &mut Transaction<'_>) -> Result<NoContent> {
    actions::clear_log(tx).await.map(|()| NoContent)
}

#[derive(Deserialize, ToSchema)]
struct AuditOptions {
    /// The codes to leave out, with commas between them.
    ignore: Option<String>,
}

async fn audit(call: Rc<Call>, Query(options): Query<AuditOptions>) -> Result<Data<Audit>> {
    let codes = options.ignore.iter().flat_map(|codes| codes.split(',')).map(str::trim);
    let ignored: Result<Vec<_>, String> = codes.filter(|code| !code.is_empty()).map(str::parse).collect();
    let ignored = ignored.map_err(|advice| Error::invalid("ignore", advice))?;
    let running = call.app.log.running_in(call.workspace_id());
    call.app.log.flush().await?;
    let evidence = call
        .read(async |reader| queries::audit::evidence(reader.db, reader.workspace.id, running).await)
        .await?;
    let is_heavy = evidence.entries.len() > 100;
    Ok(Data { data: offload_if(is_heavy, move || audit::audit(&evidence, &ignored)).await? })
}
