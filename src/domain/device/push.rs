//! A push as Apple would deliver it, in the form that `xcrun simctl push` takes.

use serde::Serialize;
use serde_json::json;
use utoipa::ToSchema;
use uuid::Uuid;

use super::notification::DeviceNotification;
use crate::domain::notification::MediaType;

const MOST_BYTES: usize = 4096;

#[derive(Serialize, ToSchema)]
pub struct Push {
    notification: DeviceNotification,
    apns: ApnsPayload,
}

/// At most 4,096 bytes, when written with no spaces.
#[derive(Serialize, ToSchema)]
struct ApnsPayload {
    aps: Aps,
    #[schema(example = "1")]
    bubbl: &'static str,
    #[schema(example = "1")]
    bubbl_v: &'static str,
    campaign_notification_id: Uuid,
    /// As JSON text. Left out if it does not fit, and then the SDK fetches it.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    notification: Option<String>,
    /// Only if it is https.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    image_url: Option<String>,
}

#[derive(Serialize, ToSchema)]
struct Aps {
    alert: ApsAlert,
    /// 1 for an image.
    #[serde(rename = "mutable-content", skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    mutable_content: Option<i32>,
}

#[derive(Serialize, ToSchema)]
struct ApsAlert {
    title: String,
    /// Cut short if it does not fit.
    body: String,
}

impl From<DeviceNotification> for Push {
    fn from(notification: DeviceNotification) -> Self {
        let image = notification.media.as_ref().filter(|media| media.r#type == Some(MediaType::Image));
        let is_https = |url: &String| url.to_ascii_lowercase().starts_with("https://");
        let alert = ApsAlert { title: notification.headline.clone(), body: notification.body.clone() };
        let mut apns = ApnsPayload {
            aps: Aps { alert, mutable_content: image.map(|_| 1) },
            bubbl: "1",
            bubbl_v: "1",
            campaign_notification_id: notification.campaign_notification_id,
            notification: Some(json!(notification).to_string()),
            image_url: image.map(|image| image.url.clone()).filter(is_https),
        };
        apns.make_it_fit();
        Self { notification, apns }
    }
}

impl ApnsPayload {
    /// A headline alone always fits.
    fn make_it_fit(&mut self) {
        while let excess @ 1.. = json!(self).to_string().len().saturating_sub(MOST_BYTES) {
            if self.notification.take().is_some() {
                continue;
            }
            let body = &mut self.aps.alert.body;
            // A character may take six bytes as JSON.
            let kept =
                body.floor_char_boundary(body.len().saturating_sub(excess.div_ceil(6) + '…'.len_utf8()));
            if kept == 0 && self.image_url.take().is_some() {
                continue;
            }
            body.replace_range(kept.., "…");
        }
    }
}
