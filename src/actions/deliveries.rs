//! Handing notifications to a device. Its lock is held from reading its past to adding to it.

use uuid::Uuid;

use super::devices;
use crate::domain::device::Device;
use crate::domain::device::crossing::{Crossing, GeofenceEventInput};
use crate::domain::device::decision::Decision;
use crate::domain::device::geofence::GeofenceId;
use crate::domain::device::notification::DeviceNotification;
use crate::domain::error::Result;
use crate::domain::location::Location;
use crate::domain::notification::Trigger;
use crate::idempotency::Transaction;
use crate::json::input::Body;
use crate::queries::decisions::Judge;
use crate::store::{deliveries, device_events, locations};

pub struct Delivery {
    pub shown: Vec<DeviceNotification>,
    pub decisions: Vec<Decision>,
}

pub async fn cross(
    tx: &mut Transaction<'_>,
    device_id: Uuid,
    body: Body<GeofenceEventInput>,
) -> Result<Delivery> {
    let Crossing { geofence, trigger, event } = Crossing::read(body)?;
    let device = devices::lock(tx, device_id).await?;
    let location = locations::get_many(tx.db, tx.workspace.id, &[geofence.location]).await?.pop();
    let location = location.filter(|location| geofence.fits(&location.content.footprint));
    let location = location.ok_or_else(GeofenceId::unknown)?;
    device_events::insert(tx.db, tx.workspace.id, device_id, &[&event], tx.now).await?;
    deliver(tx, &device, Some((&location, trigger))).await
}

pub async fn pull(tx: &mut Transaction<'_>, device_id: Uuid) -> Result<Delivery> {
    let device = devices::lock(tx, device_id).await?;
    let delivery = deliver(tx, &device, None).await?;
    if delivery.shown.is_empty() {
        tx.note_unchanged();
    }
    Ok(delivery)
}

async fn deliver(
    tx: &mut Transaction<'_>,
    device: &Device,
    crossing: Option<(&Location, Trigger)>,
) -> Result<Delivery> {
    let workspace = tx.workspace.id;
    let now = tx.now;
    let history = deliveries::history(tx.db, workspace, device.id).await?;
    let judge = Judge { workspace, recipient: device.recipient(), history, now };
    let mut verdicts = judge.verdicts(tx.db, crossing).await?;
    let decisions = verdicts.iter().map(|verdict| verdict.decision).collect();

    verdicts.retain(|verdict| verdict.decision.shown);
    if !verdicts.is_empty() {
        let ids: Vec<Uuid> = verdicts.iter().map(|verdict| verdict.notification.id).collect();
        deliveries::add(tx.db, workspace, device.id, &ids, now).await?;
    }
    let location_id = crossing.map(|(location, _)| location.id);
    let shown = verdicts
        .into_iter()
        .map(|verdict| DeviceNotification::new(verdict.notification, location_id, tx.workspace));
    Ok(Delivery { shown: shown.collect(), decisions })
}
