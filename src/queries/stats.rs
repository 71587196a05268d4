use std::collections::BTreeMap;

use uuid::Uuid;

use crate::domain::device::stats::{CampaignStats, NotificationStats};
use crate::domain::error::Result;
use crate::store::{Connection, deliveries, device_events};

/// Empty for a campaign that does not exist.
pub async fn of_campaign(db: &mut Connection, workspace: Uuid, campaign: Uuid) -> Result<CampaignStats> {
    let notifications = deliveries::notifications_of(db, workspace, &[campaign]).await?;
    let mut stats: BTreeMap<Uuid, NotificationStats> = notifications
        .iter()
        .map(|notification| (notification.id, NotificationStats::empty(notification)))
        .collect();
    let ids: Vec<Uuid> = stats.keys().copied().collect();

    for (id, total) in deliveries::totals(db, workspace, &ids).await? {
        stats.entry(id).and_modify(|stats| stats.delivered = total);
    }
    for (id, kind, count) in device_events::count_by_type(db, workspace, &ids).await? {
        stats.entry(id).and_modify(|stats| stats.events.extend([(kind, count)]));
    }
    for (id, question, answer, count) in device_events::count_answers(db, workspace, &ids).await? {
        // A question may have been removed since it was answered.
        if let Some(answers) = stats.get_mut(&id).and_then(|stats| stats.survey.as_mut()?.get_mut(&question))
        {
            answers.insert(answer, count);
        }
    }
    Ok(CampaignStats { notifications: stats.into_values().collect() })
}
