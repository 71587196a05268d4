//! A request came back sooner than `Retry-After` said.
//!
//! A key tells whose retry a request is. Without one, an early repeat may be from another thread, which was
//! never told to wait. It is taken for that if the request also came back on time, once for each refusal.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use chrono::TimeDelta;

use crate::domain::audit::attempt::{Attempt, Outcome};
use crate::domain::audit::finding::{Finding, FindingCode};

/// Timers fire a little early, and no client should be blamed for that.
const TIMER_SLACK: TimeDelta = TimeDelta::milliseconds(50);
/// How long after its wait, beyond as long again, a repeat can still be the retry that waited.
const JITTER: TimeDelta = TimeDelta::seconds(2);

pub fn find(attempts: &[Attempt]) -> Vec<Finding> {
    let mut by_key: HashMap<usize, Vec<&Attempt>> = HashMap::new();
    // Those that are not known by their key to be the retry of something else.
    let mut by_request: HashMap<usize, Vec<&Attempt>> = HashMap::new();
    for attempt in attempts {
        if let Some(key) = attempt.key {
            by_key.entry(key).or_default().push(attempt);
        }
        if attempt.key.is_none_or(|key| by_key[&key].len() == 1) {
            by_request.entry(attempt.request).or_default().push(attempt);
        }
    }
    let mut unclaimed: BTreeSet<_> =
        by_request.values().flatten().map(|repeat| (repeat.request, repeat.at, repeat.index)).collect();

    // From the last to the first, so that a loop's final attempt is claimed by the refusal just before it.
    let mut earliest = BTreeMap::new();
    for refused in attempts.iter().rev() {
        let Some(wait) = wait_asked_of(refused) else { continue };
        let due = refused.answered_at() + wait - TIMER_SLACK;
        let again = refused.key.and_then(|key| next_after(refused, &by_key[&key])).or_else(|| {
            let on_time = (refused.request, due, 0)..(refused.request, due + wait + JITTER, 0);
            if let Some(retry) = unclaimed.range(on_time).next().copied() {
                unclaimed.remove(&retry);
                return None;
            }
            next_after(refused, by_request.get(&refused.request)?)
        });
        if let Some(again) = again.filter(|again| again.at < due) {
            earliest.insert(refused.request, (refused, again, wait));
        }
    }
    earliest.into_values().map(|(refused, again, wait)| finding(refused, again, wait)).collect()
}

fn wait_asked_of(refused: &Attempt) -> Option<TimeDelta> {
    let was_heard =
        refused.status.is_some() && !refused.client_hung_up && refused.outcome != Outcome::Running;
    refused.facts.retry_after.filter(|_| was_heard).map(|seconds| TimeDelta::seconds(seconds.into()))
}

/// The first of `repeats` to arrive after the answer to `refused` had left.
fn next_after<'a>(refused: &Attempt, repeats: &[&'a Attempt<'a>]) -> Option<&'a Attempt<'a>> {
    let is_earlier = |repeat: &&Attempt| repeat.facts.arrival <= refused.facts.answered;
    repeats.get(repeats.partition_point(is_earlier)).copied()
}

fn finding(refused: &Attempt, again: &Attempt, wait: TimeDelta) -> Finding {
    let what = format!(
        "came back {} ms after a {}, though Retry-After said {} s. Wait at least that long",
        (again.at - refused.answered_at()).num_milliseconds().max(0),
        refused.status.unwrap_or_default(),
        wait.num_seconds(),
    );
    Finding::about(FindingCode::RetryAfterIgnored, &[refused, again], &what)
}
