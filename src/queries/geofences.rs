//! The locations that a device should watch.
//!
//! The search starts from the campaigns and goes through the index of their tags, so it never reads a
//! location that none of them covers, and its cost does not follow the size of the workspace.

use chrono::{DateTime, Utc};
use uuid::Uuid;

use super::nearby::{Search, keep_nearest, nearest};
use crate::domain::device::decision::Recipient;
use crate::domain::device::geofence::{MOST_GEOFENCES, REACH_METERS, Watched};
use crate::domain::error::Result;
use crate::domain::geometry::Position;
use crate::domain::notification::Trigger;
use crate::domain::text::without_repeats;
use crate::store::location_search::{Among, Placed};
use crate::store::{Connection, deliveries, locations};

/// Nearest first, and one more than can be sent, which tells how far the rest are.
pub async fn watched(
    db: &mut Connection,
    workspace: Uuid,
    recipient: &Recipient,
    from: Position,
    now: DateTime<Utc>,
) -> Result<Vec<Watched>> {
    let mut campaigns =
        deliveries::published_geofence_campaigns(db, workspace, &recipient.segments, now).await?;
    campaigns.retain(|(campaign, _)| recipient.is_in_audience_of(campaign));
    let contents = || campaigns.iter().map(|(campaign, _)| &campaign.content);
    let tags = without_repeats(contents().flat_map(|content| content.location_tags.iter().cloned()));
    let listed = without_repeats(contents().flat_map(|content| content.location_ids.iter().copied()));

    let search = Search { from, within_meters: REACH_METERS, limit: MOST_GEOFENCES + 1 };
    let mut found = Vec::new();
    if !tags.is_empty() {
        found.extend(nearest(db, workspace, Among::Tagged(&tags), &search, usize::MAX).await?);
    }
    if !listed.is_empty() {
        found.extend(nearest(db, workspace, Among::Listed(&listed), &search, usize::MAX).await?);
    }
    if found.is_empty() {
        return Ok(Vec::new());
    }
    keep_nearest(&mut found, search.limit);

    let ids: Vec<Uuid> = found.iter().map(|(placed, _)| placed.id).collect();
    let mut labels = locations::names_and_tags(db, workspace, &ids).await?;
    let watch = |(Placed { id, footprint, .. }, meters_away)| {
        let (name, tags) = labels.remove(&id)?;
        let is_used = |trigger: &Trigger| {
            campaigns
                .iter()
                .any(|(campaign, used)| used.contains(trigger) && campaign.content.covers(id, &tags))
        };
        let triggers = Trigger::ALL.iter().copied().filter(is_used).collect();
        Some(Watched { id, name, footprint, meters_away, triggers })
    };
    Ok(found.into_iter().filter_map(watch).collect())
}
