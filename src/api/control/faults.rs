use uuid::Uuid;

use super::{BASE, route};
use crate::api::operation::Operation;
use crate::api::query::paging_parameters;
use crate::api::reply::{Created, NoContent};
use crate::api::request::Call;
use crate::domain::error::{Error, Result};
use crate::domain::fault::{Fault, FaultInput, Route};
use crate::domain::page::Page;
use crate::idempotency::Transaction;
use crate::store::faults;

pub fn operations() -> Vec<Operation> {
    vec![
        route("POST /workspaces/{workspace_id}/faults")
            .named("armFault", "Make the next matching requests fail")
            .described("A request takes at most one fault, the oldest, once it has passed the token, rate and scope checks.")
            .body::<FaultInput>()
            .changes(arm),
        route("GET /workspaces/{workspace_id}/faults")
            .named("listFaults", "List the faults that are still armed")
            .query(paging_parameters())
            .reads(list),
        route("DELETE /workspaces/{workspace_id}/faults")
            .named("disarmFaults", "Remove all faults")
            .changes(async |tx, call| faults::delete(tx.db, call.workspace_id(), None).await.map(|_| NoContent)),
        route("DELETE /workspaces/{workspace_id}/faults/{fault_id}").named("disarmFault", "Remove a fault").changes(disarm),
    ]
}

async fn arm(tx: &mut Transaction<'_>, call: &Call) -> Result<Created<Fault>> {
    let targets = call.app.operations.iter().filter(|operation| operation.is_for_clients());
    let routes = targets.map(|operation| Route {
        method: operation.method.as_str(),
        pattern: &operation.path,
        is_change: operation.takes_key(),
    });
    let routes: Vec<_> = routes.collect();
    let data = Fault::create(Uuid::now_v7(), call.object()?, &routes, tx.now)?;
    faults::insert(tx.db, call.workspace_id(), &data).await?;
    Ok(Created { location: format!("{BASE}/workspaces/{}/faults/{}", call.workspace_id(), data.id), data })
}

async fn list(call: &Call) -> Result<Page<Fault>> {
    let paging = call.query()?.paging()?;
    call.read(async |db| faults::list(db, call.workspace_id(), paging).await).await
}

async fn disarm(tx: &mut Transaction<'_>, call: &Call) -> Result<NoContent> {
    let removed = faults::delete(tx.db, call.workspace_id(), Some(call.id("fault")?)).await?;
    (removed > 0).then_some(NoContent).ok_or_else(|| Error::not_found("fault"))
}
