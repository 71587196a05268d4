//! The audit was read too early to judge a change.

use crate::domain::audit::attempt::{Attempt, Outcome};
use crate::domain::audit::call::Call;
use crate::domain::audit::finding::{Finding, FindingCode};
use crate::domain::audit::looks::Looks;

pub fn find(calls: &[Call], looks: &Looks, now: i64) -> Vec<Finding> {
    let what =
        "was still in flight when the audit was read. Wait for the client to finish, and read it again";
    let changes = calls.iter().filter(|call| call.last().is_change());
    let in_flight = changes.filter_map(|call| running(call).or_else(|| awaited(call, looks, now)));
    in_flight.map(|attempt| Finding::about(FindingCode::StillRunning, &[attempt], what)).collect()
}

fn running<'a>(call: &Call<'a>) -> Option<&'a Attempt<'a>> {
    call.attempts.iter().copied().find(|attempt| attempt.outcome == Outcome::Running)
}

/// A delayed answer is of work that is done. It matters only while the client seems to be waiting for it.
fn awaited<'a>(call: &Call<'a>, looks: &Looks, now: i64) -> Option<&'a Attempt<'a>> {
    let last = call.last();
    let is_on_its_way = call.is_open_at(now) && now < last.facts.answered && last.outcome != Outcome::Unknown;
    (is_on_its_way && !looks.cover(last, last.index..usize::MAX)).then_some(last)
}
