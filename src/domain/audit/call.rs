//! One thing that a client wanted, with every attempt at it.

use std::collections::HashMap;

use super::attempt::{Attempt, Outcome};

pub struct Call<'a> {
    /// In order of arrival, and never empty.
    pub attempts: Vec<&'a Attempt<'a>>,
    /// When the first final answer left.
    ended: i64,
    /// Whether some attempt may have been done without the client knowing.
    in_doubt: bool,
}

impl<'a> Call<'a> {
    /// An attempt joins the open call that has its key. With a new key or none, it joins an open call for the
    /// same request, unless that call's key comes back later: then it is another that only looks the same.
    pub fn group(attempts: &'a [Attempt<'a>]) -> Vec<Self> {
        let last_uses: HashMap<usize, usize> =
            attempts.iter().filter_map(|attempt| Some((attempt.key?, attempt.index))).collect();
        let mut calls: Vec<Self> = Vec::new();
        let mut by_key: HashMap<usize, usize> = HashMap::new();
        let mut by_request: HashMap<usize, Vec<Candidate>> = HashMap::new();
        for attempt in attempts {
            let candidates = by_request.entry(attempt.request).or_default();
            let joined = match attempt.key.and_then(|key| by_key.get(&key)) {
                Some(&call) => Some(call).filter(|call| calls[*call].is_open_at(attempt.facts.arrival)),
                None => {
                    candidates.retain(|candidate| calls[candidate.call].is_open_at(attempt.facts.arrival));
                    let fits = |candidate: &&Candidate| {
                        (attempt.key.is_none() || candidate.key_last_used < attempt.index)
                            && calls[candidate.call].may_be_retried_by(attempt)
                    };
                    candidates.iter().find(fits).map(|candidate| candidate.call)
                }
            };
            let call = joined.unwrap_or_else(|| {
                calls.push(Self { attempts: Vec::new(), ended: i64::MAX, in_doubt: false });
                calls.len() - 1
            });
            calls[call].add(attempt);
            by_key.extend(attempt.key.map(|key| (key, call)));
            candidates.retain(|candidate| candidate.call != call);
            candidates.push(Candidate { call, key_last_used: attempt.key.map_or(0, |key| last_uses[&key]) });
        }
        calls
    }

    fn add(&mut self, attempt: &'a Attempt<'a>) {
        if let Some(previous) = self.attempts.last() {
            self.in_doubt |= previous.is_in_doubt_at(attempt);
        }
        if attempt.is_final() || (attempt.outcome == Outcome::Refused && !self.in_doubt) {
            self.ended = self.ended.min(attempt.facts.answered);
        }
        self.attempts.push(attempt);
    }

    /// Whether the client had no final answer at `moment`.
    pub fn is_open_at(&self, moment: i64) -> bool {
        moment < self.ended
    }

    /// A request that arrives while this one is being served at its usual speed is another thread's.
    fn may_be_retried_by(&self, next: &Attempt) -> bool {
        self.last().facts.answered <= next.facts.arrival || self.last().may_have_timed_out()
    }

    pub fn last(&self) -> &'a Attempt<'a> {
        self.attempts[self.attempts.len() - 1]
    }
}

/// A call that a repeat of its request may be a retry of.
struct Candidate {
    call: usize,
    /// The place in the log where its key is seen for the last time.
    key_last_used: usize,
}
