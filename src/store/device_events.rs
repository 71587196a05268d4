use chrono::{DateTime, Utc};
use sqlx::types::Json;
use uuid::Uuid;

use super::{Connection, Writer};
use crate::domain::device::event::Event;
use crate::domain::error::Result;

/// One statement, however many there are. Returns the ids that were new. The caller has locked the device.
pub async fn insert(
    db: &mut Writer,
    workspace: Uuid,
    device: Uuid,
    events: &[&Event],
    now: DateTime<Utc>,
) -> Result<Vec<String>> {
    let query = sqlx::query_scalar(
        "INSERT INTO device_events (workspace_id, device_id, received_at, id, kind, occurred_at, data, notification_id, answers)
         SELECT $1, $2, $3, e.* FROM jsonb_to_recordset($4)
             AS e (id text, kind text, occurred_at timestamptz, data jsonb, notification_id uuid, answers jsonb)
         ON CONFLICT DO NOTHING RETURNING id",
    );
    Ok(query.bind(workspace).bind(device).bind(now).bind(Json(events)).fetch_all(db.sql()).await?)
}

/// A notification, a type of event, and how many there were.
pub async fn count_by_type(
    db: &mut Connection,
    workspace: Uuid,
    notifications: &[Uuid],
) -> Result<Vec<(Uuid, String, i64)>> {
    let query = sqlx::query_as(
        "SELECT wanted, counts.* FROM unnest($2) wanted, LATERAL (
             SELECT kind, count(*) FROM device_events
             WHERE uuid_send(workspace_id) = uuid_send($1) AND notification_id = wanted GROUP BY kind
         ) counts",
    );
    Ok(query.bind(workspace).bind(notifications).fetch_all(db.sql()).await?)
}

/// A notification, a question, an answer, and how often it was given.
pub async fn count_answers(
    db: &mut Connection,
    workspace: Uuid,
    notifications: &[Uuid],
) -> Result<Vec<(Uuid, String, String, i64)>> {
    let query = sqlx::query_as(
        "SELECT wanted, counts.* FROM unnest($2) wanted, LATERAL (
             SELECT question.key, answer, count(*)
             FROM device_events, jsonb_each(answers) question, jsonb_array_elements_text(question.value) answer
             WHERE uuid_send(workspace_id) = uuid_send($1) AND notification_id = wanted GROUP BY 1, 2
         ) counts",
    );
    Ok(query.bind(workspace).bind(notifications).fetch_all(db.sql()).await?)
}
