//! The Platform API.

mod campaigns;
mod export;
mod import;
mod locations;
mod notifications;
mod workspace;

use actix_web::dev::Payload;

use super::body::Body;
use super::exchange::Admission;
use super::operation::{Access, Operation, Route};
use super::request::{Call, Request};
use crate::app::Identity;
use crate::domain::error::{Code, Error, Result};
use crate::domain::limits::Rate;
use crate::domain::token::Scope;

pub const BASE: &str = "/platform/v1";

pub fn operations() -> Vec<Operation> {
    let groups = [
        ("Campaigns", campaigns::operations()),
        ("Notifications", notifications::operations()),
        ("Locations", import::operations()),
        ("Locations", export::operations()),
        ("Locations", locations::operations()),
        ("Workspace", workspace::operations()),
    ];
    super::openapi::tagged(groups)
}

fn route(line: &str, scope: Scope) -> Route {
    Route::new(BASE, line, Access::Token(Some(scope)))
}

/// Authenticates, charges the rate limits and checks the scope. It fails outright only when the
/// request belongs to no workspace, and so to no log.
pub async fn admit(
    request: Request,
    payload: Payload,
    needed: Option<Scope>,
    routed: Result<()>,
) -> Result<Admission> {
    let app = request.app.clone();
    let Identity { settings, scopes } = app.workspaces.identify(request.bearer_token()?).await?;
    let mut call = Call::new(request, settings);
    let is_upload = routed.is_ok() && call.operation.traits.upload.is_some();

    let mut allowance = None;
    let checks = async {
        let scopes = scopes?;
        let charge = async |rate| {
            app.workspaces.rate_limits.charge(call.workspace(), rate, call.workspace_id(), 1).await
        };
        allowance = charge(Rate::Requests).await?;
        allowance.as_mut().and_then(|allowance| allowance.refusal.take()).map_or(Ok(()), Err)?;
        if is_upload {
            charge(Rate::Imports).await?.and_then(|allowance| allowance.refusal).map_or(Ok(()), Err)?;
        }
        routed?;
        match needed.filter(|needed| !scopes.iter().any(|scope| scope.allows(*needed))) {
            Some(needed) => {
                Err(Error::new(Code::Forbidden, format!("Use a token with the scope {}.", needed.as_str())))
            }
            None => Ok(()),
        }
    };
    // The body is read even after a refusal, so that a client that is still sending gets to hear it.
    let (checked, body) = tokio::join!(checks, Body::receive(&call.http, payload, is_upload));
    let verdict = checked.and(body.map(|body| call.request.body = body));
    Ok(Admission { call, verdict, allowance })
}
