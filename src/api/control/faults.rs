use std::rc::Rc;

use uuid::Uuid;

use super::{BASE, route};
use crate::api::arguments::Ids;
use crate::api::operation::Operation;
use crate::api::reply::{Created, NoContent};
use crate::api::request::{Call, Reader};
use crate::domain::error::{Error, Result};
use crate::domain::fault::{Fault, FaultInput, Route};
use crate::domain::page::{Page, Paging};
use crate::idempotency::Transaction;
use crate::json::input::Body;
use crate::store::faults;

pub fn operations() -> Vec<Operation> {
    vec![
        route("POST /workspaces/{workspace_id}/faults")
            .named("armFault", "Make the next matching requests fail")
            .described("A request takes at most one fault, the oldest, once it has passed the token, rate and scope checks.")
            .changes(arm),
        route("GET /workspaces/{workspace_id}/faults")
            .named("listFaults", "List the faults that are still armed")
            .reads(list),
        route("DELETE /workspaces/{workspace_id}/faults")
            .named("disarmFaults", "Remove all faults")
            .changes(disarm_all),
        route("DELETE /workspaces/{workspace_id}/faults/{fault_id}").named("disarmFault", "Remove a fault").changes(disarm),
    ]
}

async fn arm(tx: &mut Transaction<'_>, call: Rc<Call>, body: Body<FaultInput>) -> Result<Created<Fault>> {
    let targets = call.operations.iter().filter(|operation| operation.is_for_clients());
    let routes = targets.map(|operation| Route {
        method: operation.method.as_str(),
        pattern: &operation.path,
        is_change: operation.takes_key(),
    });
    let routes: Vec<_> = routes.collect();
    let data = Fault::create(Uuid::now_v7(), body, &routes, tx.now)?;
    faults::insert(tx.db, call.workspace_id(), &data).await?;
    Ok(Created { location: format!("{BASE}/workspaces/{}/faults/{}", call.workspace_id(), data.id), data })
}

async fn list(reader: &mut Reader<'_>, paging: Paging) -> Result<Page<Fault>> {
    faults::list(reader.db, reader.workspace.id, paging).await
}

async fn disarm_all(tx: &mut Transaction<'_>) -> Result<NoContent> {
    faults::delete(tx.db, tx.workspace.id, None).await.map(|_| NoContent)
}

async fn disarm(tx: &mut Transaction<'_>, Ids([id]): Ids<1>) -> Result<NoContent> {
    let removed = faults::delete(tx.db, tx.workspace.id, Some(id)).await?;
    (removed > 0).then_some(NoContent).ok_or_else(|| Error::not_found("fault"))
}
