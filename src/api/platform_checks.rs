//! Authenticates a request of the Platform API, charges the rate limits and checks the scope.

use actix_web::dev::Payload;

use super::body::{RawBody, Room};
use super::exchange::Checked;
use super::operation::Operation;
use super::request::{Call, Request};
use crate::app::Identity;
use crate::app::rate_limits::{Allowance, Payer};
use crate::domain::error::{Code, Error, Result};
use crate::domain::limits::Rate;
use crate::domain::token::Scope;

/// Fails outright only when the request belongs to no workspace, and so to no log.
pub async fn check(
    operation: &Operation,
    request: Request,
    payload: Payload,
    needed: Option<Scope>,
    routed: Result<()>,
) -> Result<Checked> {
    let Identity { settings, scopes } = request.app.identify(request.bearer_token()?).await?;
    let mut call = Call::new(request, settings);
    let is_upload = routed.is_ok() && operation.upload.is_some();

    let mut allowance = None;
    let checks = async {
        let payer = if scopes.is_ok() { Payer::Workspace } else { Payer::Refused };
        allowance = call.app.rate_limits.charge(call.workspace(), Rate::Requests, payer).await?;
        Allowance::ensure_room(&allowance)?;
        let scopes = scopes?;
        if is_upload {
            Allowance::ensure_room(
                &call.app.rate_limits.charge(call.workspace(), Rate::Imports, payer).await?,
            )?;
        }
        routed?;
        match needed.filter(|needed| !scopes.iter().any(|scope| scope.allows(*needed))) {
            Some(needed) => {
                Err(Error::new(Code::Forbidden, format!("Use a token with the scope {}.", needed.as_str())))
            }
            None => Ok(()),
        }
    };
    let checked = checks.await;

    // The body is read even after a refusal, so that a client that is still sending gets to hear it.
    let room = if checked.is_ok() { Room::of(&call.app, call.workspace_id(), is_upload) } else { Room::None };
    let body = RawBody::receive(&call.http, payload, operation.body_limit(), room).await;
    let verdict = checked.and(body.map(|body| call.request.body = body));
    Ok(Checked { call, verdict, allowance })
}
