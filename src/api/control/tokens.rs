use std::rc::Rc;

use serde::Serialize;
use utoipa::ToSchema;

use super::{BASE, route};
use crate::actions::workspaces as actions;
use crate::api::arguments::Ids;
use crate::api::operation::Operation;
use crate::api::reply::{Created, NoContent};
use crate::api::request::{Call, Reader};
use crate::domain::error::{Error, Result};
use crate::domain::page::{Page, Paging};
use crate::domain::token::{Token, TokenInput};
use crate::idempotency::Transaction;
use crate::json::input::Body;
use crate::store::tokens;

pub fn operations() -> Vec<Operation> {
    vec![
        route("POST /workspaces/{workspace_id}/tokens")
            .named("createToken", "Create an API token")
            .outlasting_resets()
            .changes(create),
        route("GET /workspaces/{workspace_id}/tokens").named("listTokens", "List API tokens").reads(list),
        route("DELETE /workspaces/{workspace_id}/tokens/{token_id}")
            .named("revokeToken", "Revoke an API token")
            .outlasting_resets()
            .changes(revoke),
    ]
}

#[derive(Serialize, ToSchema)]
#[schema(as = CreatedToken)]
struct NewToken {
    #[serde(flatten)]
    #[schema(inline)]
    details: Token,
    /// Shown only here.
    token: String,
}

async fn create(
    tx: &mut Transaction<'_>,
    call: Rc<Call>,
    body: Body<TokenInput>,
) -> Result<Created<NewToken>> {
    let details = actions::add_token(tx, body, &call.operator).await?;
    let token = call.app.credentials.sign(call.workspace_id(), details.id)?;
    let location = format!("{BASE}/workspaces/{}/tokens/{}", call.workspace_id(), details.id);
    Ok(Created { location, data: NewToken { details, token } })
}

async fn list(reader: &mut Reader<'_>, paging: Paging) -> Result<Page<Token>> {
    tokens::list(reader.db, reader.workspace.id, paging).await
}

async fn revoke(tx: &mut Transaction<'_>, Ids([id]): Ids<1>) -> Result<NoContent> {
    let existed = tokens::delete(tx.db, tx.workspace.id, id).await?;
    existed.then_some(NoContent).ok_or_else(|| Error::not_found("token"))
}
