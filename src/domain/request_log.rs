use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use super::device::decision::Decision;
use super::fault::FaultKind;
use super::named::named_enum;

pub const ENTRIES_KEPT: i64 = 10_000;
pub const EXCERPT_BYTES: usize = 4096;

named_enum! {
    /// What became of a request's idempotency key.
    KeyOutcome { Stored = "stored", Replayed = "replayed", InProgress = "in_progress", NotStored = "not_stored" }
}

named_enum! {
    LogOrder { Ascending = "asc", Descending = "desc" }
}

#[derive(Debug, Default, Clone, Serialize, ToSchema, sqlx::FromRow)]
pub struct LogEntry {
    /// The request id.
    pub id: Uuid,
    /// When it arrived, on the workspace's clock.
    pub at: DateTime<Utc>,
    #[schema(example = "POST")]
    pub method: String,
    #[schema(example = "/platform/v1/campaigns")]
    pub path: String,
    #[schema(required)]
    pub query: Option<String>,
    /// Null if the connection was dropped.
    #[schema(required)]
    pub status: Option<i32>,
    #[schema(required)]
    pub code: Option<String>,
    pub duration_ms: f64,
    #[schema(required)]
    pub user_agent: Option<String>,
    #[schema(required)]
    pub idempotency_key: Option<String>,
    #[schema(required)]
    pub idempotency: Option<KeyOutcome>,
    pub request_mismatch: bool,
    /// Whether this request changed something.
    pub committed: bool,
    #[schema(required)]
    pub fault: Option<FaultKind>,
    /// The client had closed the connection before its answer was sent.
    pub client_hung_up: bool,
    /// The first 4 KiB. A device's is kept without its credentials, and a failed install's not at all.
    #[schema(required)]
    pub request_body: Option<String>,
    /// The first 4 KiB, for an error.
    #[schema(required)]
    pub response_body: Option<String>,
    /// On the device API: whose request it was.
    #[schema(required)]
    pub device_id: Option<Uuid>,
    /// Of a geofence event or a pull: why each notification was or was not shown.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    #[sqlx(json(nullable))]
    pub decisions: Option<Vec<Decision>>,
    #[serde(skip)]
    #[sqlx(flatten)]
    pub facts: Facts,
}

/// What the log keeps for its own order and for the audit. Times are real, in Unix nanoseconds.
#[derive(Debug, Default, Clone, sqlx::FromRow)]
pub struct Facts {
    pub workspace_id: Uuid,
    pub arrival: i64,
    /// When the answer left, after any delay.
    pub answered: i64,
    /// Nil for a request that changes nothing by its nature, such as a read or a dry run.
    pub fingerprint: Uuid,
    pub retry_after: Option<i32>,
    /// Running this request a second time did, or would do, no harm.
    pub safe_to_repeat: bool,
    /// The id in the answer's `Location`.
    pub created: Option<Uuid>,
}

impl LogEntry {
    pub fn is_running(&self) -> bool {
        self.facts.answered == i64::MAX
    }
}

#[derive(Default, Deserialize, ToSchema)]
pub struct LogFilter {
    /// Only the request with this `X-Request-Id`.
    pub id: Option<Uuid>,
    /// Only those with this method.
    pub method: Option<String>,
    /// Only those with exactly this path.
    pub path: Option<String>,
    /// Only those with this status.
    #[schema(minimum = 100, maximum = 599)]
    pub status: Option<i32>,
    /// Only those with this key.
    pub idempotency_key: Option<String>,
    /// `desc` for the newest first.
    pub order: Option<LogOrder>,
}

/// The start of some bytes, as text that Postgres can store.
pub fn excerpt(bytes: &[u8]) -> Option<String> {
    let mut text = String::from_utf8_lossy(&bytes[..bytes.len().min(EXCERPT_BYTES + 3)]).into_owned();
    if text.contains('\0') {
        text = text.replace('\0', "\u{fffd}");
    }
    text.truncate(text.floor_char_boundary(EXCERPT_BYTES));
    (!text.is_empty()).then_some(text)
}
