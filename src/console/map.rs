//! What the map draws. It gets every location's place at once, so that moving it needs no request,
//! and a polygon's outline only when that is large enough to see.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::json;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{data, route};
use crate::api::arguments::Query;
use crate::api::operation::Operation;
use crate::api::reply::Reply;
use crate::api::request::Reader;
use crate::domain::error::{Error, Result};
use crate::store::{location_places, locations};

/// Twice the default quota. Without a quota, a workspace can hold more than a browser can.
const MOST_PLACES: i64 = 500_000;
const MOST_OUTLINES: usize = 50;

pub fn operations() -> Vec<Operation> {
    vec![
        route("GET /workspaces/{workspace_id}/map/places").reads(places),
        route("GET /workspaces/{workspace_id}/map/version").reads(version),
        route("GET /workspaces/{workspace_id}/map/outlines").reads(outlines),
    ]
}

async fn places(reader: &mut Reader<'_>) -> Result<Reply> {
    data(&location_places::as_json(reader.db, reader.workspace.id, MOST_PLACES).await?)
}

async fn version(reader: &mut Reader<'_>) -> Result<Reply> {
    let (locations, digest) = location_places::version(reader.db, reader.workspace.id).await?;
    data(&json!({"locations": locations, "digest": digest}))
}

#[derive(Deserialize, ToSchema)]
struct Wanted {
    ids: Option<String>,
}

async fn outlines(reader: &mut Reader<'_>, Query(Wanted { ids }): Query<Wanted>) -> Result<Reply> {
    let ids = ids.unwrap_or_default();
    let ids = ids.split(',').map(Uuid::try_parse).collect::<Result<Vec<_>, _>>().ok();
    let ids = ids.filter(|ids| ids.len() <= MOST_OUTLINES).ok_or_else(|| {
        Error::invalid("ids", format!("Send 1 to {MOST_OUTLINES} ids, with commas between."))
    })?;
    let found = locations::get_many(reader.db, reader.workspace.id, &ids).await?;
    let outlines = found.iter().map(|location| (location.id, location.content.footprint.geojson()));
    data(&outlines.collect::<BTreeMap<_, _>>())
}
