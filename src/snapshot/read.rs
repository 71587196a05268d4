//! Holds a snapshot's items to the API's rules, and to those that span the file.

use std::collections::HashSet;
use std::io::Read;
use std::mem;

use chrono::{DateTime, Utc};
use serde_json::value::RawValue;
use uuid::Uuid;

use super::item::Item;
use super::split::{List, each_item};
use crate::domain::campaign::{Campaign, CampaignContent, CampaignType, NAME_TAKEN, unknown_location};
use crate::domain::error::Result;
use crate::domain::limits::{Limits, Quota};
use crate::domain::location::{Location, LocationContent};
use crate::domain::notification::{Notification, NotificationContent};
use crate::domain::text::fold;
use crate::json::input::MOST_LISTED;
use crate::json::problems::Problems;

/// Locations are handed over once about this much of the file has been read.
const BATCH_BYTES: usize = 1 << 20;

pub enum Part {
    Locations(Vec<Location>),
    Campaign(Box<Campaign>, Vec<Notification>),
}

/// Hands each part to `store` until a problem is found, and then only looks for more. So whoever stores
/// them must undo that if this fails.
pub fn read(
    file: impl Read,
    limits: &Limits,
    now: DateTime<Utc>,
    mut store: impl FnMut(Part) -> Result<()>,
) -> Result<()> {
    let mut reading = Reading { now, ..Reading::default() };
    let mut batch = Vec::new();
    let mut batch_bytes = 0;
    each_item(file, &mut |list, at, json| {
        let quota = if matches!(list, List::Locations) { Quota::Locations } else { Quota::Campaigns };
        if at as i64 >= limits.most(quota) {
            return Err(limits.exceeded(quota));
        }
        let part = match list {
            List::Campaigns => reading.campaign(&Item::new(format!("campaigns.{at}"), json), limits)?,
            List::Locations => {
                batch.extend(reading.location(&Item::new(format!("locations.{at}"), json)));
                batch_bytes += json.get().len();
                (batch_bytes >= BATCH_BYTES).then(|| {
                    batch_bytes = 0;
                    Part::Locations(mem::take(&mut batch))
                })
            }
        };
        match reading.problems.iter().count() {
            0 => part.map_or(Ok(()), &mut store),
            1..MOST_LISTED => Ok(()),
            _ => Err(mem::take(&mut reading.problems).into()),
        }
    })?;
    reading.finish()?;
    store(Part::Locations(batch))
}

#[derive(Default)]
struct Reading {
    now: DateTime<Utc>,
    problems: Problems,
    location_ids: HashSet<Uuid>,
    campaign_ids: HashSet<Uuid>,
    notification_ids: HashSet<Uuid>,
    external_ids: HashSet<String>,
    campaign_names: HashSet<String>,
    /// Each campaign's path and `location_ids`. The locations may come later in the file.
    listed: Vec<(String, Vec<Uuid>)>,
}

impl Reading {
    fn location(&mut self, item: &Item) -> Option<Location> {
        let id = item.id(&mut self.location_ids, &mut self.problems);
        // Metadata is read from the text, where a number may have more digits than a parser takes.
        let content =
            item.read(&["id", "metadata"], &mut self.problems, |body| LocationContent::read(body, None))?;
        if content.external_id.clone().is_some_and(|external_id| !self.external_ids.insert(external_id)) {
            item.refuse(
                "external_id",
                "An earlier location has this external_id. Give each its own.",
                &mut self.problems,
            );
        }
        Some(Location { id, content, created_at: self.now, updated_at: self.now })
    }

    fn campaign(&mut self, item: &Item, limits: &Limits) -> Result<Option<Part>> {
        let id = item.id(&mut self.campaign_ids, &mut self.problems);
        let is_published =
            item.field("published", "Send true or false.", &mut self.problems).unwrap_or(false);
        let listed: Vec<&RawValue> =
            item.field("notifications", "Send a list.", &mut self.problems).unwrap_or_default();
        limits.ensure_room_for_notifications(listed.len() as i64)?;

        let mut kind = CampaignType::default();
        let content = item.read(&["id", "published", "notifications"], &mut self.problems, |body| {
            let (content, mut problems) = CampaignContent::read(body)?;
            if !problems.has("name") && !self.campaign_names.insert(fold(&content.name)) {
                problems.add("name", NAME_TAKEN);
            }
            kind = content.r#type;
            self.listed.push((format!("{}.location_ids", item.path), content.location_ids.clone()));
            Ok(problems.into_result().map(|()| content)?)
        });
        let items = listed
            .into_iter()
            .enumerate()
            .map(|(at, json)| Item::new(format!("{}.notifications.{at}", item.path), json));
        let notifications: Vec<_> = items.filter_map(|item| self.notification(&item, id, kind)).collect();
        Ok(content.map(|content| {
            let campaign = Campaign {
                id,
                status: content.status(!is_published, self.now),
                content,
                notifications_count: notifications.len() as i64,
                created_at: self.now,
                updated_at: self.now,
            };
            Part::Campaign(Box::new(campaign), notifications)
        }))
    }

    fn notification(&mut self, item: &Item, campaign_id: Uuid, kind: CampaignType) -> Option<Notification> {
        let id = item.id(&mut self.notification_ids, &mut self.problems);
        let content = item.read(&["id"], &mut self.problems, |body| NotificationContent::read(body, kind))?;
        Some(Notification { id, campaign_id, content, created_at: self.now, updated_at: self.now })
    }

    fn finish(mut self) -> Result<()> {
        let listed = self.listed.iter().flat_map(|(path, ids)| ids.iter().map(move |id| (path, id)));
        for (path, id) in listed.filter(|(_, id)| !self.location_ids.contains(id)).take(MOST_LISTED) {
            self.problems.add(path, unknown_location(*id));
        }
        Ok(self.problems.into_result()?)
    }
}
