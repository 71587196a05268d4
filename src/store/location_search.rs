//! Finding locations by age and by place. Each query names the one index that drives it.

use futures_util::stream::BoxStream;
use sqlx::postgres::{PgArguments, PgRow};
use sqlx::query::QueryAs;
use sqlx::{AssertSqlSafe, FromRow, Postgres};
use uuid::Uuid;

use super::Connection;
use super::grid::Layer;
use crate::domain::campaign::CampaignContent;
use crate::domain::error::Result;
use crate::domain::geometry::{Bounds, Footprint, Position};
use crate::domain::location::{Location, LocationFilter, PAGE_BULK};
use crate::domain::page::Paging;
use crate::domain::text::fold;

/// Whether the bounds of `l` meet the box in $2 to $5. Either may reach past the 180th meridian.
const MEETS_BOX: &str = "l.south <= $5 AND l.north >= $3 AND (
    l.west <= $4 AND l.east >= $2 OR l.west <= $4 - 360 AND l.east >= $2 - 360 OR l.west <= $4 + 360 AND l.east >= $2 + 360)";

/// [`Location::bulk`] of `l`, which Postgres knows without reading the values.
const BULK: &str = "octet_length(l.metadata) + coalesce(octet_length(l.outline), 0)";

/// Where a list gets its candidates, in order of id.
pub enum Source<'a> {
    All,
    ExternalId(&'a str),
    Tag(&'a str),
    /// Sorted.
    Ids(&'a [Uuid]),
}

/// A page's rows from `source` that pass the filter, whose `campaign` has been looked up.
/// It stops early at the one that brings their [`Location::bulk`] to [`PAGE_BULK`].
pub async fn scan(
    db: &mut Connection,
    workspace: Uuid,
    source: &Source<'_>,
    filter: &LocationFilter,
    campaign: Option<&CampaignContent>,
    paging: Paging,
) -> Result<Vec<Location>> {
    let after = paging.after_id();
    let by_id = by_id("source.id");
    let (from, order, text, ids) = match *source {
        Source::All => {
            ("(SELECT * FROM locations WHERE workspace_id = $1 AND id > $6) l".into(), "l.id", None, None)
        }
        Source::ExternalId(id) => {
            let from = "(SELECT * FROM locations WHERE uuid_send(workspace_id) = uuid_send($1) AND external_id = $10 OFFSET 0) l";
            (from.into(), "l.id", Some(id), None)
        }
        Source::Tag(tag) => {
            let tagged = "SELECT location_id AS id FROM location_tags WHERE workspace_id = $1 AND tag = $10 AND location_id > $6";
            (format!("({tagged}) source, {by_id}"), "source.id", Some(tag), None)
        }
        Source::Ids(ids) => {
            let rest = &ids[ids.partition_point(|id| *id <= after)..];
            (
                format!("unnest($11) WITH ORDINALITY AS source (id, place), {by_id}"),
                "source.place",
                None,
                Some(rest),
            )
        }
    };
    let sql = format!(
        "SELECT * FROM (
             SELECT l.*, sum({BULK}) OVER (ORDER BY {order} ROWS UNBOUNDED PRECEDING) - ({BULK}) AS bulk_before
             FROM {from}
             WHERE l.id > $6 AND ($2 IS NULL OR {MEETS_BOX})
               AND ($7 IS NULL OR $7 = ANY (l.tags)) AND ($8 IS NULL OR strpos(l.name_key, $8) > 0)
               AND ($12 IS NULL OR l.tags && $12 OR l.id = ANY ($13))
             ORDER BY {order} LIMIT $9
         ) page WHERE bulk_before < {PAGE_BULK}"
    );
    let bbox = filter.bbox.as_ref();
    let rows = sqlx::query_as(AssertSqlSafe(sql))
        .bind(workspace)
        .bind(bbox.map(|area| area.west))
        .bind(bbox.map(|area| area.south))
        .bind(bbox.map(|area| area.east))
        .bind(bbox.map(|area| area.north))
        .bind(after)
        .bind(&filter.tag)
        .bind(filter.search.as_deref().map(fold))
        .bind(paging.rows_to_fetch())
        .bind(text)
        .bind(ids)
        .bind(campaign.map(|campaign| &campaign.location_tags))
        .bind(campaign.map(|campaign| &campaign.location_ids));
    Ok(rows.fetch_all(db.sql()).await?)
}

/// Which locations a search by place looks among.
#[derive(Clone, Copy)]
pub enum Among<'a> {
    All,
    /// Those with any of these tags.
    Tagged(&'a [String]),
    Listed(&'a [Uuid]),
}

#[derive(FromRow)]
pub struct Placed {
    pub id: Uuid,
    #[sqlx(flatten)]
    pub footprint: Footprint,
    /// [`Location::bulk`] of the whole location.
    pub bulk: i32,
}

impl Placed {
    /// With the metres to its edge.
    pub fn measured(self, from: Position) -> (Self, f64) {
        let meters = self.footprint.distance_meters(from);
        (self, meters)
    }
}

/// Circles about one centre. Postgres can rank them, so those after `last_wanted` need not be sent.
#[derive(Clone, Copy)]
pub struct Stack {
    pub center: Position,
    pub meters_to_center: f64,
    /// The metres to its edge, and its id.
    pub last_wanted: (f64, Uuid),
}

impl Stack {
    pub fn narrows(&self, other: &Self) -> bool {
        self.center == other.center && self.last_wanted < other.last_wanted
    }
}

/// Up to `most` locations whose bounds meet `area`, in no order. One with two of the tags comes twice.
pub fn meeting<'c>(
    db: &'c mut Connection,
    workspace: Uuid,
    among: Among<'c>,
    area: &Bounds,
    most: i64,
    stack: Option<Stack>,
) -> BoxStream<'c, sqlx::Result<Placed>> {
    let (from, layers, tags, ids): (String, Vec<Layer>, &[String], &[Uuid]) = match among {
        Among::All => {
            let from = format!("{} l WHERE l.workspace_id = $1 AND", in_cells("locations"));
            (from, vec![Layer::of_workspace(workspace)], &[], &[])
        }
        Among::Tagged(tags) => {
            let tagged = in_cells("location_tags");
            let location = by_id("t.location_id");
            let layers = tags.iter().map(|tag| Layer::of_tag(workspace, tag)).collect();
            (format!("{tagged} t, {location} WHERE t.tag = ANY ($9) AND"), layers, tags, &[])
        }
        Among::Listed(ids) => (format!("unnest($10) wanted, {} WHERE", by_id("wanted")), vec![], &[], ids),
    };
    let sql = format!(
        "SELECT l.id, latitude, longitude, radius_meters, west, south, east, north, outline, {BULK} AS bulk
         FROM {from} (latitude = $11 AND longitude = $12 AND outline IS NULL
                      AND (greatest($13 - radius_meters, 0), l.id) > ($14, $15)) IS NOT TRUE
           AND {MEETS_BOX}
         LIMIT $6"
    );
    by_place(sql, workspace, &layers, area, most)
        .bind(tags)
        .bind(ids)
        .bind(stack.map(|stack| stack.center.latitude))
        .bind(stack.map(|stack| stack.center.longitude))
        .bind(stack.map(|stack| stack.meters_to_center))
        .bind(stack.map(|stack| stack.last_wanted.0))
        .bind(stack.map(|stack| stack.last_wanted.1))
        .fetch(db.sql())
}

/// The ids of the locations whose bounds meet `area`, in order, unless about `most` or more are near it.
pub async fn few_ids_meeting(
    db: &mut Connection,
    workspace: Uuid,
    area: &Bounds,
    most: i64,
) -> Result<Option<Vec<Uuid>>> {
    // The count reads only the index, and the rows are read only if it is low.
    let cells = in_cells("locations");
    let sql = format!(
        "SELECT CASE WHEN count(*) < $6 THEN ARRAY(
             SELECT l.id FROM {cells} l WHERE l.workspace_id = $1 AND {MEETS_BOX} ORDER BY l.id) END
         FROM (SELECT FROM {cells} near LIMIT $6) near"
    );
    let (ids,) =
        by_place(sql, workspace, &[Layer::of_workspace(workspace)], area, most).fetch_one(db.sql()).await?;
    Ok(ids)
}

/// The rows of `table` in the ranges of cells in $7 and $8.
fn in_cells(table: &str) -> String {
    format!(
        "unnest($7, $8) AS cells (first, last),
         LATERAL (SELECT * FROM {table} WHERE cell BETWEEN first AND last OFFSET 0)"
    )
}

/// The location `l` of the workspace in $1 whose id is in the column `id`.
fn by_id(id: &str) -> String {
    format!("LATERAL (SELECT * FROM locations WHERE workspace_id = $1 AND id = {id} OFFSET 0) l")
}

/// Binds $1 to $8.
fn by_place<'q, T: for<'r> FromRow<'r, PgRow>>(
    sql: String,
    workspace: Uuid,
    layers: &[Layer],
    area: &Bounds,
    most: i64,
) -> QueryAs<'q, Postgres, T, PgArguments> {
    let (firsts, lasts): (Vec<i64>, Vec<i64>) = layers.iter().flat_map(|layer| layer.ranges(area)).unzip();
    sqlx::query_as(AssertSqlSafe(sql))
        .bind(workspace)
        .bind(area.west)
        .bind(area.south)
        .bind(area.east)
        .bind(area.north)
        .bind(most)
        .bind(firsts)
        .bind(lasts)
}
