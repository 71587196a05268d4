//! The nearest and the farthest that a polygon's edges come from a position.
//!
//! An edge is straight on the map, so on the globe it is a curve with no formula for either. But it strays
//! from the chord between its ends by no more than its `sag`, which falls to a quarter when the edge is
//! halved. So an edge is halved only for as long as it could still beat the best distance found. The work
//! is done in three dimensions, where the poles and the 180th meridian are nothing special.
//!
//! An edge that keeps its distance all the way along is never ruled out, and would end as 100,000 pieces.
//! So the pieces in play are limited, and the work is in proportion to the number of edges.

use geo::{Coord, LinesIter, MultiPolygon};

use super::Position;
use super::position::EARTH_RADIUS_METERS;

const MILLIMETER: f64 = 0.001 / EARTH_RADIUS_METERS;
/// How many pieces may be halved in one round, beyond one for each edge.
const SPARE_PIECES: usize = 32;

/// Never too little, and right to a millimetre unless long edges tie for the nearest all along their length.
pub(super) fn nearest_meters(polygons: &MultiPolygon, from: Position) -> f64 {
    let from = Spot::at(from.into());
    let mut pending = arcs(polygons);
    let most_pieces = pending.len() + SPARE_PIECES;
    let mut best = pending.iter().map(|arc| from.chord_to(arc.0)).fold(f64::MAX, f64::min);
    while !pending.is_empty() {
        let mut hopeful = Vec::new();
        for arc in pending {
            let to_chord = arc.chord_distance(from);
            let sag = arc.sag();
            best = best.min(to_chord + sag);
            if to_chord - sag < best - MILLIMETER {
                // Seen from a pole, all of a parallel is equally near, and only the latitude can rule it out.
                hopeful.push((arc.latitude_gap(from).max(to_chord - sag), arc));
            }
        }
        hopeful.retain(|(at_least, _)| *at_least < best - MILLIMETER);
        if hopeful.len() > most_pieces {
            hopeful.select_nth_unstable_by(most_pieces, |a, b| a.0.total_cmp(&b.0));
        }
        pending = hopeful.iter().take(most_pieces).flat_map(|(_, arc)| arc.halves()).collect();
    }
    if best < MILLIMETER { 0.0 } else { meters(best) }
}

/// Never too little. Within the same hemisphere it is at most a few centimetres too much, unless long edges
/// tie for the farthest.
pub(super) fn farthest_meters(polygons: &MultiPolygon, from: Position) -> f64 {
    const SLACK: f64 = 20.0 * MILLIMETER;
    let from = Spot::at(from.into());
    let to_ends = |arc: &Arc| from.chord_to(arc.0).max(from.chord_to(arc.1));
    let at_most = |arc: &Arc| to_ends(arc) + arc.sag();
    let mut pending = arcs(polygons);
    let most_pieces = pending.len() + SPARE_PIECES;
    let mut best = 0.0;
    loop {
        best = pending.iter().map(to_ends).fold(best, f64::max);
        pending.retain(|arc| at_most(arc) > best + SLACK);
        if pending.is_empty() || pending.len() > most_pieces {
            return meters(pending.iter().map(at_most).fold(best + SLACK, f64::max));
        }
        pending = pending.into_iter().flat_map(Arc::halves).collect();
    }
}

fn arcs(polygons: &MultiPolygon) -> Vec<Arc> {
    polygons.lines_iter().map(|line| Arc(Spot::at(line.start), Spot::at(line.end))).collect()
}

/// The way over the ground between the ends of a chord of the unit sphere.
fn meters(chord: f64) -> f64 {
    2.0 * EARTH_RADIUS_METERS * (chord / 2.0).min(1.0).asin()
}

/// A position both in degrees and on the unit sphere.
#[derive(Clone, Copy)]
struct Spot {
    degrees: Coord,
    vector: [f64; 3],
}

impl Spot {
    fn at(degrees: Coord) -> Self {
        let (sin_longitude, cos_longitude) = degrees.x.to_radians().sin_cos();
        let (sin_latitude, cos_latitude) = degrees.y.to_radians().sin_cos();
        Self { degrees, vector: [cos_latitude * cos_longitude, cos_latitude * sin_longitude, sin_latitude] }
    }

    fn towards(self, other: Self) -> [f64; 3] {
        [0, 1, 2].map(|axis| other.vector[axis] - self.vector[axis])
    }

    fn chord_to(self, other: Self) -> f64 {
        length(self.towards(other))
    }
}

#[derive(Clone, Copy)]
struct Arc(Spot, Spot);

impl Arc {
    fn halves(self) -> [Self; 2] {
        let middle = Spot::at((self.0.degrees + self.1.degrees) / 2.0);
        [Self(self.0, middle), Self(middle, self.1)]
    }

    /// An eighth of a bound on the curve's second derivative.
    fn sag(self) -> f64 {
        let span = self.1.degrees - self.0.degrees;
        let across = span.x.abs().to_radians();
        let up = span.y.abs().to_radians();
        let widest_parallel = (self.0.vector[0].hypot(self.0.vector[1]) + up).min(1.0);
        (across * across * widest_parallel + 2.0 * across * up + up * up) / 8.0
    }

    fn chord_distance(self, from: Spot) -> f64 {
        let along = self.0.towards(self.1);
        let out = self.0.towards(from);
        let share = (dot(out, along) / dot(along, along).max(f64::MIN_POSITIVE)).clamp(0.0, 1.0);
        length([0, 1, 2].map(|axis| out[axis] - share * along[axis]))
    }

    /// The chord that spans the latitudes between a spot and the arc. No part of the arc is nearer.
    fn latitude_gap(self, from: Spot) -> f64 {
        let a = self.0.degrees.y;
        let b = self.1.degrees.y;
        let latitude = from.degrees.y;
        let gap = (latitude - latitude.clamp(a.min(b), a.max(b))).abs();
        2.0 * (gap.to_radians() / 2.0).sin()
    }
}

fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn length(vector: [f64; 3]) -> f64 {
    dot(vector, vector).sqrt()
}
