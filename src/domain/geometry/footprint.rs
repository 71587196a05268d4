use geo::MultiPolygon;
use geojson::GeometryValue;
use serde_json::value::{RawValue, to_raw_value};

use super::outline;
use super::{Bounds, Position};

/// The ground that a location covers, as it is stored.
#[derive(Debug, Clone, PartialEq)]
pub struct Footprint {
    pub center: Position,
    pub radius_meters: i32,
    /// A circle's bounds include its radius.
    pub bounds: Bounds,
    /// The GeoJSON of a polygon. A circle has none.
    pub outline: Option<String>,
}

const CHECKED: &str = "an outline is checked before it is stored";

impl Footprint {
    pub fn geojson(&self) -> Box<RawValue> {
        match &self.outline {
            Some(outline) => RawValue::from_string(outline.clone()).expect(CHECKED),
            None => to_raw_value(&GeometryValue::new_point([self.center.longitude, self.center.latitude]))
                .expect("numbers can be written as JSON"),
        }
    }

    /// To the edge, or 0 from inside.
    pub fn distance_meters(&self, from: Position) -> f64 {
        match self.polygons() {
            None => (self.center.meters_to(from) - f64::from(self.radius_meters)).max(0.0),
            Some(polygons) => outline::distance_meters(&polygons, from),
        }
    }

    pub fn polygons(&self) -> Option<MultiPolygon> {
        let outline: geojson::Geometry = self.outline.as_ref()?.parse().expect(CHECKED);
        match geo::Geometry::try_from(outline).expect(CHECKED) {
            geo::Geometry::Polygon(polygon) => Some(polygon.into()),
            other => Some(other.try_into().expect(CHECKED)),
        }
    }
}
