//! A polygon as a phone can take it: one ring of at most 500 corners, read by the even-odd rule.
//!
//! A hole is joined to the ring by a cut that goes out and comes back along one line. A ray crosses
//! the cut twice or not at all, so the ring covers just what the polygon does, wherever the cut lies.

use geo::{Coord, CoordsIter, LineString, MultiPolygon, Polygon};
use xxhash_rust::xxh3::xxh3_64;

use super::outline::{covers, distance_meters, enclosing_circle};
use super::simplify::simplify;
use super::{Footprint, Position};
use crate::json::raw::Json;

const MOST_CORNERS: usize = 500;

/// A Polygon, or one polygon of a MultiPolygon.
pub struct Part {
    /// Its place in a MultiPolygon.
    pub number: Option<usize>,
    /// Has exactly one member.
    shape: MultiPolygon,
}

pub struct Ring {
    /// The last is joined to the first.
    pub corners: Vec<Position>,
    pub center: Position,
    /// Of a circle about `center` that encloses the ring.
    pub radius_meters: i32,
}

impl Footprint {
    /// A circle has none.
    pub fn parts(&self) -> Vec<Part> {
        let is_multiple = self.numbered_parts().is_some();
        let polygons = self.polygons().into_iter().flatten().enumerate();
        polygons
            .map(|(at, polygon)| Part { number: is_multiple.then_some(at), shape: polygon.into() })
            .collect()
    }

    /// Quick, because it reads no coordinate.
    pub fn has_part(&self, number: usize) -> bool {
        self.numbered_parts().is_some_and(|parts| parts.items().nth(number).is_some())
    }

    /// The list of polygons, if this is a MultiPolygon.
    fn numbered_parts(&self) -> Option<Json<'_>> {
        let [kind, parts] = Json::parse(self.outline.as_ref()?).ok()?.pick(["type", "coordinates"]);
        parts.filter(|_| kind.is_some_and(|kind| kind.text().is_ok_and(|kind| kind == "MultiPolygon")))
    }
}

impl Part {
    pub fn distance_meters(&self, from: Position) -> f64 {
        distance_meters(&self.shape, from)
    }

    pub fn covers(&self, position: Position) -> bool {
        covers(&self.shape, position)
    }

    /// Follows its shape, and not its number.
    pub fn digest(&self) -> u64 {
        let numbers = self.shape.coords_iter().flat_map(|corner| [corner.x, corner.y]);
        xxh3_64(&numbers.flat_map(f64::to_le_bytes).collect::<Vec<_>>())
    }

    pub fn as_one_ring(&self) -> Ring {
        let mut rings = simplify(&self.shape.0[0], MOST_CORNERS).into_iter();
        let shell = rings.next().expect("the shell is always kept");
        let joined = rings.fold(shell, join);
        let corners =
            joined.iter().map(|corner| Position { latitude: corner.y, longitude: corner.x }).collect();
        let (_, center, radius_meters) =
            enclosing_circle(&Polygon::new(LineString(joined), Vec::new()).into());
        Ring { corners, center, radius_meters }
    }
}

/// Cuts between the nearest two corners, because the SDK is slow to report an exit near any edge.
fn join(mut ring: Vec<Coord>, hole: Vec<Coord>) -> Vec<Coord> {
    let gap = |(on_ring, on_hole): (usize, usize)| {
        let step = ring[on_ring] - hole[on_hole];
        step.x * step.x + step.y * step.y
    };
    let pairs = (0..ring.len()).flat_map(|on_ring| (0..hole.len()).map(move |on_hole| (on_ring, on_hole)));
    let (on_ring, on_hole) = pairs.min_by(|a, b| gap(*a).total_cmp(&gap(*b))).expect("rings have corners");
    let detour = [&ring[on_ring..=on_ring], &hole[on_hole..], &hole[..=on_hole]].concat();
    ring.splice(on_ring..on_ring, detour);
    ring
}
