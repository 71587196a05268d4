use serde::Serialize;
use utoipa::ToSchema;

use super::{BASE, route};
use crate::actions::workspaces as actions;
use crate::api::operation::Operation;
use crate::api::query::paging_parameters;
use crate::api::reply::{Created, NoContent};
use crate::api::request::Call;
use crate::domain::error::{Error, Result};
use crate::domain::page::Page;
use crate::domain::token::{Token, TokenInput};
use crate::idempotency::Transaction;
use crate::store::tokens;

pub fn operations() -> Vec<Operation> {
    vec![
        route("POST /workspaces/{workspace_id}/tokens")
            .named("createToken", "Create an API token")
            .body::<TokenInput>()
            .changes(create),
        route("GET /workspaces/{workspace_id}/tokens")
            .named("listTokens", "List API tokens")
            .query(paging_parameters())
            .reads(list),
        route("DELETE /workspaces/{workspace_id}/tokens/{token_id}")
            .named("revokeToken", "Revoke an API token")
            .changes(revoke),
    ]
}

#[derive(Serialize, ToSchema)]
struct NewToken {
    #[serde(flatten)]
    #[schema(inline)]
    details: Token,
    /// Shown only here.
    token: String,
}

async fn create(tx: &mut Transaction<'_>, call: &Call) -> Result<Created<NewToken>> {
    let details = actions::add_token(tx, call.object()?).await?;
    let token = call.app.workspaces.credentials.sign(call.workspace_id(), details.id)?;
    let location = format!("{BASE}/workspaces/{}/tokens/{}", call.workspace_id(), details.id);
    Ok(Created { location, data: NewToken { details, token } })
}

async fn list(call: &Call) -> Result<Page<Token>> {
    let paging = call.query()?.paging()?;
    call.read(async |db| tokens::list(db, call.workspace_id(), paging).await).await
}

async fn revoke(tx: &mut Transaction<'_>, call: &Call) -> Result<NoContent> {
    let existed = tokens::delete(tx.db, call.workspace_id(), call.id("token")?).await?;
    existed.then_some(NoContent).ok_or_else(|| Error::not_found("token"))
}
