use std::rc::Rc;

use serde::Deserialize;
use utoipa::ToSchema;

use super::route;
use crate::actions::workspaces as actions;
use crate::api::arguments::Query;
use crate::api::operation::Operation;
use crate::api::reply::{Data, NoContent};
use crate::api::request::Call;
use crate::domain::audit::Audit;
use crate::domain::error::{Error, Result};
use crate::domain::page::{Page, Paging};
use crate::domain::request_log::{LogEntry, LogFilter};
use crate::idempotency::Transaction;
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

async fn list(
    call: Rc<Call>,
    Query(filter): Query<LogFilter>,
    paging: Paging<i64>,
) -> Result<Page<LogEntry>> {
    call.app.log.flush().await?;
    call.read(async |reader| request_log::list(reader.db, reader.workspace.id, &filter, paging).await).await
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
    let held = call.app.log.held_in(call.workspace_id());
    call.app.log.flush().await?;
    Ok(Data {
        data: call
            .read(async |reader| queries::audit::run(reader.db, call.workspace_id(), held, &ignored).await)
            .await?,
    })
}
