use serde_json::value::RawValue;
use sqlx::types::Json;
use uuid::Uuid;

use super::Connection;
use crate::domain::error::Result;

/// `[longitude, latitude, radius_meters, id]` for up to `most` locations, with a null id for a circle.
/// Postgres writes the JSON, since decoding this many rows would keep other requests waiting.
pub async fn as_json(db: &mut Connection, workspace: Uuid, most: i64) -> Result<Box<RawValue>> {
    let query = sqlx::query_scalar(
        "SELECT coalesce(json_agg(place), '[]') FROM (
             SELECT json_build_array(longitude, latitude, radius_meters, CASE WHEN outline IS NOT NULL THEN id END)
             FROM locations WHERE workspace_id = $1 LIMIT $2
         ) places (place)",
    );
    let Json(places) = query.bind(workspace).bind(most).fetch_one(db.sql()).await?;
    Ok(places)
}

/// How many locations there are, and a digest that differs once any is added, changed or deleted.
/// A changed location is a new row, and `xmin` names the transaction that wrote it.
pub async fn version(db: &mut Connection, workspace: Uuid) -> Result<(i64, String)> {
    let query = sqlx::query_as(
        "SELECT count(*), concat(sum(uuid_hash(id)), ' ', sum(xmin::text::bigint)) FROM locations WHERE workspace_id = $1",
    );
    Ok(query.bind(workspace).fetch_one(db.sql()).await?)
}
