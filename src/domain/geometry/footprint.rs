use geo::MultiPolygon;
use serde_json::value::RawValue;

use super::{Bounds, GeoJson, Position, geojson, outline};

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
    pub fn geojson(&self) -> GeoJson {
        match &self.outline {
            Some(outline) => GeoJson::Outline(RawValue::from_string(outline.clone()).expect(CHECKED)),
            None => GeoJson::Point(self.center),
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
        self.outline.as_deref().map(|outline| geojson::parts(outline).expect(CHECKED))
    }
}
