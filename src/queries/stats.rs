use std::collections::BTreeMap;

use uuid::Uuid;

use crate::domain::device::stats::{CampaignStats, NotificationStats};
use crate::domain::error::Result;
use crate::store::counts::{self, Count, DELIVERED};
use crate::store::{Connection, deliveries};

/// Empty for a campaign that does not exist.
pub async fn of_campaign(db: &mut Connection, workspace: Uuid, campaign: Uuid) -> Result<CampaignStats> {
    let notifications = deliveries::notifications_of(db, workspace, &[campaign]).await?;
    let mut stats: BTreeMap<Uuid, NotificationStats> = notifications
        .iter()
        .map(|notification| (notification.id, NotificationStats::empty(notification)))
        .collect();
    let ids: Vec<Uuid> = stats.keys().copied().collect();

    for Count { notification_id, kind, question, answer, count } in counts::of(db, workspace, &ids).await? {
        let Some(stats) = stats.get_mut(&notification_id) else { continue };
        match question.zip(answer) {
            None if kind == DELIVERED => stats.delivered = count,
            None => stats.events.extend([(kind, count)]),
            Some((question, answer)) => {
                // A question may have been removed since it was answered.
                if let Some(answers) = stats.survey.as_mut().and_then(|survey| survey.get_mut(&question)) {
                    answers.insert(answer, count);
                }
            }
        }
    }
    Ok(CampaignStats { notifications: stats.into_values().collect() })
}
