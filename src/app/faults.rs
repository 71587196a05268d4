use std::time::Duration;

use uuid::Uuid;

use super::{App, Settings};
use crate::admission::{Lane, Loan};
use crate::domain::error::Result;
use crate::domain::fault::{Attempt, Fault};
use crate::domain::record::Key;
use crate::store::{claims, faults};

impl App {
    /// The fault that this request is to suffer, if any. Postgres counts, so the count is exact.
    pub async fn take_fault(&self, settings: &Settings, attempt: &Attempt<'_>) -> Result<Option<Fault>> {
        let matching = settings.faults.iter().filter(|fault| fault.matches(attempt));
        let matching: Vec<Uuid> = matching.map(|fault| fault.id).collect();
        if matching.is_empty() {
            return Ok(None);
        }
        let fired = self
            .admission
            .with(Lane::Reads(settings.workspace.id), async |db| {
                faults::take(db, settings.workspace.id, &matching, attempt).await
            })
            .await?;
        Ok(settings.faults.iter().find(|fault| Some(fault.id) == fired).cloned())
    }

    /// Lets `duration` pass for a `hold` fault. The key's queue keeps this process's retries waiting, and a
    /// connection that holds the key's lock keeps those of other processes. The work must then run on it.
    pub async fn hold(&self, key: Option<&Key>, duration: Duration) -> Result<Option<Loan>> {
        let mut connection = None;
        if let Some(key) = key
            && let Some(mut loan) = self.admission.connect_for_hold(key.workspace_id).await?
        {
            self.admission.unless_away(claims::keep_key(loan.db(), key, duration)).await?;
            connection = Some(loan);
        }
        tokio::time::sleep(duration).await;
        Ok(connection)
    }
}
