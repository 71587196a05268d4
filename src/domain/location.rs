use std::collections::BTreeMap;

use chrono::{DateTime, Utc};
use serde::{Deserialize, Deserializer, de};
use serde_json::json;
use serde_json::value::RawValue;
use utoipa::ToSchema;
use utoipa::openapi::schema::{Array, KnownFormat, Object, SchemaFormat, SchemaType, Type};
use uuid::Uuid;
use xxhash_rust::xxh3::{xxh3_128, xxh3_128_with_seed};

use super::error::{Error, Result};
use super::external_id;
use super::geometry::{Bounds, DEFAULT_RADIUS, Footprint, Geometry, RADIUS_RANGE};
use super::metadata;
use super::named::named_enum;
use super::tags::{LONGEST_TAG, MOST_TAGS};
use super::text::without_repeats;
use crate::json::input::{self, Body};

pub const EXTERNAL_ID_TAKEN: &str =
    "Another location in this workspace has this external_id. Update that one.";

named_enum! {
    Shape { Circle = "circle", Polygon = "polygon" }
}

#[derive(Debug, Clone, PartialEq)]
pub struct Location {
    pub id: Uuid,
    pub content: LocationContent,
    pub created_at: DateTime<Utc>,
    pub updated_at: DateTime<Utc>,
}

/// The part of a location that its owner writes.
#[derive(Debug, Clone, PartialEq)]
pub struct LocationContent {
    pub name: String,
    pub external_id: Option<String>,
    pub footprint: Footprint,
    pub tags: Vec<String>,
    /// Canonical JSON.
    pub metadata: String,
}

/// A GeoJSON Point, Polygon or MultiPolygon, longitude first.
#[derive(ToSchema)]
#[schema(as = Geometry, example = json!({"type": "Point", "coordinates": [-2.2446, 53.4808]}))]
#[expect(dead_code, reason = "only describes what `Geometry::read` accepts")]
pub struct GeometrySchema {
    r#type: GeometryType,
    coordinates: Vec<serde_json::Value>,
}

named_enum! {
    GeometryType { Point = "Point", Polygon = "Polygon", MultiPolygon = "MultiPolygon" }
}

#[derive(Deserialize, ToSchema)]
#[schema(example = json!({
    "name": "Market Street", "external_id": "store-001", "radius_meters": 150, "tags": ["stores"],
    "geometry": {"type": "Point", "coordinates": [-2.2446, 53.4808]}
}))]
pub struct LocationInput {
    #[serde(default)]
    #[schema(required, min_length = 1, max_length = 255)]
    name: String,
    /// Your own id for the place. Unique in the workspace, and case-sensitive.
    #[schema(min_length = 1, max_length = 255)]
    external_id: Option<String>,
    #[serde(default, rename = "geometry")]
    #[schema(required, value_type = GeometrySchema)]
    _geometry: bool,
    #[schema(schema_with = radius_schema)]
    radius_meters: Option<i32>,
    #[schema(schema_with = tags_schema)]
    tags: Option<Vec<String>>,
    /// Any object of up to 64 KiB.
    #[serde(default, rename = "metadata")]
    #[schema(value_type = Option<BTreeMap<String, serde_json::Value>>)]
    _metadata: (),
}

/// These two bounds are an import's as well.
fn radius_schema() -> Object {
    let number = Object::builder().schema_type(SchemaType::from_iter([Type::Integer, Type::Null]));
    let number = number.format(Some(SchemaFormat::KnownFormat(KnownFormat::Int32)));
    let number = number.minimum(Some(*RADIUS_RANGE.start())).maximum(Some(*RADIUS_RANGE.end()));
    number.description(Some(format!("For a Point only. Default {DEFAULT_RADIUS}."))).build()
}

fn tags_schema() -> Array {
    let list = Array::builder().schema_type(SchemaType::from_iter([Type::Array, Type::Null]));
    list.items(Object::with_type(Type::String)).max_items(Some(MOST_TAGS)).build()
}

impl LocationContent {
    /// Reads a create, or a patch of `stored`. Geometry and metadata come from the body's own `text`,
    /// by the same code as in an import, so that their text and numbers stay as they were sent.
    pub fn read(mut body: Body<LocationInput>, stored: Option<&Self>) -> Result<Self> {
        let text = body.text.clone();
        let raw: BTreeMap<String, Option<&RawValue>> = serde_json::from_slice(&text).map_err(Error::bug)?;
        // Both are read below. The geometry leaves a mark in its place, since the schema requires it.
        body.fields.remove("metadata");
        body.fields.insert("geometry".into(), true.into());
        if let Some(Self { name, external_id, tags, .. }) = stored {
            body = body.over(&json!({"name": name, "external_id": external_id, "tags": tags}));
        }
        let (input, mut problems) = body.read()?;
        if let Some(id) = &input.external_id {
            problems.note("external_id", external_id::check(id));
        }
        let tags = input.tags.unwrap_or_default();
        input::check_each_length("tags", &tags, LONGEST_TAG, &mut problems);

        let metadata = match (raw.get("metadata"), stored) {
            (Some(Some(sent)), _) => metadata::canonical(sent),
            (None, Some(stored)) => Ok(stored.metadata.clone()),
            _ => Ok("{}".into()),
        };
        let kept_radius = stored.and_then(|stored| stored.footprint.circle_radius());
        let kept_radius = kept_radius.filter(|_| !raw.contains_key("radius_meters"));
        let radius = input.radius_meters.or(kept_radius).unwrap_or(DEFAULT_RADIUS);
        let footprint = match (raw.get("geometry"), stored.map(|stored| &stored.footprint)) {
            (Some(Some(sent)), _) => {
                Geometry::read(sent.get()).map(|geometry| geometry.into_footprint(radius))
            }
            (None, Some(polygon)) if polygon.outline.is_some() => Ok(polygon.clone()),
            (None, Some(circle)) => Ok(Geometry::Point(circle.center).into_footprint(radius)),
            _ => Err(input::REQUIRED.into()),
        };
        let metadata = problems.note("metadata", metadata);
        let footprint = problems.note("geometry", footprint);
        if input.radius_meters.is_some() && footprint.as_ref().is_some_and(|area| area.outline.is_some()) {
            problems.add("radius_meters", "A polygon takes no radius. Leave this out.");
        }
        match (metadata, footprint) {
            (Some(metadata), Some(footprint)) if problems.is_empty() => Ok(Self {
                name: input.name,
                external_id: input.external_id,
                footprint,
                tags: without_repeats(tags),
                metadata,
            }),
            _ => Err(problems.into()),
        }
    }

    /// Stands for the geometry and the metadata, which may be large.
    pub fn digest(&self) -> Uuid {
        let Footprint { center, outline, .. } = &self.footprint;
        let geometry = match outline {
            Some(outline) => xxh3_128(outline.as_bytes()),
            None => xxh3_128([center.latitude.to_le_bytes(), center.longitude.to_le_bytes()].as_flattened()),
        };
        Uuid::from_u128(geometry ^ xxh3_128_with_seed(self.metadata.as_bytes(), 1))
    }
}

impl Footprint {
    pub fn shape(&self) -> Shape {
        if self.outline.is_some() { Shape::Polygon } else { Shape::Circle }
    }

    /// The radius that the owner chose. A polygon's is only derived.
    pub fn circle_radius(&self) -> Option<i32> {
        self.outline.is_none().then_some(self.radius_meters)
    }
}

#[derive(Default, Deserialize, ToSchema)]
pub struct LocationFilter {
    /// Only the one with this external id.
    pub external_id: Option<String>,
    /// Only those with this tag.
    pub tag: Option<String>,
    /// Only those that this campaign covers.
    pub campaign_id: Option<Uuid>,
    /// Part of the name, in any case.
    pub search: Option<String>,
    /// `west,south,east,north`: only those whose bounds meet it. West above east crosses the 180th meridian.
    #[serde(default, deserialize_with = "read_bbox")]
    #[schema(value_type = Option<String>)]
    pub bbox: Option<Bounds>,
}

fn read_bbox<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Bounds>, D::Error> {
    let text = String::deserialize(from)?;
    let numbers: Result<Vec<f64>, _> = text.split(',').map(|number| number.trim().parse()).collect();
    match numbers.as_deref() {
        Ok(&[west @ -180.0..=180.0, south @ -90.0..=90.0, east @ -180.0..=180.0, north @ -90.0..=90.0])
            if south <= north =>
        {
            Ok(Some(Bounds { west, south, east: if east < west { east + 360.0 } else { east }, north }))
        }
        _ => Err(de::Error::custom("Send west,south,east,north in degrees, with south not above north.")),
    }
}

/// A list ends once its outlines and metadata come to this many bytes. A thousand could be a gigabyte.
pub const PAGE_BULK: usize = 8 << 20;

impl Location {
    /// The bytes of the fields that can be large.
    pub fn bulk(&self) -> usize {
        self.content.metadata.len() + self.content.footprint.outline.as_ref().map_or(0, String::len)
    }
}
