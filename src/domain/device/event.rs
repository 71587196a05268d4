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
use super::event_data::{self, EventData, EventType, NOTIFICATION_PATH};
use crate::domain::error::{Error, Result};
use crate::domain::named::named_enum;
use crate::domain::notification::Notification;
use crate::domain::timestamp::Timestamp;
use crate::json::input::{Body, Object};
use crate::json::problems::Problems;

pub const MOST_EVENTS: usize = 100;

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
    #[schema(value_type = Option<EventData>)]
    data: Option<Object>,
}

#[derive(Serialize, ToSchema)]
pub struct EventResults {
    /// In the order of the batch.
    pub results: Vec<EventResult>,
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

/// Events in order, with a rejection in the place of each bad one.
pub type Batch = Vec<Result<Event, EventResult>>;

/// `defaults` gives the fields that an event may leave out.
pub fn read_batch(text: &[u8], defaults: impl Fn() -> Object) -> Result<Batch> {
    // Left as text at first, so that one with a number out of range, say, spoils no other.
    let events = body::field::<Vec<&RawValue>>(text, "events")?;
    let events = events.filter(|events| events.len() <= MOST_EVENTS);
    let events = events
        .ok_or_else(|| Error::invalid("events", format!("Send a list of at most {MOST_EVENTS} events.")))?;
    let read = |text: &[u8]| Event::read(text, defaults()).map_err(|error| rejection(id_in(text), error));
    Ok(events.into_iter().map(|event| read(event.get().as_bytes())).collect())
}

fn id_in(event: &[u8]) -> String {
    body::field(event, "id").unwrap_or_default().unwrap_or_default()
}

fn rejection(id: String, error: Error) -> EventResult {
    EventResult { id, status: EventStatus::Rejected, errors: error.problems.clone() }
}

impl Event {
    fn read(text: &[u8], mut fields: Object) -> Result<Self> {
        fields.extend(body::object(text)?.into_iter().filter(|(_, value)| !value.is_null()));
        let (sent, mut problems) = Body::<EventInput>::lenient(fields).read()?;
        let data = Value::Object(sent.data.unwrap_or_default());
        let notification_id = sent.r#type.and_then(|kind| event_data::check(kind, &data, &mut problems));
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
