//! The GeoJSON that this server writes and stores. What users send is read in `read`.
//!
//! An import tells that an outline is unchanged by its text, so the spelling must stay as it is. The geojson
//! crate has the same, but adds to every first build.

use geo::{LineString, MultiPolygon, Polygon};
use serde::{Deserialize, Serialize, Serializer};
use serde_json::value::{RawValue, to_raw_value};

use super::Position;

#[derive(Serialize, Deserialize)]
struct Written<'a, C> {
    r#type: &'a str,
    coordinates: C,
}

type Rings = Vec<Vec<[f64; 2]>>;

/// A geometry in an answer.
pub enum GeoJson {
    Point(Position),
    Outline(Box<RawValue>),
}

impl Serialize for GeoJson {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Point(at) => {
                Written { r#type: "Point", coordinates: [at.longitude, at.latitude] }.serialize(to)
            }
            Self::Outline(outline) => outline.serialize(to),
        }
    }
}

pub(super) fn of_polygon(polygon: &Polygon) -> Box<RawValue> {
    written("Polygon", rings(polygon))
}

pub(super) fn of_parts(parts: &MultiPolygon) -> Box<RawValue> {
    written("MultiPolygon", Vec::from_iter(parts.iter().map(rings)))
}

fn written(r#type: &str, coordinates: impl Serialize) -> Box<RawValue> {
    to_raw_value(&Written { r#type, coordinates }).expect("numbers can be written as JSON")
}

fn rings(polygon: &Polygon) -> Rings {
    let vertices = |ring: &LineString| ring.coords().map(|vertex| [vertex.x, vertex.y]).collect();
    [polygon.exterior()].into_iter().chain(polygon.interiors()).map(vertices).collect()
}

/// The parts of what `of_polygon` or `of_parts` wrote.
pub(super) fn parts(text: &str) -> Option<MultiPolygon> {
    // The wrong one of the two fails at the first number.
    let parts = match serde_json::from_str::<Written<Rings>>(text) {
        Ok(polygon) => vec![polygon.coordinates],
        Err(_) => serde_json::from_str::<Written<Vec<Rings>>>(text).ok()?.coordinates,
    };
    let polygon = |rings: Rings| {
        let mut rings = rings.into_iter().map(LineString::from);
        Some(Polygon::new(rings.next()?, rings.collect()))
    };
    parts.into_iter().map(polygon).collect()
}

#[cfg(test)]
mod tests {
    use ::geojson::GeometryValue;

    use super::*;

    /// That crate wrote the outlines of version 0.1.0.
    #[test]
    fn the_spelling_is_the_geojson_crates_and_reads_back() {
        let shell = LineString::from(vec![[-2.0, 53.0], [1e-7, 53.0], [0.1 + 0.2, 60.123456789]]);
        let hole = LineString::from(vec![[-1.0, 54.0], [-0.5, 55.0], [-0.0, 54.0]]);
        let polygon = Polygon::new(shell.clone(), vec![hole]);
        let both = MultiPolygon(vec![polygon.clone(), Polygon::new(shell, Vec::new())]);
        assert_eq!(of_polygon(&polygon).get(), GeometryValue::from(&polygon).to_string());
        assert_eq!(of_parts(&both).get(), GeometryValue::from(&both).to_string());
        assert_eq!(parts(of_polygon(&polygon).get()), Some(polygon.into()));
        assert_eq!(parts(of_parts(&both).get()), Some(both));
    }
}
