use serde::Serialize;
use utoipa::ToSchema;

use super::{hand_over, route};
use crate::actions::deliveries;
use crate::api::operation::Operation;
use crate::api::reply::{Data, Whole};
use crate::api::request::Call;
use crate::domain::device::notification::DeviceNotification;
use crate::domain::error::Result;
use crate::idempotency::Transaction;
use crate::queries::decisions;

pub fn operations() -> Vec<Operation> {
    vec![
        route("POST /notifications/pull")
            .named("pullNotifications", "Take the pushes that are due")
            .described("Each is handed to a device once only.")
            .changes(pull),
        route("GET /notifications/{notification_id}")
            .named("getDeviceNotification", "Get a notification of an active campaign")
            .reads(get),
    ]
}

#[derive(Serialize, ToSchema)]
struct PulledNotifications {
    data: Vec<DeviceNotification>,
}

async fn pull(tx: &mut Transaction<'_>, call: &Call) -> Result<Whole<PulledNotifications>> {
    let delivery = deliveries::pull(tx, call.device()?.id).await?;
    Ok(Whole(PulledNotifications { data: hand_over(call, delivery) }))
}

async fn get(call: &Call) -> Result<Data<DeviceNotification>> {
    let id = call.id("notification").map_err(|_| DeviceNotification::unknown())?;
    let recipient = call.device()?.recipient();
    let found = call.read(async |db| {
        decisions::notification_for(db, call.workspace_id(), &recipient, id, call.now()).await
    });
    let notification = found.await?.ok_or_else(DeviceNotification::unknown)?;
    Ok(Data { data: DeviceNotification::new(notification, None, call.workspace()) })
}
