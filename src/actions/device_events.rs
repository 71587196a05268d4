use std::collections::HashSet;

use crate::domain::device::Device;
use crate::domain::device::event::{Batch, Event, EventResult, EventResults, EventStatus};
use crate::domain::error::Result;
use crate::domain::text::without_repeats;
use crate::idempotency::Transaction;
use crate::store::{deliveries, device_events};

/// Two statements, however many events the batch has. The caller has locked the device.
pub async fn record(tx: &mut Transaction<'_>, device: &Device, batch: Batch) -> Result<EventResults> {
    let named = without_repeats(batch.iter().flatten().filter_map(|event| event.notification_id));
    let known = deliveries::notifications_by_id(tx.db, tx.workspace.id, &named).await?;
    let known = known.into_iter().map(|notification| (notification.id, notification)).collect();
    let batch: Vec<_> = batch.into_iter().map(|event| event?.resolve(&known)).collect();

    let good: Vec<&Event> = batch.iter().flatten().collect();
    let mut new = HashSet::<String>::from_iter(
        device_events::insert(tx.db, tx.workspace.id, device.id, &good, tx.now).await?,
    );
    if new.is_empty() {
        tx.note_unchanged();
    }
    let result = |event: Result<Event, EventResult>| match event {
        Ok(Event { id, .. }) if new.remove(&id) => {
            EventResult { id, status: EventStatus::Accepted, errors: None }
        }
        Ok(Event { id, .. }) => EventResult { id, status: EventStatus::Duplicate, errors: None },
        Err(rejection) => rejection,
    };
    Ok(EventResults { results: batch.into_iter().map(result).collect() })
}
