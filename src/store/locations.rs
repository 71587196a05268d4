//! Locations are written in bulk: one path serves a single create and an import of 100,000. An update
//! is a remove and an insert under the same id, made while the caller owns the workspace's locations.
//!
//! `LATERAL (... OFFSET 0)` pins a plan to one index probe for each value in a list.

use std::collections::HashMap;

use chrono::{DateTime, Utc};
use futures_util::TryStreamExt;
use sqlx::postgres::PgRow;
use sqlx::{FromRow, Row};
use uuid::Uuid;

use super::copy::copy_in;
use super::grid::Layer;
use super::{Connection, Writer};
use crate::domain::error::{Error, Result};
use crate::domain::geometry::{Bounds, Footprint, Position};
use crate::domain::location::{Location, LocationContent};
use crate::domain::text::fold;

/// Not derived, so that the fuzzer can build the geometry without sqlx.
impl FromRow<'_, PgRow> for Position {
    fn from_row(row: &PgRow) -> sqlx::Result<Self> {
        Ok(Self { latitude: row.try_get("latitude")?, longitude: row.try_get("longitude")? })
    }
}

impl FromRow<'_, PgRow> for Footprint {
    fn from_row(row: &PgRow) -> sqlx::Result<Self> {
        let degrees = |column: &str| row.try_get::<f64, _>(column);
        Ok(Self {
            center: Position::from_row(row)?,
            radius_meters: row.try_get("radius_meters")?,
            bounds: Bounds {
                west: degrees("west")?,
                south: degrees("south")?,
                east: degrees("east")?,
                north: degrees("north")?,
            },
            outline: row.try_get("outline")?,
        })
    }
}

impl FromRow<'_, PgRow> for Location {
    fn from_row(row: &PgRow) -> sqlx::Result<Self> {
        let content = LocationContent {
            name: row.try_get("name")?,
            external_id: row.try_get("external_id")?,
            footprint: Footprint::from_row(row)?,
            tags: row.try_get("tags")?,
            metadata: row.try_get("metadata")?,
        };
        Ok(Self {
            id: row.try_get("id")?,
            content,
            created_at: row.try_get("created_at")?,
            updated_at: row.try_get("updated_at")?,
        })
    }
}

pub async fn get(db: &mut Connection, workspace: Uuid, id: Uuid) -> Result<Location> {
    let query = sqlx::query_as("SELECT * FROM locations WHERE workspace_id = $1 AND id = $2")
        .bind(workspace)
        .bind(id);
    query.fetch_optional(db.sql()).await?.ok_or_else(|| Error::not_found("location"))
}

pub async fn id_by_external_id(
    db: &mut Connection,
    workspace: Uuid,
    external_id: &str,
) -> Result<Option<Uuid>> {
    let query = sqlx::query_scalar(
        "SELECT id FROM locations WHERE uuid_send(workspace_id) = uuid_send($1) AND external_id = $2",
    );
    Ok(query.bind(workspace).bind(external_id).fetch_optional(db.sql()).await?)
}

/// Those of `ids` that exist, in the same order.
pub async fn get_many(db: &mut Connection, workspace: Uuid, ids: &[Uuid]) -> Result<Vec<Location>> {
    let query = sqlx::query_as(
        "SELECT l.* FROM unnest($2) wanted, LATERAL (SELECT * FROM locations WHERE workspace_id = $1 AND id = wanted OFFSET 0) l",
    );
    Ok(query.bind(workspace).bind(ids).fetch_all(db.sql()).await?)
}

/// Leaves out the geometry and the metadata, which may be large.
pub async fn names_and_tags(
    db: &mut Connection,
    workspace: Uuid,
    ids: &[Uuid],
) -> Result<HashMap<Uuid, (String, Vec<String>)>> {
    let query = sqlx::query_as(
        "SELECT l.* FROM unnest($2) wanted,
         LATERAL (SELECT id, name, tags FROM locations WHERE workspace_id = $1 AND id = wanted OFFSET 0) l",
    );
    let rows = query.bind(workspace).bind(ids).fetch_all(db.sql()).await?;
    Ok(rows.into_iter().map(|(id, name, tags)| (id, (name, tags))).collect())
}

/// Those of `ids` that do not exist.
pub async fn missing(db: &mut Connection, workspace: Uuid, ids: &[Uuid]) -> Result<Vec<Uuid>> {
    let query = sqlx::query_scalar(
        "SELECT wanted FROM unnest($2) wanted
         WHERE NOT EXISTS (SELECT FROM locations WHERE workspace_id = $1 AND id = wanted OFFSET 0)",
    );
    Ok(query.bind(workspace).bind(ids).fetch_all(db.sql()).await?)
}

pub async fn insert(db: &mut Writer, workspace: Uuid, locations: &[Location]) -> Result<()> {
    let statement = "COPY locations (
        workspace_id, id, digest, cell, created_at, updated_at, latitude, longitude, west, south, east, north,
        radius_meters, name, name_key, external_id, tags, metadata, outline) FROM STDIN (FORMAT binary)";
    let layer = Layer::of_workspace(workspace);
    copy_in(db, statement, locations, |rows, location| {
        let content = &location.content;
        let Footprint { center, radius_meters, bounds, outline } = &content.footprint;
        rows.add(&[
            &workspace,
            &location.id,
            &content.digest(),
            &layer.cell(bounds),
            &location.created_at,
            &location.updated_at,
            &center.latitude,
            &center.longitude,
            &bounds.west,
            &bounds.south,
            &bounds.east,
            &bounds.north,
            radius_meters,
            &content.name,
            &fold(&content.name),
            &content.external_id,
            &content.tags,
            &content.metadata,
            outline,
        ]);
    })
    .await?;

    if locations.iter().all(|location| location.content.tags.is_empty()) {
        return Ok(());
    }
    let statement = "COPY location_tags (workspace_id, location_id, cell, tag) FROM STDIN (FORMAT binary)";
    copy_in(db, statement, locations, |rows, location| {
        for tag in &location.content.tags {
            let cell = Layer::of_tag(workspace, tag).cell(&location.content.footprint.bounds);
            rows.add(&[&workspace, &location.id, &cell, tag]);
        }
    })
    .await
}

/// Returns how many of `ids` there were.
pub async fn remove(db: &mut Writer, workspace: Uuid, ids: &[Uuid]) -> Result<i64> {
    let query = sqlx::query_scalar(
        "WITH removed AS (
             DELETE FROM locations WHERE ctid = ANY (ARRAY(
                 SELECT l.ctid FROM unnest($2) wanted,
                 LATERAL (SELECT ctid FROM locations WHERE workspace_id = $1 AND id = wanted OFFSET 0) l))
             RETURNING id, tags
         ), untagged AS (
             DELETE FROM location_tags WHERE ctid = ANY (ARRAY(
                 SELECT t.ctid FROM removed, unnest(tags) AS carried (name), LATERAL (
                     SELECT ctid FROM location_tags
                     WHERE workspace_id = $1 AND tag = carried.name AND location_id = removed.id OFFSET 0) t))
         ) SELECT count(*) FROM removed",
    );
    Ok(query.bind(workspace).bind(ids).fetch_one(db.sql()).await?)
}

/// What an import compares a feature with. It borrows from the row, as there may be 250,000.
pub struct Summary<'r> {
    pub id: Uuid,
    pub external_id: &'r str,
    pub digest: Uuid,
    pub name: &'r str,
    pub circle_radius: Option<i32>,
    pub tags: Vec<String>,
    pub created_at: DateTime<Utc>,
}

/// Visits the locations with the given external ids, or all that have one.
pub async fn visit_summaries(
    db: &mut Connection,
    workspace: Uuid,
    external_ids: Option<Vec<&str>>,
    mut visit: impl FnMut(Summary),
) -> Result<()> {
    macro_rules! summaries {
        ($from:literal) => {
            concat!("SELECT id, external_id, digest, name, CASE WHEN outline IS NULL THEN radius_meters END, tags, created_at ", $from)
        };
    }
    let query = match external_ids {
        None => sqlx::query(summaries!("FROM locations WHERE uuid_send(workspace_id) = uuid_send($1) AND external_id IS NOT NULL")).bind(workspace),
        Some(ids) => sqlx::query(summaries!(
            "FROM unnest($2) wanted, LATERAL (
                 SELECT * FROM locations WHERE uuid_send(workspace_id) = uuid_send($1) AND external_id = wanted OFFSET 0) l"
        ))
        .bind(workspace)
        .bind(ids),
    };
    let mut rows = query.fetch(db.sql());
    while let Some(row) = rows.try_next().await? {
        visit(Summary {
            id: row.try_get(0)?,
            external_id: row.try_get(1)?,
            digest: row.try_get(2)?,
            name: row.try_get(3)?,
            circle_radius: row.try_get(4)?,
            tags: row.try_get(5)?,
            created_at: row.try_get(6)?,
        });
        tokio::task::consume_budget().await;
    }
    Ok(())
}
