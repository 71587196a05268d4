use serde::Serialize;
use utoipa::ToSchema;

use super::conditional::Conditional;
use super::{hand_over, object, route};
use crate::actions::deliveries;
use crate::api::operation::Operation;
use crate::api::query::position_parameters;
use crate::api::reply::{Data, Whole};
use crate::api::request::Call;
use crate::domain::device::crossing::GeofenceEventInput;
use crate::domain::device::geofence::GeofenceList;
use crate::domain::device::notification::DeviceNotification;
use crate::domain::error::Result;
use crate::idempotency::Transaction;
use crate::offload::offload_if;
use crate::queries::geofences;

pub fn operations() -> Vec<Operation> {
    vec![
        route("GET /geofences")
            .named("listGeofences", "List the geofences to watch")
            .described("The 100 nearest within 50 km that active campaigns have for this device.")
            .query(position_parameters())
            .reads(list),
        route("POST /geofence-events")
            .named("reportGeofenceEvent", "Report entering or leaving a geofence")
            .described(
                "Answers with what to show. The request log's `decisions` say why anything else was not.",
            )
            .body::<GeofenceEventInput>()
            .changes(cross),
    ]
}

async fn list(call: &Call) -> Result<Conditional<Whole<GeofenceList>>> {
    let (from, recipient) = (call.query()?.position()?, call.device()?.recipient());
    let nearest = call
        .read(async |db| geofences::watched(db, call.workspace_id(), &recipient, from, call.now()).await)
        .await?;
    let has_polygons = nearest.iter().any(|location| location.footprint.outline.is_some());
    let list = offload_if(has_polygons, move || GeofenceList::new(&nearest, from)).await?;
    Ok(Conditional::new(call, Whole(list)))
}

#[derive(Serialize, ToSchema)]
struct GeofenceOutcome {
    notifications: Vec<DeviceNotification>,
}

async fn cross(tx: &mut Transaction<'_>, call: &Call) -> Result<Data<GeofenceOutcome>> {
    let delivery = deliveries::cross(tx, call.device()?.id, object(call)?).await?;
    Ok(Data { data: GeofenceOutcome { notifications: hand_over(call, delivery) } })
}
