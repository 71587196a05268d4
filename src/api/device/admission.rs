//! Authenticates a device's request and charges its rate limit. As on the Platform API, this fails
//! outright only when the request belongs to no workspace, and so to no log.

use actix_web::dev::Payload;
use uuid::Uuid;

use crate::api::body::Body;
use crate::api::exchange::Admission;
use crate::api::request::{Call, Request};
use crate::app::devices::Signer;
use crate::domain::device::body;
use crate::domain::device::signature::Signed;
use crate::domain::error::{Code, Error, Result};
use crate::domain::limits::Rate;

/// A workspace's installs share this many times the allowance of one device.
const INSTALL_ALLOWANCES: i64 = 10;

pub async fn admit_install(mut request: Request, payload: Payload, routed: Result<()>) -> Result<Admission> {
    request.body = Body::receive(&request.http, payload, false).await.map_err(Error::for_device)?;
    routed?;
    let key: String = body::field(&request.body.json_text(), "api_key")?.unwrap_or_default();
    let settings = request.app.workspaces.by_sdk_key(&key).await?;
    let payer = settings.workspace.id;
    Ok(charge(Call::new(request, settings), payer, INSTALL_ALLOWANCES, Ok(())).await)
}

pub async fn admit_signed(mut request: Request, payload: Payload, routed: Result<()>) -> Result<Admission> {
    request.body = Body::receive(&request.http, payload, false).await.map_err(Error::for_device)?;
    let header = |name: &str| {
        let missing =
            || Error::new(Code::MissingSignature, format!("Sign the request: it has no {name} header."));
        request.header(name).filter(|value| !value.is_empty()).ok_or_else(missing)
    };
    let (key_id, timestamp) = (header("X-Bubbl-Key-Id")?, header("X-Bubbl-Timestamp")?);
    let (http, body) = (&request.http, &request.body.bytes);
    let signed = Signed {
        method: http.method().as_str(),
        path: http.path(),
        query: http.query_string(),
        timestamp,
        body,
    };
    let Signer { settings, device, standing } =
        request.app.workspaces.identify_signer(key_id, header("X-Bubbl-Signature")?, &signed).await?;

    let (mut call, payer) = (Call::new(request, settings), device.seed.pseudonym());
    call.notes.get_mut().device_id = Some(device.id);
    call.signer = Some(Box::new(device));
    Ok(match standing {
        Ok(()) => charge(call, payer, 1, routed).await,
        refusal => Admission { call, verdict: refusal, allowance: None },
    })
}

async fn charge(call: Call, payer: Uuid, allowances: i64, routed: Result<()>) -> Admission {
    let limits = &call.app.workspaces.rate_limits;
    match limits.charge(call.workspace(), Rate::DeviceRequests, payer, allowances).await {
        Ok(mut allowance) => {
            let refusal = allowance.as_mut().and_then(|allowance| allowance.refusal.take());
            Admission { call, verdict: refusal.map_or(routed, Err), allowance }
        }
        Err(error) => Admission { call, verdict: Err(error), allowance: None },
    }
}
