use serde::Serialize;
use utoipa::ToSchema;

use super::crs::REPROJECT;

/// The mean radius.
pub(super) const EARTH_RADIUS_METERS: f64 = 6_371_008.8;

/// A place on the Earth, in WGS 84 degrees.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, ToSchema)]
pub struct Position {
    pub latitude: f64,
    pub longitude: f64,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Axis {
    Latitude,
    Longitude,
}

impl Position {
    /// Checks two finite numbers. A refusal says which is at fault, and the likely reason.
    pub fn checked(longitude: f64, latitude: f64) -> Result<Self, (Axis, String)> {
        let (axis, fault) = if latitude.abs() > 90.0 {
            (Axis::Latitude, format!("Latitude {latitude:?} is outside -90 to 90."))
        } else if longitude.abs() > 180.0 {
            (Axis::Longitude, format!("Longitude {longitude:?} is outside -180 to 180."))
        } else {
            return Ok(Self { latitude: plain_zero(latitude), longitude: plain_zero(longitude) });
        };
        let advice = if longitude.abs().max(latitude.abs()) > 1000.0 {
            format!("The coordinates look like metres, not degrees. {REPROJECT}")
        } else if longitude.abs() <= 90.0 && latitude.abs() <= 180.0 {
            "Latitude and longitude look swapped: exchange them. GeoJSON puts longitude first.".into()
        } else {
            "Send WGS 84 degrees.".into()
        };
        Err((axis, format!("{fault} {advice}")))
    }

    pub fn meters_to(self, other: Self) -> f64 {
        let haversine = |degrees: f64| (degrees.to_radians() / 2.0).sin().powi(2);
        let narrowing = self.latitude.to_radians().cos() * other.latitude.to_radians().cos();
        let h = haversine(other.latitude - self.latitude)
            + narrowing * haversine(other.longitude - self.longitude);
        2.0 * EARTH_RADIUS_METERS * h.sqrt().min(1.0).asin()
    }
}

impl From<Position> for geo::Coord {
    fn from(position: Position) -> Self {
        Self { x: position.longitude, y: position.latitude }
    }
}

/// -0 would be a second spelling of 0, and exact orientation tests underflow on specks far smaller than an atom.
fn plain_zero(degrees: f64) -> f64 {
    if degrees.abs() < 1e-100 { 0.0 } else { degrees }
}

/// A box in degrees. `west <= east` always: across the 180th meridian one of them is beyond ±180.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Bounds {
    pub west: f64,
    pub south: f64,
    pub east: f64,
    pub north: f64,
}

impl Bounds {
    /// The smallest box that holds a circle. Over a pole it has every longitude.
    pub fn around(center: Position, meters: f64) -> Self {
        let angle = meters / EARTH_RADIUS_METERS;
        let (south, north) = (center.latitude - angle.to_degrees(), center.latitude + angle.to_degrees());
        if south <= -90.0 || north >= 90.0 {
            return Self { west: -180.0, south: south.max(-90.0), east: 180.0, north: north.min(90.0) };
        }
        let reach = (angle.sin() / center.latitude.to_radians().cos()).min(1.0).asin().to_degrees();
        Self { west: center.longitude - reach, south, east: center.longitude + reach, north }
    }
}
