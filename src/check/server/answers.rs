//! The parts of the control API's answers that are read.

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};

#[derive(Deserialize)]
pub struct Listed {
    pub id: String,
}

#[derive(Deserialize)]
pub struct Created {
    pub id: String,
    pub api_token: String,
    pub sdk_key: String,
}

#[derive(Deserialize)]
pub struct LogEntry {
    pub id: String,
    pub at: DateTime<Utc>,
    pub method: String,
    pub path: String,
    pub query: Option<String>,
    pub status: Option<u16>,
    pub idempotency_key: Option<String>,
    pub idempotency: Option<String>,
    pub committed: bool,
    pub fault: Option<String>,
    pub response_body: Option<String>,
}

#[derive(Deserialize)]
pub struct Audit {
    pub findings: Vec<AuditFinding>,
}

#[derive(Deserialize)]
pub struct AuditFinding {
    pub code: String,
    pub severity: Severity,
    pub message: String,
    pub request_ids: Vec<String>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

#[derive(Deserialize)]
pub struct ArmedFault {
    pub fired: usize,
}
