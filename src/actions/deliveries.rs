//! Handing notifications to a device. The caller has locked it, from reading its past to adding to it.

use std::collections::HashMap;
use std::sync::Arc;

use uuid::Uuid;

use crate::domain::device::Device;
use crate::domain::device::crossing::{self, Crossing};
use crate::domain::device::decision::{self, Decision, Occasion};
use crate::domain::device::geofence::GeofenceId;
use crate::domain::device::notification::DeviceNotification;
use crate::domain::device::walk::{self, EdgeCrossing};
use crate::domain::error::Result;
use crate::domain::geometry::{Footprint, Path};
use crate::idempotency::Transaction;
use crate::offload::offload_if;
use crate::queries::decisions::Judge;
use crate::queries::walks;
use crate::store::{deliveries, device_events, devices, locations, visits};

/// A move goes no further once it has shown or judged this many.
const MOST_SHOWN: usize = 1000;
const MOST_JUDGED: usize = 200_000;

#[derive(Default)]
pub struct Delivery {
    pub shown: Vec<DeviceNotification>,
    pub decisions: Vec<Decision>,
}

pub async fn cross(tx: &mut Transaction<'_>, device: &Device, crossing: Crossing) -> Result<Delivery> {
    let geofence = crossing.geofence;
    let location = locations::get_many(tx.db, tx.workspace.id, &[geofence.location]).await?.pop();
    let location = location.filter(|location| geofence.fits(&location.content.footprint));
    let location = location.ok_or_else(GeofenceId::unknown)?.content;
    device_events::insert(tx.db, tx.workspace.id, device.id, &[&crossing.event], tx.now).await?;
    if !is_of_whole_location(tx, device, &crossing, location.footprint).await? {
        return Ok(Delivery::default());
    }
    let tags = HashMap::from([(geofence.location, location.tags)]);
    deliver(tx, device, &tags, &[(Some(geofence.location), Occasion::Crossing(crossing.trigger))]).await
}

/// Reports the crossings that a phone would on its way, and leaves it at the end.
pub async fn walk(
    tx: &mut Transaction<'_>,
    device: Device,
    path: Path,
) -> Result<(Vec<EdgeCrossing>, Delivery)> {
    let workspace = tx.workspace.id;
    let path = Arc::new(path);
    let was_inside = visits::locations(tx.db, workspace, device.id).await?;
    let walk = walks::along(tx.db, workspace, &path, was_inside).await?;
    visits::set_locations(tx.db, workspace, device.id, &walk.inside).await?;
    let device = Device { position: Some(path.end()), updated_at: tx.now, ..device };
    devices::update(tx.db, workspace, &device).await?;
    if walk.crossings.is_empty() {
        return Ok((Vec::new(), Delivery::default()));
    }

    let events: Vec<_> =
        walk.crossings.iter().map(|edge| crossing::event_at(edge, path.at(edge.place), tx.now)).collect();
    device_events::insert(tx.db, workspace, device.id, &Vec::from_iter(&events), tx.now).await?;
    let occasions: Vec<_> =
        walk.crossings.iter().map(|edge| (Some(edge.location_id), Occasion::Crossing(edge.event))).collect();
    let delivery = deliver(tx, &device, &walk.tags, &occasions).await?;
    Ok((walk.crossings, delivery))
}

pub async fn pull(tx: &mut Transaction<'_>, device: &Device) -> Result<Delivery> {
    let delivery = deliver(tx, device, &HashMap::new(), &[(None, Occasion::Pull)]).await?;
    if delivery.shown.is_empty() {
        tx.note_unchanged();
    }
    Ok(delivery)
}

/// False for a step from one part of a MultiPolygon into another.
async fn is_of_whole_location(
    tx: &mut Transaction<'_>,
    device: &Device,
    crossing: &Crossing,
    footprint: Footprint,
) -> Result<bool> {
    let Crossing { geofence: GeofenceId { location, part }, trigger, position, .. } = *crossing;
    let Some(part) = part else { return Ok(true) };
    let mut visit = visits::take(tx.db, tx.workspace.id, device.id, location).await?;
    let cross = move || (visit.cross(&footprint.parts(), part, trigger, position), visit);
    let (is_whole, visit) = offload_if(true, cross).await?;
    if !visit.is_over() {
        visits::put(tx.db, tx.workspace.id, device.id, location, &visit).await?;
    }
    Ok(is_whole)
}

/// `tags` has those of each location that an occasion names.
async fn deliver(
    tx: &mut Transaction<'_>,
    device: &Device,
    tags: &HashMap<Uuid, Vec<String>>,
    occasions: &[(Option<Uuid>, Occasion)],
) -> Result<Delivery> {
    let workspace = tx.workspace.id;
    let history = deliveries::history(tx.db, workspace, device.id).await?;
    let mut judge = Judge::at(tx.db, workspace, tags, device.recipient(), history, tx.now).await?;
    let mut delivery = Delivery::default();
    for &(location, occasion) in occasions {
        if delivery.shown.len() > MOST_SHOWN || delivery.decisions.len() > MOST_JUDGED {
            return Err(walk::too_far());
        }
        for verdict in judge.verdicts(location, occasion) {
            delivery.decisions.push(verdict.decision);
            if verdict.decision.shown {
                let notification = Arc::unwrap_or_clone(verdict.notification);
                delivery.shown.push(DeviceNotification::new(notification, location, tx.workspace));
            }
        }
    }
    if !delivery.shown.is_empty() {
        let ids: Vec<Uuid> = delivery.shown.iter().map(|shown| shown.campaign_notification_id).collect();
        deliveries::add(tx.db, workspace, device.id, &ids, tx.now).await?;
    }
    Ok(Delivery { decisions: decision::most_telling(delivery.decisions), ..delivery })
}
