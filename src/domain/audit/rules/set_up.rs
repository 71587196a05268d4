//! The test did not test what it meant to, so a clean report would prove nothing.

use crate::domain::audit::Evidence;
use crate::domain::audit::finding::{Finding, FindingCode};
use crate::domain::fault::Fault;

pub fn find(evidence: &Evidence, looks_clean: bool) -> Vec<Finding> {
    let unspent = evidence.armed.iter().filter(|fault| fault.times.is_some() || fault.fired == 0);
    let mut findings: Vec<_> = unspent.map(never_fired).collect();
    if evidence.extent.incomplete {
        let message = "Entries were lost or pushed out of the log. Clear the log, and audit a shorter run.";
        findings.push(Finding::new(FindingCode::LogIncomplete, message.into()));
    } else if looks_clean && evidence.extent.refusals_not_kept > 0 {
        // They changed no data, so they matter only in that one of them may never have been retried.
        let message = format!(
            "{} requests that got a 401 or 429 were not kept. Clear the log, and audit a shorter run.",
            evidence.extent.refusals_not_kept
        );
        findings.push(Finding::new(FindingCode::LogIncomplete, message));
    }
    findings
}

fn never_fired(fault: &Fault) -> Finding {
    let state = match fault.remaining {
        Some(remaining) => format!("is still armed. Requests to go: {}", fault.skip + remaining),
        None => "has not fired".into(),
    };
    let message = format!(
        "The {} fault for {} request to {} {state}.",
        fault.kind.as_str(),
        fault.method.as_deref().map_or("any".into(), |method| format!("a {method}")),
        fault.path.as_deref().unwrap_or("any path"),
    );
    Finding::new(FindingCode::FaultNeverFired, message)
}
