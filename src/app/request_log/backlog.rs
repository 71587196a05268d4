//! One workspace's waiting entries. What it may write is rationed, because a row that is pushed out of the
//! log keeps its place on disk until the next vacuum.

use std::collections::VecDeque;
use std::mem;

use crate::domain::request_log::{ENTRIES_KEPT, LogEntry, REFUSALS_KEPT};
use crate::store::request_log::Gaps;

#[derive(Default)]
pub struct Backlog {
    entries: VecDeque<LogEntry>,
    pub gaps: Gaps,
    /// How many of the oldest entries have given up their bodies.
    stripped: usize,
    bulk: usize,
    /// The bytes of the entries, apart from their bulk.
    rest: usize,
    bulk_ration: Ration<{ 16 << 20 }, { 1 << 20 }>,
    refusal_ration: Ration<REFUSALS_KEPT, 5>,
}

impl Backlog {
    pub fn push(&mut self, entry: LogEntry) {
        let now = entry.facts.arrival;
        if entry.is_refusal() {
            if self.refusal_ration.left(now) == 0 {
                self.gaps.refusals_not_kept += 1;
                self.gaps.last_refusal_not_kept = now;
                return;
            }
            self.refusal_ration.spend(1, now);
        }
        self.keep(entry);
        // The newest entry always has its bodies.
        self.strip_to(self.bulk_ration.left(now), 1);
    }

    pub fn keep(&mut self, entry: LogEntry) {
        self.bulk += entry.bulk();
        self.rest += rest_of(&entry);
        self.entries.push_back(entry);
        // More would only push each other out of the log.
        if self.entries.len() > ENTRIES_KEPT + REFUSALS_KEPT {
            self.lose_oldest();
        }
    }

    pub fn take(&mut self, now: i64) -> (VecDeque<LogEntry>, Gaps) {
        self.bulk_ration.spend(mem::take(&mut self.bulk), now);
        self.rest = 0;
        self.stripped = 0;
        (mem::take(&mut self.entries), mem::take(&mut self.gaps))
    }

    /// Gives up bodies first, and then entries.
    pub fn halve(&mut self) {
        let most = self.bytes() / 2;
        self.strip_to(most.saturating_sub(self.rest), 0);
        while self.bytes() > most {
            self.lose_oldest();
        }
    }

    pub fn bytes(&self) -> usize {
        self.bulk + self.rest
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty() && self.gaps == Gaps::default()
    }

    /// Whether a new backlog would have the same rations.
    pub fn is_rested(&self, now: i64) -> bool {
        self.bulk_ration.full_at <= now && self.refusal_ration.full_at <= now
    }

    fn strip_to(&mut self, most_bulk: usize, spared: usize) {
        while self.bulk > most_bulk && self.stripped + spared < self.entries.len() {
            let entry = &mut self.entries[self.stripped];
            self.bulk -= entry.bulk();
            entry.drop_bulk();
            self.stripped += 1;
        }
    }

    fn lose_oldest(&mut self) {
        let Some(entry) = self.entries.pop_front() else { return };
        self.bulk -= entry.bulk();
        self.rest -= rest_of(&entry);
        self.stripped = self.stripped.saturating_sub(1);
        self.gaps.lose(entry.facts.arrival);
    }
}

fn rest_of(entry: &LogEntry) -> usize {
    let texts = [&entry.query, &entry.user_agent, &entry.idempotency_key, &entry.content_type];
    size_of::<LogEntry>() + entry.path.len() + texts.into_iter().flatten().map(String::len).sum::<usize>()
}

/// `MOST` at once, and then `PER_SECOND`. Times are in Unix nanoseconds.
#[derive(Default)]
struct Ration<const MOST: usize, const PER_SECOND: i64> {
    full_at: i64,
}

impl<const MOST: usize, const PER_SECOND: i64> Ration<MOST, PER_SECOND> {
    const NANOS_EACH: i64 = 1_000_000_000 / PER_SECOND;

    fn left(&self, now: i64) -> usize {
        MOST.saturating_sub(((self.full_at - now).max(0) / Self::NANOS_EACH) as usize)
    }

    fn spend(&mut self, amount: usize, now: i64) {
        self.full_at = self.full_at.max(now) + amount.min(self.left(now)) as i64 * Self::NANOS_EACH;
    }
}
