use serde::Deserialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::domain::named::named_enum;
use crate::domain::timestamp::Timestamp;

named_enum! {
    LogOrder { Ascending = "asc", Descending = "desc" }
}

#[derive(Default, Deserialize, ToSchema)]
pub struct LogFilter {
    /// Only the request with this `X-Request-Id`.
    pub id: Option<Uuid>,
    /// Only those with this method.
    pub method: Option<String>,
    /// Only those with this whole path, in which `*` stands for any text within one segment.
    pub path: Option<String>,
    /// Only those with this status, with one of a class such as `4xx`, or that were `dropped`.
    #[schema(value_type = Option<String>, pattern = "^([1-5]([0-9][0-9]|xx)|dropped)$")]
    pub status: Option<Statuses>,
    /// Only those with this key.
    pub idempotency_key: Option<String>,
    /// Only those of this device.
    pub device_id: Option<Uuid>,
    /// Only those that arrived at or after this time on the workspace's clock.
    #[schema(value_type = Option<DateTime<Utc>>)]
    pub since: Option<Timestamp>,
    /// Only those that arrived at or before this time.
    #[schema(value_type = Option<DateTime<Utc>>)]
    pub until: Option<Timestamp>,
    /// `desc` for the newest first.
    pub order: Option<LogOrder>,
}

/// A range of statuses, in which 0 stands for a dropped connection.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct Statuses {
    pub first: i32,
    pub last: i32,
}

impl TryFrom<String> for Statuses {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let class = text.strip_suffix("xx").and_then(|digit| digit.parse().ok());
        match (text.parse(), class) {
            _ if text == "dropped" => Ok(Self { first: 0, last: 0 }),
            (Ok(status @ 100..=599), _) => Ok(Self { first: status, last: status }),
            (_, Some(class @ 1..=5)) => Ok(Self { first: class * 100, last: class * 100 + 99 }),
            _ => Err("Send a status from 100 to 599, a class such as 4xx, or dropped."),
        }
    }
}

impl LogFilter {
    /// The id, if that is all that it asks for.
    pub fn only_id(&self) -> Option<Uuid> {
        let has_text = self.method.is_some() || self.path.is_some() || self.idempotency_key.is_some();
        let has_time = self.since.is_some() || self.until.is_some();
        self.id.filter(|_| !has_text && !has_time && self.status.is_none() && self.device_id.is_none())
    }
}
