use chrono::{DateTime, Utc};
use serde::Serialize;
use serde_json::value::RawValue;
use utoipa::ToSchema;
use uuid::Uuid;

use super::{BASE, route};
use crate::actions::locations as actions;
use crate::api::openapi::Parameter;
use crate::api::operation::Operation;
use crate::api::query::{Query, limit_parameter, paging_parameters, position_parameters};
use crate::api::reply::{Created, Data, NoContent};
use crate::api::request::Call;
use crate::domain::error::{Error, Result};
use crate::domain::geometry::{Bounds, Position};
use crate::domain::location::{
    GeometrySchema, Location, LocationContent, LocationFilter, LocationInput, Shape,
};
use crate::domain::page::Page;
use crate::domain::token::Scope::{LocationsRead, LocationsWrite};
use crate::idempotency::Transaction;
use crate::queries::locations::Listing;
use crate::queries::nearby::{self, Search};
use crate::store::locations;

pub fn operations() -> Vec<Operation> {
    vec![
        route("POST /locations", LocationsWrite)
            .named("createLocation", "Create a location")
            .body::<LocationInput>()
            .changes(create),
        route("GET /locations", LocationsRead)
            .named("listLocations", "List locations")
            .query(filter_parameters())
            .query(paging_parameters())
            .reads(list),
        route("GET /locations/nearby", LocationsRead)
            .named("listNearbyLocations", "List the locations near a point, nearest first")
            .query(position_parameters())
            .query([
                Parameter::number("within_meters", 0..=100_000, "To a location's edge. Default 1,000."),
                limit_parameter(),
            ])
            .reads(list_nearby),
        route("GET /locations/{location_id}", LocationsRead)
            .named("getLocation", "Get a location")
            .reads(get),
        route("PATCH /locations/{location_id}", LocationsWrite)
            .named("updateLocation", "Change a location")
            .patch_body::<LocationInput>(&[])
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
    geometry: Box<RawValue>,
    shape: Shape,
    center: Position,
    /// For a polygon, that of a circle about `center` that encloses it.
    radius_meters: i32,
    tags: Vec<String>,
    #[schema(value_type = std::collections::BTreeMap<String, serde_json::Value>)]
    metadata: Box<RawValue>,
    created_at: DateTime<Utc>,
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
        let (geometry, shape, center, radius_meters) =
            (footprint.geojson(), footprint.shape(), footprint.center, footprint.radius_meters);
        let metadata = RawValue::from_string(metadata).expect("metadata is stored as JSON");
        Self {
            id,
            name,
            external_id,
            geometry,
            shape,
            center,
            radius_meters,
            tags,
            metadata,
            created_at,
            updated_at,
        }
    }
}

async fn create(tx: &mut Transaction<'_>, call: &Call) -> Result<Created<LocationView>> {
    let location = actions::create(tx, call.object()?, call.body.json_text()).await?;
    Ok(Created { location: format!("{BASE}/locations/{}", location.id), data: location.into() })
}

async fn list(call: &Call) -> Result<Page<LocationView>> {
    let query = call.query()?;
    let (filter, paging) = (filter(&query)?, query.paging()?);
    let page = call.read(async |db| {
        Listing::new(db, call.workspace_id(), filter, call.now()).await?.page(db, paging).await
    });
    Ok(page.await?.map(LocationView::from))
}

async fn list_nearby(call: &Call) -> Result<Page<NearbyLocation>> {
    let query = call.query()?;
    let within_meters = query.number("within_meters", 0.0..=100_000.0)?.unwrap_or(1000.0);
    let search = Search { from: query.position()?, within_meters, limit: query.limit()? };
    let items = call.read(async |db| nearby::locations(db, call.workspace_id(), &search).await).await?;
    let page = Page { items, next_cursor: None };
    Ok(page.map(|(location, meters)| NearbyLocation {
        location: location.into(),
        distance_meters: meters,
        inside: meters == 0.0,
    }))
}

async fn get(call: &Call) -> Result<Data<LocationView>> {
    let id = call.id("location")?;
    Ok(Data { data: call.read(async |db| locations::get(db, call.workspace_id(), id).await).await?.into() })
}

async fn update(tx: &mut Transaction<'_>, call: &Call) -> Result<Data<LocationView>> {
    Ok(Data {
        data: actions::update(tx, call.id("location")?, call.object()?, call.body.json_text()).await?.into(),
    })
}

async fn delete(tx: &mut Transaction<'_>, call: &Call) -> Result<NoContent> {
    actions::delete(tx, call.id("location")?).await?;
    Ok(NoContent)
}

pub fn filter_parameters() -> [Parameter; 5] {
    [
        Parameter::text("external_id", "Only the one with this external id."),
        Parameter::text("tag", "Only those with this tag."),
        Parameter::id("campaign_id", "Only those that this campaign covers."),
        Parameter::text("search", "Part of the name, in any case."),
        Parameter::text(
            "bbox",
            "`west,south,east,north`: only those whose bounds meet it. West above east crosses the 180th meridian.",
        ),
    ]
}

pub fn filter(query: &Query) -> Result<LocationFilter> {
    Ok(LocationFilter {
        external_id: query.text("external_id"),
        tag: query.text("tag"),
        campaign_id: query.id("campaign_id")?,
        search: query.text("search"),
        bbox: query.text("bbox").as_deref().map(bbox).transpose()?,
    })
}

fn bbox(text: &str) -> Result<Bounds> {
    let numbers: Result<Vec<f64>, _> = text.split(',').map(|number| number.trim().parse()).collect();
    match numbers.as_deref() {
        Ok(&[west @ -180.0..=180.0, south @ -90.0..=90.0, east @ -180.0..=180.0, north @ -90.0..=90.0])
            if south <= north =>
        {
            Ok(Bounds { west, south, east: if east < west { east + 360.0 } else { east }, north })
        }
        _ => {
            Err(Error::invalid("bbox", "Send west,south,east,north in degrees, with south not above north."))
        }
    }
}
