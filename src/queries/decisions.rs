//! What a device is to be shown, and why. Nothing here changes anything.

use std::collections::HashMap;
use std::sync::Arc;

use chrono::{DateTime, Utc};
use uuid::Uuid;

use super::nearby::{self, Search};
use crate::domain::campaign::Campaign;
use crate::domain::device::decision::{Decision, Occasion, Recipient, Showings, decide};
use crate::domain::device::geofence::MOST_GEOFENCES;
use crate::domain::error::{Error, Result};
use crate::domain::geometry::Position;
use crate::domain::location::Location;
use crate::domain::notification::{Notification, Trigger};
use crate::store::{Connection, campaigns, deliveries, devices};

/// A notification that came into question.
pub struct Verdict {
    pub campaign: Arc<Campaign>,
    pub notification: Notification,
    pub decision: Decision,
}

/// Decides for one device at one moment.
pub struct Judge {
    pub workspace: Uuid,
    pub recipient: Recipient,
    /// By notification.
    pub history: HashMap<Uuid, Showings>,
    pub now: DateTime<Utc>,
}

impl Judge {
    /// For a crossing of a location's edge or, with none, for a pull.
    pub async fn verdicts(
        &self,
        db: &mut Connection,
        crossing: Option<(&Location, Trigger)>,
    ) -> Result<Vec<Verdict>> {
        let place = crossing.map(|(location, _)| (location.id, &location.content.tags[..]));
        let campaigns = deliveries::campaigns_for(db, self.workspace, place, self.now).await?;
        if campaigns.is_empty() {
            return Ok(Vec::new());
        }
        let ids: Vec<Uuid> = campaigns.iter().map(|campaign| campaign.id).collect();
        let campaigns: HashMap<_, _> =
            campaigns.into_iter().map(|campaign| (campaign.id, Arc::new(campaign))).collect();
        let occasion = crossing.map_or(Occasion::Pull, |(_, trigger)| Occasion::Crossing(trigger));
        let judge = |notification: Notification| {
            let (campaign, before) =
                (campaigns[&notification.campaign_id].clone(), self.history.get(&notification.id));
            let decision =
                decide(&campaign, &notification, &self.recipient, before.copied(), occasion, self.now);
            Verdict { campaign, notification, decision }
        };
        Ok(deliveries::notifications_of(db, self.workspace, &ids).await?.into_iter().map(judge).collect())
    }
}

pub enum Phone {
    /// One that has been shown nothing yet.
    Imagined(Recipient),
    Device(Uuid),
}

/// What a phone would be shown on entering, or leaving, each location that holds a point, the oldest first.
pub async fn at_point(
    db: &mut Connection,
    workspace: Uuid,
    phone: Phone,
    point: Position,
    trigger: Trigger,
    now: DateTime<Utc>,
) -> Result<Vec<(Location, Vec<Verdict>)>> {
    let (recipient, history) = match phone {
        Phone::Imagined(recipient) => (recipient, HashMap::new()),
        Phone::Device(id) => {
            let device = devices::find(db, workspace, id).await?.ok_or_else(|| Error::not_found("device"))?;
            (device.recipient(), deliveries::history(db, workspace, id).await?)
        }
    };
    let mut judge = Judge { workspace, recipient, history, now };
    let search = Search { from: point, within_meters: 0.0, limit: MOST_GEOFENCES };
    let mut found = Vec::new();
    for (location, _) in nearby::locations(db, workspace, &search).await? {
        let verdicts = judge.verdicts(db, Some((&location, trigger))).await?;
        // The phone reports one location after another, so a showing here cools the next.
        for verdict in verdicts.iter().filter(|verdict| verdict.decision.shown) {
            let times = judge.history.get(&verdict.notification.id).map_or(0, |before| before.times);
            judge.history.insert(verdict.notification.id, Showings { times: times + 1, last_at: now });
        }
        found.push((location, verdicts));
    }
    Ok(found)
}

/// None unless its campaign is active and is meant for the recipient.
pub async fn notification_for(
    db: &mut Connection,
    workspace: Uuid,
    recipient: &Recipient,
    id: Uuid,
    now: DateTime<Utc>,
) -> Result<Option<Notification>> {
    let Some(notification) = deliveries::notifications_by_id(db, workspace, &[id]).await?.pop() else {
        return Ok(None);
    };
    match campaigns::get(db, workspace, notification.campaign_id, now).await {
        Ok(campaign) => Ok(recipient.is_in_audience_of(&campaign).then_some(notification)),
        Err(error) if error.is_ours() => Err(error),
        // The campaign was deleted a moment ago.
        Err(_) => Ok(None),
    }
}
