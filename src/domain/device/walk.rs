//! A move of a phone that the control API drives.

use serde::{Deserialize, Serialize};
use utoipa::ToSchema;
use uuid::Uuid;

use crate::domain::error::{Error, Result};
use crate::domain::geometry::{Path, Position};
use crate::domain::named::named_enum;
use crate::domain::notification::Trigger;
use crate::json::input::Body;

pub const MOST_CROSSINGS: usize = 10_000;

/// Send either a position or a path.
#[derive(Deserialize, ToSchema)]
#[schema(example = json!({"path": {"type": "LineString", "coordinates": [[-2.25, 53.4808], [-2.24, 53.4808]]}}))]
pub struct MoveInput {
    #[schema(minimum = -90, maximum = 90)]
    latitude: Option<f64>,
    #[schema(minimum = -180, maximum = 180)]
    longitude: Option<f64>,
    path: Option<LineString>,
}

/// A GeoJSON LineString, longitude first.
#[derive(Deserialize, ToSchema)]
struct LineString {
    #[schema(value_type = PathType, required)]
    r#type: Option<PathType>,
    #[schema(value_type = Vec<Vec<f64>>, required, min_items = 2, max_items = 1000)]
    coordinates: Option<Vec<Vec<f64>>>,
    /// Ignored.
    #[serde(rename = "bbox")]
    _bbox: Option<Vec<f64>>,
}

named_enum! {
    PathType { LineString = "LineString" }
}

/// The edge of a location, as a move passed it.
#[derive(Clone, Copy, Serialize, ToSchema)]
pub struct EdgeCrossing {
    pub location_id: Uuid,
    pub event: Trigger,
    /// See [`Path::at`].
    #[serde(skip)]
    pub place: f64,
}

pub fn read_path(body: Body<MoveInput>) -> Result<Path> {
    let points = match body.valid()? {
        MoveInput { latitude: Some(latitude), longitude: Some(longitude), path: None } => {
            vec![position("latitude", &[longitude, latitude])?]
        }
        MoveInput {
            latitude: None,
            longitude: None,
            path: Some(LineString { r#type: Some(_), coordinates, .. }),
        } => {
            let numbered = coordinates.iter().flatten().enumerate();
            numbered
                .map(|(at, pair)| position(&format!("path.coordinates.{at}"), pair))
                .collect::<Result<_>>()?
        }
        sent => {
            let lone = sent.latitude.and(Some("longitude")).or(sent.longitude.and(Some("latitude")));
            let field = lone.filter(|_| sent.path.is_none()).unwrap_or("path");
            return Err(Error::invalid(field, "Send either latitude and longitude, or a path."));
        }
    };
    Ok(Path::through(points[0], &points[1..]))
}

fn position(field: &str, numbers: &[f64]) -> Result<Position> {
    // An altitude and a time may follow.
    let &[longitude, latitude, ..] = numbers else {
        return Err(Error::invalid(field, "Send [longitude, latitude]."));
    };
    let refuse = |fault| Error::invalid(field, format!("{fault} GeoJSON puts longitude first."));
    Position::checked(longitude, latitude).map_err(refuse)
}

pub fn too_far() -> Error {
    let advice = "This move passes too many locations or notifications. Make it in shorter steps.";
    Error::invalid("path", advice)
}
