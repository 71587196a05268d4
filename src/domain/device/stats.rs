//! What devices did with a campaign. A device that is erased takes its share with it.

use std::collections::BTreeMap;

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::domain::notification::Notification;

#[derive(Debug, Serialize, ToSchema)]
pub struct CampaignStats {
    pub notifications: Vec<NotificationStats>,
}

#[derive(Debug, Serialize, ToSchema)]
pub struct NotificationStats {
    pub id: Uuid,
    /// How often it was handed to a device. A replay does not count.
    pub delivered: i64,
    /// The count of each type of event that was reported.
    #[schema(example = json!({"notification.opened": 3}))]
    pub events: BTreeMap<String, i64>,
    /// For each question id, how often each answer was given. Null for a message.
    #[schema(required)]
    pub survey: Option<BTreeMap<String, BTreeMap<String, i64>>>,
}

impl NotificationStats {
    pub fn empty(notification: &Notification) -> Self {
        let survey = notification.content.survey.as_ref();
        let survey = survey
            .map(|survey| survey.questions.iter().map(|question| (question.id.clone(), BTreeMap::new())));
        Self {
            id: notification.id,
            delivered: 0,
            events: BTreeMap::new(),
            survey: survey.map(Iterator::collect),
        }
    }
}
