//! What is asked of the idempotency function, and what it answers.

use std::time::Duration;

use uuid::Uuid;

use crate::domain::error::{Code, Error, Result};
use crate::domain::record::{Key, Record, Response};
use crate::domain::workspace::Workspace;
use crate::store::claims::Gate;

pub struct Change<'a> {
    pub workspace: &'a Workspace,
    pub keyed: Option<&'a Keyed>,
    pub gate: Gate,
    /// Take the key and wait this long before the work: the `hold` fault.
    pub hold: Option<Duration>,
    /// Wait for this much of the memory budget before the work.
    pub mebibytes: Option<u32>,
}

/// A key, and what to compare with the request that first used it.
pub struct Keyed {
    pub key: Key,
    pub method: String,
    pub fingerprint: Uuid,
    pub strict: bool,
}

pub enum Outcome {
    Done { response: Response, changed: bool },
    Replayed { response: Response, mismatch: bool },
}

impl<'a> Change<'a> {
    pub fn unkeyed(workspace: &'a Workspace, gate: Gate) -> Self {
        Self { workspace, keyed: None, gate, hold: None, mebibytes: None }
    }
}

impl Keyed {
    pub(super) fn replay(&self, record: Record) -> Result<Outcome> {
        let reused = |what: String| {
            Error::new(Code::IdempotencyKeyReused, format!("{what} Make a new key for each change."))
        };
        let mismatch = record.fingerprint != self.fingerprint;
        if record.method != self.method {
            return Err(reused(format!("This key was used for a {} on this path.", record.method)));
        }
        if mismatch && self.strict {
            return Err(reused("This key was used with a different body.".into()));
        }
        Ok(Outcome::Replayed { response: record.response, mismatch })
    }
}
