//! Reads a request log and says whether the client retried safely.
//!
//! The log cannot tell a retry from a request that was sent twice on purpose, except by what the
//! client had heard. So a repeat counts as a retry only while an earlier answer is still owed.

use std::collections::HashMap;

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use super::fault::{Fault, FaultKind};
use super::named::named_enum;
use super::request_log::{KeyOutcome, LogEntry};

/// Timers fire a little early, and no client should be blamed for that.
const TIMER_SLACK_NANOS: i64 = 50_000_000;

named_enum! {
    FindingCode {
        RetryWithoutKey = "retry_without_key",
        KeyChangedOnRetry = "key_changed_on_retry",
        KeyReused = "key_reused",
        RetryAfterIgnored = "retry_after_ignored",
        FaultNeverFired = "fault_never_fired",
        LogIncomplete = "log_incomplete",
    }
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Audit {
    /// True when there are no findings.
    pub ok: bool,
    pub findings: Vec<Finding>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct Finding {
    pub code: FindingCode,
    pub message: String,
    pub request_ids: Vec<Uuid>,
}

/// `entries` are the Platform requests, in order of arrival.
pub fn audit(entries: &[LogEntry], armed: &[Fault], log_incomplete: bool) -> Audit {
    let changes: Vec<&LogEntry> = entries.iter().filter(|entry| !entry.facts.fingerprint.is_nil()).collect();
    let mut findings = unsafe_retries(&changes);
    findings.extend(misused_keys(&changes));
    findings.extend(armed.iter().filter(|fault| fault.times.is_some() || fault.fired == 0).map(|fault| {
        Finding {
            code: FindingCode::FaultNeverFired,
            message: format!(
                "The {} fault for {} request to {} is still armed. Requests to go: {}.",
                fault.kind.as_str(),
                fault.method.as_deref().map_or("any".into(), |method| format!("a {method}")),
                fault.path.as_deref().unwrap_or("any path"),
                fault.skip + fault.remaining.unwrap_or(1),
            ),
            request_ids: Vec::new(),
        }
    }));
    if log_incomplete {
        let message =
            "Entries were lost or pushed out of the log. Clear the log, and audit a shorter run.".into();
        findings.push(Finding { code: FindingCode::LogIncomplete, message, request_ids: Vec::new() });
    }
    Audit { ok: findings.is_empty(), findings }
}

fn unsafe_retries(changes: &[&LogEntry]) -> Vec<Finding> {
    let mut key_spans = KeySpans::new();
    for entry in changes {
        let arrival = entry.facts.arrival;
        key_spans.entry(entry.key_name()).or_insert((arrival, arrival)).1 = arrival;
    }
    let mut findings = Vec::new();
    let mut owed_by_request: HashMap<_, Vec<&LogEntry>> = HashMap::new();
    for &entry in changes {
        let owed = owed_by_request.entry((&entry.method, &entry.path, entry.facts.fingerprint)).or_default();
        owed.retain(|first| first.answer_was_lost() || entry.facts.arrival < first.facts.answered);
        let blamed =
            owed.iter().enumerate().find_map(|(at, first)| Some((at, blame(first, entry, &key_spans)?)));
        if let Some((at, finding)) = blamed {
            owed.remove(at);
            findings.push(finding);
        }

        let shares_key = |first: &&LogEntry| first.idempotency_key == entry.idempotency_key;
        let has_key = entry.idempotency_key.is_some();
        if entry.was_told_to_wait() {
            continue;
        }
        // An answer settles the debt of its key, and a keyed attempt that may get none takes the debt over.
        if has_key || !entry.may_go_unanswered() {
            owed.retain(|first| !shares_key(first));
        }
        // With no key, only a change that was made can be doubled.
        if entry.may_go_unanswered() && (has_key || entry.committed) {
            owed.push(entry);
        }
    }
    findings
}

/// When each key first and last arrived.
type KeySpans<'a> = HashMap<(&'a str, Option<&'a str>), (i64, i64)>;

/// What is wrong with sending `again` while the answer to `first`, the same request, was still owed.
fn blame(first: &LogEntry, again: &LogEntry, key_spans: &KeySpans) -> Option<Finding> {
    let is_new_key = key_spans[&again.key_name()].0 == again.facts.arrival;
    // If the first key comes back later, `again` was another change that happens to look the same.
    let is_abandoned = key_spans[&first.key_name()].1 < again.facts.arrival;
    let (code, advice) = match (first.idempotency_key.is_some(), again.idempotency_key.is_some()) {
        (false, false) if !again.facts.safe_to_repeat => (
            FindingCode::RetryWithoutKey,
            "was done, its answer was lost, and it came again with no key. Send an Idempotency-Key",
        ),
        (true, has_key) if !has_key || (is_new_key && is_abandoned) => (
            FindingCode::KeyChangedOnRetry,
            "lost its answer and came again under another key, or none. Keep one key for all its retries",
        ),
        _ => return None,
    };
    Some(finding(code, first, again, advice))
}

fn misused_keys(changes: &[&LogEntry]) -> Vec<Finding> {
    let mut findings = Vec::new();
    let (mut stored, mut told_to_wait) = (HashMap::new(), HashMap::<_, &LogEntry>::new());
    for &entry in changes.iter().filter(|entry| entry.idempotency_key.is_some()) {
        let name = entry.key_name();
        if entry.request_mismatch {
            let advice = "reused a key for a different body or method. Make a new key for each change";
            findings.push(finding(
                FindingCode::KeyReused,
                stored.get(&name).copied().unwrap_or(entry),
                entry,
                advice,
            ));
        }
        if entry.idempotency == Some(KeyOutcome::Stored) {
            stored.insert(name, entry);
        }
        if let Some(refused) = told_to_wait.get(&name) {
            let seconds = refused.facts.retry_after.unwrap_or(0);
            // Moving the workspace's clock is a test's way to wait.
            let passed = (entry.at - refused.at).num_nanoseconds().unwrap_or(i64::MAX);
            let waited = passed.saturating_sub(refused.facts.answered - refused.facts.arrival);
            if (0..i64::from(seconds) * 1_000_000_000 - TIMER_SLACK_NANOS).contains(&waited) {
                let advice =
                    format!("came back after {} ms, though Retry-After said {seconds} s", waited / 1_000_000);
                findings.push(finding(FindingCode::RetryAfterIgnored, refused, entry, &advice));
            }
        }
        if entry.was_told_to_wait() {
            told_to_wait.insert(name, entry);
        }
    }
    findings
}

fn finding(code: FindingCode, first: &LogEntry, again: &LogEntry, what: &str) -> Finding {
    let mut request_ids = vec![first.id, again.id];
    request_ids.dedup();
    Finding { code, message: format!("{} {} {what}.", again.method, again.path), request_ids }
}

impl LogEntry {
    fn answer_was_lost(&self) -> bool {
        self.status.is_none_or(|status| status >= 500) || self.fault == Some(FaultKind::CutResponse)
    }

    fn may_go_unanswered(&self) -> bool {
        self.answer_was_lost() || matches!(self.fault, Some(FaultKind::DelayResponse | FaultKind::Hold))
    }

    fn was_told_to_wait(&self) -> bool {
        matches!(self.status, Some(409 | 429))
    }

    fn key_name(&self) -> (&str, Option<&str>) {
        (&self.path, self.idempotency_key.as_deref())
    }
}
