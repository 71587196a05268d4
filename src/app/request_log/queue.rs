//! The entries that wait to be written. When there are too many, the workspace with the most gives way.

use std::collections::HashMap;

use uuid::Uuid;

use super::backlog::Backlog;
use crate::domain::request_log::LogEntry;
use crate::store::request_log::Batch;

const MOST_BYTES: usize = 32 << 20;

#[derive(Default)]
pub struct Queue {
    backlogs: HashMap<Uuid, Backlog>,
    bytes: usize,
}

impl Queue {
    pub fn push(&mut self, entry: LogEntry) {
        self.change(entry.facts.workspace_id, |backlog| backlog.push(entry));
    }

    pub fn note_hang_up(&mut self, workspace: Uuid, arrival: i64) {
        self.change(workspace, |backlog| backlog.gaps.hang_ups.push(arrival));
    }

    pub fn is_empty(&self) -> bool {
        self.backlogs.values().all(Backlog::is_empty)
    }

    pub fn take(&mut self, now: i64) -> Batch {
        let mut batch = Batch::default();
        for (workspace, backlog) in self.backlogs.iter_mut().filter(|(_, backlog)| !backlog.is_empty()) {
            let (entries, gaps) = backlog.take(now);
            batch.entries.extend(entries);
            batch.gaps.insert(*workspace, gaps);
        }
        self.backlogs.retain(|_, backlog| !backlog.is_rested(now));
        self.bytes = 0;
        batch
    }

    /// For a batch that could not be written.
    pub fn put_back(&mut self, batch: Batch) {
        for (workspace, gaps) in batch.gaps {
            self.change(workspace, |backlog| backlog.gaps.add(gaps));
        }
        for entry in batch.entries {
            self.change(entry.facts.workspace_id, |backlog| backlog.keep(entry));
        }
    }

    fn change(&mut self, workspace: Uuid, change: impl FnOnce(&mut Backlog)) {
        let backlog = self.backlogs.entry(workspace).or_default();
        self.bytes -= backlog.bytes();
        change(backlog);
        self.bytes += backlog.bytes();
        while self.bytes > MOST_BYTES
            && let Some(largest) = self.backlogs.values_mut().max_by_key(|backlog| backlog.bytes())
        {
            self.bytes -= largest.bytes();
            largest.halve();
            self.bytes += largest.bytes();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::request_log::{BODY_BYTES, Facts, TEXT_BYTES};

    const SECOND: i64 = 1_000_000_000;

    fn entry(workspace: u128, arrival: i64) -> LogEntry {
        LogEntry {
            query: Some("q".repeat(TEXT_BYTES)),
            request_body: Some("b".repeat(BODY_BYTES)),
            facts: Facts { workspace_id: Uuid::from_u128(workspace), arrival, ..Facts::default() },
            ..LogEntry::default()
        }
    }

    #[test]
    fn a_workspace_that_fills_the_queue_loses_its_own_entries() {
        let mut queue = Queue::default();
        queue.push(entry(1, 1));
        (2..20_000).for_each(|arrival| queue.push(entry(2, arrival)));
        queue.push(entry(1, 20_000));
        assert!(queue.bytes <= MOST_BYTES);

        let batch = queue.take(SECOND);
        let quiet = batch.entries.iter().filter(|entry| entry.facts.workspace_id.as_u128() == 1);
        assert_eq!(quiet.map(LogEntry::bulk).collect::<Vec<_>>(), [BODY_BYTES; 2]);
        assert_eq!(batch.gaps.values().map(|gaps| gaps.last_lost > 0).collect::<Vec<_>>(), [false, true]);
    }

    #[test]
    fn bodies_are_written_at_a_bounded_rate_and_the_newest_are_the_ones_kept() {
        let mut queue = Queue::default();
        let mut written = Vec::new();
        for second in 1..=4 {
            (0..500).for_each(|at| queue.push(entry(1, second * SECOND + at)));
            let batch = queue.take(second * SECOND);
            assert_eq!(batch.entries.len(), 500);
            assert!(batch.entries[0].request_body_cut && !batch.entries[499].request_body_cut);
            written.push(batch.entries.iter().map(LogEntry::bulk).sum::<usize>() >> 20);
        }
        assert_eq!(written, [16, 1, 1, 1]);
    }
}
