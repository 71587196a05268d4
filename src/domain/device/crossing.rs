//! A device's word that it entered or left a geofence.

use serde::Deserialize;
use serde_json::json;
use utoipa::ToSchema;
use uuid::Uuid;
use validator::Validate;

use super::event::Event;
use super::geofence::GeofenceId;
use crate::domain::error::Result;
use crate::domain::notification::Trigger;
use crate::domain::timestamp::Timestamp;
use crate::json::input::{self, Object};

pub struct Crossing {
    pub geofence: GeofenceId,
    pub trigger: Trigger,
    /// What is kept of it.
    pub event: Event,
}

#[derive(Deserialize, Validate, ToSchema)]
#[schema(example = json!({
    "location_id": "01a5c8e1-9a77-7c03-b2f4-8e6d1c5a9f30", "event": "enter", "occurred_at": "2030-06-01T09:00:00Z"
}))]
pub struct GeofenceEventInput {
    /// The id of a geofence, or of its location.
    #[validate(required)]
    #[schema(value_type = String, required)]
    location_id: Option<String>,
    #[validate(required)]
    #[schema(value_type = Trigger, required)]
    event: Option<Trigger>,
    /// Recorded, and decides nothing. Nor does the position.
    #[schema(value_type = chrono::DateTime<chrono::Utc>, required)]
    occurred_at: Option<Timestamp>,
    #[validate(range(min = -90.0, max = 90.0))]
    #[schema(minimum = -90, maximum = 90)]
    latitude: Option<f64>,
    #[validate(range(min = -180.0, max = 180.0))]
    #[schema(minimum = -180, maximum = 180)]
    longitude: Option<f64>,
    accuracy_meters: Option<f64>,
}

impl Crossing {
    pub fn read(body: Object) -> Result<Self> {
        let (sent, mut problems) = input::from_device::read::<GeofenceEventInput>(body)?;
        let occurred_at = input::required("occurred_at", sent.occurred_at, &mut problems);
        let (Some(id), Some(trigger), Some(Timestamp(occurred_at)), true) =
            (sent.location_id, sent.event, occurred_at, problems.is_empty())
        else {
            return Err(problems.into());
        };
        let event = Event {
            id: Uuid::now_v7().to_string(),
            kind: if trigger == Trigger::Enter { "geofence.enter" } else { "geofence.exit" },
            occurred_at,
            data: json!({
                "location_id": id, "latitude": sent.latitude, "longitude": sent.longitude,
                "accuracy_meters": sent.accuracy_meters,
            }),
            notification_id: None,
            answers: None,
        };
        Ok(Self { geofence: GeofenceId::parse(&id).ok_or_else(GeofenceId::unknown)?, trigger, event })
    }
}
