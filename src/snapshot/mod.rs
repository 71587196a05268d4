//! A workspace's data as one JSON file, which later versions must go on reading.
//!
//! A file can be far larger than memory, so both ways go an item at a time: `split` finds the items,
//! `read` holds each to the API's own rules, and `write` puts each on a line of its own.

mod item;
mod read;
mod split;
mod write;

use utoipa::ToSchema;
use uuid::Uuid;

pub use self::read::{Part, read};
pub use self::split::LONGEST_ITEM;
pub use self::write::SnapshotWriter;
use crate::domain::campaign::CampaignInput;
use crate::domain::location::LocationInput;
use crate::domain::notification::NotificationInput;

const VERSION: i64 = 1;

/// A workspace's locations, campaigns and notifications. An item with no `id` gets one.
#[derive(ToSchema)]
#[expect(dead_code, reason = "only describes the file")]
#[schema(example = json!({
    "version": 1,
    "locations": [{"name": "Leeds", "tags": ["stores"], "geometry": {"type": "Point", "coordinates": [-1.5436, 53.7974]}}],
    "campaigns": [{"name": "Welcome", "location_tags": ["stores"], "published": true, "notifications": [{"headline": "Hello"}]}]
}))]
pub struct Snapshot {
    #[schema(minimum = 1, maximum = 1)]
    version: i32,
    #[schema(required = false)]
    locations: Vec<SnapshotLocation>,
    #[schema(required = false)]
    campaigns: Vec<SnapshotCampaign>,
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "only describes the file")]
struct SnapshotLocation {
    id: Option<Uuid>,
    #[serde(flatten)]
    #[schema(inline)]
    location: LocationInput,
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "only describes the file")]
struct SnapshotCampaign {
    id: Option<Uuid>,
    #[serde(flatten)]
    #[schema(inline)]
    campaign: CampaignInput,
    /// Default false.
    published: Option<bool>,
    notifications: Option<Vec<SnapshotNotification>>,
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "only describes the file")]
struct SnapshotNotification {
    id: Option<Uuid>,
    #[serde(flatten)]
    #[schema(inline)]
    notification: NotificationInput,
}
