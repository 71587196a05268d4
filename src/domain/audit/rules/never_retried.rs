//! A change was left with no final answer. The last attempt decides: a client that retries once and takes the
//! 409 for a success has lost the change as surely as one that never retries.

use crate::domain::audit::attempt::Outcome;
use crate::domain::audit::call::Call;
use crate::domain::audit::excuses::Excuses;
use crate::domain::audit::finding::{Finding, FindingCode};
use crate::domain::audit::looks::Looks;
use crate::domain::fault::FaultKind;

pub fn find(calls: &[Call], looks: &Looks, excuses: &Excuses, now: i64) -> Vec<Finding> {
    let is_settled = |call: &Call| was_looked_at(call, looks) || excuses.made_needless(call.last());
    calls.iter().filter(|call| was_left(call, now) && !is_settled(call)).map(finding).collect()
}

fn was_left(call: &Call, now: i64) -> bool {
    call.last().is_change()
        && call.is_open_at(now)
        && matches!(call.last().outcome, Outcome::Unknown | Outcome::TurnedAway)
        && call.attempts.iter().all(|attempt| attempt.outcome != Outcome::Running)
}

fn was_looked_at(call: &Call, looks: &Looks) -> bool {
    let afterwards = call.last().index..usize::MAX;
    let was_made = call.attempts.iter().any(|attempt| attempt.committed);
    looks.cover(call.last(), afterwards.clone()) || (was_made && looks.count(call.last(), afterwards))
}

fn finding(call: &Call) -> Finding {
    let last = call.last();
    let answer = match last.status {
        Some(_) if last.fault == Some(FaultKind::CutResponse) => "half an answer".into(),
        Some(status) if !last.client_hung_up => format!("a {status}"),
        _ => "no answer".into(),
    };
    let when = match call.attempts.len() {
        1 => String::new(),
        count => format!(" on the last of {count} attempts"),
    };
    let what = format!(
        "got {answer}{when}, and the client neither sent it again nor looked whether it was done. \
         Retry it with the same key"
    );
    Finding::about(FindingCode::NeverRetried, &[call.attempts[0], last], &what)
}
