//! What the request log keeps of a client's request and its answer.

use std::rc::Rc;
use std::time::Duration;

use actix_web::http::header::USER_AGENT;
use chrono::DateTime;
use futures_util::{StreamExt, TryStreamExt};
use tokio_util::task::task_tracker::TaskTrackerToken;

use super::failure;
use super::reply::{Content, Reply};
use super::request::Call;
use crate::clock::unique_stamp;
use crate::domain::device;
use crate::domain::error::Error;
use crate::domain::request_log::{Facts, KeyOutcome, LogEntry, excerpt};

/// What is known on arrival.
pub fn begin(call: &Call, idempotency_key: Option<String>) -> LogEntry {
    let http = &call.http;
    LogEntry {
        id: call.id,
        at: call.workspace().clock.at(DateTime::from_timestamp_nanos(call.arrival / 1000 * 1000)),
        method: http.method().to_string(),
        path: excerpt(http.path().as_bytes()).unwrap_or_default(),
        query: excerpt(http.query_string().as_bytes()),
        idempotency: idempotency_key.as_ref().map(|_| KeyOutcome::NotStored),
        idempotency_key,
        facts: Facts {
            workspace_id: call.workspace_id(),
            arrival: call.arrival,
            safe_to_repeat: call.operation.traits.safe_to_repeat,
            ..Facts::default()
        },
        ..LogEntry::default()
    }
}

/// Queues the entry with its answer, which is to be kept back for `delay`. That of a stream waits for its end.
pub fn finish(entry: LogEntry, call: &Rc<Call>, mut reply: Reply, delay: Duration) -> Reply {
    let Content::Stream(parts) = reply.content else {
        push(entry, call, &reply, delay);
        return reply;
    };
    let mut streaming =
        Streaming { entry, call: call.clone(), status: reply.status, _running: call.app.running.token() };
    reply.content = Content::Stream(parts.inspect_err(move |error| streaming.fail(error)).boxed_local());
    reply
}

/// An answer that is still being sent. It counts as running, and is logged however it ends.
struct Streaming {
    entry: LogEntry,
    call: Rc<Call>,
    status: u16,
    _running: TaskTrackerToken,
}

impl Streaming {
    /// The status has gone out, so only the code can tell.
    fn fail(&mut self, error: &Error) {
        self.entry.code = Some(error.code.as_str().into());
        if let Content::Bytes(body) = failure::reply(error, self.call.id).content {
            self.entry.response_body = excerpt(&body);
        }
    }
}

impl Drop for Streaming {
    fn drop(&mut self) {
        push(std::mem::take(&mut self.entry), &self.call, &Reply::empty(self.status), Duration::ZERO);
    }
}

fn push(mut entry: LogEntry, call: &Call, reply: &Reply, delay: Duration) {
    let notes = call.notes.take();
    entry.device_id = notes.device_id;
    entry.decisions = notes.decisions;
    entry.facts.safe_to_repeat = notes.safe_to_repeat;
    entry.facts.answered = unique_stamp() + delay.as_nanos() as i64;

    // A failed install has no device, so no erasure would find what its entry said of one.
    if entry.device_id.is_some() || !call.operation.is_for_devices() {
        entry.user_agent = call.http.headers().get(USER_AGENT).and_then(|agent| excerpt(agent.as_bytes()));
        let body = &call.body.bytes;
        entry.request_body =
            if entry.device_id.is_some() { device::body::loggable(body) } else { excerpt(body) };
    }
    match &reply.content {
        Content::Dropped => entry.code = None,
        content => {
            entry.status = Some(reply.status.into());
            if let Content::Bytes(body) = content
                && (reply.status >= 400 || !call.operation.is_for_devices())
            {
                entry.response_body = excerpt(body);
            }
        }
    }
    if let Some(outcome) = entry.idempotency {
        call.app.metrics.count_key(outcome);
    }
    call.app.log.push(entry);
}
