use std::rc::Rc;

use serde::Serialize;
use utoipa::ToSchema;

use super::conditional::Conditional;
use super::{hand_over, route};
use crate::actions::{deliveries, devices};
use crate::api::arguments::Signer;
use crate::api::operation::Operation;
use crate::api::reply::{Data, Whole};
use crate::api::request::Call;
use crate::domain::device::crossing::{Crossing, GeofenceEventInput};
use crate::domain::device::geofence::GeofenceList;
use crate::domain::device::notification::DeviceNotification;
use crate::domain::error::Result;
use crate::domain::geometry::Position;
use crate::idempotency::Transaction;
use crate::json::input::Body;
use crate::offload::offload_if;
use crate::queries::geofences;

pub fn operations() -> Vec<Operation> {
    vec![
        route("GET /geofences")
            .named("listGeofences", "List the geofences to watch")
            .described("The 100 nearest within 50 km that active campaigns have for this device, with or without its consent.")
            .answers(list),
        route("POST /geofence-events")
            .named("reportGeofenceEvent", "Report entering or leaving a geofence")
            .described(
                "Answers with what to show. The request log's `decisions` say why anything else was not.",
            )
            .changes(cross),
    ]
}

async fn list(
    call: Rc<Call>,
    from: Position,
    Signer(device): Signer,
) -> Result<Conditional<Whole<GeofenceList>>> {
    let nearest = call
        .read(async |reader| {
            geofences::watched(reader.db, reader.workspace.id, device.recipient(), from, reader.now).await
        })
        .await?;
    let has_polygons = nearest.iter().any(|location| location.footprint.outline.is_some());
    let list = offload_if(has_polygons, move || GeofenceList::new(&nearest, from)).await?;
    Ok(Conditional::new(&call, Whole(list)))
}

#[derive(Serialize, ToSchema)]
struct GeofenceOutcome {
    notifications: Vec<DeviceNotification>,
}

async fn cross(
    tx: &mut Transaction<'_>,
    call: Rc<Call>,
    Signer(device): Signer,
    body: Body<GeofenceEventInput>,
) -> Result<Data<GeofenceOutcome>> {
    let crossing = Crossing::read(body)?;
    let device = devices::lock_signer(tx, device.id).await?;
    let delivery = deliveries::cross(tx, &device, crossing).await?;
    Ok(Data { data: GeofenceOutcome { notifications: hand_over(&call, delivery) } })
}
