//! Entries wait here and reach Postgres in batches, so that logging never slows or fails a request.

mod backlog;
mod queue;

use std::collections::HashMap;
use std::sync::Arc;

use parking_lot::Mutex;
use uuid::Uuid;

use self::queue::Queue;
use crate::admission::{Admission, Lane};
use crate::clock::unique_stamp;
use crate::domain::error::{Code, Result};
use crate::domain::fault::FaultKind;
use crate::domain::request_log::LogEntry;
use crate::store::request_log::{self, Batch};

pub struct RequestLog {
    admission: Arc<Admission>,
    queue: Mutex<Queue>,
    /// The requests that have no entry yet. An audit must not overlook them.
    running: Mutex<HashMap<Uuid, LogEntry>>,
    /// A reader must also wait for the batch that is already on its way.
    flushing: tokio::sync::Mutex<()>,
}

impl RequestLog {
    pub fn new(admission: Arc<Admission>) -> Self {
        Self { admission, queue: Mutex::default(), running: Mutex::default(), flushing: Default::default() }
    }

    pub fn push(&self, entry: LogEntry) {
        self.queue.lock().push(entry);
    }

    /// For an entry that was pushed before its answer was sent.
    pub fn note_hang_up(&self, workspace: Uuid, arrival: i64) {
        self.queue.lock().note_hang_up(workspace, arrival);
    }

    /// Shows `entry` as in flight. Push it before dropping the result, so
    /// that no audit finds it in neither place.
    pub fn show_running(&self, mut entry: LogEntry) -> Running<'_> {
        entry.running = true;
        entry.facts.answered = i64::MAX;
        let id = entry.id;
        self.running.lock().insert(id, entry);
        Running { log: self, id }
    }

    pub fn running_in(&self, workspace: Uuid) -> Vec<LogEntry> {
        let running = self.running.lock();
        running.values().filter(|entry| entry.facts.workspace_id == workspace).cloned().collect()
    }

    pub async fn flush(&self) -> Result<()> {
        let _flushing = self.admission.unless_away(async { Ok(self.flushing.lock().await) }).await?;
        if self.queue.lock().is_empty() {
            return Ok(());
        }
        let mut batch = Batch::default();
        let mut at_stake = Vec::new();
        let written = self.admission.with(Lane::Log, async |db| {
            batch = self.queue.lock().take(unique_stamp());
            at_stake
                .extend(batch.entries.iter().map(|entry| (entry.facts.workspace_id, entry.facts.arrival)));
            request_log::append(db, &mut batch).await
        });
        let Err(error) = written.await else { return Ok(()) };
        // Entries outlast an outage, but any other failure would only happen again.
        if error.code != Code::Overloaded || batch.entries.is_empty() {
            batch.entries.clear();
            for (workspace, arrival) in at_stake {
                batch.gaps.entry(workspace).or_default().lose(arrival);
            }
        }
        self.queue.lock().put_back(batch);
        Err(error)
    }
}

pub struct Running<'a> {
    log: &'a RequestLog,
    id: Uuid,
}

impl Running<'_> {
    pub fn note_fault(&self, kind: FaultKind) {
        self.log.running.lock().entry(self.id).and_modify(|entry| entry.fault = Some(kind));
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.log.running.lock().remove(&self.id);
    }
}
