//! Authenticates a device's request and charges its rate limit. As on the Platform API, this fails
//! outright only when the request belongs to no workspace, and so to no log.

use std::rc::Rc;

use actix_web::dev::Payload;
use actix_web::http::Method;

use super::body::{JSON_LIMIT, RawBody, Room, UNCOUNTED_LIMIT};
use super::exchange::Checked;
use super::request::{Call, Request};
use crate::app::devices::Claimant;
use crate::app::rate_limits::{Allowance, Payer};
use crate::domain::device::body;
use crate::domain::device::credential::KeyId;
use crate::domain::device::signature::Signed;
use crate::domain::error::{Code, Error, Result};
use crate::domain::limits::Rate;

pub async fn check_install(mut request: Request, payload: Payload, routed: Result<()>) -> Result<Checked> {
    let body = RawBody::receive(&request.http, payload, UNCOUNTED_LIMIT, Room::Uncounted).await;
    request.body = body.map_err(Error::for_device)?;
    routed?;
    let key: String = body::field(&request.body.json_text(), "api_key")?.unwrap_or_default();
    let settings = request.app.by_sdk_key(&key).await?;
    Ok(charge(Call::new(request, settings), Payer::Installs, Ok(())).await)
}

/// The key id cannot be guessed, so it says whose room the body takes until the signature can be checked.
pub async fn check_signed(request: Request, payload: Payload, routed: Result<()>) -> Result<Checked> {
    let claimant = identify(&request).await;
    let room = claimant
        .as_ref()
        .map_or(Room::None, |claimant| Room::of(&request.app, claimant.settings.workspace.id, false));
    let body = RawBody::receive(&request.http, payload, JSON_LIMIT, room).await;
    let claimant = claimant?;

    let mut call = Call::new(request, claimant.settings.clone());
    call.notes.get_mut().device_id = Some(claimant.device.id);
    call.request.body = match call.query.ensure_readable().and(body) {
        Ok(body) => body,
        Err(error) => return Ok(charge(call, Payer::Refused, Err(error.for_device())).await),
    };
    let signed = Signed {
        method: call.http.method().as_str(),
        path: call.http.path(),
        query: &call.query.pairs,
        timestamp: header(&call, "X-Bubbl-Timestamp")?,
        body: &call.body.bytes,
    };
    claimant.verify(&signed, header(&call, "X-Bubbl-Signature")?)?;
    if let Err(refusal) = claimant.ensure_current(&signed) {
        return Ok(charge(call, Payer::Refused, Err(refusal)).await);
    }
    let payer = Payer::Device(claimant.device.seed.pseudonym());
    call.signer = Some(Rc::new(claimant.device));
    Ok(charge(call, payer, routed).await)
}

async fn identify(request: &Request) -> Result<Claimant> {
    let key_id = header(request, "X-Bubbl-Key-Id")?;
    header(request, "X-Bubbl-Timestamp")?;
    header(request, "X-Bubbl-Signature")?;
    let is_erasure = request.operation.method == Method::DELETE;
    request.app.device_of(key_id).await?.ok_or_else(if is_erasure {
        KeyId::already_erased
    } else {
        KeyId::unknown
    })
}

fn header<'a>(request: &'a Request, name: &str) -> Result<&'a str> {
    let missing =
        || Error::new(Code::MissingSignature, format!("Sign the request: it has no {name} header."));
    request.header(name).filter(|value| !value.is_empty()).ok_or_else(missing)
}

async fn charge(call: Call, payer: Payer, verdict: Result<()>) -> Checked {
    match call.app.rate_limits.charge(call.workspace(), Rate::DeviceRequests, payer).await {
        Ok(allowance) => {
            Checked { call, verdict: Allowance::ensure_room(&allowance).and(verdict), allowance }
        }
        Err(error) => Checked { call, verdict: Err(error), allowance: None },
    }
}
