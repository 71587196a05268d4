use super::route;
use crate::actions::workspaces as actions;
use crate::api::openapi::Parameter;
use crate::api::operation::Operation;
use crate::api::query::paging_parameters;
use crate::api::reply::{Data, NoContent};
use crate::api::request::Call;
use crate::domain::audit::Audit;
use crate::domain::error::Result;
use crate::domain::page::Page;
use crate::domain::request_log::{LogEntry, LogFilter, LogOrder};
use crate::queries;
use crate::store::request_log;

pub fn operations() -> Vec<Operation> {
    vec![
        route("GET /workspaces/{workspace_id}/requests")
            .named("listRequests", "List the last 10,000 Platform and device requests")
            .query([
                Parameter::id("id", "Only the request with this `X-Request-Id`."),
                Parameter::text("method", "Only those with this method."),
                Parameter::text("path", "Only those with exactly this path."),
                Parameter::integer("status", 100..=599, "Only those with this status."),
                Parameter::text("idempotency_key", "Only those with this key."),
                Parameter::choice::<LogOrder>("order", "`desc` for the newest first."),
            ])
            .query(paging_parameters())
            .reads(list),
        route("DELETE /workspaces/{workspace_id}/requests")
            .named("clearRequests", "Clear the request log")
            .changes(async |tx, _| actions::clear_log(tx).await.map(|()| NoContent)),
        route("GET /workspaces/{workspace_id}/audit")
            .named("getAudit", "Say whether the client retried safely")
            .reads(audit),
    ]
}

async fn list(call: &Call) -> Result<Page<LogEntry>> {
    let query = call.query()?;
    let filter = LogFilter {
        id: query.id("id")?,
        method: query.text("method").map(|method| method.to_ascii_uppercase()),
        path: query.text("path"),
        status: query.number("status", 100..=599)?,
        idempotency_key: query.text("idempotency_key"),
        newest_first: query.choice("order")? == Some(LogOrder::Descending),
    };
    let paging = query.paging()?;
    call.app.workspaces.log.flush().await?;
    call.read(async |db| request_log::list(db, call.workspace_id(), &filter, paging).await).await
}

async fn audit(call: &Call) -> Result<Data<Audit>> {
    let held = call.app.workspaces.log.held_in(call.workspace_id());
    call.app.workspaces.log.flush().await?;
    Ok(Data { data: call.read(async |db| queries::audit::run(db, call.workspace_id(), held).await).await? })
}
