//! A key whose answer the client had heard came back after its change had been undone. The client wanted the
//! change again, and got only the old answer. This is what keys made from the request do to publish, pause,
//! publish.
//!
//! A job that starts over after a crash sends its old keys too, and rightly gets replays. It is known by the
//! connection that it left, or by going on to repeat the later change as well.

use std::collections::{HashMap, HashSet};

use uuid::Uuid;

use crate::domain::audit::attempt::{Attempt, Outcome};
use crate::domain::audit::finding::{Finding, FindingCode};
use crate::domain::audit::overwrites::Overwrites;

pub fn find(attempts: &[Attempt]) -> Vec<Finding> {
    let mut overwrites = Overwrites::default();
    let mut restart = Restart::new(attempts);
    // For each key, the attempt that stored its answer, and when the client first heard that answer.
    let mut stored: HashMap<usize, &Attempt> = HashMap::new();
    let mut heard: HashMap<Uuid, i64> = HashMap::new();
    let mut reported = HashSet::new();
    let mut findings = Vec::new();
    for attempt in attempts.iter().filter(|attempt| attempt.is_change()) {
        stored.extend(attempt.key.filter(|_| attempt.was_stored()).map(|key| (key, attempt)));
        let first = attempt.key.and_then(|key| stored.get(&key).copied());
        let repeated = first.filter(|first| {
            attempt.was_replayed()
                && first.request == attempt.request
                && heard.get(&first.id).is_some_and(|heard| *heard <= attempt.facts.arrival)
        });
        if let Some(first) = repeated
            && let Some(undoing) = overwrites.of(first)
            && !restart.explains(first, undoing, attempt)
            && reported.insert(first.id)
        {
            findings.push(finding(first, undoing, attempt));
        }

        if let Some(first) = first.filter(|_| attempt.outcome == Outcome::Succeeded) {
            let earliest = heard.entry(first.id).or_insert(i64::MAX);
            *earliest = attempt.facts.answered.min(*earliest);
        }
        overwrites.note(attempt);
        restart.note(attempt, repeated.is_some());
    }
    findings
}

/// The signs that a client has started its work over.
struct Restart {
    /// For each request, its places in the log.
    sent: HashMap<usize, Vec<usize>>,
    /// The places of the changes that were made by a request not seen before.
    new_work: Vec<usize>,
    first_change: Option<usize>,
    /// The place of the latest lost answer, or replay of an answer that had been heard.
    last_sign: usize,
    /// The place and the request of the latest attempt that the client hung up on, until it comes again.
    walked_out: Option<(usize, usize)>,
}

impl Restart {
    fn new(attempts: &[Attempt]) -> Self {
        let mut sent: HashMap<usize, Vec<usize>> = HashMap::new();
        let mut new_work = Vec::new();
        for attempt in attempts {
            let places = sent.entry(attempt.request).or_default();
            new_work.extend((places.is_empty() && attempt.committed).then_some(attempt.index));
            places.push(attempt.index);
        }
        let first_change = attempts.iter().position(Attempt::is_change);
        Self { sent, new_work, first_change, last_sign: 0, walked_out: None }
    }

    fn note(&mut self, attempt: &Attempt, is_repeat: bool) {
        if is_repeat || attempt.outcome == Outcome::Unknown || attempt.may_have_timed_out() {
            self.last_sign = attempt.index;
        }
        self.walked_out.take_if(|(_, request)| *request == attempt.request);
        if attempt.client_hung_up {
            self.walked_out = Some((attempt.index, attempt.request));
        }
    }

    fn explains(&self, first: &Attempt, undoing: &Attempt, replay: &Attempt) -> bool {
        let next_of =
            |places: &[usize]| places.get(places.partition_point(|at| *at <= replay.index)).copied();
        let is_restart = next_of(&self.sent[&undoing.request]).is_some_and(|undone_again| {
            // With no sign of a failure, a job that starts over must at least do nothing new on the way.
            let only_repeats = next_of(&self.new_work).is_none_or(|new| new > undone_again);
            self.last_sign >= undoing.index || (self.first_change == Some(first.index) && only_repeats)
        });
        is_restart || self.walked_out.is_some_and(|(index, _)| index >= undoing.index)
    }
}

fn finding(first: &Attempt, undoing: &Attempt, replay: &Attempt) -> Finding {
    let what = format!(
        "came with an old key after {} {}, so it got the old answer and changed nothing. \
         Make a new key for each change, and not one from the request",
        undoing.method, undoing.path
    );
    Finding::about(FindingCode::ReplaySwallowedChange, &[first, undoing, replay], &what)
}
