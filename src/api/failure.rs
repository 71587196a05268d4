//! Errors as HTTP.

use actix_web::http::header::{RETRY_AFTER, WWW_AUTHENTICATE};
use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::reply::{JSON, Reply};
use crate::domain::error::{Code, Error};
use crate::json::problems::Problems;

#[derive(Serialize, ToSchema)]
#[schema(as = Error)]
pub struct Envelope<'a> {
    /// What went wrong, and what to do next.
    pub message: &'a str,
    pub code: Code,
    pub request_id: Uuid,
    /// With a 422.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(value_type = Problems, required = false)]
    pub errors: Option<&'a Problems>,
    /// With `limit_exceeded`: the quota that would be passed.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub limit: Option<&'a str>,
    /// With `timestamp_out_of_range`: the real time, in Unix seconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub server_time: Option<i64>,
}

pub fn status_of(code: Code) -> u16 {
    match code {
        Code::BadRequest | Code::InvalidIdempotencyKey => 400,
        Code::Unauthenticated
        | Code::MissingSignature
        | Code::InvalidKey
        | Code::InvalidSignature
        | Code::CredentialRevoked
        | Code::TimestampOutOfRange => 401,
        Code::Forbidden | Code::LimitExceeded => 403,
        Code::NotFound | Code::UnknownLocation | Code::UnknownNotification => 404,
        Code::MethodNotAllowed => 405,
        Code::RequestTimeout => 408,
        Code::RequestInProgress => 409,
        Code::WorkspaceReset => 410,
        Code::PayloadTooLarge => 413,
        Code::UnsupportedMediaType => 415,
        Code::ValidationFailed | Code::IdempotencyKeyReused | Code::InvalidTestDeviceCode => 422,
        Code::RateLimited => 429,
        Code::ServerError => 500,
        Code::Overloaded => 503,
    }
}

pub fn reply(error: &Error, request_id: Uuid) -> Reply {
    if let Some(cause) = &error.cause {
        tracing::error!(%request_id, code = error.code.as_str(), cause, "request failed");
    }
    let envelope = Envelope {
        message: &error.message,
        code: error.code,
        request_id,
        errors: error.problems.as_ref(),
        limit: error.limit,
        server_time: error.server_time,
    };
    let mut reply =
        Reply::new(status_of(error.code), JSON, serde_json::to_vec(&envelope).unwrap_or_default());
    if let Some(seconds) = error.retry_after {
        reply = reply.with(RETRY_AFTER, seconds);
    }
    if reply.status == 401 {
        let scheme = if error.code == Code::Unauthenticated { "Bearer" } else { "Bubbl-Signature" };
        reply = reply.with(WWW_AUTHENTICATE, scheme);
    }
    reply
}
