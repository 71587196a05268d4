//! The answers that faults give in place of the real one.

use actix_web::http::StatusCode;
use actix_web::http::header::{RETRY_AFTER, WWW_AUTHENTICATE};
use futures_util::StreamExt;
use serde_json::json;
use uuid::Uuid;

use super::reply::{Content, JSON, Reply};
use crate::clock::real_now;
use crate::domain::error::Code;
use crate::domain::fault::Fault;
use crate::domain::request_log::LogEntry;

/// The answer of an `error_before` or `error_after`, which is also noted in the request's `entry`.
pub fn error(fault: &Fault, is_for_device: bool, entry: &mut LogEntry) -> Reply {
    let status = fault.status.unwrap_or(503) as u16;
    let code = fault.code.as_deref().unwrap_or(usual_code(status, is_for_device).as_str());
    entry.code = (!fault.html).then(|| code.into());
    entry.facts.retry_after = fault.retry_after().map(|seconds| seconds as i32);

    let mut reply = if fault.html {
        Reply::new(status, "text/html; charset=utf-8", page(status))
    } else {
        Reply::new(status, JSON, envelope(fault, status, code, entry.id))
    };
    if let Some(seconds) = fault.retry_after() {
        reply = reply.with(RETRY_AFTER, seconds);
    }
    if status == 401 {
        reply = reply.with(WWW_AUTHENTICATE, "Bearer");
    }
    reply
}

/// The answer of a `cut_response`. One with no body is dropped, since its head would be all of it.
pub async fn cut(reply: Reply) -> Reply {
    let body = match reply.content {
        Content::Bytes(body) => body,
        // A stream may be too large to hold, so its first part stands for it.
        Content::Stream(mut parts) => parts.next().await.and_then(Result::ok).unwrap_or_default(),
        Content::Dropped | Content::Cut(_) => return reply,
    };
    if body.is_empty() { Reply::dropped() } else { Reply { content: Content::Cut(body), ..reply } }
}

fn usual_code(status: u16, is_for_device: bool) -> Code {
    match status {
        401 if is_for_device => Code::InvalidKey,
        401 => Code::Unauthenticated,
        403 => Code::Forbidden,
        409 => Code::RequestInProgress,
        422 => Code::ValidationFailed,
        429 => Code::RateLimited,
        503 => Code::Overloaded,
        _ => Code::ServerError,
    }
}

/// Has the fields that go with the status and the code, since clients read them.
fn envelope(fault: &Fault, status: u16, code: &str, request_id: Uuid) -> String {
    let advice = if matches!(status, 401 | 403 | 422) { "" } else { " Retry with the same key." };
    let message = format!("The fault {} made this error.{advice}", fault.kind.as_str());
    let mut envelope = json!({"message": message, "code": code, "request_id": request_id});
    if status == 422 {
        envelope["errors"] = json!({"body": [message]});
    }
    if code == Code::TimestampOutOfRange.as_str() {
        envelope["server_time"] = real_now().timestamp().into();
    }
    envelope.to_string()
}

fn page(status: u16) -> String {
    let title = StatusCode::from_u16(status).unwrap_or(StatusCode::BAD_GATEWAY);
    format!("<html>\n<head><title>{title}</title></head>\n<body><h1>{title}</h1></body>\n</html>\n")
}
