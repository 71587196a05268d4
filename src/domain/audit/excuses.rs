//! What else a client did around a repeat, which may show that it knew what it was doing.

use std::collections::HashMap;

use uuid::Uuid;

use super::attempt::{Attempt, Outcome};
use super::looks::Looks;
use super::subject::{List, Verb};

pub struct Excuses<'a> {
    looks: &'a Looks,
    /// The place in the log of each thing's deletion, and of the last request about it.
    deleted: HashMap<Uuid, usize>,
    last_used: HashMap<Uuid, usize>,
    location_deletions: Vec<usize>,
}

impl<'a> Excuses<'a> {
    pub fn new(attempts: &[Attempt], looks: &'a Looks) -> Self {
        let mut excuses = Self {
            looks,
            deleted: HashMap::new(),
            last_used: HashMap::new(),
            location_deletions: Vec::new(),
        };
        for attempt in attempts {
            let subject = &attempt.subject;
            excuses
                .last_used
                .extend(subject.id.into_iter().chain(subject.owner()).map(|id| (id, attempt.index)));
            if attempt.method == "DELETE" && attempt.committed {
                excuses.deleted.extend(subject.id.map(|id| (id, attempt.index)));
                excuses.location_deletions.extend((subject.list == List::Locations).then_some(attempt.index));
            }
        }
        excuses
    }

    /// A look excuses a repeat, unless the change was there to be seen and was doubled all the same.
    pub fn cover(&self, first: &Attempt, again: &Attempt, is_doubled: bool) -> bool {
        let between = first.index..again.index;
        if is_doubled {
            return self.took_back(first, again);
        }
        self.looks.cover(first, between.clone())
            || self.looks.count(first, between)
            || (again.outcome == Outcome::Refused && self.found_after(first, again))
    }

    /// Whether it deleted what `first` made, to start afresh.
    pub fn took_back(&self, first: &Attempt, again: &Attempt) -> bool {
        let deletion = if first.subject.verb == Some(Verb::Import) {
            self.location_deletions.get(self.location_deletions.partition_point(|at| *at < first.index))
        } else {
            first.facts.created.and_then(|id| self.deleted.get(&id))
        };
        deletion.is_some_and(|at| *at < again.index)
    }

    /// Whether what `change` was about, or its campaign, was deleted afterwards.
    pub fn made_needless(&self, change: &Attempt) -> bool {
        let mut ids = [change.subject.id, change.subject.owner()].into_iter().flatten();
        ids.any(|id| self.deleted.get(&id).is_some_and(|at| *at > change.index))
    }

    /// Whether, on hearing that the name was taken, it fetched what `first` had made.
    fn found_after(&self, first: &Attempt, again: &Attempt) -> bool {
        let last_use = first.facts.created.and_then(|id| self.last_used.get(&id));
        self.looks.cover_by_name(first, again.index..usize::MAX)
            || last_use.is_some_and(|last_use| self.looks.cover(first, again.index..*last_use))
    }
}
