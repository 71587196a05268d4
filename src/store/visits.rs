//! The locations that a device is in. Whoever changes them has locked the device.

use sqlx::types::Json;
use uuid::Uuid;

use super::{Connection, Writer};
use crate::domain::device::visit::Visit;
use crate::domain::error::Result;

pub async fn locations(db: &mut Connection, workspace: Uuid, device: Uuid) -> Result<Vec<Uuid>> {
    let query =
        sqlx::query_scalar("SELECT location_id FROM visits WHERE workspace_id = $1 AND device_id = $2");
    Ok(query.bind(workspace).bind(device).fetch_all(db.sql()).await?)
}

/// Makes these the only ones.
pub async fn set_locations(db: &mut Writer, workspace: Uuid, device: Uuid, locations: &[Uuid]) -> Result<()> {
    let query = sqlx::query(
        "WITH left_ AS (DELETE FROM visits WHERE workspace_id = $1 AND device_id = $2 AND location_id NOT IN (SELECT unnest($3)))
         INSERT INTO visits SELECT $1, $2, unnest($3), '[]' ON CONFLICT DO NOTHING",
    );
    query.bind(workspace).bind(device).bind(locations).execute(db.sql()).await?;
    Ok(())
}

/// Removes it, for the caller to put back if it goes on.
pub async fn take(db: &mut Writer, workspace: Uuid, device: Uuid, location: Uuid) -> Result<Visit> {
    let query = sqlx::query_scalar(
        "DELETE FROM visits WHERE workspace_id = $1 AND device_id = $2 AND location_id = $3 RETURNING parts",
    );
    let visit: Option<Json<Visit>> =
        query.bind(workspace).bind(device).bind(location).fetch_optional(db.sql()).await?;
    Ok(visit.unwrap_or_default().0)
}

pub async fn put(
    db: &mut Writer,
    workspace: Uuid,
    device: Uuid,
    location: Uuid,
    visit: &Visit,
) -> Result<()> {
    let query = sqlx::query("INSERT INTO visits VALUES ($1, $2, $3, $4)");
    query.bind(workspace).bind(device).bind(location).bind(Json(visit)).execute(db.sql()).await?;
    Ok(())
}
