//! The shapes that a location can have, and the rules that every way of sending one shares.
//!
//! The Earth is a sphere here. As in RFC 7946, an edge is straight in longitude and latitude.

mod crs;
mod edges;
mod footprint;
mod geojson;
mod outline;
mod part;
mod path;
mod position;
mod read;
mod rings;
mod simplify;
mod sweep;
mod well_known_text;

use std::ops::RangeInclusive;

pub use self::crs::check_crs;
pub use self::footprint::Footprint;
pub use self::geojson::GeoJson;
pub use self::outline::Outline;
pub use self::part::Part;
pub use self::path::Path;
pub use self::position::{Axis, Bounds, EARTH_RADIUS_METERS, Mistake, Position};
pub use self::read::parse_degrees;
pub use self::well_known_text::is_wkt;

pub const DEFAULT_RADIUS: i32 = 100;
pub const RADIUS_RANGE: RangeInclusive<i32> = 10..=100_000;

/// A geometry that has passed every rule.
#[derive(Debug, Clone)]
pub enum Geometry {
    Point(Position),
    Polygon(Box<Outline>),
}

impl Geometry {
    pub fn center(&self) -> Position {
        match self {
            Self::Point(position) => *position,
            Self::Polygon(outline) => outline.center,
        }
    }

    pub fn into_footprint(self, point_radius_meters: i32) -> Footprint {
        match self {
            Self::Point(center) => Footprint {
                center,
                radius_meters: point_radius_meters,
                bounds: Bounds::around(center, point_radius_meters.into()),
                outline: None,
            },
            Self::Polygon(outline) => Footprint {
                center: outline.center,
                radius_meters: outline.radius_meters,
                bounds: outline.bounds,
                outline: Some(outline.geojson),
            },
        }
    }
}
