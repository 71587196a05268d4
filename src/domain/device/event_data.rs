//! What each type of event has in its `data`, for the OpenAPI file and for the check of one that arrives.

use std::collections::BTreeMap;

use serde_json::Value;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::domain::named::named_enum;
use crate::json::problems::Problems;

pub(super) const NOTIFICATION_PATH: &str = "data.campaign_notification_id";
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

/// Each field says which types of event have it. Any other field is kept too.
#[derive(ToSchema)]
#[schema(as = EventInputData)]
#[expect(dead_code, reason = "only describes what `check` accepts")]
pub struct EventData {
    /// Required of every `notification.*`, `media.*` and `survey.submitted`.
    campaign_notification_id: Option<String>,
    /// `notification.displayed`: the location that set it off.
    location_id: Option<String>,
    /// Required of `media.viewed` and `media.completed`: 0 or more.
    position_seconds: Option<f64>,
    /// Required of `survey.submitted`: at most one for each question.
    answers: Option<Vec<SurveyAnswer>>,
    /// Required of `custom`: 1 to 100 letters, digits or any of `_ . : -`.
    name: Option<String>,
    /// `custom`: at most 50 values, none of them a list or an object.
    properties: Option<BTreeMap<String, Value>>,
    /// `app.opened`.
    sdk_version: Option<String>,
    /// `app.opened`.
    app_version: Option<String>,
    /// `app.opened`.
    os_version: Option<String>,
    /// `geofence.decision`: the geofence's id.
    region_id: Option<String>,
    /// `geofence.decision`: `enter` or `exit`.
    event: Option<String>,
    /// `geofence.decision`: what the SDK found, such as `inside_polygon`.
    result: Option<String>,
    /// `geofence.decision`: why, such as `fix_too_vague`.
    reason: Option<String>,
    /// `geofence.decision`: the phone's own time, in RFC 3339.
    ts: Option<String>,
    /// `geofence.decision`: how old its position was.
    fix_age_ms: Option<i64>,
    /// `geofence.decision`: how far out its position may have been.
    fix_accuracy_m: Option<f64>,
    /// `geofence.decision`: how often it had looked before.
    recheck_attempt: Option<i64>,
    /// `geofence.decision`: the tracking session.
    session_id: Option<String>,
}

#[derive(ToSchema)]
#[expect(dead_code, reason = "only describes what `answers::read` accepts")]
struct SurveyAnswer {
    question_id: String,
    /// By the question's type: a choice's id, a list of them, 1 to 5 for `rating`, 0 to 10 for `slider`, a number,
    /// a boolean, or text. Null passes the question over.
    #[schema(required = false)]
    value: Value,
}

/// Returns the notification that the event is about.
pub(super) fn check(kind: EventType, data: &Value, problems: &mut Problems) -> Option<Uuid> {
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
