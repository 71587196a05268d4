//! A key that had a stored answer came with another request, which was therefore not done.

use std::collections::{HashMap, HashSet};

use crate::domain::audit::attempt::Attempt;
use crate::domain::audit::call::Call;
use crate::domain::audit::finding::{Finding, FindingCode};

pub fn find(calls: &[Call], attempts: &[Attempt]) -> Vec<Finding> {
    let retries: HashSet<usize> = calls.iter().flat_map(replayed_retries).collect();
    let mut stored = HashMap::new();
    let mut reported = HashSet::new();
    let mut findings = Vec::new();
    for attempt in attempts {
        if attempt.was_stored() {
            stored.insert(attempt.key, attempt);
        }
        if attempt.request_mismatch
            && !retries.contains(&attempt.index)
            && reported.insert((attempt.key, attempt.request))
        {
            let first = stored.get(&attempt.key).copied().unwrap_or(attempt);
            let what = "reused a key for a different body or method. Make a new key for each change";
            findings.push(Finding::about(FindingCode::KeyReused, &[first, attempt], what));
        }
    }
    findings
}

/// A retry whose body differs only by a fresh time gets the replay that it wanted.
fn replayed_retries<'a>(call: &'a Call) -> impl Iterator<Item = usize> + 'a {
    let stored = call.attempts.iter().find(|attempt| attempt.was_stored()).map(|attempt| attempt.request);
    let retries =
        call.attempts.iter().filter(move |again| again.was_replayed() && stored == Some(again.request));
    retries.map(|again| again.index)
}
