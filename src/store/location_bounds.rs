//! Finds the locations in any of several boxes, reading each once.

use futures_util::stream::BoxStream;
use futures_util::{StreamExt, TryStreamExt};
use uuid::Uuid;

use super::Connection;
use super::grid::Layer;
use crate::domain::error::Result;
use crate::domain::geometry::Bounds;

/// The id and the bounds of every location that meets one of `areas`, and of some more that are near.
pub fn near<'c>(
    db: &'c mut Connection,
    workspace: Uuid,
    areas: &[Bounds],
) -> BoxStream<'c, Result<(Uuid, Bounds)>> {
    let (firsts, lasts): (Vec<i64>, Vec<i64>) =
        Layer::of_workspace(workspace).ranges_of_all(areas).into_iter().unzip();
    let query = sqlx::query_as(
        "SELECT id, west, south, east, north FROM unnest($2, $3) AS cells (first, last),
         LATERAL (SELECT * FROM locations WHERE cell BETWEEN first AND last OFFSET 0) l WHERE workspace_id = $1",
    );
    let rows = query.bind(workspace).bind(firsts).bind(lasts).fetch(db.sql());
    rows.map_ok(|(id, west, south, east, north)| (id, Bounds { west, south, east, north })).err_into().boxed()
}
