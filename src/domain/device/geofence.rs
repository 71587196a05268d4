//! Locations as a phone watches them.

use std::fmt::{self, Display};

use serde::Serialize;
use utoipa::ToSchema;
use uuid::Uuid;

use crate::domain::error::{Code, Error};
use crate::domain::geometry::{Footprint, Part, Position};
use crate::domain::location::Shape;
use crate::domain::notification::Trigger;

pub const MOST_GEOFENCES: usize = 100;
/// Soon, so that a test sees a change.
const REFRESH_SECONDS: u32 = 60;
pub const REACH_METERS: f64 = 50_000.0;

/// A location, and for a MultiPolygon one of its parts.
#[derive(Debug, Clone, Copy)]
pub struct GeofenceId {
    pub location: Uuid,
    pub part: Option<usize>,
}

impl GeofenceId {
    pub fn parse(text: &str) -> Option<Self> {
        let id = match text.split_once('.') {
            Some((location, part)) => {
                Self { location: location.parse().ok()?, part: Some(part.parse().ok()?) }
            }
            None => Self { location: text.parse().ok()?, part: None },
        };
        id.to_string().eq_ignore_ascii_case(text).then_some(id)
    }

    /// Whether it still names something, now that its location has this footprint.
    pub fn fits(self, footprint: &Footprint) -> bool {
        self.part.is_none_or(|number| footprint.has_part(number))
    }

    pub fn unknown() -> Error {
        Error::new(Code::UnknownLocation, "There is no such geofence. Fetch the geofences again.")
    }
}

impl Display for GeofenceId {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.location)?;
        self.part.map_or(Ok(()), |part| write!(f, ".{part}"))
    }
}

#[derive(Serialize, ToSchema)]
pub struct Geofence {
    /// The location's id. A part of a MultiPolygon adds `.0`, `.1` and so on.
    id: String,
    name: String,
    shape: Shape,
    center: Position,
    /// For a polygon, that of a circle which encloses it.
    radius_meters: i32,
    /// One ring that is not closed, to be read by the even-odd rule. Holes are joined to it by cuts of no width.
    #[schema(required, min_items = 3, max_items = 500)]
    polygon: Option<Vec<Position>>,
    /// The crossings that the location's notifications wait for. A part of several has both, since it
    /// takes both to follow a phone from one part into the next.
    triggers: Vec<Trigger>,
}

#[derive(Serialize, ToSchema)]
pub struct GeofenceList {
    /// Nearest first.
    data: Vec<Geofence>,
    meta: GeofenceRefresh,
}

#[derive(Serialize, ToSchema)]
struct GeofenceRefresh {
    refresh_seconds: u32,
    /// How far the phone may go before it could reach a geofence that was left out.
    #[schema(minimum = 100, maximum = 5000)]
    refresh_distance_meters: u32,
}

/// A location that active campaigns have for a device.
pub struct Watched {
    pub id: Uuid,
    pub name: String,
    pub footprint: Footprint,
    pub meters_away: f64,
    pub triggers: Vec<Trigger>,
}

impl GeofenceList {
    /// `nearest` has one location more than can be sent, if there are that many.
    pub fn new(nearest: &[Watched], from: Position) -> Self {
        let mut areas: Vec<(f64, &Watched, Option<Part>)> = Vec::new();
        for location in nearest {
            let parts = location.footprint.parts();
            if parts.len() > 1 {
                areas
                    .extend(parts.into_iter().map(|part| (part.distance_meters(from), location, Some(part))));
            } else {
                areas.push((location.meters_away, location, parts.into_iter().next()));
            }
        }
        areas.retain(|area| area.0 <= REACH_METERS);
        areas.sort_by(|a, b| a.0.total_cmp(&b.0));
        let first_left_out = areas.get(MOST_GEOFENCES).map_or(REACH_METERS, |area| area.0);
        let sent = areas.into_iter().take(MOST_GEOFENCES);
        Self {
            data: sent.map(|(_, location, part)| Geofence::new(location, part)).collect(),
            meta: GeofenceRefresh {
                refresh_seconds: REFRESH_SECONDS,
                refresh_distance_meters: (first_left_out as u32).clamp(100, 5000),
            },
        }
    }
}

impl Geofence {
    fn new(Watched { id, name, footprint, triggers, .. }: &Watched, part: Option<Part>) -> Self {
        let id = GeofenceId { location: *id, part: part.as_ref().and_then(|part| part.number) };
        let has_neighbours = id.part.is_some_and(|number| number > 0 || footprint.has_part(1));
        let triggers = if has_neighbours && !triggers.is_empty() { Trigger::ALL } else { triggers };
        let ring = part.map(|part| part.as_one_ring());
        Self {
            id: id.to_string(),
            name: name.clone(),
            shape: footprint.shape(),
            center: ring.as_ref().map_or(footprint.center, |ring| ring.center),
            radius_meters: ring.as_ref().map_or(footprint.radius_meters, |ring| ring.radius_meters),
            polygon: ring.map(|ring| ring.corners),
            triggers: triggers.to_vec(),
        }
    }
}
