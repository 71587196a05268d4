use chrono::{DateTime, Utc};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{BASE, route};
use crate::actions::locations as actions;
use crate::api::arguments::{Ids, Limit, Patch, Patchable, Query};
use crate::api::operation::Operation;
use crate::api::reply::{Created, Data, NoContent};
use crate::api::request::Reader;
use crate::domain::error::Result;
use crate::domain::geometry::{GeoJson, Position};
use crate::domain::location::{
    GeometrySchema, Location, LocationContent, LocationFilter, LocationInput, Shape,
};
use crate::domain::page::{Page, Paging};
use crate::domain::timestamp;
use crate::domain::token::Scope::{LocationsRead, LocationsWrite};
use crate::idempotency::Transaction;
use crate::json::input::Body;
use crate::queries::locations::Listing;
use crate::queries::nearby::{self, Search};
use crate::store::locations;

pub fn operations() -> Vec<Operation> {
    vec![
        route("POST /locations", LocationsWrite).named("createLocation", "Create a location").changes(create),
        route("GET /locations", LocationsRead).named("listLocations", "List locations").reads(list),
        route("GET /locations/nearby", LocationsRead)
            .named("listNearbyLocations", "List the locations near a point, nearest first")
            .reads(list_nearby),
        route("GET /locations/{location_id}", LocationsRead)
            .named("getLocation", "Get a location")
            .reads(get),
        route("PATCH /locations/{location_id}", LocationsWrite)
            .named("updateLocation", "Change a location")
            .changes(update),
        route("DELETE /locations/{location_id}", LocationsWrite)
            .named("deleteLocation", "Delete a location, and take it out of every campaign")
            .changes(delete),
    ]
}

#[derive(Serialize, ToSchema)]
#[schema(as = Location)]
struct LocationView {
    id: Uuid,
    name: String,
    #[schema(required)]
    external_id: Option<String>,
    #[schema(value_type = GeometrySchema)]
    geometry: GeoJson,
    shape: Shape,
    center: Position,
    /// For a polygon, that of a circle about `center` that encloses it.
    radius_meters: i32,
    tags: Vec<String>,
    #[schema(value_type = std::collections::BTreeMap<String, serde_json::Value>)]
    metadata: Box<RawValue>,
    #[serde(serialize_with = "timestamp::write")]
    created_at: DateTime<Utc>,
    #[serde(serialize_with = "timestamp::write")]
    updated_at: DateTime<Utc>,
}

#[derive(Serialize, ToSchema)]
struct NearbyLocation {
    #[serde(flatten)]
    #[schema(inline)]
    location: LocationView,
    /// To its edge, and 0 inside it.
    distance_meters: f64,
    inside: bool,
}

impl From<Location> for LocationView {
    fn from(Location { id, content, created_at, updated_at }: Location) -> Self {
        let LocationContent { name, external_id, footprint, tags, metadata } = content;
        Self {
            id,
            name,
            external_id,
            geometry: footprint.geojson(),
            shape: footprint.shape(),
            center: footprint.center,
            radius_meters: footprint.radius_meters,
            tags,
            metadata: RawValue::from_string(metadata).expect("metadata is stored as JSON"),
            created_at,
            updated_at,
        }
    }
}

impl Patchable for LocationInput {}

#[derive(Deserialize, ToSchema)]
struct Reach {
    /// To a location's edge. Default 1,000.
    #[schema(minimum = 0, maximum = 100_000)]
    within_meters: Option<f64>,
}

async fn create(tx: &mut Transaction<'_>, body: Body<LocationInput>) -> Result<Created<LocationView>> {
    let location = actions::create(tx, body).await?;
    Ok(Created { location: format!("{BASE}/locations/{}", location.id), data: location.into() })
}

async fn list(
    reader: &mut Reader<'_>,
    Query(filter): Query<LocationFilter>,
    paging: Paging,
) -> Result<Page<LocationView>> {
    let listing = Listing::new(reader.db, reader.workspace.id, filter, reader.now).await?;
    Ok(listing.page(reader.db, paging).await?.map(LocationView::from))
}

async fn list_nearby(
    reader: &mut Reader<'_>,
    from: Position,
    Query(reach): Query<Reach>,
    Query(limit): Query<Limit>,
) -> Result<Page<NearbyLocation>> {
    let search = Search { from, within_meters: reach.within_meters.unwrap_or(1000.0), limit: limit.get() };
    let items = nearby::whole(reader.db, reader.workspace.id, &search).await?;
    Ok(Page { items, next_cursor: None }.map(|(location, meters)| NearbyLocation {
        location: location.into(),
        distance_meters: meters,
        inside: meters == 0.0,
    }))
}

async fn get(reader: &mut Reader<'_>, Ids([id]): Ids<1>) -> Result<Data<LocationView>> {
    Ok(Data { data: locations::get(reader.db, reader.workspace.id, id).await?.into() })
}

async fn update(
    tx: &mut Transaction<'_>,
    Ids([id]): Ids<1>,
    Patch(patch): Patch<LocationInput>,
) -> Result<Data<LocationView>> {
    Ok(Data { data: actions::update(tx, id, patch).await?.into() })
}

async fn delete(tx: &mut Transaction<'_>, Ids([id]): Ids<1>) -> Result<NoContent> {
    actions::delete(tx, id).await.map(|()| NoContent)
}
