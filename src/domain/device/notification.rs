use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::domain::error::{Code, Error};
use crate::domain::notification::{Cta, Media, Notification, NotificationContent, NotificationType};
use crate::domain::survey::Survey;
use crate::domain::workspace::{Environment, Workspace};

/// A notification as a phone gets it.
#[derive(Serialize, ToSchema)]
pub struct DeviceNotification {
    pub campaign_notification_id: Uuid,
    /// The location whose geofence set it off, if one did.
    #[schema(required)]
    location_id: Option<Uuid>,
    r#type: NotificationType,
    pub headline: String,
    pub body: String,
    #[schema(required)]
    pub media: Option<Media>,
    #[schema(required)]
    cta: Option<Cta>,
    #[schema(required)]
    survey: Option<Survey>,
    /// Makes the SDK mark it as a test.
    sandbox: bool,
}

impl DeviceNotification {
    pub fn new(notification: Notification, location_id: Option<Uuid>, workspace: &Workspace) -> Self {
        let NotificationContent { r#type, headline, body, media, cta, survey, .. } = notification.content;
        let campaign_notification_id = notification.id;
        let sandbox = workspace.environment == Environment::Sandbox;
        Self { campaign_notification_id, location_id, r#type, headline, body, media, cta, survey, sandbox }
    }

    pub fn unknown() -> Error {
        Error::new(
            Code::UnknownNotification,
            "No active campaign has this notification for this device, or it is not due yet. Drop it.",
        )
    }
}
