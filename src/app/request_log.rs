//! Entries wait here and reach Postgres in batches, so that logging never slows or fails a request.

use std::collections::HashMap;
use std::mem;
use std::sync::Arc;

use parking_lot::Mutex;
use uuid::Uuid;

use crate::admission::{Admission, Lane};
use crate::domain::error::{Code, Result};
use crate::domain::request_log::LogEntry;
use crate::store::request_log;

const MOST_QUEUED_BYTES: usize = 32 << 20;

pub struct RequestLog {
    admission: Arc<Admission>,
    queue: Mutex<Queue>,
    /// The requests under a `hold`. They have no entry yet, and an audit must not overlook them.
    held: Mutex<HashMap<Uuid, LogEntry>>,
    /// A reader must also wait for the batch that is already on its way.
    flushing: tokio::sync::Mutex<()>,
}

#[derive(Default)]
struct Queue {
    entries: Vec<LogEntry>,
    bytes: usize,
    /// For each workspace, the latest arrival that could not be kept. The audit reports it.
    lost: HashMap<Uuid, i64>,
}

impl RequestLog {
    pub fn new(admission: Arc<Admission>) -> Self {
        Self { admission, queue: Mutex::default(), held: Mutex::default(), flushing: Default::default() }
    }

    pub fn push(&self, entry: LogEntry) {
        let texts = [&entry.request_body, &entry.response_body, &entry.query, &entry.user_agent];
        let text_bytes: usize = texts.into_iter().flatten().map(String::len).sum();
        let decision_bytes = entry.decisions.as_deref().map_or(0, size_of_val);
        let bytes = size_of::<LogEntry>() + entry.path.len() + text_bytes + decision_bytes;
        let mut queue = self.queue.lock();
        if queue.bytes + bytes > MOST_QUEUED_BYTES {
            queue.lose([(entry.facts.workspace_id, entry.facts.arrival)]);
        } else {
            queue.bytes += bytes;
            queue.entries.push(entry);
        }
    }

    /// Shows `entry` to audits, as a change that will be made and is not yet answered.
    pub fn while_held(&self, mut entry: LogEntry) -> Held<'_> {
        (entry.committed, entry.status, entry.facts.answered) = (true, Some(200), i64::MAX);
        let id = entry.id;
        self.held.lock().insert(id, entry);
        Held { log: self, id }
    }

    pub fn held_in(&self, workspace: Uuid) -> Vec<LogEntry> {
        self.held.lock().values().filter(|entry| entry.facts.workspace_id == workspace).cloned().collect()
    }

    pub async fn flush(&self) -> Result<()> {
        let _flushing = self.admission.unless_away(async { Ok(self.flushing.lock().await) }).await?;
        if self.queue.lock().is_empty() {
            return Ok(());
        }
        let (mut batch, mut at_stake) = (Queue::default(), Vec::new());
        let written = self.admission.with(Lane::Log, async |db| {
            batch = mem::take(&mut *self.queue.lock());
            at_stake
                .extend(batch.entries.iter().map(|entry| (entry.facts.workspace_id, entry.facts.arrival)));
            request_log::append(db, &mut batch.entries, &batch.lost).await
        });
        let Err(error) = written.await else { return Ok(()) };
        self.queue.lock().lose(batch.lost);
        // Entries outlast an outage, but any other failure would only happen again.
        if error.code == Code::Overloaded && !batch.entries.is_empty() {
            batch.entries.into_iter().for_each(|entry| self.push(entry));
        } else {
            self.queue.lock().lose(at_stake);
        }
        Err(error)
    }
}

pub struct Held<'a> {
    log: &'a RequestLog,
    id: Uuid,
}

impl Drop for Held<'_> {
    fn drop(&mut self) {
        self.log.held.lock().remove(&self.id);
    }
}

impl Queue {
    fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.lost.is_empty()
    }

    fn lose(&mut self, arrivals: impl IntoIterator<Item = (Uuid, i64)>) {
        for (workspace, arrival) in arrivals {
            let latest = self.lost.entry(workspace).or_default();
            *latest = arrival.max(*latest);
        }
    }
}
