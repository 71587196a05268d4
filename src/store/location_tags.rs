use uuid::Uuid;

use super::Connection;
use crate::domain::error::Result;

/// Each of the tags that is in use, with up to `most` of its locations.
pub async fn some_locations(
    db: &mut Connection,
    workspace: Uuid,
    tags: &[String],
    most: usize,
) -> Result<Vec<(String, Vec<Uuid>)>> {
    let query = sqlx::query_as(
        "SELECT wanted, array_agg(location_id) FROM unnest($2) wanted,
         LATERAL (SELECT location_id FROM location_tags WHERE workspace_id = $1 AND tag = wanted LIMIT $3) few
         GROUP BY wanted",
    );
    Ok(query.bind(workspace).bind(tags).bind(most as i64).fetch_all(db.sql()).await?)
}
