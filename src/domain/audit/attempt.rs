//! A log entry, as the client that sent it saw it.

use std::collections::{HashMap, HashSet};
use std::ops::Deref;

use chrono::{DateTime, TimeDelta, Utc};
use serde_json::{Map, Value};

use super::fresh_times::Lookalikes;
use super::subject::Subject;
use crate::domain::error::Code;
use crate::domain::fault::FaultKind;
use crate::domain::request_log::{BODY_BYTES, KeyOutcome, LogEntry};

pub struct Attempt<'a> {
    entry: &'a LogEntry,
    /// Its place in the log.
    pub index: usize,
    /// Shared by the attempts with the same method, path and body, apart from times that were taken afresh.
    pub request: usize,
    /// Shared by the attempts with the same key and path. A read has none.
    pub key: Option<usize>,
    pub subject: Subject,
    pub outcome: Outcome,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Outcome {
    Running,
    /// The client cannot know whether the work was done: it got no whole answer, a 5xx or a 409.
    Unknown,
    /// Not done, for a reason that passes: a 408 or a 429.
    TurnedAway,
    /// Not done, and it would be refused again.
    Refused,
    Succeeded,
}

impl<'a> Attempt<'a> {
    pub fn read_all(entries: &'a [LogEntry]) -> Vec<Self> {
        let mut requests = HashMap::new();
        let mut lookalikes = Lookalikes::default();
        let mut keys = HashMap::new();
        let read = |(index, entry): (usize, &'a LogEntry)| {
            // An id names the same thing in either case.
            let path = entry.path.to_ascii_lowercase();
            let fingerprint = entry.facts.fingerprint;
            // Only a change has a fingerprint, which then covers its body and its options.
            let content = fingerprint.is_nil().then_some((&entry.query, &entry.request_body));
            let request = *requests
                .entry((&entry.method, path.clone(), fingerprint, content))
                .or_insert_with(|| lookalikes.request_of(entry, index));
            let key = entry.idempotency_key.as_ref().filter(|_| !fingerprint.is_nil());
            let key = key.map(|key| *keys.entry((path, key)).or_insert(index));
            Self { entry, index, request, key, subject: Subject::of(&entry.path), outcome: outcome_of(entry) }
        };
        let mut attempts: Vec<_> = entries.iter().enumerate().map(read).collect();
        identify_unread(&mut attempts);
        attempts
    }

    pub fn is_change(&self) -> bool {
        !self.facts.fingerprint.is_nil()
    }

    pub fn was_stored(&self) -> bool {
        self.idempotency == Some(KeyOutcome::Stored)
    }

    pub fn was_replayed(&self) -> bool {
        self.idempotency == Some(KeyOutcome::Replayed)
    }

    /// Whether its answer says what became of the earlier attempts under its key. A refusal that comes before
    /// the key is looked up, such as a 401, does not.
    pub fn is_final(&self) -> bool {
        let reached_the_work = self.fault != Some(FaultKind::ErrorBefore)
            && (matches!(self.status, Some(404 | 422))
                || self.code.as_deref() == Some(Code::LimitExceeded.as_str()));
        self.outcome == Outcome::Succeeded || (self.outcome == Outcome::Refused && reached_the_work)
    }

    /// Whether the client may have stopped waiting for it before its answer left.
    pub fn may_have_timed_out(&self) -> bool {
        self.client_hung_up || matches!(self.fault, Some(FaultKind::DelayResponse | FaultKind::Hold))
    }

    /// Whether a client that sent `next` had reason to wonder if this one had been done.
    pub fn is_in_doubt_at(&self, next: &Attempt) -> bool {
        if next.facts.arrival < self.facts.answered {
            self.may_have_timed_out()
        } else {
            self.outcome == Outcome::Unknown
        }
    }

    /// When its answer left, on the workspace's clock. Moving that clock is a test's way to wait.
    pub fn answered_at(&self) -> DateTime<Utc> {
        self.at + TimeDelta::nanoseconds(self.facts.answered - self.facts.arrival)
    }

    /// The body's fields, if it is an object and was kept whole.
    pub fn fields(&self) -> Option<Map<String, Value>> {
        serde_json::from_str(self.request_body.as_ref()?).ok()
    }

    /// The `data` of its answer, if that was kept whole.
    pub fn data(&self) -> Option<Value> {
        serde_json::from_str::<Map<String, Value>>(self.response_body.as_ref()?).ok()?.remove("data")
    }
}

impl Deref for Attempt<'_> {
    type Target = LogEntry;

    fn deref(&self) -> &LogEntry {
        self.entry
    }
}

/// A body that broke off, or a long one that was refused unread, has no fingerprint like that of its retry.
/// It is taken for the next change to its path that could be the same.
fn identify_unread(attempts: &mut [Attempt]) {
    let mut sent_later = HashSet::new();
    let mut next_of_length = HashMap::new();
    for attempt in attempts.iter_mut().rev().filter(|attempt| attempt.is_change()) {
        let LogEntry { method, path, request_bytes, .. } = attempt.entry;
        let broke_off = attempt.request_body_cut && *request_bytes == 0;
        let is_unread = broke_off || (attempt.is_refusal() && *request_bytes > BODY_BYTES as i64);
        if is_unread && !sent_later.contains(&attempt.request) {
            attempt.request =
                next_of_length.get(&(method, path, *request_bytes)).copied().unwrap_or(attempt.request);
        }
        sent_later.insert(attempt.request);
        next_of_length.extend([0, *request_bytes].map(|length| ((method, path, length), attempt.request)));
    }
}

fn outcome_of(entry: &LogEntry) -> Outcome {
    match entry.status {
        _ if entry.running => Outcome::Running,
        _ if entry.client_hung_up || entry.fault == Some(FaultKind::CutResponse) => Outcome::Unknown,
        None | Some(409 | 500..) => Outcome::Unknown,
        Some(408 | 429) => Outcome::TurnedAway,
        Some(400..) => Outcome::Refused,
        Some(_) => Outcome::Succeeded,
    }
}
