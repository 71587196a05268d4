//! The events that a device reports in batches. Each is judged by itself.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use serde_json::value::RawValue;
use utoipa::ToSchema;
use uuid::Uuid;

use super::answers::{self, Answers};
use super::body;
use super::config::MOST_EVENTS;
use crate::domain::error::{Error, Result};
use crate::domain::named::named_enum;
use crate::domain::notification::Notification;
use crate::domain::timestamp::Timestamp;
use crate::json::input::{Body, Object};
use crate::json::problems::Problems;

const NOTIFICATION_PATH: &str = "data.campaign_notification_id";
const MOST_PROPERTIES: usize = 50;

named_enum! {
    EventType {
        AppOpened = "app.opened",
        Custom = "custom",
        GeofenceDecision = "geofence.decision",
        Received = "notification.received",
        Displayed = "notification.displayed",
        Opened = "notification.opened",
        Dismissed = "notification.dismissed",
        CtaClicked = "notification.cta_clicked",
        SurveyStarted = "notification.survey_started",
        MediaViewed = "media.viewed",
        MediaCompleted = "media.completed",
        SurveySubmitted = "survey.submitted",
    }
}

named_enum! {
    EventStatus { Accepted = "accepted", Duplicate = "duplicate", Rejected = "rejected" }
}

/// An event as it is stored.
#[derive(Serialize)]
pub struct Event {
    pub id: String,
    pub kind: &'static str,
    pub occurred_at: DateTime<Utc>,
    pub data: Value,
    pub notification_id: Option<Uuid>,
    pub answers: Option<Answers>,
}

#[derive(Deserialize, ToSchema)]
pub struct EventInput {
    /// A second event of this device with the same id is a duplicate.
    #[serde(default)]
    #[schema(required, min_length = 1, max_length = 255)]
    id: String,
    #[schema(value_type = EventType, required)]
    r#type: Option<EventType>,
    /// Recorded, and decides nothing.
    #[schema(value_type = DateTime<Utc>, required)]
    occurred_at: Option<Timestamp>,
    /// Depends on the type. An event of a notification, its media or its survey has `campaign_notification_id`.
    #[schema(value_type = Option<std::collections::BTreeMap<String, Value>>)]
    data: Option<Object>,
}

#[derive(Serialize, ToSchema)]
pub struct EventResult {
    /// Empty if the event had none that could be read.
    pub id: String,
    pub status: EventStatus,
    /// Of a rejected event.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub errors: Option<Problems>,
}

/// The events of a batch in order, with a rejection in the place of each bad one.
pub fn read_batch(text: &[u8]) -> Result<Vec<Result<Event, EventResult>>> {
    // Left as text at first, so that one with a number out of range, say, spoils no other.
    let events = body::field::<Vec<&RawValue>>(text, "events")?;
    let events = events.filter(|events| events.len() <= MOST_EVENTS);
    let events = events
        .ok_or_else(|| Error::invalid("events", format!("Send a list of at most {MOST_EVENTS} events.")))?;
    let read = |text: &[u8]| Event::read(text).map_err(|error| rejection(id_in(text), error));
    Ok(events.into_iter().map(|event| read(event.get().as_bytes())).collect())
}

fn id_in(event: &[u8]) -> String {
    body::field(event, "id").unwrap_or_default().unwrap_or_default()
}

fn rejection(id: String, error: Error) -> EventResult {
    EventResult { id, status: EventStatus::Rejected, errors: error.problems.clone() }
}

impl Event {
    fn read(text: &[u8]) -> Result<Self> {
        let (sent, mut problems) = Body::<EventInput>::lenient(body::object(text)?).read()?;
        let data = Value::Object(sent.data.unwrap_or_default());
        let notification_id = sent.r#type.and_then(|kind| check_data(kind, &data, &mut problems));
        match (sent.r#type, sent.occurred_at) {
            (Some(kind), Some(Timestamp(occurred_at))) if problems.is_empty() => Ok(Self {
                id: sent.id,
                kind: kind.as_str(),
                occurred_at,
                data,
                notification_id,
                answers: None,
            }),
            _ => Err(problems.into()),
        }
    }

    /// Applies the rules that need its notification, which is among `known` if it exists.
    pub fn resolve(mut self, known: &HashMap<Uuid, Notification>) -> Result<Self, EventResult> {
        let Some(id) = self.notification_id else { return Ok(self) };
        let answers = match known.get(&id).map(|notification| &notification.content.survey) {
            None => Err(Error::invalid(
                NOTIFICATION_PATH,
                "There is no such notification. It may have been deleted.",
            )),
            Some(_) if self.kind != EventType::SurveySubmitted.as_str() => Ok(None),
            Some(None) => Err(Error::invalid(NOTIFICATION_PATH, "This notification is not a survey.")),
            Some(Some(survey)) => answers::read(survey, &self.data["answers"]).map(Some),
        };
        self.answers = answers.map_err(|error| rejection(self.id.clone(), error))?;
        Ok(self)
    }
}

/// Returns the notification that the event is about.
fn check_data(kind: EventType, data: &Value, problems: &mut Problems) -> Option<Uuid> {
    let mut check = |field: &str, is_good: fn(&Value) -> bool, advice: &str| {
        if !is_good(&data[field]) {
            problems.add(format!("data.{field}"), advice);
        }
    };
    let is_text_or_null = |value: &Value| value.is_string() || value.is_null();
    match kind {
        EventType::GeofenceDecision => return None,
        EventType::AppOpened => {
            for field in ["sdk_version", "app_version", "os_version"] {
                check(field, is_text_or_null, "Send text or null.");
            }
            return None;
        }
        EventType::Custom => {
            check("name", is_event_name, "Send 1 to 100 letters, digits or any of _ . : -");
            check(
                "properties",
                is_flat,
                "Send an object of at most 50 values, none of them a list or an object.",
            );
            return None;
        }
        EventType::Displayed => check("location_id", is_text_or_null, "Send text or null."),
        EventType::MediaViewed | EventType::MediaCompleted => {
            check("position_seconds", |value| value.as_f64() >= Some(0.0), "Send a number, 0 or more.");
        }
        _ => {}
    }
    let id = data["campaign_notification_id"].as_str().and_then(|id| id.parse().ok());
    if id.is_none() {
        problems.add(NOTIFICATION_PATH, "Send the id of a notification.");
    }
    id
}

fn is_event_name(value: &Value) -> bool {
    let is_allowed = |byte: u8| byte.is_ascii_alphanumeric() || b"_.:-".contains(&byte);
    value.as_str().is_some_and(|name| (1..=100).contains(&name.len()) && name.bytes().all(is_allowed))
}

fn is_flat(properties: &Value) -> bool {
    let is_scalar = |value: &Value| !value.is_array() && !value.is_object();
    match properties {
        Value::Object(fields) => fields.len() <= MOST_PROPERTIES && fields.values().all(is_scalar),
        other => other.is_null(),
    }
}
