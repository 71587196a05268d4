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
    let changes: Vec<&LogEntry> = entries.iter().filter(|entry| entry.method != "GET").collect();
    let mut findings = unsafe_retries(&changes);
    findings.extend(misused_keys(&changes));
    findings.extend(armed.iter().map(|fault| Finding {
        code: FindingCode::FaultNeverFired,
        message: format!(
            "The {} fault on {} {} still waits for {} matching request(s).",
            fault.kind.as_str(),
            fault.method.as_deref().unwrap_or("any method of"),
            fault.path.as_deref().unwrap_or("any path"),
            fault.skip + fault.remaining,
        ),
        request_ids: Vec::new(),
    }));
    if log_incomplete {
        let message =
            "Entries were lost or pushed out of the log. Clear the log, and audit a shorter run.".into();
        findings.push(Finding { code: FindingCode::LogIncomplete, message, request_ids: Vec::new() });
    }
    Audit { ok: findings.is_empty(), findings }
}

fn unsafe_retries(changes: &[&LogEntry]) -> Vec<Finding> {
    let mut last_use = HashMap::new();
    for entry in changes {
        last_use.insert((&entry.path, &entry.idempotency_key), entry.facts.arrival);
    }
    let mut findings = Vec::new();
    // For each request, the attempts whose answer the client may not have had.
    let mut owed: HashMap<_, Vec<&LogEntry>> = HashMap::new();
    let mut first_use = HashMap::new();
    for &entry in changes {
        let key = &entry.idempotency_key;
        let is_new_key = *first_use.entry((&entry.path, key)).or_insert(entry.id) == entry.id;
        let earlier = owed.entry((&entry.method, &entry.path, entry.facts.fingerprint)).or_default();
        earlier.retain(|first| first.is_unanswered_at(entry.facts.arrival));
        // An attempt under the same key takes over the debt: a 409 does not settle it.
        let inherits = key.is_some() && earlier.iter().any(|first| first.idempotency_key == *key);
        let settles =
            entry.status.is_some_and(|status| !matches!(status, 409 | 429)) && !entry.may_go_unanswered();
        if inherits && settles {
            earlier.retain(|first| first.idempotency_key != *key);
        }
        let blamed = earlier.iter().enumerate().find_map(|(at, first)| {
            let code = match &first.idempotency_key {
                _ if key.is_some() && !is_new_key => None,
                None => (key.is_none() && first.committed && entry.repeats_harm())
                    .then_some(FindingCode::RetryWithoutKey),
                // If the first key comes back later, this was another change that happens to look the same.
                first_key if key.is_some() && last_use[&(&first.path, first_key)] > entry.facts.arrival => {
                    None
                }
                Some(_) => Some(FindingCode::KeyChangedOnRetry),
            };
            code.map(|code| (at, code))
        });
        if let Some((at, code)) = blamed {
            let first = earlier.remove(at);
            earlier.retain(|other| {
                other.idempotency_key.is_none() || other.idempotency_key != first.idempotency_key
            });
            let advice = match code {
                FindingCode::RetryWithoutKey => {
                    "was done, its answer was lost, and it came again with no key. Send an Idempotency-Key"
                }
                _ => {
                    "lost its answer and came again under another key, or none. Keep one key for all retries of a change"
                }
            };
            findings.push(finding(code, first, entry, advice));
        } else if key.is_none() && settles {
            // A harmless repeat was answered, so the client is no longer waiting.
            earlier.retain(|first| first.idempotency_key.is_some());
        }
        if entry.may_go_unanswered() && !inherits {
            earlier.push(entry);
        }
    }
    findings
}

fn misused_keys(changes: &[&LogEntry]) -> Vec<Finding> {
    let mut findings = Vec::new();
    let (mut stored, mut told_to_wait) = (HashMap::new(), HashMap::<_, &LogEntry>::new());
    for &entry in changes {
        let Some(key) = &entry.idempotency_key else { continue };
        let name = (&entry.path, key);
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
            let waited = entry.facts.arrival - refused.facts.answered;
            if (0..i64::from(seconds) * 1_000_000_000 - TIMER_SLACK_NANOS).contains(&waited) {
                let advice =
                    format!("came back after {} ms, though Retry-After said {seconds} s", waited / 1_000_000);
                findings.push(finding(FindingCode::RetryAfterIgnored, refused, entry, &advice));
            }
        }
        if matches!(entry.status, Some(409 | 429)) {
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
        self.status.is_none_or(|status| status >= 500)
    }

    fn may_go_unanswered(&self) -> bool {
        self.answer_was_lost() || matches!(self.fault, Some(FaultKind::DelayResponse | FaultKind::Hold))
    }

    fn is_unanswered_at(&self, time: i64) -> bool {
        self.answer_was_lost() || time < self.facts.answered
    }

    fn repeats_harm(&self) -> bool {
        !self.facts.safe_to_repeat
    }
}
